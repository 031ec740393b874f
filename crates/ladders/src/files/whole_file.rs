//! Writes files, whole or not at all.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::words::{either, quoted_path};
use crate::diagnostic::{Code, Diagnostic};

fn unwritable(path: &Path, cause: &dyn Display) -> Diagnostic {
    Diagnostic::error(Code::File, format!("cannot write {}: {cause}", quoted_path(path)))
        .cure("choose a folder that exists, and a file that you may write to")
}

/// Which of the `endings` a path has, in any letter case.
pub fn ending<'a>(path: &Path, endings: &[&'a str]) -> Result<&'a str, Diagnostic> {
    let is_it =
        |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&ending[1..]));
    endings.iter().copied().find(is_it).ok_or_else(|| {
        unwritable(path, &"its ending names no format")
            .cure(format!("end the name with {}", either(endings)))
    })
}

/// Fails if a file with one of these `endings` could not be written there.
pub fn check(path: &Path, endings: &[&str]) -> Result<(), Diagnostic> {
    ending(path, endings)?;
    scratch_file(path).map(drop).map_err(|cause| unwritable(path, &cause))
}

/// Writes a scratch file and then renames it, so a failure leaves the old file as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        let (mut file, destination) = scratch_file(path)?;
        if let Ok(old) = fs::metadata(&destination) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(destination)?;
        Ok(())
    };
    write().map_err(|cause| unwritable(path, &cause))
}

/// A new file, and beside it the one that it is to replace.
fn scratch_file(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // A link to a file is followed, not replaced.
    let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    match fs::metadata(&destination) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is a folder or a device")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
        _ => {}
    }
    let folder = destination.parent().unwrap_or(Path::new("."));
    // `create_new` gives it the usual permissions, where a temporary file would be private.
    let file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    Ok((file, destination))
}
