//! The transitions compiled for the kernels, so that a move is `token = next[token + column]`.
//!
//! A token is the place where its state's row begins. Rows overlap wherever they agree, and
//! neighbouring squares mostly do, so a table for one roll is about as long as the board.
//!
//! The least tokens stand for games that have ended: 1 to `rolls` for a game that finished on that
//! roll of the latest look-up, the next for one that was trapped, and 0 for one that ended earlier.
//! Their rows hold only 0.

use super::stream::Dealing;
use crate::control::{Control, Stop};
use crate::transitions::{Fate, State, Transitions};

/// Tokens from this one on belong to running games.
pub(super) const RUNNING: u16 = Dealing::MOST_ROLLS as u16 + 2;
pub(super) const SHORT: usize = 1 << 16;

/// What the columns of a table stand for.
pub(super) enum Columns {
    /// The tickets of `Table::rolls` rolls, as the digits of one number, below this.
    Tickets(u16),
    /// One roll's outcomes. This lists the outcome of each ticket.
    Outcomes(Vec<u16>),
    /// One roll's outcomes, which the stream deals itself.
    Dealt,
}

pub(super) enum Entries {
    /// No 16-bit token can index past the end, so look-ups need no check.
    Short(Box<[u16; SHORT]>),
    Long(Vec<u32>),
}

pub(super) struct Table {
    pub next: Entries,
    pub columns: Columns,
    /// How many rolls one look-up plays.
    pub rolls: u32,
    pub start: u32,
    pub has_traps: bool,
}

impl Table {
    pub(super) fn new(
        transitions: &Transitions,
        dealing: &Dealing,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (rolls, columns) = shape(transitions, dealing);
        let outcomes_of_columns: Vec<Vec<usize>> = match columns {
            Columns::Tickets(columns) => (0..columns.into())
                .map(|column| {
                    let ticket = |place| column / dealing.tickets.pow(place) % dealing.tickets;
                    (0..rolls).rev().map(|place| dealing.outcome(ticket(place))).collect()
                })
                .collect(),
            _ => (0..transitions.outcomes().len()).map(|outcome| vec![outcome]).collect(),
        };

        // Entries name states until every row has its place.
        let mut next = vec![0; usize::from(RUNNING) + outcomes_of_columns.len()];
        let mut tokens: Vec<u32> = (0..RUNNING.into()).collect();
        tokens.resize(tokens.len() + transitions.len(), 0);
        let mut row = Vec::new();
        for state in transitions.live() {
            control.check()?;
            row.clear();
            row.extend(
                outcomes_of_columns.iter().map(|outcomes| entry(transitions, state, outcomes)),
            );
            tokens[name(state) as usize] = append_overlapping(&mut next, &row);
        }
        next.iter_mut().for_each(|entry| *entry = tokens[*entry as usize]);

        Ok(Self {
            next: shorten(next),
            columns,
            rolls,
            start: tokens[name(transitions.start()) as usize],
            has_traps: transitions.has_traps(),
        })
    }
}

/// All of a word's rolls in one look-up, if that makes a short table; or else one roll.
fn shape(transitions: &Transitions, dealing: &Dealing) -> (u32, Columns) {
    if !dealing.is_narrow() {
        return (1, Columns::Dealt);
    }
    let tickets = dealing.tickets.pow(dealing.rolls) as usize;
    if usize::from(RUNNING) + (transitions.live().count() + 1) * tickets <= SHORT {
        (dealing.rolls, Columns::Tickets(tickets as u16))
    } else if dealing.tickets == transitions.outcomes().len() as u64 {
        (1, Columns::Tickets(dealing.tickets as u16))
    } else {
        (1, Columns::Outcomes((0..dealing.tickets).map(|t| dealing.outcome(t) as u16).collect()))
    }
}

fn name(state: State) -> u32 {
    u32::from(RUNNING) + state.0
}

/// Where some rolls lead from `state`.
fn entry(transitions: &Transitions, mut state: State, outcomes: &[usize]) -> u32 {
    for (&outcome, roll) in outcomes.iter().zip(1..) {
        state = transitions.edge(state, outcome).to;
        match transitions.fate(state) {
            Fate::Finished => return roll,
            Fate::Trapped => return outcomes.len() as u32 + 1,
            Fate::Live | Fate::Unreached => {}
        }
    }
    name(state)
}

/// Adds as little to `entries` as makes them end with `row`, and tells where it begins.
fn append_overlapping(entries: &mut Vec<u32>, row: &[u32]) -> u32 {
    let shared = (1..=row.len()).rfind(|&shared| entries.ends_with(&row[..shared])).unwrap_or(0);
    entries.extend(&row[shared..]);
    (entries.len() - row.len()) as u32
}

fn shorten(entries: Vec<u32>) -> Entries {
    if entries.len() > SHORT {
        return Entries::Long(entries);
    }
    let mut short = Box::new([0; SHORT]);
    short.iter_mut().zip(entries).for_each(|(short, entry)| *short = entry as u16);
    Entries::Short(short)
}
