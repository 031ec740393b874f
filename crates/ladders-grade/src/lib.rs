//! Grades students' solutions to the referee exercise. This crate promises no API.
//!
//! The engine supplies the calls and their results. A Python program in `autograder/`, which
//! Gradescope can run without the engine, tries a student's file on them.

mod cases;
mod config;
mod files;
mod mistakes;
mod python;
mod results;
mod submissions;

use std::path::{Path, PathBuf};

use ladders::Control;
use rayon::prelude::*;

pub use self::config::Config;
pub use self::files::{save_bundle, save_starter};
use self::python::Python;
pub use self::results::{Graded, Results, Test, Verdict};
pub use self::submissions::find_submissions;

/// A fault of the settings or the machine. A student's faults are in the [`Results`].
#[derive(Debug)]
pub struct Error {
    /// What went wrong, and where.
    pub cause: String,
    /// What to do about it.
    pub cure: String,
}

impl Error {
    fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { cause: cause.into(), cure: cure.into() }
    }
}

/// Grades the submissions, one on each core, and calls `on_graded` after each. With no `python`, it
/// looks for one.
pub fn grade(
    submissions: &[PathBuf],
    config: &Config,
    python: Option<&Path>,
    control: &Control,
    on_graded: impl Fn() + Sync,
) -> Result<Vec<Graded>, Error> {
    let python = Python::find(python)?;
    let autograder = files::unpack(config)?;
    let grade_one = |submission: &PathBuf| {
        if control.is_cancelled() {
            return Err(Error::new("grading was interrupted", "run it again"));
        }
        let graded = python.grade(autograder.path(), submission);
        on_graded();
        graded
    };
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => {
            pool.install(|| submissions.par_iter().with_max_len(1).map(grade_one).collect())
        }
        Err(_) => submissions.iter().map(grade_one).collect(),
    }
}
