//! Marks a class, with a checker on each core.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use ladders::Control;

use crate::checker::{Checker, Options, Program};
use crate::class::Submission;
use crate::{Course, Error, Graded, Outcome};

/// Grades the submissions, and calls `on_graded` after each. Every one has a row, even if the
/// control is cancelled. An error means that none could be run.
pub fn grade(
    course: &Course,
    submissions: &[Submission],
    options: &Options,
    control: &Control,
    on_graded: impl Fn() + Sync,
) -> Result<Vec<Graded>, Error> {
    let program = Program::new(course, options)?;
    let outcomes: Vec<OnceLock<Outcome>> = submissions.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || -> Result<(), Error> {
        let mut checker = program.start(control)?;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(submission) = submissions.get(index) else { return Ok(()) };
            let mut outcome = mark(&mut checker, submission, control);
            if let Some(Outcome::Marked(marks)) = outcome.as_mut().filter(|_| submissions.len() > 1)
            {
                marks.json = String::new();
            }
            if control.is_cancelled() {
                return Ok(());
            }
            let has_ended = outcome.is_none();
            outcomes[index].get_or_init(|| outcome.unwrap_or(Outcome::NotMarked(ENDED.into())));
            on_graded();
            if has_ended {
                checker = program.start(control)?;
            }
        }
    };

    let cores = thread::available_parallelism().map_or(1, usize::from).min(submissions.len());
    let worked = thread::scope(|scope| {
        for _ in 1..cores {
            // If a thread or its checker cannot start, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work()
    });
    if next.into_inner() == 0 {
        worked?;
    }
    let row = |(submission, outcome): (&Submission, OnceLock<Outcome>)| Graded {
        student: submission.student.clone(),
        outcome: outcome.into_inner().unwrap_or(Outcome::NotReached),
    };
    Ok(submissions.iter().zip(outcomes).map(row).collect())
}

const ENDED: &str = "The checker ended while it was at this file. Try again, or mark it by hand.";

/// `None` if the checker gave no answer.
fn mark(checker: &mut Checker, submission: &Submission, control: &Control) -> Option<Outcome> {
    let Some(question) = submission.question() else { return Some(Outcome::Missing) };
    Outcome::read(checker.ask(&question, control)?).ok()
}

/// Refuses rules that ruff would refuse. A kit can be made with no Python or ruff, and they then go untried.
pub fn try_ruffs_rules(course: &Course) -> Result<(), Error> {
    if course.ruff_place.is_empty() {
        return Ok(());
    }
    let options = Options::default();
    match Program::new(course, &options).and_then(|program| program.start(&Control::new())) {
        Err(fault) if fault.cause.starts_with(&course.ruff_place) => Err(fault),
        _ => Ok(()),
    }
}
