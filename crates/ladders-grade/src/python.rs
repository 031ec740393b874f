//! Finds a Python to run the checker with.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ladders::shared::quoted_path;

use crate::Error;

/// Set by the wheel's command to its own interpreter.
const WHEELS_OWN: &str = "LADDERS_PYTHON";

/// A Python older than the course's would fail files that are right.
pub(crate) fn find(chosen: Option<&Path>, minor: u8) -> Result<PathBuf, Error> {
    match chosen {
        Some(chosen) => real_program(chosen, minor).ok_or_else(|| {
            let cause = format!(
                "{} cannot be run, or is not Python 3.{minor} or later",
                quoted_path(chosen)
            );
            Error::new(cause, "name another (--python)")
        }),
        None => {
            candidates(minor).iter().find_map(|path| real_program(path, minor)).ok_or_else(|| {
                let cause =
                    format!("no python3, python or py on the PATH runs, and is 3.{minor} or later");
                Error::new(cause, "install Python from python.org, or name one (--python)")
            })
        }
    }
}

/// The programs that may be Python, best first.
pub(crate) fn candidates(minor: u8) -> Vec<PathBuf> {
    let mut programs: Vec<PathBuf> = env::var_os(WHEELS_OWN).iter().map(PathBuf::from).collect();
    let path = env::var_os("PATH").unwrap_or_default();
    for name in ["python3", "python", "py", &format!("python3.{minor}")] {
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        programs.extend(env::split_paths(&path).map(|folder| folder.join(&file)));
    }
    programs
}

/// The interpreter behind a name, if it runs and is new enough. A launcher or a shim would be slow
/// to go through.
fn real_program(program: &Path, minor: u8) -> Option<PathBuf> {
    let code =
        format!("import sys; assert sys.version_info >= (3, {minor}); print(sys.executable)");
    let mut command = Command::new(program);
    command.args(["-I", "-X", "utf8", "-c", &code]).stdin(Stdio::null());
    let output = command.output().ok()?;
    let real = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    (output.status.success() && real.is_file()).then_some(real)
}
