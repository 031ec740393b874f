//! Cuts a simulation into numbered batches, and shares them out among threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::options::Plan;
use super::tally::Tally;
use crate::diagnostic::Error;
use crate::runtime::{Control, Pool, Stop};

pub(super) struct Batch<'a> {
    pub number: u64,
    pub first_game: u64,
    pub games: usize,
    pub plan: &'a Plan,
    pub control: &'a Control,
}

/// Whether games that have ended should give up their places. Each costs a look-up while it
/// stays, but compacting costs as much for every game.
pub(super) fn should_compact(running: usize, places: usize) -> bool {
    5 * running <= 4 * places
}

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

pub(super) fn in_batches(
    plan: &Plan,
    control: &Control,
    play: impl Fn(&Batch) -> Result<Tally, Stop> + Sync,
) -> Result<Tally, Error> {
    let next = AtomicU64::new(0);
    // A batch that is interrupted is dropped whole, since its short games would end first.
    let play_next = || {
        let number = next.fetch_add(1, Relaxed);
        let first_game = games_before(number);
        let games = games_before(number + 1).min(plan.games).saturating_sub(first_game) as usize;
        if games == 0 {
            return None;
        }
        play(&Batch { number, first_game, games, plan, control }).ok()
    };
    let play_rest = || sum(std::iter::from_fn(play_next));

    let first = play_next().unwrap_or_default();
    if plan.is_hopeless(&first) {
        return Ok(Tally { gave_up: true, ..first });
    }
    let batches_left = (1..).take(plan.threads).take_while(|&b| games_before(b) < plan.games);
    let rest = Pool::new(batches_left.count())?.on_each_thread(play_rest);
    Ok(sum(rest.into_iter().chain([first])))
}

fn sum(tallies: impl Iterator<Item = Tally>) -> Tally {
    let mut sum = Tally::default();
    for tally in tallies {
        sum.merge(tally);
    }
    sum
}
