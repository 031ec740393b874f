//! The distribution of a game's length, and who wins it.
//!
//! Each token's chances are carried forward a step at a time, alone. With f(t) its chance of
//! finishing on step t and S(t) that of not having finished by then, seat k wins on its step t with
//! the chance f_k(t) · Π_{j<k} S_j(t) · Π_{j>k} S_j(t − 1), so no product of states is needed.

use std::mem::take;

use super::arithmetic::Float;
use super::cost;
use super::elimination::Elimination;
use super::system::System;
use crate::chain::{Edge, Fate, State, Transitions};
use crate::game::lengths::Unit;
use crate::runtime::{Meter, Resource, Stop};
use crate::step::Players;

/// The distribution is whole when the games still to finish are this small a share of those that have.
const TAIL: f64 = 1e-17;
/// Smaller chances are dropped, since arithmetic on them is slow and they cannot matter.
const NEGLIGIBLE: f64 = 1e-300;
/// What one more length in the answer is charged as, since it must be stored and printed.
const WORK_OF_A_LENGTH: usize = 256;
/// About 1 GiB of lengths, and as much of moves.
const MOST_STORED: usize = 1 << 26;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Entrant {
    state: State,
    misses_turn: bool,
}

pub(super) struct Race {
    /// Each length that can occur, with its chance.
    pub lengths: Vec<(u64, f64)>,
    /// Each entrant's chance to win.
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

/// Races the players, whose tokens are the roots of `transitions`.
pub(super) fn race(
    transitions: &Transitions,
    players: &Players,
    goal: Goal,
    meter: &mut Meter,
) -> Result<Race, Stop> {
    let entrants: Vec<Entrant> = (transitions.roots().iter().zip(&players.seats))
        .map(|(&state, seat)| Entrant { state, misses_turn: seat.misses_turn })
        .collect();
    let live = |state| transitions.fate(state) == Fate::Live;
    let is_free = |edge: Edge| cost(players.unit, edge.after_roll) == 0 && live(edge.to);
    let any_free = !players.every_roll_counts(transitions.game);
    let free =
        any_free.then(|| System::new(transitions, live, is_free, meter.control)).transpose()?;
    let within_turn = free.as_ref().map(|free| Elimination::whole(free, meter)).transpose()?;
    let course = Course::new(transitions, players.unit, within_turn, meter)?;
    // Entrants that begin alike share a runner.
    let mut runners: Vec<Runner> = Vec::new();
    let mut runner_of = Vec::new();
    for (seat, entrant) in entrants.iter().enumerate() {
        let earlier = entrants[..seat].iter().position(|other| other == entrant);
        runner_of.push(earlier.map_or(runners.len(), |earlier| runner_of[earlier]));
        if earlier.is_none() {
            meter.spend(32 * transitions.len())?;
            runners.push(Runner::new(&course, *entrant));
        }
    }

    let mut race = Race { lengths: Vec::new(), wins: vec![0.0; entrants.len()], tail: 1.0 };
    let (steps, last_tail) = match goal {
        Goal::Distribution(steps) => (steps, TAIL),
        Goal::Tail(tail) => (None, tail.min(TAIL)),
    };
    let mut last_turn = None;
    let (mut turn, mut later) = (0, vec![1.0; entrants.len()]);
    loop {
        // The chance that all the seats after each are still on their way.
        for seat in (1..entrants.len()).rev() {
            later[seat - 1] = later[seat] * runners[runner_of[seat]].unfinished();
        }
        for runner in &mut runners {
            meter.spend(course.work)?;
            runner.step(&course);
        }
        let (mut earlier, mut undecided, lengths_before) = (1.0, 0.0, race.lengths.len());
        for (seat, runner) in runner_of.iter().map(|&runner| &runners[runner]).enumerate() {
            turn += 1;
            let chance = earlier * runner.finishing * later[seat];
            race.record(players.length(turn, turn), seat, chance);
            // The chance that the seats so far are all on their way, and not all trapped.
            undecided = undecided * runner.trapped + earlier * runner.live;
            earlier *= runner.unfinished();
        }
        race.tail = if undecided > 0.0 { undecided / race.wins.iter().sum::<f64>() } else { 0.0 };
        // A tail that goes on falling as it has is at the end of floating point by then.
        last_turn = last_turn.or((race.tail <= TAIL).then_some(20 * turn + 1_000));
        if race.tail <= last_tail || last_turn.is_some_and(|last| turn > last) {
            return Ok(race);
        } else if race.lengths.len() > MOST_STORED {
            return Err(Stop::TooCostly(Resource::Memory));
        }
        meter
            .spend(WORK_OF_A_LENGTH * (race.lengths.len() - lengths_before) + 8 * entrants.len())?;
        meter.control.report(
            (undecided.ln() / TAIL.ln()).max(steps.map_or(0.0, |steps| turn as f64 / steps)),
        );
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
struct Course<'a> {
    transitions: &'a Transitions<'a>,
    /// Each live state, and where its moves end.
    rows: Vec<(State, usize)>,
    /// A slot of `Runner::ahead`, and the weight that goes there.
    moves: Vec<(usize, f64)>,
    /// The edges that take no time. They can form cycles, so they are solved rather than followed.
    within_turn: Option<Elimination<'a, Float>>,
    /// The work of one step.
    work: usize,
}

impl<'a> Course<'a> {
    fn new(
        transitions: &'a Transitions,
        unit: Unit,
        within_turn: Option<Elimination<'a, Float>>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut course =
            Self { transitions, rows: Vec::new(), moves: Vec::new(), within_turn, work: 0 };
        for state in transitions.with_fate(Fate::Live) {
            meter.spend(transitions.outcomes().len())?;
            for edge in transitions.edges(state) {
                let steps = cost(unit, edge.after_roll);
                if steps > 0 || transitions.fate(edge.to) != Fate::Live {
                    course.moves.push((course.slot(edge.to, steps == 2), edge.weight as f64));
                }
            }
            course.rows.push((state, course.moves.len()));
            if course.moves.len() > MOST_STORED {
                return Err(Stop::TooCostly(Resource::Memory));
            }
        }
        course.work = course.moves.len()
            + 2 * transitions.len()
            + course.within_turn.as_ref().map_or(0, Elimination::work);
        Ok(course)
    }

    /// Where `Runner::ahead` gathers the chance of coming to a state, a step from now or two.
    fn slot(&self, state: State, misses_turn: bool) -> usize {
        match self.transitions.fate(state) {
            Fate::Trapped => 2 * self.transitions.len(),
            _ => state.index() + usize::from(misses_turn) * self.transitions.len(),
        }
    }
}

/// The chances of where one token is.
struct Runner {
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

impl Runner {
    fn new(course: &Course, entrant: Entrant) -> Self {
        let states = course.transitions.len();
        let (now, ahead) = (vec![0.0; states], vec![0.0; 2 * states + 1]);
        let mut runner = Self { now, ahead, finishing: 0.0, live: 0.0, trapped: 0.0 };
        runner.ahead[course.slot(entrant.state, entrant.misses_turn)] = 1.0;
        runner.arrive(course);
        runner
    }

    fn step(&mut self, course: &Course) {
        if let Some(within_turn) = &course.within_turn {
            within_turn.visit(&mut self.now);
        }
        // Weights stay whole, so that rounding does not drift one way over many steps.
        let denominator = course.transitions.denominator() as f64;
        let mut first = 0;
        for &(state, end) in &course.rows {
            let share = self.now[state.index()] / denominator;
            if share > NEGLIGIBLE {
                course.moves[first..end]
                    .iter()
                    .for_each(|&(slot, weight)| self.ahead[slot] += share * weight);
            }
            first = end;
        }
        self.arrive(course);
    }

    fn arrive(&mut self, course: &Course) {
        let (next, rest) = self.ahead.split_at_mut(self.now.len());
        self.finishing = take(&mut next[course.transitions.finish().index()]);
        self.trapped += take(&mut rest[next.len()]);
        self.live = 0.0;
        for ((now, next), after) in self.now.iter_mut().zip(next).zip(rest) {
            (*now, *next) = (*next, take(after));
            self.live += *now + *next;
        }
    }

    fn unfinished(&self) -> f64 {
        self.live + self.trapped
    }
}
