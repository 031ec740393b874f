//! Flags that stand for a flag and its value, and values that belong to other flags.

use std::path::Path;

use clap::Command;
use ladders::draw::Picture;
use ladders::shared::{parse, quoted_path};

use super::{Slip, find, is_die};

/// What people type, and the flag and value that it stands for.
const SHORTHANDS: &[(&[&str], [&str; 2])] = &[
    (&["--bounce", "--bounce-back"], ["--overshoot", "bounce"]),
    (&["--stay", "--exact-roll", "--exact-finish"], ["--overshoot", "stay"]),
    (&["--python"], ["--rng", "python"]),
    (&["--bw", "--black-and-white"], ["--theme", "bw"]),
    (&["--pdf"], ["--output", "board.pdf"]),
    (&["--png"], ["--output", "board.png"]),
    (&["--svg"], ["--output", "board.svg"]),
];

/// Of the word `at` this place in the `line`.
pub(super) fn slip(command: &Command, line: &[&str], at: usize) -> Option<Slip> {
    let (flag, value, length) = match line[at].split_once('=') {
        Some((flag, value)) => (flag, value, 1),
        None => (line[at], line.get(at + 1).copied().unwrap_or_default(), 2),
    };
    let name = command.get_name();
    let unknown = format!("{name} has no flag {flag}");
    let is_flag = |long| find(command, flag).is_some_and(|flag| flag.get_long() == Some(long));
    let with_value = |cause: String, words: &[&str]| Some(Slip::new(cause, length, words));
    match flag {
        "--quiz" if Path::new(value).is_file() => {
            let cause = format!("{} is a file, and no place to ask questions", quoted_path(value));
            with_value(cause, &["--questions", value])
        }
        _ if is_flag("players")
            && value.starts_with(char::is_alphabetic)
            && value.contains(',') =>
        {
            with_value("--players takes how many play, not who".into(), &["--names", value])
        }
        "--choose" if value.contains(',') && value.split(',').all(is_die) => {
            let words: Vec<&str> = value.split(',').flat_map(|die| ["--choose", die]).collect();
            with_value("each die needs a --choose of its own".into(), &words)
        }
        "-o" | "--output" | "--out" | "--save"
            if !is_flag("output") && !Picture::has_its_ending(value) =>
        {
            let cause =
                format!("{name} prints its figures; to save them, end with > and a file's name");
            with_value(cause, &[if value.ends_with(".json") { "--json" } else { "--csv" }])
        }
        "--ladders" | "--snakes" if !is_flag("jumps") && parse::jumps(value).is_ok() => {
            with_value(format!("{flag} takes how many to add, not which"), &["--jumps", value])
        }
        "--squares" if is_flag("squares") && value.parse::<u32>().is_ok() => {
            with_value(format!("here {flag} takes no number"), &["--size", value])
        }
        // As aliases, these would take a number for a die with that one face.
        "--dice" | "--spinner" => match value.parse::<u32>() {
            Ok(dice @ ..4) if flag == "--dice" => {
                with_value(unknown, &["--die", &format!("{dice}d6")])
            }
            Ok(sides) => with_value(unknown, &["--die", &format!("d{sides}")]),
            Err(_) => with_value(unknown, &["--die", value]),
        },
        _ if line[at].contains('=') || ["off", "no", "false"].contains(&value) => None,
        _ => {
            let (_, words) = SHORTHANDS.iter().find(|(names, _)| names.contains(&flag))?;
            Some(Slip::new(unknown, 1, words))
        }
    }
}
