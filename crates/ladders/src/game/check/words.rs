//! Finds squares for words that have none of their own.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Entry, Findings, Setting};
use crate::game::{Board, Grid, Label, Quiz, Rules};

/// The kinds of square that can take a word, in the order in which they are filled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Room {
    AskingJump,
    Free,
    /// Only words that are spread tell these from the free ones.
    Crossed,
    EndOfJump,
    Marked,
    StartOfJump,
}

/// Gives each of the `words` a square, and returns those. With a grid to `spread` them over, they cover
/// the whole board and keep clear of the jumps.
pub(super) fn place(
    words: Vec<Label>,
    spread: Option<Grid>,
    board: &mut Board,
    rules: &Rules,
    findings: &mut Findings,
) -> Vec<u32> {
    let wanted = words.len();
    if wanted == 0 {
        return Vec::new();
    }
    let mut squares = Vec::new();
    for of_kind in rooms(board, rules, spread).into_values() {
        let count = (wanted - squares.len()).min(of_kind.len());
        let span = if spread.is_some() { of_kind.len() } else { count };
        let in_the_middle_of_its_part = |index| of_kind[(2 * index + 1) * span / (2 * count)];
        squares.extend((0..count).map(in_the_middle_of_its_part));
    }
    if spread.is_some() {
        squares.sort_unstable();
    }
    if squares.len() < wanted {
        let room = counted(squares.len() as u64, "square");
        let message =
            format!("there are {}, but only {room} for them", counted(wanted as u64, "word"));
        let cure = "leave out the words from here on, or make the board larger";
        let fault = Diagnostic::error(Code::OffBoard, message).cure_by(Setting::Size, cure);
        findings.push(fault.about(Entry::Word(squares.len())));
    }
    for (&square, Label { text, answer, .. }) in squares.iter().zip(words) {
        board.labels.insert(square, text.unwrap_or_default());
        board.answers.extend(answer.map(|answer| (square, answer)));
    }
    squares
}

/// The squares between the start and the finish that have no words yet, by kind.
fn rooms(board: &Board, rules: &Rules, grid: Option<Grid>) -> BTreeMap<Room, Vec<u32>> {
    let ends: BTreeSet<u32> = board.jumps.iter().map(|jump| jump.to).collect();
    let marked: BTreeSet<u32> = board.roll_again.iter().chain(&board.miss_turn).copied().collect();
    let between = |&jump| grid.into_iter().flat_map(move |grid| grid.squares_between(jump));
    let crossed: BTreeSet<u32> = board.jumps.iter().flat_map(between).collect();
    let first_roll = rules.enter.first().copied().unwrap_or(rules.die.lowest());
    // With two dice, nobody would be asked a question on square 1.
    let is_out_of_reach = |square: u32| {
        !rules.quiz.is_empty() && square - rules.start < first_roll && !ends.contains(&square)
    };
    let mut rooms: BTreeMap<Room, Vec<u32>> = BTreeMap::new();
    for square in rules.start + 1..board.size {
        let has_words = board.labels.contains_key(&square)
            || board.answers.contains_key(&square)
            || board.print.is_in_words(square);
        let room = match board.jump_on(square).map(|at| board.jumps[at]) {
            _ if has_words => continue,
            Some(jump) if rules.quiz.contains(&Quiz::on(jump)) => Room::AskingJump,
            // A question there would never be asked.
            Some(_) if rules.quiz.contains(&Quiz::Labels) => continue,
            Some(_) => Room::StartOfJump,
            None if is_out_of_reach(square) => continue,
            None if marked.contains(&square) => Room::Marked,
            None if ends.contains(&square) => Room::EndOfJump,
            None if crossed.contains(&square) => Room::Crossed,
            None => Room::Free,
        };
        rooms.entry(room).or_default().push(square);
    }
    rooms
}
