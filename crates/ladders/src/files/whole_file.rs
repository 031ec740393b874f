//! Writes files, whole or not at all, and never at the cost of what was there.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::words::{either, quoted_path};
use crate::diagnostic::{Code, Diagnostic};

/// These can be drawn again, and nobody edits them by hand.
const PICTURES: &[&str] = &[".svg", ".png", ".pdf"];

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
    check_writable(path)
}

/// Fails if a file could not be written there.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    scratch_file(path).map(drop).map_err(|cause| unwritable(path, &cause))
}

/// Writes a scratch file and then renames it, so a failure leaves the old file as it was. An old
/// file with other bytes is kept beside the new one, unless it is a picture. The warning says so.
pub fn write(path: &Path, bytes: &[u8]) -> Result<Option<Diagnostic>, Diagnostic> {
    let backup = replace(path, bytes).map_err(|cause| unwritable(path, &cause))?;
    Ok(backup.map(|backup| {
        let message = format!("the old {} is kept as {}", quoted_path(path), quoted_path(backup));
        Diagnostic::warning(Code::Backup, message)
    }))
}

/// Whether there is a file with exactly these bytes.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    let is_as_long = fs::metadata(path).is_ok_and(|old| old.len() == bytes.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|old| old == bytes)
}

/// Gives the path of the backup, if one was made.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<Option<PathBuf>> {
    let (mut file, destination) = scratch_file(path)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    let is_lost = destination.exists() && ending(&destination, PICTURES).is_err();
    let backup =
        if is_lost && !holds(&destination, bytes) { Some(back_up(&destination)?) } else { None };
    file.persist(destination)?;
    Ok(backup)
}

/// Copies a file to `NAME.bak`, or else to the first of `NAME.2.bak` and so on that is free.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let (mut copy, _) = scratch_file(path)?;
    io::copy(&mut fs::File::open(path)?, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    let mut backup = path.with_added_extension("bak");
    let mut number = 1;
    while let Err(failure) = copy.persist_noclobber(&backup) {
        if failure.error.kind() != io::ErrorKind::AlreadyExists {
            return Err(failure.error);
        }
        copy = failure.file;
        number += 1;
        backup = path.with_added_extension(format!("{number}.bak"));
    }
    Ok(backup)
}

/// A new file, and beside it the one that it is to replace, whose permissions it has.
fn scratch_file(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // A link to a file is followed, not replaced.
    let target = fs::canonicalize(path).ok().filter(|_| path.is_symlink());
    let destination = target.unwrap_or_else(|| path.to_owned());
    match fs::metadata(&destination) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is a folder or a device")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
        _ => {}
    }
    let folder = destination.parent().unwrap_or(Path::new("."));
    // `create_new` gives it the usual permissions, where a temporary file would be private.
    let file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(&destination) {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok((file, destination))
}
