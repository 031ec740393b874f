//! The files that `grade` makes: the autograder, Gradescope's zip of it, and the students' starter.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Config, Error, cases};

macro_rules! embedded {
    ($($name:literal),+ $(,)?) => { [$(($name, include_str!($name))),+] };
}

const PROGRAM: [(&str, &str); 10] = embedded![
    "autograder/__init__.py",
    "autograder/__main__.py",
    "autograder/behaviour.py",
    "autograder/child.py",
    "autograder/feedback.py",
    "autograder/lint.py",
    "autograder/process.py",
    "autograder/results.py",
    "autograder/rules.py",
    "autograder/submission.py",
];
const SCRIPTS: [(&str, &str); 2] = embedded!["run_autograder", "setup.sh"];

/// The name and text of each file of the autograder: the program, and the assignment that it reads.
fn autograder(config: &Config) -> Vec<(&'static str, String)> {
    let mut banned_constructs = BTreeMap::new();
    for construct in &config.bans.constructs {
        let (words, nodes) = construct.spelling();
        banned_constructs.extend(nodes.iter().map(|node| (node, words)));
    }
    let assignment = json!({
        "seconds": config.seconds,
        "points": config.points,
        "banned_constructs": banned_constructs,
        "banned_calls": config.bans.calls,
        "ruff": config.ruff.select,
        "functions": cases::functions(config.seed),
    });
    let mut files = PROGRAM.map(|(name, text)| (name, text.to_owned())).to_vec();
    files.push(("autograder/assignment.json", assignment.to_string()));
    files
}

/// The autograder, in a scratch folder that no other user can read.
pub(crate) fn unpack(config: &Config) -> Result<TempDir, Error> {
    let unpack = || {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("ladders-").tempdir()?;
        fs::create_dir(folder.path().join("autograder"))?;
        for (name, text) in autograder(config) {
            fs::write(folder.path().join(name), text)?;
        }
        Ok(folder)
    };
    unpack().map_err(|cause: io::Error| {
        Error::new(format!("cannot make a scratch folder: {cause}"), "set TMPDIR to another")
    })
}

/// Saves the autograder as a zip, to upload to Gradescope.
pub fn save_bundle(config: &Config, path: &Path) -> Result<(), Error> {
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        return Err(Error::new(format!("{path:?} is no name for a bundle"), "end it with .zip"));
    }
    let write = || Ok(beside(path, &bundle(config)?)?.persist(path).map(drop)?);
    write().map_err(|cause| unwritable(path, &cause))
}

fn bundle(config: &Config) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in SCRIPTS {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755))?;
        zip.write_all(text.as_bytes())?;
    }
    for (name, text) in autograder(config) {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o600))?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Saves the file that students begin with. It never replaces a file, which may be a student's work.
pub fn save_starter(config: &Config, path: &Path) -> Result<(), Error> {
    let mut bans = String::new();
    for construct in &config.bans.constructs {
        let (words, _) = construct.spelling();
        bans += &format!("- {words}\n");
    }
    if !config.bans.calls.is_empty() {
        bans += &format!("- a call of any of: {}\n", config.bans.calls.join(", "));
    }
    if !bans.is_empty() {
        bans.insert_str(0, "\nA file that has any of these is rejected:\n");
    }
    let text = include_str!("starter.txt").replace("{bans}", &bans);
    let write = || Ok(beside(path, text.as_bytes())?.persist_noclobber(path).map(drop)?);
    write().map_err(|cause: io::Error| match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            Error::new(format!("{path:?} exists already"), "move it away, or name another file")
        }
        _ => unwritable(path, &cause),
    })
}

/// A scratch file that is ready to take its place at `path`.
fn beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes).map(|()| file)
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let cure = "choose a folder that exists, and a file that you may write to";
    Error::new(format!("cannot write {path:?}: {}", cause.kind()), cure)
}
