//! The distribution of a game's length, and who wins it.
//!
//! Each token's chances are carried forward a step at a time. With f(t) its chance of
//! finishing on step t and S(t) that of not having finished by then, seat k wins on its step t with
//! the chance f_k(t) · Π_{j<k} S_j(t) · Π_{j>k} S_j(t − 1), so no product of states is needed.

use std::mem::take;

use super::arithmetic::Float;
use super::cost;
use super::elimination::Elimination;
use super::moments::Moments;
use super::system::System;
use crate::chain::{Edge, Fate, State, Transitions};
use crate::runtime::{Meter, Resource, Stop};
use crate::step::Players;

/// The distribution is whole when the games still to finish are this small a share of those that have.
const TAIL: f64 = 1e-17;
/// Smaller chances are dropped, since arithmetic on them is slow and they cannot matter.
const NEGLIGIBLE: f64 = 1e-300;
/// What one more length in the answer is charged as, since it must be stored and printed.
const WORK_OF_A_LENGTH: u64 = 256;
/// About 1 GiB of lengths, and as much of moves.
const MOST_STORED: usize = 1 << 26;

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
pub(super) enum Goal {
    /// Until the distribution is whole. A guess at the number of steps serves to show progress.
    Distribution(Option<f64>),
    /// On from there to this smaller tail, if that comes soon.
    Tail(f64),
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
    race(transitions, players, Goal::Distribution(Some(steps(40.0))), meter)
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
    let free =
        any_free.then(|| System::new(transitions, live, is_free, meter.control)).transpose()?;
    let within_turn = free.as_ref().map(|free| Elimination::whole(free, meter)).transpose()?;
    let table = StepTable::new(transitions, players, within_turn, meter)?;

    // Seats that begin alike share one token's chances.
    let seats = players.len();
    let mut tokens = Vec::new();
    let mut token_of_seat = Vec::new();
    for (number, seat) in players.seats.iter().enumerate() {
        if let Some(earlier) = players.seats[..number].iter().position(|other| other == seat) {
            token_of_seat.push(token_of_seat[earlier]);
        } else {
            meter.spend(32 * transitions.len() as u64)?;
            token_of_seat.push(tokens.len());
            tokens.push(TokenChances::new(&table, transitions.roots()[number], seat.misses_turn));
        }
    }

    let mut race = Race { lengths: Vec::new(), wins: vec![0.0; seats], tail: 1.0 };
    let (steps, last_tail) = match goal {
        Goal::Distribution(steps) => (steps, TAIL),
        Goal::Tail(tail) => (None, tail.min(TAIL)),
    };
    let mut last_turn = None;
    let mut turn = 0;
    // For each seat, the chance that none of the seats after it has finished.
    let mut later = vec![1.0; seats];
    loop {
        for seat in (1..seats).rev() {
            later[seat - 1] = later[seat] * tokens[token_of_seat[seat]].unfinished();
        }
        for token in &mut tokens {
            meter.spend(table.work as u64)?;
            token.step(&table);
        }
        let lengths_before = race.lengths.len();
        // The chance that none of the seats so far has finished, and that besides one still can.
        let mut earlier = 1.0;
        let mut undecided = 0.0;
        for seat in 0..seats {
            let token = &tokens[token_of_seat[seat]];
            turn += 1;
            race.record(players.length(turn, turn), seat, earlier * token.finishing * later[seat]);
            undecided = undecided * token.trapped + earlier * token.live;
            earlier *= token.unfinished();
        }
        race.tail = if undecided > 0.0 { undecided / race.wins.iter().sum::<f64>() } else { 0.0 };
        // A tail that goes on falling as it has is at the end of floating point by then.
        if race.tail <= TAIL {
            last_turn.get_or_insert(20 * turn + 1_000);
        }
        if race.tail <= last_tail || last_turn.is_some_and(|last| turn > last) {
            return Ok(race);
        } else if race.lengths.len() > MOST_STORED {
            return Err(Stop::TooCostly(Resource::Memory));
        }
        let new_lengths = (race.lengths.len() - lengths_before) as u64;
        meter.spend(WORK_OF_A_LENGTH * new_lengths + 8 * seats as u64)?;
        let share_of_steps = steps.map_or(0.0, |steps| turn as f64 / steps);
        meter.control.report((undecided.ln() / TAIL.ln()).max(share_of_steps));
    }
}

impl Race {
    fn record(&mut self, length: u64, seat: usize, chance: f64) {
        self.wins[seat] += chance;
        match self.lengths.last_mut() {
            Some((last, sum)) if *last == length => *sum += chance,
            _ if chance > 0.0 => self.lengths.push((length, chance)),
            _ => {}
        }
    }
}

/// The edges that take time, stored, since every step goes through them.
struct StepTable<'a> {
    transitions: &'a Transitions<'a>,
    /// Each live state, and where its moves end.
    rows: Vec<(State, usize)>,
    /// A slot of `TokenChances::ahead`, and the weight that goes there.
    moves: Vec<(usize, f64)>,
    /// The edges that take no time. They can form cycles, so they are solved rather than followed.
    within_turn: Option<Elimination<'a, Float>>,
    /// The work of one step.
    work: usize,
}

impl<'a> StepTable<'a> {
    fn new(
        transitions: &'a Transitions,
        players: &Players,
        within_turn: Option<Elimination<'a, Float>>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut table =
            Self { transitions, rows: Vec::new(), moves: Vec::new(), within_turn, work: 0 };
        for state in transitions.with_fate(Fate::Live) {
            meter.spend(transitions.outcomes().len() as u64)?;
            for edge in transitions.edges(state) {
                let steps = cost(players.unit, edge.after_roll);
                if steps > 0 || transitions.fate(edge.to) != Fate::Live {
                    table.moves.push((table.slot(edge.to, steps == 2), edge.weight as f64));
                }
            }
            table.rows.push((state, table.moves.len()));
            if table.moves.len() > MOST_STORED {
                return Err(Stop::TooCostly(Resource::Memory));
            }
        }
        let within_turn = table.within_turn.as_ref().map_or(0, Elimination::work);
        table.work = table.moves.len() + 2 * transitions.len() + within_turn;
        Ok(table)
    }

    /// Where `TokenChances::ahead` gathers the chance of coming to a state, a step from now or two.
    fn slot(&self, state: State, misses_turn: bool) -> usize {
        match self.transitions.fate(state) {
            Fate::Trapped => 2 * self.transitions.len(),
            _ => state.index() + usize::from(misses_turn) * self.transitions.len(),
        }
    }
}

/// The chances of where one token is.
struct TokenChances {
    /// Of each state, for the step that comes next.
    now: Vec<f64>,
    /// Of each state for the step after that, of each for the one after, and of being trapped.
    ahead: Vec<f64>,
    /// Of having finished on the latest step.
    finishing: f64,
    /// Of being able to finish still.
    live: f64,
    trapped: f64,
}

impl TokenChances {
    fn new(table: &StepTable, state: State, misses_turn: bool) -> Self {
        let states = table.transitions.len();
        let now = vec![0.0; states];
        let mut ahead = vec![0.0; 2 * states + 1];
        ahead[table.slot(state, misses_turn)] = 1.0;
        let mut chances = Self { now, ahead, finishing: 0.0, live: 0.0, trapped: 0.0 };
        chances.arrive(table);
        chances
    }

    fn step(&mut self, table: &StepTable) {
        if let Some(within_turn) = &table.within_turn {
            within_turn.visit(&mut self.now);
        }
        // Weights stay whole, so that rounding does not drift one way over many steps.
        let denominator = table.transitions.denominator() as f64;
        let mut first = 0;
        for &(state, end) in &table.rows {
            let share = self.now[state.index()] / denominator;
            if share > NEGLIGIBLE {
                for &(slot, weight) in &table.moves[first..end] {
                    self.ahead[slot] += share * weight;
                }
            }
            first = end;
        }
        self.arrive(table);
    }

    /// Brings all that is ahead one step nearer.
    fn arrive(&mut self, table: &StepTable) {
        let (next, rest) = self.ahead.split_at_mut(self.now.len());
        self.finishing = take(&mut next[table.transitions.finish().index()]);
        self.trapped += take(&mut rest[next.len()]);
        self.live = 0.0;
        for ((now, next), after) in self.now.iter_mut().zip(next).zip(rest) {
            *now = *next;
            *next = take(after);
            self.live += *now + *next;
        }
    }

    fn unfinished(&self) -> f64 {
        self.live + self.trapped
    }
}
