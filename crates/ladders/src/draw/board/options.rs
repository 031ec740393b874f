//! What can be chosen about the picture of a board.

use std::str::FromStr;

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::choice::choice;
use crate::runtime::limits;

/// How [`board`](super::board) is to draw.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BoardOptions {
    /// The number of squares in a row. By default, as the board's table `print` has it.
    pub columns: Option<u64>,
    /// The sheet to fill, turned whichever way suits the board. By default, the page is cut to fit.
    pub paper: Option<Paper>,
    /// The colours.
    pub theme: Theme,
    /// Leave out the jumps, for pupils to draw their own.
    pub blank: bool,
    /// Colour the squares by a figure.
    pub heat: Option<Heat>,
    /// For how many the footer tells the minutes that a game takes. By default, 2.
    pub players: Option<u64>,
    /// For those minutes. By default 10, or 30 with a deck.
    pub seconds_per_turn: Option<f64>,
    /// In a PDF, make a poster of several sheets of the `paper`, which is A4 by default.
    pub tiles: Option<Tiles>,
    /// Leave out the title and the footer, for a board to play on at a screen.
    pub bare: bool,
}

/// How many sheets a poster is wide and high. It is written like `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiles {
    pub(super) across: u32,
    pub(super) down: u32,
}

impl FromStr for Tiles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let most = limits::TILES;
        let count =
            |part: &str| part.trim().parse().ok().filter(|count| (1..=most).contains(count));
        let counts = text.split_once(['x', 'X', '×']).and_then(|(a, b)| count(a).zip(count(b)));
        counts.map(|(across, down)| Self { across, down }).ok_or_else(|| {
            let cure = format!("write the sheets across and down, like 2x3, up to {most}x{most}");
            Diagnostic::error(Code::BadValue, format!("tiles cannot be {}", quoted(text)))
                .cure_by(Setting::Tiles, cure)
                .into()
        })
    }
}

choice! {
    /// A size of paper.
    pub enum Paper for Paper {
        /// 210 × 297 mm.
        A4 = "a4",
        /// 297 × 420 mm.
        A3 = "a3",
        /// 8.5 × 11 inches.
        Letter = "letter" | "us-letter",
    }
}

impl Paper {
    /// Its width and height, lying on its side or not.
    pub(super) fn turned(self, is_wide: bool) -> [f64; 2] {
        let [short, long] = self.millimetres();
        if is_wide { [long, short] } else { [short, long] }
    }

    pub(super) fn millimetres(self) -> [f64; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::A3 => [297.0, 420.0],
            Self::Letter => [215.9, 279.4],
        }
    }
}

choice! {
    /// The colours of a board.
    #[derive(Default)]
    pub enum Theme for Theme {
        /// Bright ones.
        #[default]
        Colour = "colour" | "color",
        /// Black and a little grey on white, to save ink.
        BlackAndWhite = "bw" | "b&w" | "b/w" | "black-and-white" | "grey" | "gray" | "mono",
    }
}

choice! {
    /// The figure that a heat map shows, for one token playing alone.
    pub enum Heat for Heat {
        /// How many rolls of a game are made from each square, on average.
        Visits = "visits",
        /// How many rolls are still needed from each square, on average.
        Remaining = "remaining",
    }
}
