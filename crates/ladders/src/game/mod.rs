//! A board and its rules, known to be sound.

mod board;
mod check;
pub(crate) mod choice;
pub(crate) mod die;
mod draft;
mod grid;
pub(crate) mod lengths;
pub mod parse;
mod presets;
mod rules;

use serde::{Serialize, Serializer};

pub use self::board::{Board, Jump};
pub(crate) use self::check::check;
pub use self::draft::{Changes, Draft};
pub use self::grid::Grid;
pub use self::presets::Preset;
pub use self::rules::{Again, Chains, Overshoot, RuleOverrides, Rules, Third};
use crate::diagnostic::Diagnostic;

/// The version of the board file that a game serialises as.
pub(crate) const FORMAT: i64 = 1;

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
    /// The squares whose labels came as words for any free square, in order.
    pub(crate) worded: Vec<u32>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// Where a token that moves onto each square ends up, after any chain of jumps.
    pub(crate) track: Vec<u32>,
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

    /// What was doubtful in the draft. Every report repeats these.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// A draft of this game, to change and check again.
    pub fn draft(&self) -> Draft {
        let (board, rules) = (&self.board, self.rules.clone());
        let squares = |squares: &[u32]| squares.iter().map(|&square| square.into()).collect();
        let placed =
            board.labels.iter().filter(|(square, _)| self.worded.binary_search(square).is_err());
        Draft {
            name: board.name.clone(),
            size: Some(board.size.into()),
            jumps: board.jumps.iter().map(|jump| jump.pair()).collect(),
            roll_again: squares(&board.roll_again),
            miss_turn: squares(&board.miss_turn),
            labels: placed.map(|(&square, label)| (square.into(), label.clone())).collect(),
            words: self.worded.iter().map(|square| board.labels[square].clone()).collect(),
            rules: RuleOverrides {
                overshoot: Some(rules.overshoot).filter(|_| !self.overshoot_is_default),
                die: Some(rules.die),
                start: Some(rules.start.into()),
                chains: Some(rules.chains).filter(|_| !self.chains_are_default),
                again: Some(rules.again),
                third: Some(rules.third),
                enter: Some(rules.enter.map(Into::into)),
                capture: Some(rules.capture),
            },
        }
    }

    pub(crate) fn file(&self) -> BoardFile<'_> {
        BoardFile { format: FORMAT, board: &self.board, rules: &self.rules }
    }

    /// Whether there are no extra rolls and no missed turns.
    pub fn every_roll_is_a_turn(&self) -> bool {
        self.rules.again == Again::None
            && self.board.roll_again.is_empty()
            && self.board.miss_turn.is_empty()
    }
}

/// A game as its board file has it.
#[derive(Serialize)]
pub(crate) struct BoardFile<'a> {
    format: i64,
    #[serde(flatten)]
    board: &'a Board,
    rules: &'a Rules,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Report<'a> {
            #[serde(flatten)]
            file: BoardFile<'a>,
            warnings: &'a [Diagnostic],
        }
        Report { file: self.file(), warnings: &self.warnings }.serialize(serializer)
    }
}
