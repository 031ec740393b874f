//! A course's settings, once they have been checked.

mod bans;
mod check;
mod file;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use ladders::{Game, Overshoot, Source};

pub(crate) use self::bans::{Bans, Construct};
pub(crate) use self::check::FindBoard;
use crate::Error;

const MOST_BYTES: u64 = 1 << 20;

/// One assignment: its exercise, names, points, bans and limits.
pub struct Course {
    pub(crate) exercise: Exercise,
    /// The name of the file that students hand in.
    pub file: String,
    /// The simulation's board, as the settings name it.
    pub(crate) board: String,
    /// The oldest Python 3 that must run a submission, by its minor version.
    pub(crate) python: u8,
    /// Each function's key, and the course's name for it.
    pub(crate) names: Vec<(&'static str, String)>,
    /// The tests, in the order that they are shown.
    pub(crate) tests: Vec<Test>,
    pub(crate) bans: Bans,
    pub(crate) ruff: Vec<String>,
    /// Where those rules were chosen. Only ruff can tell whether they are right.
    pub(crate) ruff_place: String,
    /// It chooses the random calls.
    pub(crate) seed: u64,
    /// For all the calls of one function.
    pub(crate) seconds: f64,
}

pub(crate) enum Exercise {
    Referee(Overshoot),
    Simulation(Box<Game>),
}

#[derive(serde::Serialize)]
pub(crate) struct Test {
    pub key: &'static str,
    /// Some tests only pass or fail.
    pub points: Option<f64>,
    pub is_hidden: bool,
}

impl Course {
    /// Reads a TOML file. What it leaves out keeps its default.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut text = String::new();
        let read =
            File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_string(&mut text));
        if let Err(cause) = read {
            let cause = format!("cannot read {path:?}: {cause}");
            return Err(Error::new(cause, "name a TOML file in UTF-8"));
        }
        if text.len() as u64 == MOST_BYTES {
            return Err(Error::new(
                format!("{path:?} is past the limit of 1 MiB"),
                check::SEE_HELP,
            ));
        }
        let board_beside = |name: &str| Ok(Source::named(path.with_file_name(name))?);
        Self::parse(&path.to_string_lossy(), &text, &board_beside)
    }

    /// Errors call the file `name`.
    pub(crate) fn parse(name: &str, text: &str, find_board: FindBoard) -> Result<Self, Error> {
        check::course(name, text, find_board)
    }

    /// The course's name for a function.
    pub(crate) fn name(&self, key: &str) -> &str {
        let found = self.names.iter().find(|(its_key, _)| *its_key == key);
        &found.expect("the exercise has this function").1
    }

    /// Fills the gaps `{file}`, `{move}` and so on with the course's names.
    pub(crate) fn fill(&self, template: &str) -> String {
        let mut text = template.replace("{file}", &self.file);
        for (key, name) in &self.names {
            text = text.replace(&format!("{{{key}}}"), name);
        }
        text
    }
}

impl Default for Course {
    fn default() -> Self {
        Self::parse("", "", &|name| Ok(Source::named(name)?)).expect("the defaults are sound")
    }
}
