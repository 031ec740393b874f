//! The clock. Work is counted and not timed, so only a search with a time limit reads it.

use std::time::Instant;

/// A time limit that is running out.
pub(crate) struct Countdown {
    began: Instant,
    seconds: f64,
}

impl Countdown {
    pub(crate) fn start(seconds: f64) -> Self {
        Self { began: Instant::now(), seconds }
    }

    /// The share of the time that has passed. From 1 on, the time is up.
    pub(crate) fn share_used(&self) -> f64 {
        self.began.elapsed().as_secs_f64() / self.seconds
    }
}
