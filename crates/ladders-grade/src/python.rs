//! Finds a Python, and runs the autograder with it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Error, Graded};

/// Set by the wheel's command to its own interpreter.
const WHEELS_OWN: &str = "LADDERS_PYTHON";

pub(crate) struct Python {
    program: PathBuf,
    /// If not, the autograder may take another for students' code, where they cannot run this one.
    was_chosen: bool,
}

impl Python {
    pub(crate) fn find(chosen: Option<&Path>) -> Result<Self, Error> {
        let found = match chosen {
            Some(chosen) => real_program(chosen).ok_or_else(|| {
                let cause = format!("{chosen:?} cannot be run, or is not Python 3.10 or later");
                Error::new(cause, "name another (--python)")
            }),
            None => candidates().iter().find_map(|path| real_program(path)).ok_or_else(|| {
                let cause = "no python3, python or py on the PATH runs, and is 3.10 or later";
                Error::new(cause, "install Python from python.org, or name one (--python)")
            }),
        };
        Ok(Self { program: found?, was_chosen: chosen.is_some() })
    }

    /// Runs the autograder that is in `folder` on one submission.
    pub(crate) fn grade(&self, folder: &Path, submission: &Path) -> Result<Graded, Error> {
        let cure = "try another Python (--python)";
        let failed = |cause: &str| {
            Error::new(format!("the autograder failed on {submission:?}: {cause}"), cure)
        };
        let mut command = Command::new(&self.program);
        // `-E`: a student's folder on PYTHONPATH could take the place of a standard module.
        command.args(["-E", "-X", "utf8", "-m", "autograder"]);
        command.current_dir(folder).stdin(Stdio::null());
        if self.was_chosen {
            command.arg("--this-python");
        }
        let ran = std::path::absolute(submission).and_then(|path| command.arg(path).output());
        let output = ran.map_err(|cause| failed(&cause.to_string()))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        match (output.status.code(), errors.trim().split_once('\n')) {
            (Some(0), _) => {}
            (Some(2), Some((cause, cure))) => return Err(Error::new(cause.trim(), cure)),
            _ => return Err(failed(errors.lines().last().unwrap_or(&output.status.to_string()))),
        }
        let json = String::from_utf8_lossy(&output.stdout).into_owned();
        let results = serde_json::from_str(&json)
            .map_err(|_| Error::new("the autograder gave no results", cure))?;
        Ok(Graded { path: submission.into(), json, results })
    }
}

/// The programs that may be Python, best first.
fn candidates() -> Vec<PathBuf> {
    let mut programs: Vec<PathBuf> = env::var_os(WHEELS_OWN).iter().map(PathBuf::from).collect();
    let path = env::var_os("PATH").unwrap_or_default();
    for name in ["python3", "python", "py"] {
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        programs.extend(env::split_paths(&path).map(|folder| folder.join(&file)));
    }
    programs
}

/// The interpreter behind a name, if it runs and is new enough. A launcher or a shim would be slow
/// to go through for each submission.
fn real_program(program: &Path) -> Option<PathBuf> {
    let code = "import sys; assert sys.version_info >= (3, 10); print(sys.executable)";
    let mut command = Command::new(program);
    command.args(["-I", "-X", "utf8", "-c", code]).stdin(Stdio::null());
    let output = command.output().ok()?;
    let real = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    (output.status.success() && real.is_file()).then_some(real)
}
