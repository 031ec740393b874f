//! Board files in the shapes that people write. `expected.json` gives the board that each means and
//! what it must warn about, or why it must be refused. `transcripts/samples.md` has every message.

use std::fs;

use serde_json::Value;

use crate::{SAMPLES, ladders, run};

fn samples() -> Vec<Value> {
    serde_json::from_slice(&fs::read(format!("{SAMPLES}/expected.json")).unwrap()).unwrap()
}

fn files(sample: &Value) -> Vec<&str> {
    sample["files"].as_array().unwrap().iter().map(|file| file.as_str().unwrap()).collect()
}

#[test]
fn each_sample_is_read_or_refused_as_expected() {
    let transcript = include_str!("../transcripts/samples.md");
    for sample in samples() {
        let files = files(&sample);
        let example = format!("$ ladders check {}\n", files.join(" "));
        assert!(transcript.contains(&example), "{files:?} has no transcript");
        let ran = run(ladders("check --json").args(&files).current_dir(SAMPLES));
        if sample.get("error").is_some() {
            assert_eq!((ran.status, &*ran.out), (Some(2), ""), "{files:?}");
            continue;
        }
        let board = ran.json();
        assert_eq!(board["size"], sample["size"], "{files:?}");
        assert_eq!(board["jumps"], sample["jumps"], "{files:?}");
        for (rule, value) in sample["rules"].as_object().into_iter().flatten() {
            assert_eq!(&board["rules"][rule], value, "{files:?}");
        }
        if let Some(topic) = sample["warns"].as_str() {
            let warnings = board["warnings"].as_array().unwrap();
            let mut codes = warnings.iter().map(|warning| warning["code"].as_str().unwrap());
            assert!(codes.any(|code| code.contains(topic)), "{files:?}");
        }
    }
}

/// The same text as other programs would save it.
fn saved_again(text: &str, has_keywords: bool) -> Vec<Vec<u8>> {
    let lines = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut texts =
        vec![lines.replace('\n', "\r\n"), lines.replace('\n', "\r"), lines.replace('\n', " \n\n")];
    if !has_keywords {
        texts.extend([lines.to_uppercase(), lines.to_lowercase()]);
    }
    if lines.starts_with("type,") {
        texts.extend([";", "\t", "|", " ", " , "].map(|separator| lines.replace(',', separator)));
    }
    let mut files = Vec::new();
    for text in texts {
        let marked = format!("\u{feff}{text}");
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.extend([marked, text.clone()].map(String::into_bytes));
        if let Ok(latin1) = text.chars().map(u8::try_from).collect() {
            files.push(latin1);
        }
    }
    files
}

#[test]
fn a_sample_that_is_saved_again_is_the_same_board() {
    let load = |files: &[Vec<u8>]| {
        let read = |bytes: &Vec<u8>| ladders::Source::read("board", &bytes[..]).unwrap();
        let sources: Vec<_> = files.iter().map(read).collect();
        ladders::load(&sources, &Default::default())
            .map(|game| (game.board().clone(), game.rules().clone()))
            .map_err(|error| error.diagnostics()[0].code)
    };
    let mut tried = 0;
    for sample in samples() {
        let read = |file| fs::read(format!("{SAMPLES}/{file}")).unwrap();
        let mut files: Vec<Vec<u8>> = files(&sample).into_iter().map(read).collect();
        let expected = load(&files);
        let Ok(text) = String::from_utf8(files[0].clone()) else { continue };
        // In another letter case, these would not be written in their languages.
        let has_keywords =
            ["new ", "mapOf", "return ", "<?php", "nbformat"].iter().any(|it| text.contains(it));
        for variant in saved_again(&text, has_keywords) {
            let is_utf16 = variant.starts_with(b"\xff\xfe") || variant.starts_with(b"\xfe\xff");
            let is_unicode = is_utf16 || str::from_utf8(&variant).is_ok();
            let expected =
                if is_unicode { expected.clone() } else { Err(ladders::Code::Unsupported) };
            files[0] = variant;
            assert_eq!(load(&files), expected, "{}", String::from_utf8_lossy(&files[0]));
            tried += 1;
        }
    }
    assert!(tried > 900, "only {tried} were tried");
}

#[test]
fn utf16_without_its_mark_is_refused_by_name() {
    let bytes: Vec<u8> = "size 9\n4 7".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let source = ladders::Source::read("board", &bytes[..]).unwrap();
    let error = ladders::load(&[source], &Default::default()).unwrap_err().to_string();
    assert!(error.contains("UTF-16 without its mark") && error.contains("in UTF-8"), "{error}");
}
