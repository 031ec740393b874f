//! Makes numbered attempts until one hits the target.
//!
//! An attempt rests on nothing but the seed and its number, and the first by number that hits is the
//! answer. So threads cannot change it.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rand_sfc::Sfc64;
use rand_sfc::rand_core::{Rng, SeedableRng};

use super::anneal::anneal;
use super::calibrate::calibrate;
use super::options::DesignOptions;
use super::polish::polish;
use super::problem::{Candidate, Problem};
use crate::diagnostic::Error;
use crate::runtime::{Control, Countdown, Pool};

/// How many are made unless a time limit is given.
const ATTEMPTS: u64 = 32;
/// And how long those may take.
const MOST_SECONDS: f64 = 60.0;
/// If the best of this many is still this far off, more attempts will not close the gap.
const FIRST_ATTEMPTS: u64 = 4;
const HOPELESS: f64 = 0.1;

pub(super) struct Attempt<'a> {
    generator: Sfc64,
    /// Whether to stop and give the best so far.
    pub is_over: &'a dyn Fn() -> bool,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(seed: u64, number: u64, is_over: &'a dyn Fn() -> bool) -> Self {
        let mixed_seed = Sfc64::seed_from_u64(seed).next_u64();
        Self { generator: Sfc64::seed_from_u64(mixed_seed.wrapping_add(number)), is_over }
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        (self.generator.next_u64() % count as u64) as usize
    }

    /// Above 0 and up to 1.
    pub(super) fn chance(&mut self) -> f64 {
        (1 + self.below(1 << 30)) as f64 / f64::from(1 << 30)
    }
}

/// The best board that was found, if any, and whether time ran out.
pub(super) fn search(
    problem: &Problem,
    options: &DesignOptions,
    seed: u64,
    threads: usize,
    control: &Control,
) -> Result<(Option<Candidate>, bool), Error> {
    let countdown = Countdown::start(options.time_limit.unwrap_or(MOST_SECONDS));
    let has_time_limit = options.time_limit.is_some();
    let attempts = if has_time_limit && !problem.slots.is_empty() { u64::MAX } else { ATTEMPTS };
    let next = AtomicU64::new(0);
    let first_hit = AtomicU64::new(u64::MAX);

    // `None` if the search is over, and `Some(None)` if this attempt found nothing.
    let attempt = |number: u64| {
        let is_over = || {
            let time = countdown.share_used();
            let done = next.load(Relaxed).saturating_sub(threads as u64);
            control.report(time.max(done as f64 / attempts as f64));
            time >= 1.0 || control.is_cancelled() || first_hit.load(Relaxed) < number
        };
        // The first attempt is always begun, so that there is some board to show.
        if number > 0 && is_over() {
            return None;
        }
        let mut attempt = Attempt::new(seed, number, &is_over);
        let found = if problem.solver.are_tied {
            calibrate(problem, &mut attempt)
        } else {
            anneal(problem, &mut attempt).map(|rough| polish(problem, rough, &mut attempt))
        };
        if found.as_ref().is_some_and(|found| found.miss == 0.0) {
            first_hit.fetch_min(number, Relaxed);
        }
        Some(found.map(|found| (number, found)))
    };
    let pool = Pool::new(threads)?;
    let best_of = |numbers: Range<u64>| {
        next.store(numbers.start, Relaxed);
        let take = || Some(next.fetch_add(1, Relaxed)).filter(|number| numbers.contains(number));
        let work = || closest(std::iter::from_fn(|| attempt(take()?)));
        closest(pool.on_each_thread(work))
    };

    let mut best = best_of(0..FIRST_ATTEMPTS);
    let last = match &best {
        None => ATTEMPTS,
        // Jumps of any kind reach much further in some attempts than in others.
        Some(_) if has_time_limit || options.any.is_some() => attempts,
        Some((_, found)) if found.miss < HOPELESS => attempts,
        Some(_) => FIRST_ATTEMPTS,
    };
    best = closest([best, best_of(FIRST_ATTEMPTS..last)]);
    Ok((best.map(|(_, candidate)| candidate), countdown.share_used() >= 1.0))
}

/// What an attempt found, with its number.
type Found = Option<(u64, Candidate)>;

/// The one that misses least, and among equals the first by number.
fn closest(found: impl IntoIterator<Item = Found>) -> Found {
    found.into_iter().flatten().min_by(|a, b| a.1.miss.total_cmp(&b.1.miss).then(a.0.cmp(&b.0)))
}
