//! The distribution of a game's length, and who wins it.
//!
//! Each token's chances are carried forward a step at a time. With f(t) its chance of
//! finishing on step t and S(t) that of not having finished by then, seat k wins on its step t with
//! the chance f_k(t) · Π_{j<k} S_j(t) · Π_{j>k} S_j(t − 1), so no product of states is needed.

use super::cost;
use super::elimination::Elimination;
use super::moments::Moments;
use super::steps::{MOST_STORED, StepTable, TokenChances, slot_of};
use super::system::System;
use crate::chain::{Edge, Fate, Transitions};
use crate::runtime::{Meter, Resource, Stop};
use crate::step::Players;

/// The distribution is whole when the games still to finish are this small a share of those that have.
pub(super) const TAIL: f64 = 1e-17;
/// What one more length in the answer is charged as, since it must be stored and printed.
const WORK_OF_A_LENGTH: u64 = 256;

pub(super) struct Race {
    /// Each length that can occur, with its chance.
    pub lengths: Vec<(u64, f64)>,
    /// Each seat's chance to win.
    pub wins: Vec<f64>,
    /// The games that were still to finish, as a share of those that had.
    pub tail: f64,
}

/// How far to run a race.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Until this is its tail. It goes on past a whole distribution only if that comes soon.
    pub tail: f64,
    /// See [`TokenChances::step`]. Without it, every step is worked out in full.
    pub drift: Option<f64>,
    /// A guess at the number of steps, to show progress.
    pub steps: f64,
}

impl Goal {
    pub(super) const WHOLE: Self = Self { tail: TAIL, drift: None, steps: f64::INFINITY };
}

/// The distribution for one player, whose moments tell at once if it is out of reach.
pub(super) fn race_of_one(
    transitions: &Transitions,
    players: &Players,
    moments: &Moments,
    meter: &mut Meter,
) -> Result<Race, Stop> {
    // A distribution runs on from its mean for 8 deviations if it is normal, and 40 if exponential.
    let steps = |deviations: f64| moments.mean + deviations * moments.std_dev.max(0.0);
    let edges = transitions.with_fate(Fate::Live).count() * transitions.outcomes().len();
    if moments.finish_probability > 0.0 {
        meter.afford(steps(7.0) * edges as f64)?;
    }
    race(transitions, players, Goal { steps: steps(40.0), ..Goal::WHOLE }, meter)
}

/// Races the players, whose tokens are the roots of `transitions`.
pub(super) fn race(
    transitions: &Transitions,
    players: &Players,
    goal: Goal,
    meter: &mut Meter,
) -> Result<Race, Stop> {
    let live = |state| transitions.fate(state) == Fate::Live;
    let is_free = |edge: Edge| cost(players.unit, edge.after_roll) == 0 && live(edge.to);
    let any_free = !players.every_roll_counts(transitions.game);
    let free = any_free
        .then(|| {
            System::new(transitions, live, |edge| is_free(edge).then_some(edge.to), meter.control)
        })
        .transpose()?;
    let within_turn = free.as_ref().map(|free| Elimination::whole(free, meter)).transpose()?;
    let table = StepTable::new(transitions, players.unit, within_turn, meter)?;
    let seats = transitions.roots().iter().zip(&players.seats);
    let slots = seats.map(|(&root, seat)| slot_of(transitions, root, seat.misses_turn));
    race_from(&table, &slots.collect::<Vec<_>>(), players, goal, meter)
}

/// Races tokens that begin in these slots of the table, one for each seat.
pub(super) fn race_from(
    table: &StepTable,
    slots: &[usize],
    players: &Players,
    goal: Goal,
    meter: &mut Meter,
) -> Result<Race, Stop> {
    // Seats that begin alike share one token's chances.
    let seats = players.len();
    let mut tokens = Vec::new();
    let mut token_of_seat = Vec::new();
    for (seat, &slot) in slots.iter().enumerate() {
        if let Some(earlier) = slots[..seat].iter().position(|&other| other == slot) {
            token_of_seat.push(token_of_seat[earlier]);
        } else {
            meter.spend(32 * table.states as u64)?;
            token_of_seat.push(tokens.len());
            tokens.push(TokenChances::new(table, slot));
        }
    }

    let mut race = Race::new(seats);
    let mut last_turn = None;
    let mut turn = 0;
    let mut undecided = 1.0;
    // For each seat, the chance that none of the seats after it has finished.
    let mut later = vec![1.0; seats];
    loop {
        for seat in (1..seats).rev() {
            later[seat - 1] = later[seat] * tokens[token_of_seat[seat]].unfinished();
        }
        for token in &mut tokens {
            token.step(table, goal.drift, undecided, meter)?;
        }
        // `earlier` is the chance that no earlier seat has finished.
        // `undecided` is the chance that none has finished, and at least one of them still can.
        let mut earlier = 1.0;
        undecided = 0.0;
        for seat in 0..seats {
            let token = &tokens[token_of_seat[seat]];
            turn += 1;
            let wins = earlier * token.finishing * later[seat];
            race.record(players.length(turn, turn), seat, wins, meter)?;
            undecided = undecided * token.trapped + earlier * token.live;
            earlier *= token.unfinished();
        }
        race.tail = if undecided > 0.0 { undecided / race.wins.iter().sum::<f64>() } else { 0.0 };
        // A tail that goes on falling as it has is at the end of floating point by then.
        if race.tail <= TAIL {
            last_turn.get_or_insert(20 * turn + 1_000);
        }
        if race.tail <= goal.tail || last_turn.is_some_and(|last| turn > last) {
            return Ok(race);
        }
        meter.spend(8 * seats as u64)?;
        meter.control.report((undecided.ln() / TAIL.ln()).max(turn as f64 / goal.steps));
    }
}

impl Race {
    pub(super) fn new(seats: usize) -> Self {
        Self { lengths: Vec::new(), wins: vec![0.0; seats], tail: 0.0 }
    }

    /// Adds the chance that a seat wins a game of this length, which is no less than the last.
    pub(super) fn record(
        &mut self,
        length: u64,
        seat: usize,
        chance: f64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.wins[seat] += chance;
        if let Some((_, sum)) = self.lengths.last_mut().filter(|(last, _)| *last == length) {
            *sum += chance;
        } else if self.lengths.len() == MOST_STORED {
            return Err(Stop::TooCostly(Resource::Memory));
        } else if chance > 0.0 {
            meter.spend(WORK_OF_A_LENGTH)?;
            self.lengths.push((length, chance));
        }
        Ok(())
    }
}
