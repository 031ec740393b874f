//! A course's settings, once they have been checked.

mod bans;
mod check;
mod file;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use ladders::draw::{self, BoardOptions};
use ladders::shared::quoted_path;
use ladders::{Control, Diagnostic, Game, Source};

pub(crate) use self::bans::{Bans, Construct};
pub(crate) use self::check::FindBoard;
use self::file::{Handout, Words};
use crate::Error;
use crate::exercise::Exercise;

const MOST_BYTES: u64 = 1 << 20;

/// One assignment: its exercise, names, points, bans and limits.
pub struct Course {
    pub(crate) exercise: Exercise,
    /// The name of the file that students hand in.
    pub file: String,
    /// The simulation's board, as the settings name it.
    pub board: String,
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
    /// Whether a function's points are shared among its behaviours.
    pub(crate) is_partial: bool,
    /// Whether feedback has more than the failing call.
    pub(crate) has_hints: bool,
    pub(crate) handout: Handout,
}

#[derive(serde::Serialize)]
pub(crate) struct Test {
    pub key: &'static str,
    /// Some tests only pass or fail.
    pub points: Option<f64>,
    pub is_hidden: bool,
}

impl Course {
    /// Reads a TOML file, with any warnings about it or its board. What it leaves out keeps its default.
    pub fn read(path: &Path) -> Result<(Self, Vec<Diagnostic>), Error> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
        if let Err(cause) = read {
            let cause = format!("cannot read {}: {cause}", quoted_path(path));
            return Err(Error::new(cause, "name a TOML file"));
        }
        if bytes.len() as u64 == MOST_BYTES {
            let cause = format!("{} is past the limit of 1 MiB", quoted_path(path));
            return Err(Error::new(cause, check::SEE_HELP));
        }
        let name = path.to_string_lossy();
        let text = ladders::shared::decode(&name, &bytes)?;
        let board_beside = |name: &str| Ok(Source::named(path.with_file_name(name))?);
        let course = Self::parse(&name, &text, &board_beside)?;
        let warnings = course.exercise.board_warnings().to_vec();
        Ok((course, warnings))
    }

    /// Errors call the file `name`.
    pub(crate) fn parse(name: &str, text: &str, find_board: FindBoard) -> Result<Self, Error> {
        check::course(name, text, find_board)
    }

    fn says_chutes(&self) -> bool {
        self.handout.words == Some(Words::Chutes)
    }

    /// A board as SVG, with no title or footer.
    pub(crate) fn picture(&self, game: &Game) -> Result<String, ladders::Error> {
        let mut options = BoardOptions::default();
        options.bare = true;
        let mut draft = game.draft();
        draft.print.get_or_insert_default().chutes = self.says_chutes();
        Ok(draw::board(&draft.check()?, &options, &Control::new())?.svg().into())
    }

    /// Fills the gaps `{file}`, `{move}`, `{snake}` and so on with the course's names and words.
    pub(crate) fn fill(&self, template: &str) -> String {
        let [small, capital] =
            if self.says_chutes() { ["chute", "Chute"] } else { ["snake", "Snake"] };
        let mut text = template
            .replace("{snake}", small)
            .replace("{Snake}", capital)
            .replace("{file}", &self.file);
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
