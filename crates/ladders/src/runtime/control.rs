//! How a front end watches and stops long work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Error};

/// Shared between an operation and whoever waits for it. A front
/// end polls [`progress`](Self::progress) from another thread, and may [`cancel`](Self::cancel).
#[derive(Debug)]
pub struct Control {
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
    budget: u64,
    watcher: Option<fn(Progress) -> bool>,
}

/// How far an operation has come, in a unit of its own: games, for a simulation. The solver
/// goes through stages, each of which begins again at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is done.
    pub done: u64,
    /// What there is to do.
    pub total: u64,
}

impl Control {
    /// A control whose budget is a few minutes of work.
    pub const fn new() -> Self {
        Self::with_budget(1 << 38)
    }

    /// A control under which the solver gives up after about this many multiplications. Work is
    /// counted rather than timed, so that the same question always gets the same answer.
    pub const fn with_budget(budget: u64) -> Self {
        Self {
            cancelled: AtomicBool::new(false),
            done: AtomicU64::new(0),
            total: AtomicU64::new(0),
            budget,
            watcher: None,
        }
    }

    /// Calls `watcher` whenever there is progress, for a front end that has no second thread. It
    /// answers whether to cancel.
    pub fn watched_by(self, watcher: fn(Progress) -> bool) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Asks the operation to stop, and any later one too.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// How far the latest long operation has come, if one has begun.
    pub fn progress(&self) -> Option<Progress> {
        let total = self.total.load(Relaxed);
        (total > 0).then(|| Progress { done: self.done.load(Relaxed).min(total), total })
    }

    pub(crate) fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self, done: u64) {
        self.done.fetch_add(done, Relaxed);
        self.tell_watcher();
    }

    /// Tells what share of a stage is done.
    pub(crate) fn report(&self, share: f64) {
        self.total.store(1_000, Relaxed);
        self.done.store((1_000.0 * share) as u64, Relaxed);
        self.tell_watcher();
    }

    fn tell_watcher(&self) {
        if let Some(watcher) = self.watcher
            && let Some(progress) = self.progress()
            && watcher(progress)
        {
            self.cancel();
        }
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled() { Err(Stop::Interrupted) } else { Ok(()) }
    }

    /// A meter for at most `work`, and no more than the budget.
    pub(crate) fn meter(&self, work: u64) -> Meter<'_> {
        let allowed = work.min(self.budget);
        Meter { control: self, allowed, left: allowed }
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Interrupted,
    TooCostly(Resource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    /// With the number of multiplications that were allowed.
    Work(u64),
    Memory,
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::from(match stop {
            Stop::Interrupted => Diagnostic::error(Code::Interrupted, "interrupted"),
            Stop::TooCostly(resource) => {
                let limit = match resource {
                    Resource::Work(allowed) => {
                        format!("takes more than the limit of {} multiplications", grouped(allowed))
                    }
                    Resource::Memory => "takes more than the limit of 1 GiB for one table".into(),
                };
                Diagnostic::error(Code::TooCostly, format!("this game {limit}"))
                    .cure("choose a smaller board, or simulate instead of solving")
            }
        })
    }
}

/// Counts work against a budget.
pub(crate) struct Meter<'a> {
    pub control: &'a Control,
    allowed: u64,
    left: u64,
}

impl Meter<'_> {
    /// Fails if there is not this much work left, or if it is NaN. It spends nothing.
    pub(crate) fn afford(&self, work: f64) -> Result<(), Stop> {
        if work <= self.left as f64 {
            Ok(())
        } else {
            Err(Stop::TooCostly(Resource::Work(self.allowed)))
        }
    }

    /// Work is a `u64`, since a budget does not fit the `usize` of a browser.
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.afford(work as f64)?;
        self.left = self.left.saturating_sub(work);
        self.control.check()
    }
}
