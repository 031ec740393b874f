//! Writes files, whole or not at all.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::diagnostic::words::either;
use crate::diagnostic::{Code, Diagnostic};

fn unwritable(path: &Path, cause: &dyn Display) -> Diagnostic {
    Diagnostic::error(Code::File, format!("cannot write {path:?}: {cause}"))
        .cure("choose a folder that exists, and a file that you may write to")
}

/// Which of the `endings` a path has, in any letter case.
pub(crate) fn ending<'a>(path: &Path, endings: &[&'a str]) -> Result<&'a str, Diagnostic> {
    let is_it =
        |ending: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&ending[1..]));
    endings.iter().copied().find(is_it).ok_or_else(|| {
        unwritable(path, &"its ending names no format")
            .cure(format!("end the name with {}", either(endings)))
    })
}

/// Fails if a file with one of these `endings` could not be written there.
pub(crate) fn check(path: &Path, endings: &[&str]) -> Result<(), Diagnostic> {
    ending(path, endings)?;
    Scratch::beside(path).map(drop)
}

/// A new file beside its destination. It is removed unless it takes the destination's place, so a
/// failure leaves the old file as it was.
pub(crate) struct Scratch {
    named: PathBuf,
    destination: PathBuf,
    path: PathBuf,
}

impl Scratch {
    pub(crate) fn beside(named: &Path) -> Result<Self, Diagnostic> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        // A link to a file is followed, not replaced.
        let destination = fs::canonicalize(named).unwrap_or_else(|_| named.to_owned());
        match fs::metadata(&destination) {
            Ok(old) if !old.is_file() => {
                return Err(unwritable(named, &"it is a folder or a device"));
            }
            Ok(old) if old.permissions().readonly() => {
                return Err(unwritable(named, &"it is read-only"));
            }
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(unwritable(named, &cause));
            }
            _ => {}
        }
        let path = destination.with_file_name(format!(
            ".ladders-{}-{}.tmp",
            std::process::id(),
            MADE.fetch_add(1, Ordering::Relaxed)
        ));
        fs::File::create_new(&path).map_err(|cause| unwritable(named, &cause))?;
        Ok(Self { named: named.into(), destination, path })
    }

    pub(crate) fn replace(self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let write = || {
            let mut file = fs::File::create(&self.path)?;
            if let Ok(old) = fs::metadata(&self.destination) {
                file.set_permissions(old.permissions())?;
            }
            file.write_all(bytes)?;
            file.sync_all()
        };
        write()
            .and_then(|()| fs::rename(&self.path, &self.destination))
            .map_err(|cause| unwritable(&self.named, &cause))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // It is gone already if all went well, and otherwise that failure is the one to report.
        let _ = fs::remove_file(&self.path);
    }
}
