//! Words that stand where a board belongs, but need a flag before them.

use std::path::Path;

use clap::Command;
use ladders::draw::Picture;
use ladders::shared::quoted_path;
use ladders::{Card, Changes, Source};

use super::{Slip, draws, find, is_die};

/// Of the word `at` this place in the `line`.
pub(super) fn slip(command: &Command, line: &[&str], at: usize) -> Option<Slip> {
    let word = line[at];
    let before = line[at - 1];
    let is_board = !before.starts_with('-')
        || before.contains('=')
        || find(command, before).is_some_and(|flag| !flag.get_action().takes_values());
    if !is_board || word.starts_with('-') {
        return None;
    }
    if Picture::has_its_ending(word) {
        return picture(command, line, word);
    }
    let is_file = Path::new(word).exists();
    // In `--jumps 2:7, 9`, the number is the rest of a list.
    let precedes_flags = at <= 3 && !before.starts_with('-');
    let is_number = precedes_flags && word.parse::<u64>().is_ok();
    let flags: &[&str] = match command.get_name() {
        "play" if is_number && !is_file => &["--players"],
        "simulate" if is_number && !is_file => &["--games"],
        "strategy" if is_die(word) && !is_file => &["--choose"],
        "design" if has_questions(word) => &["--questions"],
        _ => return None,
    };
    let cause = format!("{} is no board, and needs a flag before it", quoted_path(word));
    Some(Slip::new(cause, 1, &[flags, &[word]].concat()))
}

fn picture(command: &Command, line: &[&str], word: &str) -> Option<Slip> {
    let mut flags = [("-o", "output"), ("--plot", "plot")].into_iter().filter(|_| draws(command));
    let (flag, _) =
        flags.find(|(flag, id)| find(command, flag).is_some_and(|it| it.get_id() == id))?;
    let mut words = vec![flag, word];
    if line.len() == 3 && command.get_name() != "design" {
        // A picture that exists was more likely meant as the board, and must not be written over.
        if Path::new(word).exists() {
            return None;
        }
        words.insert(0, "classic");
    }
    let cause =
        format!("{} is no board; to save a picture there, put {flag} before it", quoted_path(word));
    Some(Slip::new(cause, 1, &words))
}

/// Whether a file is a list of questions with their answers.
fn has_questions(file: &str) -> bool {
    let read = || ladders::load(&[Source::named(file)?.into_questions()?], &Changes::new(1, []));
    let is_question = |card: &Card| card.answer.is_some() && card.text.ends_with('?');
    // A pipe could not be read again.
    Path::new(file).is_file()
        && read().is_ok_and(|game| game.board().questions.iter().any(is_question))
}
