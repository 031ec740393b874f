//! Recognises a command line that says a known thing in another way, and finds the one that would work.

mod flags;
mod strays;

use std::path::Path;

use clap::Command;
use clap::error::ErrorKind;
use ladders::shared::quoted_path;
use ladders::{Die, Preset};

use super::CommandLine;
use super::aliases::find;
use crate::failure::Failure;

/// One thing that was typed in another way.
struct Slip {
    cause: String,
    /// How many words it spans.
    length: usize,
    /// What takes their place.
    words: Vec<String>,
}

impl Slip {
    fn new(cause: String, length: usize, words: &[&str]) -> Self {
        Self { cause, length, words: words.iter().map(|&word| word.into()).collect() }
    }
}

/// For a line that has failed: the one to type instead, if this has slips and would be taken without them.
pub(crate) fn mended(typed: &CommandLine, program: &Command) -> Option<Failure> {
    let words: Vec<&str> = typed.0.iter().map(|word| word.to_str()).collect::<Option<_>>()?;
    let &name = words.get(1)?;
    if name == "version" {
        return Some(Failure::usage("version is a flag", "try: ladders --version"));
    }
    let mut causes = Vec::new();
    let mut line = vec![words[0].to_owned()];
    let is_board = Preset::named(name).is_some() || Path::new(name).is_file();
    if is_board && program.find_subcommand(name).is_none() {
        causes.push(format!("{} is a board, and needs a command", quoted_path(name)));
        line.push("solve".into());
    }
    line.push(name.into());
    let command = program.find_subcommand(&line[1])?;
    let mut at = 2;
    while at < words.len() {
        let slip = flags::slip(command, &words, at);
        if let Some(slip) = slip.or_else(|| strays::slip(command, &words, at)) {
            causes.push(slip.cause);
            line.extend(slip.words);
            at += slip.length;
        } else {
            line.push(words[at].into());
            at += 1;
        }
    }
    let fault_in = |line: &[String]| Some(program.clone().try_get_matches_from(line).err()?.kind());
    if fault_in(&line) == Some(ErrorKind::MissingRequiredArgument) && draws(command) {
        causes.push("a picture needs a file, named after -o".into());
        line.extend(["-o", "board.pdf"].map(String::from));
    }
    let cause = causes.into_iter().next().filter(|_| fault_in(&line).is_none())?;
    let command = CommandLine::new(line.iter().map(Into::into), program).rewrite(
        command.get_name(),
        &[],
        &[],
    );
    Some(Failure::usage(cause, format!("try: {command}")))
}

/// Whether its `-o` or `--plot` takes a picture.
fn draws(command: &Command) -> bool {
    !["check", "grade"].contains(&command.get_name())
}

/// Like `d4` or `2d6`. A plain number is a die too, but was more likely meant as something else.
fn is_die(text: &str) -> bool {
    text.contains('d') && text.parse::<Die>().is_ok()
}
