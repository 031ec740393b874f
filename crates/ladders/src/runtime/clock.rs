//! The clock. Work is counted and not timed, so only a search with a time limit reads it.

use std::time::Instant;

/// WebAssembly in a browser has no clock of its own, and asking for one panics.
const HAS_CLOCK: bool = !cfg!(target_family = "wasm");

/// A time limit that is running out. Without a clock, it never does.
pub(crate) struct Countdown {
    began: Option<Instant>,
    seconds: f64,
}

impl Countdown {
    pub(crate) fn start(seconds: f64) -> Self {
        Self { began: HAS_CLOCK.then(Instant::now), seconds }
    }

    /// The share of the time that has passed. From 1 on, the time is up.
    pub(crate) fn share_used(&self) -> f64 {
        self.began.map_or(0.0, |began| began.elapsed().as_secs_f64() / self.seconds)
    }
}
