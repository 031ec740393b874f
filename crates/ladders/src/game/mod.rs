//! A board and its rules, known to be sound.

mod board;
mod chance;
mod check;
pub(crate) mod choice;
mod deck;
pub(crate) mod die;
mod draft;
mod grid;
pub(crate) mod lengths;
pub mod parse;
mod presets;
mod print;
pub(crate) mod rules;

use std::collections::{BTreeMap, BTreeSet};

pub use self::board::{Board, Jump};
pub use self::chance::Chance;
pub(crate) use self::check::{check, check_again_on};
pub use self::deck::{Card, Deal, QUESTION_MARK};
pub use self::draft::{Changes, Draft, Label};
pub use self::grid::Grid;
pub use self::presets::Preset;
pub use self::print::{Print, Side};
pub use self::rules::{Again, Chains, Overshoot, Quiz, RuleOverrides, Rules, Third};
use crate::diagnostic::Diagnostic;

/// A checked board with its rules: the only thing that the referee, the simulator and the solver
/// accept. [`Draft::check`](crate::Draft::check) makes one.
///
/// It serialises as a board file, with its warnings.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) board: Board,
    pub(crate) rules: Rules,
    pub(crate) overshoot_is_default: bool,
    /// Whether nobody chose what happens at a chain.
    pub(crate) chains_are_default: bool,
    pub(crate) success_is_default: bool,
    /// The roll that was named for the rule `again`, if one was.
    pub(crate) again_on: Option<u32>,
    /// The squares whose labels came as words for any free square, in the order of the words.
    pub(crate) worded: Vec<u32>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// Where a token that moves onto each square ends up, after any chain of jumps.
    pub(crate) track: Vec<u32>,
    /// For each square, the kind of question that it has. It is empty if there is no quiz.
    pub(crate) asks: Vec<Option<Quiz>>,
}

impl Game {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether nobody chose the overshoot rule. Families differ on it and it changes every
    /// answer, so a front end should say so.
    pub fn overshoot_is_default(&self) -> bool {
        self.overshoot_is_default
    }

    /// Whether nobody chose the chance of a right answer, which a front end should say too.
    pub fn success_is_default(&self) -> bool {
        self.success_is_default
    }

    /// Whether a quiz takes its questions from a deck.
    pub fn deals_cards(&self) -> bool {
        !self.rules.quiz.is_empty() && !self.board.questions.is_empty()
    }

    /// What was doubtful in the draft. Every report repeats these.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// A draft of this game, to change and check again.
    pub fn draft(&self) -> Draft {
        let board = &self.board;
        let squares = |squares: &[u32]| squares.iter().map(|&square| square.into()).collect();
        let worded: BTreeSet<u32> = self.worded.iter().copied().collect();
        let placed = |texts: &BTreeMap<u32, String>| {
            let placed = texts.iter().filter(|(square, _)| !worded.contains(square));
            placed.map(|(&square, text)| (square.into(), text.clone())).collect()
        };
        let word = |square| Label {
            answer: board.answers.get(square).cloned(),
            ..Label::word(&board.labels[square])
        };
        let mut labels = Label::by_square(placed(&board.labels), placed(&board.answers));
        labels.extend(self.worded.iter().map(word));
        let mut rules = self.rules.as_chosen();
        rules.overshoot.take_if(|_| self.overshoot_is_default);
        rules.chains.take_if(|_| self.chains_are_default);
        rules.success.take_if(|_| self.success_is_default);
        Draft {
            name: board.name.clone(),
            size: Some(board.size.into()),
            jumps: board.jumps.iter().map(|jump| jump.pair()).collect(),
            roll_again: squares(&board.roll_again),
            miss_turn: squares(&board.miss_turn),
            labels,
            questions: board.questions.clone(),
            rules,
            print: Some(board.print.clone()).filter(|print| !print.is_default()),
            remove: Vec::new(),
            spread_words: None,
        }
    }

    /// The same game, with words that keep their squares when jumps change.
    pub(crate) fn with_words_pinned(self) -> Self {
        Self { worded: Vec::new(), ..self }
    }
}
