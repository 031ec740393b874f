//! How a board is worded and laid out, in print and in play. None of it changes the game.

use serde::{Deserialize, Serialize};

use crate::game::choice::choice;

/// The table `print` of a board file. A text takes the place of the English one, and an empty text
/// leaves its thing out. The title is the board's name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Print {
    /// For `START`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// For `FINISH`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finish: Option<String>,
    /// For `Roll again`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll_again: Option<String>,
    /// For `Miss a turn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub miss_turn: Option<String>,
    /// For the rules and the length of a game, below the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub footer: Option<String>,
    /// For the heading of the cards, and of the sheet of long questions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub questions: Option<String>,
    /// For the heading of the answer key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<String>,
    /// For `Roll`, in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll: Option<String>,
    /// For `Right`, in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<String>,
    /// For `Wrong`, in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong: Option<String>,
    /// For `Show the answer`, in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show_answer: Option<String>,
    /// For `wins!`, after the winner's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<String>,
    /// The number of squares in a row. By default, the board is nearly square.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<u64>,
    /// Whether to draw slides in place of snakes.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub chutes: bool,
    /// Where square 1 is.
    #[serde(skip_serializing_if = "Side::is_left")]
    pub first_square: Side,
    /// The squares whose jumps are not drawn. Each shows its label, or else words like `Go back 3`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub in_words: Vec<i64>,
}

choice! {
    /// A side of a board.
    #[derive(Default)]
    pub enum Side for FirstSquare {
        /// For writing that runs to the right.
        #[default]
        Left = "left",
        /// For writing that runs to the left.
        Right = "right",
    }
}

impl Side {
    fn is_left(&self) -> bool {
        *self == Self::Left
    }
}

impl Print {
    /// The keys of its table in a file, in their order there.
    #[cfg(feature = "formats")]
    pub(crate) const KEYS: &[&str] = &[
        "start",
        "finish",
        "roll_again",
        "miss_turn",
        "footer",
        "questions",
        "answers",
        "roll",
        "right",
        "wrong",
        "show_answer",
        "wins",
        "columns",
        "chutes",
        "first_square",
        "in_words",
    ];

    /// Our own English words, which speak of chutes if those are drawn.
    pub(crate) fn reworded(&self, words: &str) -> String {
        if self.chutes {
            words.replace("snake", "chute").replace("Snake", "Chute")
        } else {
            words.into()
        }
    }

    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the jump from this square is shown as words. The check has put those in order.
    pub(crate) fn is_in_words(&self, square: u32) -> bool {
        self.in_words.binary_search(&square.into()).is_ok()
    }
}
