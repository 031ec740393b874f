//! One token's moves, compiled for games that each have a generator of their own.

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
    /// The roller's seat after each move, and the move's flags.
    pub moves: Vec<u32>,
    /// The place that each move captures. It is needed only under the rule `third`; otherwise `moves` holds it.
    pub captures: Option<Vec<u32>>,
    pub has_missed_turns: bool,
}

impl<'a> LaneTable<'a> {
    /// `None` if the table would be too large.
    pub(super) fn new(
        transitions: &'a Transitions,
        control: &Control,
    ) -> Result<Option<Self>, Stop> {
        let length = transitions.len() * transitions.outcomes().len();
        if length > PLACE as usize {
            return Ok(None);
        }
        let mut table = Self {
            transitions,
            keys: transitions.outcomes().iter().map(|outcome| key(outcome.throw)).collect(),
            tells_doubles: transitions.game.needs().doubles,
            draws: Vec::new(),
            tickets: Tickets::TooMany,
            moves: Vec::with_capacity(length),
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
        for state in transitions.states() {
            control.check()?;
            for outcome in transitions.outcomes() {
                table.add_move(state, outcome.throw);
            }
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

    fn add_move(&mut self, state: State, throw: Throw) {
        let game = self.transitions.game;
        let finish = self.transitions.finish();
        let step = game.step(self.transitions.token(state), throw);
        let captures = game.captures_on(&step).map_or(SPARES, |square| self.place(State(square)));
        let seat = match step.after_roll {
            _ if state == finish || step.motion.to == game.board.size => {
                self.place(finish) | FINISHED
            }
            AfterRoll::RollAgain => self.encode(Seat::after(&step)),
            AfterRoll::TurnOver | AfterRoll::MissTurn => {
                self.encode(Seat::after(&step)) | PASSES_DIE
            }
        };
        self.has_missed_turns |= seat & OWES_TURN != 0;
        self.moves.push(seat | captures & SPARES);
        if let Some(all) = &mut self.captures {
            all.push(captures);
        }
    }

    fn place(&self, state: State) -> u32 {
        state.0 * self.transitions.outcomes().len() as u32
    }

    pub(super) fn encode(&self, seat: Seat) -> u32 {
        let state = self.transitions.state(seat.token);
        let trapped = if self.transitions.fate(state) == Fate::Trapped { TRAPPED } else { 0 };
        let owes_turn = if seat.misses_turn { OWES_TURN } else { 0 };
        self.place(state) | trapped | owes_turn
    }

    pub(super) fn decode(&self, seat: u32) -> Seat {
        let state = State((seat & PLACE) / self.transitions.outcomes().len() as u32);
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
