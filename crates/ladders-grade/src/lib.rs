//! The course kit: makes an assignment from a teacher's settings, and grades it. This crate promises no API.
//!
//! The engine supplies the calls and their results. A Python program in `autograder/`, which runs
//! without the engine, tries a student's file on them.

mod assignment;
mod calls;
mod checker;
pub mod class;
mod course;
mod exercise;
pub mod gradebook;
pub mod kit;
mod marking;
mod python;
mod referee;
pub mod report;
pub mod requests;
mod results;
mod simulation;
mod starter;
mod turns;

pub use self::checker::Options;
pub use self::course::Course;
pub use self::marking::{grade, try_ruffs_rules};
pub use self::results::{Graded, Marks, Outcome, Results, Test, Verdict};

/// A fault of the settings, the class's files or the machine. A student's faults are in the [`Results`].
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

impl From<ladders::Error> for Error {
    fn from(error: ladders::Error) -> Self {
        let first = &error.diagnostics()[0];
        let place = first.place.as_ref().map_or(String::new(), |place| format!("{place}: "));
        Self::new(place + &first.message, first.cure.clone().unwrap_or_default())
    }
}
