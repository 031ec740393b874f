//! The board file as serde types. Saved files, the page, its links and Python all have this shape.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::diagnostic::Diagnostic;
use crate::game::{Board, Card, Draft, Game, Label, Print, RuleOverrides, Rules};

/// The format that is written. Every earlier one is read.
pub const FORMAT: u8 = 3;

/// A board file that may have faults, and may leave things out.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct DraftFile {
    name: Option<String>,
    size: Option<i64>,
    jumps: Vec<(i64, i64)>,
    roll_again: Vec<i64>,
    miss_turn: Vec<i64>,
    labels: BTreeMap<i64, String>,
    answers: BTreeMap<i64, String>,
    /// Labels that have no square yet, each with any answer. Only Python's pickles have these.
    #[serde(skip_deserializing)]
    words: Vec<(String, Option<String>)>,
    questions: Vec<Card>,
    print: Option<Print>,
    rules: RuleOverrides,
}

impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            name, size, jumps, roll_again, miss_turn, labels, questions, print, rules, ..
        } = self.clone();
        let mut file = DraftFile {
            name,
            size,
            jumps,
            roll_again,
            miss_turn,
            questions,
            print,
            rules,
            ..Default::default()
        };
        for Label { square, text, answer } in labels {
            match square {
                Some(square) => {
                    file.labels.extend(text.map(|text| (square, text)));
                    file.answers.extend(answer.map(|answer| (square, answer)));
                }
                None => file.words.push((text.unwrap_or_default(), answer)),
            }
        }
        file.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Draft {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = DraftFile::deserialize(deserializer)?;
        Ok(Self {
            name: file.name,
            size: file.size,
            jumps: file.jumps,
            roll_again: file.roll_again,
            miss_turn: file.miss_turn,
            labels: Label::by_square(file.labels, file.answers),
            questions: file.questions,
            print: file.print,
            rules: file.rules,
            ..Self::default()
        })
    }
}

/// A checked game's board file.
#[derive(Serialize)]
pub struct GameFile<'a> {
    format: u8,
    #[serde(flatten)]
    board: &'a Board,
    rules: &'a Rules,
}

impl<'a> From<&'a Game> for GameFile<'a> {
    fn from(game: &'a Game) -> Self {
        Self { format: FORMAT, board: &game.board, rules: &game.rules }
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Report<'a> {
            #[serde(flatten)]
            file: GameFile<'a>,
            warnings: &'a [Diagnostic],
        }
        Report { file: self.into(), warnings: &self.warnings }.serialize(serializer)
    }
}
