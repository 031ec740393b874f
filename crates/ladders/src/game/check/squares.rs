//! Checks what is printed on squares.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::{Code, Diagnostic, Entry, Findings, Setting};
use crate::game::{Board, Jump, Label, Quiz, Rules};

/// The texts and the answers of labels that have their squares.
pub(super) fn texts(
    labels: Vec<Label>,
    size: u32,
    findings: &mut Findings,
) -> [BTreeMap<u32, String>; 2] {
    let mut placed = [BTreeMap::new(), BTreeMap::new()];
    let nouns = [("a label", "label"), ("an answer", "answer")];
    for Label { square, text, answer } in labels {
        let square = square.unwrap_or_default();
        for ((words, placed), (one, noun)) in [text, answer].into_iter().zip(&mut placed).zip(nouns)
        {
            let Some(words) = words else { continue };
            let fault = match on_board(square, size) {
                None => off_board(square, &format!("has {one}"), noun),
                Some(square) if *placed.entry(square).or_insert_with(|| words.clone()) == words => {
                    continue;
                }
                Some(_) => {
                    Diagnostic::error(Code::Conflict, format!("square {square} has two {noun}s"))
                        .cure("keep one")
                }
            };
            findings.push(fault.about(Entry::Label(square)));
        }
    }
    placed
}

fn off_board(square: i64, has: &str, thing: &str) -> Diagnostic {
    Diagnostic::error(Code::OffBoard, format!("square {square} {has}, but is off the board"))
        .cure_by(Setting::Size, format!("move the {thing}, or make the board larger"))
}

pub(super) fn marks(squares: &[i64], size: u32, findings: &mut Findings) -> Vec<u32> {
    let mut marked = BTreeSet::new();
    for &square in squares {
        match on_board(square, size) {
            Some(square) => drop(marked.insert(square)),
            None => {
                findings.push(off_board(square, "is marked", "mark").about(Entry::Mark(square)))
            }
        }
    }
    marked.into_iter().collect()
}

/// `ends` are the squares where jumps leave a token.
pub(super) fn check_marks_act(board: &Board, rules: &Rules, ends: &[u32], findings: &mut Findings) {
    let mut report =
        |square: u32, fault: Diagnostic| findings.push(fault.about(Entry::Mark(square.into())));
    for &square in
        board.roll_again.iter().filter(|square| board.miss_turn.binary_search(square).is_ok())
    {
        let message = format!("square {square} is marked both to roll again and to miss a turn");
        report(square, Diagnostic::error(Code::Conflict, message).cure("keep one"));
    }
    let mut idle: BTreeSet<u32> =
        board.roll_again.iter().chain(&board.miss_turn).copied().collect();
    let is_always_taken = |jump: Jump| {
        !rules.quiz.contains(&Quiz::on(jump)) && rules.always_take_jump(board.size - jump.from)
    };
    idle.retain(|&square| {
        let jump = board.jump_on(square).map(|at| board.jumps[at]);
        square == board.size || jump.is_some_and(is_always_taken)
    });
    for end in ends.iter().filter(|&&end| end != board.size) {
        idle.remove(end);
    }
    for square in idle {
        let why = if square == board.size { "the game ends there" } else { "a jump begins there" };
        let message = format!("the mark on square {square} never acts, since {why}");
        let cure = "mark a square where moves end";
        report(square, Diagnostic::warning(Code::IdleMark, message).cure(cure));
    }
}

fn on_board(square: i64, size: u32) -> Option<u32> {
    u32::try_from(square).ok().filter(|&square| square <= size)
}
