//! Saves a board file.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, Findings};
use crate::formats::write;
use crate::game::Game;
use crate::whole_file::{self, Scratch, ending};

const ENDINGS: &[&str] = &[".toml", ".json", ".csv"];

/// Saves a game as a board file, whole or not at all, in TOML, JSON or CSV by the ending of `path`.
/// The warnings name what the file could not hold.
pub fn save(game: &Game, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Error> {
    let (path, mut findings) = (path.as_ref(), Findings::default());
    let text = match ending(path, ENDINGS)? {
        ".toml" => write::toml(game),
        ".json" => write::json(game),
        _ => write::csv(game, &mut findings),
    };
    Scratch::beside(path)?.replace(text.as_bytes())?;
    findings.into_warnings()
}

/// Fails if [`save`] would refuse `path`, which is worth knowing before long work.
pub fn check_save_path(path: impl AsRef<Path>) -> Result<(), Error> {
    Ok(whole_file::check(path.as_ref(), ENDINGS)?)
}
