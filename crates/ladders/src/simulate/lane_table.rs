//! One token's moves, compiled for games that each have a generator of their own.

use super::table::overlap;
use crate::chain::{Fate, State, Transitions};
use crate::game::die::{Throw, throw_by};
use crate::runtime::{Control, Stop};
use crate::step::{AfterRoll, Seat};

/// A seat holds, in these bits, the place where its state's row of the table begins.
pub(super) const PLACE: u32 = (1 << 26) - 1;
/// Set in a move that captures nobody. Any other captures the seats that have its place.
pub(super) const SPARES: u32 = 1 << 27;
/// Set in a seat whose token is in a trap.
pub(super) const TRAPPED: u32 = 1 << 28;
/// Set in a seat that must miss its next turn.
pub(super) const OWES_TURN: u32 = 1 << 29;
/// Set in a seat on the finish. It keeps the die, and its rolls change nothing.
pub(super) const FINISHED: u32 = 1 << 30;
/// Set in a move that ends the turn.
pub(super) const PASSES_DIE: u32 = 1 << 31;
/// In place of the column of a ticket that stands for several throws.
pub(super) const UNSURE: u32 = u32::MAX;
/// The most tickets whose columns are listed.
const MOST_TICKETS: u64 = 1 << 16;

/// One of the numbers that a throw draws. Read as digits, they make its ticket.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    /// The number is below this.
    pub bound: u64,
    /// The digit is below this. If that is less than the bound, each digit stands for a range of numbers.
    pub base: u64,
    /// Whether the digit is added to the one before it, as dice are where only their total matters.
    pub is_added: bool,
}

impl Draw {
    /// The ticket so far is multiplied by this, to make room for the digit.
    pub(super) fn shift(&self) -> u64 {
        if self.is_added { 1 } else { self.base }
    }

    /// How many tickets there are with this digit, if there were `before` without it.
    fn tickets(&self, before: u64) -> u64 {
        (before - 1).saturating_mul(self.shift()).saturating_add(self.base)
    }
}

/// How to find a ticket's column.
pub(super) enum Tickets {
    AreColumns,
    /// The column of each ticket, or `UNSURE`.
    Listed(Vec<u32>),
    TooMany,
}

pub(super) struct LaneTable<'a> {
    transitions: &'a Transitions<'a>,
    /// The key of each column's throw, in order.
    keys: Vec<u32>,
    tells_doubles: bool,
    pub draws: Vec<Draw>,
    pub tickets: Tickets,
    /// Where each state's row begins. Rows overlap where they agree, as they do without `again`, so that
    /// more of a large board stays in the cache.
    places: Vec<u32>,
    /// The roller's seat after each move, and the move's flags.
    pub moves: Vec<u32>,
    /// The place that each move captures. It is needed only under the rule `third`; otherwise `moves` holds it.
    pub captures: Option<Vec<u32>>,
    pub has_missed_turns: bool,
}

impl<'a> LaneTable<'a> {
    /// `None` if the table might be too large.
    pub(super) fn new(
        transitions: &'a Transitions,
        control: &Control,
    ) -> Result<Option<Self>, Stop> {
        if transitions.len() * transitions.outcomes().len() > PLACE as usize {
            return Ok(None);
        }
        let mut table = Self {
            transitions,
            keys: transitions.outcomes().iter().map(|outcome| key(outcome.throw)).collect(),
            tells_doubles: transitions.game.needs().doubles,
            draws: Vec::new(),
            tickets: Tickets::TooMany,
            places: Vec::new(),
            moves: Vec::new(),
            captures: transitions.game.needs().memory.then(Vec::new),
            has_missed_turns: false,
        };
        let (dice, _) = transitions.game.rules.die.faces();
        throw_by(&transitions.game.rules, |bound| {
            let is_added = (1..dice as usize).contains(&table.draws.len()) && !table.tells_doubles;
            table.draws.push(Draw { bound, base: bound, is_added });
            0
        });
        shorten_largest(&mut table.draws);
        table.tickets = table.list_tickets();
        let mut row = Vec::new();
        for state in transitions.states() {
            control.check()?;
            table.add_row(state, &mut row);
        }
        for entry in table.moves.iter_mut().chain(table.captures.iter_mut().flatten()) {
            *entry = *entry & !PLACE | table.places[(*entry & PLACE) as usize];
        }
        Ok(Some(table))
    }

    fn list_tickets(&self) -> Tickets {
        let tickets = count_tickets(&self.draws);
        if tickets > MOST_TICKETS {
            return Tickets::TooMany;
        }
        let column_at = |ticket: u64, is_highest: bool| {
            let mut rest = ticket;
            let mut place_value: u64 = self.draws.iter().map(Draw::shift).product();
            let mut draws = self.draws.iter();
            self.column(|bound| {
                let draw = draws.next().expect("every throw has the same draws");
                place_value /= draw.shift();
                let digit = (rest / place_value).min(draw.base - 1);
                rest -= digit * place_value;
                let scaled = u128::from(digit + u64::from(is_highest)) * u128::from(bound);
                ((scaled - u128::from(is_highest)) / u128::from(draw.base)) as u64
            })
        };
        let column_of = |ticket| {
            let lowest = column_at(ticket, false);
            if lowest == column_at(ticket, true) { lowest } else { UNSURE }
        };
        let columns: Vec<u32> = (0..tickets).map(column_of).collect();
        let are_columns = columns.iter().copied().eq(0..tickets as u32);
        if are_columns { Tickets::AreColumns } else { Tickets::Listed(columns) }
    }

    /// The column of the throw that comes of drawing numbers, each `below` some bound.
    #[inline]
    pub(super) fn column(&self, below: impl FnMut(u64) -> u64) -> u32 {
        let throw = throw_by(&self.transitions.game.rules, below);
        let key = key(Throw { doubles: throw.doubles && self.tells_doubles, ..throw });
        self.keys.partition_point(|&other| other < key) as u32
    }

    /// Its entries hold states, until every row has its place.
    fn add_row(&mut self, state: State, row: &mut Vec<u32>) {
        let outcomes = self.transitions.outcomes();
        row.clear();
        row.extend(outcomes.iter().map(|outcome| self.entry(state, outcome.throw)));
        // A row never lies wholly in another, since its place must tell its state. Nor do rows
        // overlap beside `captures`, which must have the same places.
        let most_shared = if self.captures.is_some() { 0 } else { row.len() - 1 };
        self.places.push(overlap(&mut self.moves, row, most_shared));
    }

    fn entry(&mut self, state: State, throw: Throw) -> u32 {
        let game = self.transitions.game;
        let finish = self.transitions.finish();
        let step = game.step(self.transitions.token(state), throw);
        // A state at rest has the number of its square.
        let captures = game.captures_on(&step).unwrap_or(SPARES);
        let seat = match step.after_roll {
            _ if state == finish || step.motion.to == game.board.size => finish.0 | FINISHED,
            AfterRoll::RollAgain => self.state_and_flags(Seat::after(&step)),
            AfterRoll::TurnOver | AfterRoll::MissTurn => {
                self.state_and_flags(Seat::after(&step)) | PASSES_DIE
            }
        };
        self.has_missed_turns |= seat & OWES_TURN != 0;
        if let Some(all) = &mut self.captures {
            all.push(captures);
        }
        seat | captures & SPARES
    }

    fn state_and_flags(&self, seat: Seat) -> u32 {
        let state = self.transitions.state(seat.token);
        let trapped = if self.transitions.fate(state) == Fate::Trapped { TRAPPED } else { 0 };
        let owes_turn = if seat.misses_turn { OWES_TURN } else { 0 };
        state.0 | trapped | owes_turn
    }

    pub(super) fn encode(&self, seat: Seat) -> u32 {
        let seat = self.state_and_flags(seat);
        seat & !PLACE | self.places[(seat & PLACE) as usize]
    }

    pub(super) fn decode(&self, seat: u32) -> Seat {
        let state = State(self.places.partition_point(|&place| place < seat & PLACE) as u32);
        Seat { token: self.transitions.token(state), misses_turn: seat & OWES_TURN != 0 }
    }
}

fn count_tickets(draws: &[Draw]) -> u64 {
    draws.iter().fold(1, |tickets, draw| draw.tickets(tickets))
}

/// Groups the largest draw's numbers into ranges, so that the tickets fit a list. A range that spans
/// two faces is `UNSURE`.
fn shorten_largest(draws: &mut [Draw]) {
    const LEAST_BASE: u64 = 1 << 10;
    let Some(largest) = (0..draws.len()).max_by_key(|&at| draws[at].bound) else { return };
    draws[largest].base = 1;
    let room = MOST_TICKETS / count_tickets(draws);
    draws[largest].base = draws[largest].bound.min(room.max(LEAST_BASE));
}

/// Outcomes are listed in the order of this number, which is quicker to compare than a throw.
fn key(throw: Throw) -> u32 {
    throw.total << 2 | u32::from(throw.doubles) << 1 | u32::from(throw.is_right)
}
