//! Finds a Python, and runs the autograder with it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::failure::Failure;

/// Set by the wheel's command to its own interpreter.
const WHEELS_OWN: &str = "LADDERS_PYTHON";

pub(super) struct Python {
    program: PathBuf,
    /// If not, the autograder may take another for students' code, where they cannot run this one.
    was_chosen: bool,
}

impl Python {
    pub(super) fn find(chosen: Option<&Path>) -> Result<Self, Failure> {
        let found = match chosen {
            Some(chosen) => real_program(chosen).ok_or_else(|| {
                let cause = format!("{chosen:?} cannot be run, or is not Python 3.10 or later");
                Failure::usage(cause, "name another (--python)")
            }),
            None => candidates().find_map(|program| real_program(&program)).ok_or_else(|| {
                let cause = "no python3, python or py on the PATH runs, and is 3.10 or later";
                Failure::usage(cause, "install Python from python.org, or name one (--python)")
            }),
        };
        Ok(Self { program: found?, was_chosen: chosen.is_some() })
    }

    /// Gradescope's results for a submission, from the autograder in `folder`.
    pub(super) fn grade(&self, folder: &Path, submission: &Path) -> Result<String, Failure> {
        let mut command = Command::new(&self.program);
        // `-E`: a student's folder on PYTHONPATH could take the place of a standard module.
        command.args(["-E", "-X", "utf8", "-m", "autograder"]).current_dir(folder);
        command.args(self.was_chosen.then_some("--this-python")).stdin(Stdio::null());
        let ran = std::path::absolute(submission).and_then(|path| command.arg(path).output());
        let failed = |cause: &dyn std::fmt::Display| {
            let cause = format!("the autograder failed on {submission:?}: {cause}");
            Failure::usage(cause, "try another Python (--python)")
        };
        let output = ran.map_err(|cause| failed(&cause))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        match (output.status.code(), errors.trim().split_once('\n')) {
            (Some(0), _) => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            (Some(2), Some((cause, cure))) => Err(Failure::usage(cause.trim(), cure)),
            _ => Err(failed(&errors.lines().last().unwrap_or(&output.status.to_string()))),
        }
    }
}

fn candidates() -> impl Iterator<Item = PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let in_each_folder = move |name| {
        let name = format!("{name}{}", env::consts::EXE_SUFFIX);
        Vec::from_iter(folders.iter().map(|folder| folder.join(&name)))
    };
    let on_the_path = ["python3", "python", "py"].into_iter().flat_map(in_each_folder);
    env::var_os(WHEELS_OWN).map(PathBuf::from).into_iter().chain(on_the_path)
}

/// The interpreter behind a name, if it runs and is new enough. A launcher or a shim would be slow
/// to go through for each submission.
fn real_program(program: &Path) -> Option<PathBuf> {
    let code = "import sys; assert sys.version_info >= (3, 10); print(sys.executable)";
    let mut command = Command::new(program);
    let output =
        command.args(["-I", "-X", "utf8", "-c", code]).stdin(Stdio::null()).output().ok()?;
    let real = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    (output.status.success() && real.is_file()).then_some(real)
}
