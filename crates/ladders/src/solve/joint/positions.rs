//! Every position of tokens that are tied together, and one step of time over them all.
//!
//! A position lists the seats from the roller on, so whose turn it is takes no room. Its number has a
//! digit for each seat, and the roller's is the highest. So the positions in which the roller's seat is
//! alike form a *row*, and one token's moves take whole rows to whole rows. No edge between positions is
//! stored: passing the die turns the digits round, and a capture copies a part of a row over another.

use std::collections::HashMap;

use crate::chain::{Fate, Transitions};
use crate::game::Game;
use crate::game::die::Outcome;
use crate::game::lengths::Unit;
use crate::runtime::{Meter, Pool, Resource, Stop};
use crate::solve::cost;
use crate::solve::steps::NEGLIGIBLE;
use crate::step::{AfterRoll, Players, Seat, Token};

/// About 1 GiB of arrivals.
const MOST_STORED: u64 = 1 << 27;
/// How many places of every target are filled in one go, while what they come from is in the cache.
const PART: usize = 256;
/// Fewer positions are not worth more threads.
const SHARED_POSITIONS: usize = 100_000;
/// How many neighbouring values are summed together, in registers.
const BLOCK: usize = 16;

/// All that a seat can be.
pub(super) struct Seats {
    all: Vec<Seat>,
    /// How many of the first are between turns. Only the roller's can be any other.
    resting: usize,
}

impl Seats {
    pub(super) fn new(transitions: &Transitions, players: &Players) -> Self {
        let states = transitions.with_fate(Fate::Live).chain(transitions.with_fate(Fate::Trapped));
        let mut all = players.seats.clone();
        for state in states {
            all.push(Seat { token: transitions.token(state), misses_turn: false });
            let owing = transitions.edges(state).filter(|it| it.after_roll == AfterRoll::MissTurn);
            all.extend(owing.map(|it| Seat { token: transitions.token(it.to), misses_turn: true }));
        }
        all.sort_unstable_by_key(|seat| (transitions.state(seat.token), seat.misses_turn));
        all.dedup();
        let resting = all.partition_point(|seat| seat.token == Token::on(seat.token.square));
        Self { all, resting }
    }

    /// The number of positions, which may be far too many for any integer.
    pub(super) fn positions(&self, players: &Players) -> f64 {
        self.all.len() as f64 * (self.resting as f64).powi(players.len() as i32 - 1)
    }
}

/// What a roll or a missed turn can come to, but for the finish.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arrival {
    /// What becomes of the roller's seat.
    seat: Seat,
    captures_on: Option<u32>,
    passes_die: bool,
    /// Whether it adds to the length of the game.
    takes_time: bool,
}

/// An arrival, in terms of rows and digits.
struct Target {
    arrival: Arrival,
    row: usize,
    /// The seats that are sent to the start.
    victims: Vec<usize>,
    /// The rows that lead here.
    sources: Vec<usize>,
}

struct Row {
    /// The number of each target, with its chance.
    moves: Vec<(usize, f64)>,
    finishing: f64,
}

pub(super) struct Positions {
    rows: Vec<Row>,
    targets: Vec<Target>,
    /// The targets that take no time, from the finish down.
    instant: Vec<usize>,
    /// The base in which the other seats' digits are written.
    base: usize,
    /// The number of positions in a row.
    width: usize,
    /// The digit of a token that was captured.
    captured: usize,
    /// The number of the players' own position.
    pub first: usize,
    pool: Pool,
}

/// A figure for each position.
pub(super) struct Values {
    pub of_positions: Vec<f64>,
    /// For each target, a row of the figures that it leads to.
    of_targets: Vec<f64>,
}

impl Positions {
    /// A step of time is one of `unit`, or a turn if that is rounds.
    pub(super) fn new(game: &Game, seats: &Seats, players: &Players, unit: Unit) -> Self {
        let digits: HashMap<Seat, usize> = seats.all.iter().copied().zip(0..).collect();
        let base = seats.resting;
        let mut this = Self {
            rows: Vec::new(),
            targets: Vec::new(),
            instant: Vec::new(),
            base,
            width: base.pow(players.len() as u32 - 1),
            captured: if players.capture { digits[&game.captured_seat()] } else { 0 },
            first: players.seats.iter().fold(0, |number, seat| number * base + digits[seat]),
            pool: Pool::default(),
        };
        let outcomes = game.outcomes();
        let mut numbers = HashMap::new();
        for (row, &seat) in seats.all.iter().enumerate() {
            let (arrivals, finishing) = arrivals(game, &outcomes, seat, unit);
            let total = (finishing + arrivals.iter().map(|it| it.1).sum::<u64>()) as f64;
            let mut moves = Vec::new();
            for (arrival, weight) in arrivals {
                let number = *numbers.entry(arrival).or_insert_with(|| {
                    let on_square = |square| {
                        [false, true].map(|misses_turn| Seat { misses_turn, ..Seat::on(square) })
                    };
                    let victims = arrival.captures_on.into_iter().flat_map(on_square);
                    let victims = victims.filter_map(|seat| digits.get(&seat).copied()).collect();
                    let row = digits[&arrival.seat];
                    this.targets.push(Target { arrival, row, victims, sources: Vec::new() });
                    this.targets.len() - 1
                });
                this.targets[number].sources.push(row);
                moves.push((number, weight as f64 / total));
            }
            this.rows.push(Row { moves, finishing: finishing as f64 / total });
        }
        let arrival = |number: usize| this.targets[number].arrival;
        this.instant = (0..this.targets.len()).filter(|&it| !arrival(it).takes_time).collect();
        this.instant
            .sort_unstable_by_key(|&it| (game.board.size - arrival(it).seat.token.square, it));
        this
    }

    pub(super) fn share_among_threads(self) -> Self {
        let is_worth_it = self.rows.len() * self.width >= SHARED_POSITIONS;
        Self { pool: Pool::on_all_cores_if(is_worth_it), ..self }
    }

    /// The least work of one step. These sums run on vectors, so a term counts for a half.
    pub(super) fn work(&self) -> u64 {
        let moves: usize = self.rows.iter().map(|row| row.moves.len()).sum();
        self.work_of_rows(moves + self.targets.len())
    }

    fn work_of_rows(&self, rows: usize) -> u64 {
        rows as u64 * (self.width + BLOCK) as u64 / 2
    }

    pub(super) fn zeros(&self) -> Result<Values, Stop> {
        if self.targets.len() as u64 * self.width as u64 > MOST_STORED {
            return Err(Stop::TooCostly(Resource::Memory));
        }
        let of_positions = vec![0.0; self.rows.len() * self.width];
        // The last block of a row reaches into the next, and so past the last.
        let of_targets = vec![0.0; self.targets.len() * self.width + BLOCK];
        Ok(Values { of_positions, of_targets })
    }

    /// Replaces each position's value by the expected value of the position that a step leads to,
    /// where a game that ends on that step has the value `finish`.
    pub(super) fn step(
        &self,
        values: &mut Values,
        finish: f64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.spend(self.work())?;
        let Values { of_positions, of_targets } = values;
        // The values of neighbouring targets lie side by side, so each thread takes one band of them.
        let band = self.targets.len().div_ceil(self.pool.threads()).max(1);
        let bands = self.targets.chunks(band).zip(of_targets.chunks_mut(band * self.width));
        self.pool.for_each(bands, |(targets, rows)| self.fill(targets, of_positions, rows));
        let rows = self.rows.iter().zip(of_positions.chunks_mut(self.width));
        self.pool
            .for_each(rows, |(row, positions)| self.add_up(row, of_targets, finish, positions));
        if self.instant.is_empty() { Ok(()) } else { self.follow_instant(values, finish, meter) }
    }

    /// Moves that take no time lead to the values of this same step, and may go round in circles. They are
    /// followed until no digit changes. That comes to pass, since the values begin at 0 and only rise.
    fn follow_instant(
        &self,
        values: &mut Values,
        finish: f64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut fresh = vec![0.0; self.width];
        // These count the changes to rows, to tell which targets are up to date.
        let mut changes = 1;
        let mut changed_at = vec![changes; self.rows.len()];
        let mut gathered_at = vec![0; self.targets.len()];
        loop {
            let changes_before = changes;
            for &number in &self.instant {
                let target = &self.targets[number];
                let latest =
                    if target.arrival.passes_die { changes } else { changed_at[target.row] };
                if std::mem::replace(&mut gathered_at[number], changes) >= latest {
                    continue;
                }
                meter.spend(self.work_of_rows(2))?;
                self.gather(target, &values.of_positions, 0, &mut fresh);
                self.capture(target, &mut fresh);
                let stored = &mut values.of_targets[number * self.width..][..self.width];
                if *stored == *fresh {
                    continue;
                }
                stored.copy_from_slice(&fresh);
                changes += 1;
                for &row in &target.sources {
                    meter.spend(self.work_of_rows(self.rows[row].moves.len()))?;
                    let positions = &mut values.of_positions[row * self.width..][..self.width];
                    self.add_up(&self.rows[row], &values.of_targets, finish, positions);
                    changed_at[row] = changes;
                }
            }
            if changes == changes_before {
                return Ok(());
            }
        }
    }

    /// Works out the `rows` of some targets from the `values` of the positions.
    fn fill(&self, targets: &[Target], values: &[f64], rows: &mut [f64]) {
        for first in (0..self.width).step_by(PART) {
            let end = self.width.min(first + PART);
            for (target, row) in targets.iter().zip(rows.chunks_mut(self.width)) {
                if target.arrival.takes_time {
                    self.gather(target, values, first, &mut row[first..end]);
                } else {
                    row[first..end].fill(0.0);
                }
            }
        }
        for (target, row) in targets.iter().zip(rows.chunks_mut(self.width)) {
            self.capture(target, row);
        }
    }

    /// Fills a part of a target's row, from its `first` place, as if nobody were captured.
    fn gather(&self, target: &Target, values: &[f64], first: usize, part: &mut [f64]) {
        if target.arrival.passes_die {
            // The roller's digit becomes the lowest.
            let turned = values[first * self.base..].chunks_exact(self.base);
            for (place, values) in part.iter_mut().zip(turned) {
                *place = values[target.row];
            }
        } else {
            part.copy_from_slice(&values[target.row * self.width + first..][..part.len()]);
        }
    }

    /// Gives each position in which a seat is a victim the value of that with its token on the start.
    fn capture(&self, target: &Target, row: &mut [f64]) {
        let mut place_value = 1;
        while place_value < row.len() {
            let on_start = self.captured * place_value..(self.captured + 1) * place_value;
            for victim in &target.victims {
                for all_digits in row.chunks_exact_mut(place_value * self.base) {
                    all_digits.copy_within(on_start.clone(), victim * place_value);
                }
            }
            place_value *= self.base;
        }
    }

    /// Works out a row of positions from the rows of its targets.
    fn add_up(&self, row: &Row, of_targets: &[f64], finish: f64, positions: &mut [f64]) {
        let (blocks, rest) = positions.as_chunks_mut();
        for (block, first) in blocks.iter_mut().zip((0..).step_by(BLOCK)) {
            *block = self.block(row, &of_targets[first..], finish);
        }
        let last = self.block(row, &of_targets[blocks.len() * BLOCK..], finish);
        rest.copy_from_slice(&last[..rest.len()]);
    }

    #[inline(always)]
    fn block(&self, row: &Row, of_targets: &[f64], finish: f64) -> [f64; BLOCK] {
        let mut sums = [row.finishing * finish; BLOCK];
        for &(number, chance) in &row.moves {
            let terms = &of_targets[number * self.width..][..BLOCK];
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum += chance * term;
            }
        }
        sums.map(|sum| if sum > NEGLIGIBLE { sum } else { 0.0 })
    }
}

/// What can become of the roller, each with its weight, and the weight of finishing.
fn arrivals(
    game: &Game,
    outcomes: &[Outcome],
    seat: Seat,
    unit: Unit,
) -> (Vec<(Arrival, u64)>, u64) {
    if seat.misses_turn {
        let seat = Seat::on(seat.token.square);
        let takes_time = unit != Unit::Rolls;
        return (vec![(Arrival { seat, captures_on: None, passes_die: true, takes_time }, 1)], 0);
    }
    let mut arrivals: Vec<(Arrival, u64)> = Vec::new();
    let mut finishing = 0;
    for &Outcome { throw, weight } in outcomes {
        let step = game.step(seat.token, throw);
        let arrival = Arrival {
            seat: Seat::after(&step),
            captures_on: game.captures_on(&step),
            passes_die: step.after_roll != AfterRoll::RollAgain,
            takes_time: cost(unit, step.after_roll) > 0,
        };
        // A roll that changes nothing and takes no time might as well not have been made.
        let is_void = !arrival.takes_time && arrival.seat == seat && arrival.captures_on.is_none();
        if step.motion.to == game.board.size {
            finishing += weight;
        } else if let Some((_, sum)) = arrivals.iter_mut().find(|(known, _)| *known == arrival) {
            *sum += weight;
        } else if !is_void {
            arrivals.push((arrival, weight));
        }
    }
    (arrivals, finishing)
}
