//! The squares, and what is printed on them.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Card, Grid, Print};
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Setting};

/// A ladder or a snake. It serialises as `[from, to]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "[u32; 2]")]
pub struct Jump {
    /// The foot of the ladder, or the head of the snake.
    pub from: u32,
    /// Where it leads.
    pub to: u32,
}

impl Jump {
    pub(crate) fn entry(self) -> Entry {
        Entry::Jump(self.from.into(), self.to.into())
    }

    /// As a draft has it.
    pub(crate) fn pair(self) -> (i64, i64) {
        (self.from.into(), self.to.into())
    }

    /// Whether it leads towards the finish.
    pub fn is_ladder(self) -> bool {
        self.to > self.from
    }
}

impl From<Jump> for [u32; 2] {
    fn from(jump: Jump) -> Self {
        [jump.from, jump.to]
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}→{}", self.from, self.to)
    }
}

/// The board of a [`Game`](crate::Game).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Board {
    /// What it is called. In print that is its title, and an empty name leaves the title out.
    pub name: Option<String>,
    /// The finish. Squares run from 0, which lies just off the board, to this.
    pub size: u32,
    /// In the order of the squares where they begin.
    pub jumps: Vec<Jump>,
    /// The squares that give one more roll, in order.
    pub roll_again: Vec<u32>,
    /// The squares that end the turn and cost the next, in order.
    pub miss_turn: Vec<u32>,
    /// Words printed on squares. They have no effect on play, but in a quiz on labels.
    pub labels: BTreeMap<u32, String>,
    /// The answers to labels that are questions. They never show on the board.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<u32, String>,
    /// A deck. A quiz that has one asks its next card, in place of a square's label.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Card>,
    /// How it is worded and laid out in print.
    #[serde(skip_serializing_if = "Print::is_default")]
    pub print: Print,
}

impl Board {
    /// The jumps that lead up.
    pub fn ladders(&self) -> impl Iterator<Item = Jump> {
        self.jumps.iter().copied().filter(|jump| jump.is_ladder())
    }

    /// The jumps that lead down.
    pub fn snakes(&self) -> impl Iterator<Item = Jump> {
        self.jumps.iter().copied().filter(|jump| !jump.is_ladder())
    }

    /// Where its squares lie in print. A number of `columns` takes the place of the board's own.
    pub fn grid(&self, columns: Option<u64>) -> Result<Grid, Error> {
        let grid = Grid::new(self.size, columns.or(self.print.columns))?;
        Ok(grid.starting_on(self.print.first_square))
    }

    /// A square that `setting` gives a token to begin on, if one can.
    pub(crate) fn start_square(&self, square: i64, setting: Setting) -> Result<u32, Diagnostic> {
        let on_board = u32::try_from(square).ok().filter(|&square| square < self.size);
        on_board.ok_or_else(|| cannot_start_on(square, setting))
    }

    /// Whether some jump ends where another begins.
    pub(crate) fn has_chain(&self) -> bool {
        self.jumps.iter().any(|jump| self.jump_on(jump.to).is_some())
    }

    /// The position in `jumps` of the jump that begins on `square`.
    pub(crate) fn jump_on(&self, square: u32) -> Option<usize> {
        self.jumps.binary_search_by_key(&square, |jump| jump.from).ok()
    }
}

pub(super) fn cannot_start_on(square: i64, setting: Setting) -> Diagnostic {
    Diagnostic::error(Code::OffBoard, format!("a token cannot start on square {square}"))
        .cure_by(setting, "choose square 0, or another below the finish")
}
