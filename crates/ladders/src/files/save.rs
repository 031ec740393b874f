//! Saves a board file.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, Findings};
use crate::files::whole_file::{self, ending};
use crate::files::write;
use crate::game::Game;

const ENDINGS: &[&str] = &[".toml", ".json", ".csv"];

/// A language that board files are saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileType {
    /// For people to edit.
    Toml,
    /// For programs.
    Json,
    /// For spreadsheets.
    Csv,
}

impl FileType {
    /// The one that the ending of `path` names.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(match ending(path.as_ref(), ENDINGS)? {
            ".toml" => Self::Toml,
            ".json" => Self::Json,
            _ => Self::Csv,
        })
    }

    /// Fails if [`save`] would refuse `path`, which is worth knowing before long work.
    pub fn check_path(path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(whole_file::check(path.as_ref(), ENDINGS)?)
    }

    /// The text of a game's board file, and warnings of what it could not hold.
    pub fn text(self, game: &Game) -> (String, Vec<Diagnostic>) {
        let mut findings = Findings::default();
        let text = match self {
            Self::Toml => write::toml(game),
            Self::Json => write::json(game),
            Self::Csv => write::csv(game, &mut findings),
        };
        (text, findings.into_warnings().unwrap_or_else(|error| error.0))
    }
}

/// Saves a game as a board file, whole or not at all, in TOML, JSON or CSV by the ending of `path`.
/// A different file that was there is kept as `NAME.bak`, or `NAME.2.bak` and so on. The warnings
/// tell of that, and name what the file could not hold.
pub fn save(game: &Game, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Error> {
    let (text, mut warnings) = FileType::of(&path)?.text(game);
    warnings.extend(whole_file::write(path.as_ref(), text.as_bytes())?);
    Ok(warnings)
}
