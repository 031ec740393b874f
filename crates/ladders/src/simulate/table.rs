//! The transitions compiled for the kernels, so that a move is `token = next[token + column]`.
//!
//! A token is the place where its state's row begins. Rows overlap wherever they agree, and
//! neighbouring squares mostly do, so a table for one roll is about as long as the board.

use super::kernel::{Simd, Words};
use super::stream::Dealing;
use crate::chain::{Fate, State, Transitions};
use crate::runtime::{Control, Stop};

/// Lower tokens stand for games that have ended. Their rows hold only 0.
pub(super) const RUNNING: u16 = Dealing::MOST_ROLLS as u16 + 1;

/// What the columns of a table stand for.
pub(super) enum Columns {
    /// The tickets of one or more rolls, as the digits of one number below this. Where words
    /// pick outcomes instead of tickets, one roll's outcomes.
    Tickets(u16),
    /// One roll's outcomes. This lists the outcome of each ticket.
    Outcomes(Vec<u16>),
}

impl Columns {
    /// The columns for `rolls` rolls, and the outcomes that each stands for. A table `by_outcome`
    /// has one column for each outcome, however many tickets that holds.
    pub(super) fn new(dealing: &Dealing, rolls: u32, by_outcome: bool) -> (Self, Vec<Vec<usize>>) {
        let each_outcome = || (0..dealing.outcomes()).map(|outcome| vec![outcome]).collect();
        let tickets = dealing.tickets;
        if !dealing.picks_tickets() {
            return (Self::Tickets(dealing.outcomes() as u16), each_outcome());
        }
        if by_outcome && tickets > dealing.outcomes() as u64 {
            let of_tickets = (0..tickets).map(|ticket| dealing.outcome(ticket) as u16).collect();
            return (Self::Outcomes(of_tickets), each_outcome());
        }
        let outcomes_of = |column: u64| {
            let digits = (0..rolls).rev().map(|place| column / tickets.pow(place) % tickets);
            digits.map(|ticket| dealing.outcome(ticket)).collect()
        };
        let columns = tickets.pow(rolls);
        (Self::Tickets(columns as u16), (0..columns).map(outcomes_of).collect())
    }

    /// Uses up the next digit of each word, and hands each group's columns to `take`.
    pub(super) fn pick<G>(
        &self,
        simd: impl Simd,
        words: &mut [Words],
        groups: &mut [G],
        take: impl Fn(&mut G, Words),
    ) {
        let groups = groups.iter_mut().zip(words);
        simd.run(
            #[inline(always)]
            || match self {
                &Self::Tickets(base) => {
                    for (group, words) in groups {
                        let (tickets, rest) = simd.multiply(*words, base);
                        *words = rest;
                        take(group, tickets);
                    }
                }
                Self::Outcomes(outcomes) => {
                    for (group, words) in groups {
                        let (tickets, rest) = simd.multiply(*words, outcomes.len() as u16);
                        *words = rest;
                        take(group, tickets.map(|ticket| outcomes[usize::from(ticket)]));
                    }
                }
            },
        );
    }
}

/// A table in the making. Its entries call rows by name until every row has its place.
pub(super) struct Rows {
    pub entries: Vec<u32>,
    /// The place of each name. Those below `RUNNING` are their own places.
    places: Vec<u32>,
    /// The least token of a trapped state, if there is one.
    pub first_trapped: Option<u32>,
}

/// What entries call a state's row until it has its place.
pub(super) fn name(state: State) -> u32 {
    u32::from(RUNNING) + state.0
}

impl Rows {
    /// Lets `add` add the rows of each state that can be reached, the trapped ones last.
    pub(super) fn build(
        transitions: &Transitions,
        width: usize,
        control: &Control,
        mut add: impl FnMut(&mut Self, State),
    ) -> Result<Self, Stop> {
        let entries = vec![0; usize::from(RUNNING) + width];
        let mut rows = Self { entries, places: (0..RUNNING.into()).collect(), first_trapped: None };
        for state in transitions.with_fate(Fate::Live).chain(transitions.with_fate(Fate::Trapped)) {
            control.check()?;
            add(&mut rows, state);
        }
        rows.first_trapped =
            transitions.with_fate(Fate::Trapped).next().map(|state| rows.place(name(state)));
        Ok(rows)
    }

    /// Adds as few entries as make the table end with `row`.
    pub(super) fn add(&mut self, name: u32, row: &[u32]) {
        self.places.resize(self.places.len().max(name as usize + 1), 0);
        self.places[name as usize] = overlap(&mut self.entries, row, row.len());
    }

    fn place(&self, name: u32) -> u32 {
        self.places[name as usize]
    }

    /// The tokens that the seats begin with.
    pub(super) fn starts(&self, transitions: &Transitions) -> Vec<u32> {
        transitions.roots().iter().map(|&state| self.place(name(state))).collect()
    }

    /// The entries, with the name that each holds in the bits of `mask` turned into a place.
    pub(super) fn into_entries(mut self, mask: u32) -> Vec<u32> {
        for entry in &mut self.entries {
            *entry = *entry & !mask | self.places[(*entry & mask) as usize];
        }
        self.entries
    }
}

/// Makes `entries` end with `row`, of which up to `most_shared` may be there already. Returns the row's place.
pub(super) fn overlap(entries: &mut Vec<u32>, row: &[u32], most_shared: usize) -> u32 {
    let shared = (1..=most_shared).rfind(|&shared| entries.ends_with(&row[..shared])).unwrap_or(0);
    entries.extend(&row[shared..]);
    (entries.len() - row.len()) as u32
}
