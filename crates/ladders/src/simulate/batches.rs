//! Cuts a simulation into numbered batches, and shares them out among threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::lockstep::Batch;
use super::options::Plan;
use super::stream::Dealing;
use super::table::Table;
use super::tally::Tally;
use crate::control::Control;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::transitions::{Fate, Transitions};

/// Batches double in size this many times. Small ones spread a few long games over the threads;
/// large ones waste little on their last stragglers.
const DOUBLINGS: u64 = 10;

/// How many games come before a batch.
fn games_before(batch: u64) -> u64 {
    match batch {
        0 => 0,
        1..=DOUBLINGS => Plan::FIRST_GAMES << (batch - 1),
        _ => (Plan::FIRST_GAMES << DOUBLINGS) * (batch - DOUBLINGS),
    }
}

pub(super) fn play(
    transitions: &Transitions,
    plan: &Plan,
    control: &Control,
) -> Result<Tally, Error> {
    if transitions.fate(transitions.start()) == Fate::Trapped {
        return Ok(Tally { trapped: plan.games, ..Tally::default() });
    }
    let dealing = Dealing::new(transitions.outcomes());
    let Ok(table) = Table::new(transitions, &dealing, control) else { return Ok(Tally::default()) };

    let next = AtomicU64::new(0);
    // A batch that is interrupted is dropped whole, since its short games would end first.
    let play_next = || {
        let number = next.fetch_add(1, Relaxed);
        let games = games_before(number + 1).min(plan.games).checked_sub(games_before(number))?;
        let batch = Batch { number, games: games as usize, plan, dealing: &dealing, control };
        (games > 0).then(|| batch.play(&table))?.ok()
    };
    let play_rest = || sum(std::iter::from_fn(play_next));

    let first = play_next().unwrap_or_default();
    if plan.is_hopeless(&first) {
        return Ok(first);
    }
    let batches_left = (1..).take(plan.threads).take_while(|&b| games_before(b) < plan.games);
    let rest = match batches_left.count() {
        0 | 1 => vec![play_rest()],
        threads => pool(threads)?.broadcast(|_| play_rest()),
    };
    Ok(sum(rest.into_iter().chain([first])))
}

fn sum(tallies: impl Iterator<Item = Tally>) -> Tally {
    let mut sum = Tally::default();
    tallies.for_each(|tally| sum.merge(tally));
    sum
}

/// Each simulation has its own pool: a global one hangs in a child process after `fork`, and
/// would let one long simulation starve the others.
fn pool(threads: usize) -> Result<rayon::ThreadPool, Diagnostic> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
        Diagnostic::error(Code::Limit, format!("cannot start {threads} threads: {cause}"))
            .cure_by(Setting::Threads, "ask for fewer")
    })
}
