//! Writes files, whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::diagnostic::{Code, Diagnostic, Error, Findings};
use crate::formats::write;
use crate::game::Game;

/// Saves a game as a board file, in TOML, JSON or CSV by the ending of `path`. The warnings name
/// what the file could not hold.
pub fn save(game: &Game, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>, Error> {
    let mut findings = Findings::default();
    let path = path.as_ref();
    let fault = |cause: &dyn std::fmt::Display, cure| {
        Diagnostic::error(Code::File, format!("cannot write {path:?}: {cause}")).cure(cure)
    };
    let text = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "toml" => Ok(write::toml(game)),
        Some(ending) if ending == "json" => write::json(game).map_err(io::Error::from),
        Some(ending) if ending == "csv" => Ok(write::csv(game, &mut findings)),
        _ => Err(fault(&"its ending names no format", "end the name with .toml, .json or .csv"))?,
    };
    text.and_then(|text| replace(path, text.as_bytes()))
        .map_err(|cause| fault(&cause, "choose a folder that exists and that you may write to"))?;
    findings.into_warnings()
}

/// Writes beside the file and renames, so that a failure leaves the old one as it was.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU64 = AtomicU64::new(0);
    // A link to a file is followed, not replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let unique = WRITES.fetch_add(1, Ordering::Relaxed);
    let scratch = path.with_file_name(format!(".ladders-{}-{unique}.tmp", std::process::id()));
    let mut file = fs::File::create_new(&scratch)?;
    let written = (|| {
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()
    })();
    drop(file);
    written.and_then(|()| fs::rename(&scratch, &path)).inspect_err(|_| {
        // The failure to write is the one worth reporting.
        let _ = fs::remove_file(&scratch);
    })
}
