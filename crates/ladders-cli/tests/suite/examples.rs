//! Runs the examples in the README, the docs and the help, and the transcripts beside the tests.
//!
//! In a `console` block, each line that begins with `$ ` is run by the shell, and what follows is
//! all that it prints; a line of `...` stands for any lines. A status other than 0 is shown as
//! `[exit 2]`. A block with a file's name after its language is first saved under that name, and
//! `$SAMPLES` is the folder of sample boards. The folder `examples` is there, as in a clone.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::{SAMPLES, ladders, program, run};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn the_readme_and_docs_show_what_is_printed() {
    let root = Path::new(ROOT);
    let examples = check_page(&root.join("README.md")) + check_folder(&root.join("docs"));
    assert!(examples > 10, "only {examples} examples were found");
}

#[test]
fn the_transcripts_show_what_is_printed() {
    let examples = check_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts"));
    assert!(examples > 10, "only {examples} examples were found");
}

#[test]
fn the_examples_in_the_help_work() {
    let folder = tempfile::tempdir().unwrap();
    let commands = " play simulate solve explain worksheet draw what-if design strategy check";
    for command in commands.split(' ') {
        let help = run(ladders(command).arg("--help")).out;
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        for example in examples.lines().take_while(|line| !line.is_empty()) {
            let printed = shell(example, folder.path());
            assert!(!printed.contains("[exit"), "{example}\n{printed}");
            assert_eq!(example.contains("--rng python"), printed.contains(" 9.5953 "), "{example}");
        }
    }
}

#[test]
fn the_pictures_in_the_readme_are_up_to_date() {
    let root = Path::new(ROOT);
    let folder = tempfile::tempdir().unwrap();
    let mut script = Command::new(root.join("scripts/pictures"));
    let ran = run(script.env("LADDERS", program()).arg(folder.path()));
    assert_eq!(ran.status, Some(0), "{}", ran.errors);
    for name in ["classic.svg", "histogram.svg", "quiz.svg"] {
        let kept = fs::read(root.join("docs/pictures").join(name)).unwrap();
        let fresh = fs::read(folder.path().join(name)).unwrap();
        assert!(kept == fresh, "run scripts/pictures");
    }
}

fn check_folder(folder: &Path) -> usize {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).map(|page| check_page(&page)).sum()
}

/// The number of examples on the page, which all share one scratch folder.
fn check_page(page: &Path) -> usize {
    let text = fs::read_to_string(page).unwrap();
    let folder = tempfile::tempdir().unwrap();
    symlink(Path::new(ROOT).join("examples"), folder.path().join("examples")).unwrap();
    let mut examples = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (info, contents) = block.split_once('\n').unwrap_or_default();
        if let Some((_, name)) = info.split_once(' ') {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        for example in block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let printed = shell(line, folder.path());
            let got: Vec<&str> = printed.trim_end().lines().collect();
            let expected: Vec<&str> = expected.trim_end().lines().collect();
            assert!(fits(&got, &expected), "{}: $ {line}\n{printed}", page.display());
            examples += 1;
        }
    }
    examples
}

fn shell(line: &str, folder: &Path) -> String {
    let program = program();
    let programs = Path::new(&program).parent().unwrap().display();
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec 2>&1; {line} || echo \"[exit $?]\"")]).current_dir(folder);
    let path = format!("{programs}:{}", env::var("PATH").unwrap());
    run(command.env_clear().env("SAMPLES", SAMPLES).env("PATH", path)).out
}

fn fits(got: &[&str], expected: &[&str]) -> bool {
    match expected {
        [] => got.is_empty(),
        ["...", rest @ ..] => (0..=got.len()).any(|skipped| fits(&got[skipped..], rest)),
        [line, rest @ ..] => got.first() == Some(line) && fits(&got[1..], rest),
    }
}
