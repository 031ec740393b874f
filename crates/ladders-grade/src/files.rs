//! The files that `grade` makes: the autograder, Gradescope's zip of it, and the students' starter.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::cases;
use super::config::Config;
use crate::failure::Failure;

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
const ASSIGNMENT: &str = "autograder/assignment.json";

fn assignment(config: &Config) -> String {
    let constructs = config.bans.constructs.iter().map(|construct| construct.spelling());
    let constructs = constructs.flat_map(|(words, nodes)| nodes.iter().map(move |n| (n, words)));
    let assignment = json!({
        "seconds": config.seconds,
        "points": config.points,
        "banned_constructs": BTreeMap::from_iter(constructs),
        "banned_calls": config.bans.calls,
        "ruff": config.ruff.select,
        "functions": cases::functions(config.seed),
    });
    assignment.to_string()
}

/// The autograder, in a scratch folder that no other user can read.
pub(super) fn unpack(config: &Config) -> Result<TempDir, Failure> {
    let unpack = || {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("ladders-").tempdir()?;
        fs::create_dir(folder.path().join("autograder"))?;
        for (name, text) in PROGRAM.into_iter().chain([(ASSIGNMENT, &*assignment(config))]) {
            fs::write(folder.path().join(name), text)?;
        }
        Ok(folder)
    };
    unpack().map_err(|cause: io::Error| {
        Failure::usage(format!("cannot make a scratch folder: {cause}"), "set TMPDIR to another")
    })
}

pub(super) fn bundle(config: &Config, path: &Path) -> Result<(), Failure> {
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        return Err(Failure::usage(
            format!("{path:?} is no name for a bundle"),
            "end it with .zip",
        ));
    }
    let (assignment, mut zip) = (assignment(config), ZipWriter::new(Cursor::new(Vec::new())));
    let program = PROGRAM.into_iter().chain([(ASSIGNMENT, &*assignment)]).map(|file| (file, 0o600));
    let write = || {
        for ((name, text), mode) in SCRIPTS.map(|file| (file, 0o755)).into_iter().chain(program) {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(beside(path, &zip.finish()?.into_inner())?.persist(path).map(drop)?)
    };
    write().map_err(|cause| unwritable(path, &cause))
}

/// It never takes the place of a file, which may be a student's work.
pub(super) fn starter(config: &Config, path: &Path) -> Result<(), Failure> {
    let constructs = config.bans.constructs.iter().map(|construct| construct.spelling().0.into());
    let calls = (!config.bans.calls.is_empty()).then(|| config.bans.calls.join(", "));
    let bans = constructs.chain(calls.map(|calls| format!("a call of any of: {calls}")));
    let mut bans = String::from_iter(bans.map(|ban| format!("- {ban}\n")));
    if !bans.is_empty() {
        bans.insert_str(0, "\nA file that has any of these is rejected:\n");
    }
    let text = include_str!("starter.txt").replace("{bans}", &bans);
    let write = || Ok(beside(path, text.as_bytes())?.persist_noclobber(path).map(drop)?);
    write().map_err(|cause: io::Error| match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::usage(format!("{path:?} exists already"), "move it away, or name another file")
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

fn unwritable(path: &Path, cause: &io::Error) -> Failure {
    let cure = "choose a folder that exists, and a file that you may write to";
    Failure::usage(format!("cannot write {path:?}: {}", cause.kind()), cure)
}
