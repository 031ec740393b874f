//! The whole result of some games, in whole numbers.

use std::collections::BTreeMap;

use super::options::Plan;
use crate::game::lengths::Unit;
use crate::step::Win;

/// Tallies add up in any order, so the number of threads cannot change a result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    /// How many finished games had each length. No count is 0.
    pub lengths: BTreeMap<u64, u64>,
    /// How many games each seat won, up to the last seat that won any.
    pub wins: Vec<u64>,
    /// Games that got to where the finish cannot be reached.
    pub trapped: u64,
    /// Games that reached the most rolls allowed.
    pub cut_off: u64,
    /// Whether the first games showed that there was no point in playing the rest.
    pub gave_up: bool,
}

impl Tally {
    /// Adds games that were won alike. Games side by side may overrun the most rolls allowed.
    pub(super) fn record(&mut self, plan: &Plan, win: Win, games: u64) {
        if win.roll > plan.max_rolls {
            self.cut_off += games;
        } else if games > 0 {
            let length = plan.players.length(win.turn, win.roll);
            // Games side by side mostly end in order of length, which spares a search.
            match self.lengths.last_entry().filter(|last| *last.key() == length) {
                Some(last) => *last.into_mut() += games,
                None => *self.lengths.entry(length).or_default() += games,
            }
            self.add_wins(win.seat, games);
        }
    }

    fn add_wins(&mut self, seat: usize, games: u64) {
        self.wins.resize(self.wins.len().max(seat + 1), 0);
        self.wins[seat] += games;
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (length, games) in other.lengths {
            *self.lengths.entry(length).or_default() += games;
        }
        for (seat, games) in other.wins.into_iter().enumerate() {
            self.add_wins(seat, games);
        }
        self.trapped += other.trapped;
        self.cut_off += other.cut_off;
    }

    pub(super) fn finished(&self) -> u64 {
        self.wins.iter().sum()
    }

    pub(super) fn games(&self) -> u64 {
        self.finished() + self.trapped + self.cut_off
    }
}

/// A tally for games that end in no order. It counts short ones in arrays, which spares each a search
/// and a division.
pub(super) struct WinCounts<'a> {
    plan: &'a Plan,
    /// How many games were won on each turn, and on each roll.
    by_turn: Vec<u64>,
    by_roll: Vec<u64>,
    pub tally: Tally,
}

impl<'a> WinCounts<'a> {
    const SHORT: u64 = 1_024;

    pub(super) fn new(plan: &'a Plan) -> Self {
        let zeros = vec![0; Self::SHORT as usize];
        Self { plan, by_turn: zeros.clone(), by_roll: zeros, tally: Tally::default() }
    }

    #[inline]
    pub(super) fn record(&mut self, turn: u64, roll: u64) {
        if turn.max(roll) < Self::SHORT && roll <= self.plan.max_rolls {
            self.by_turn[turn as usize] += 1;
            self.by_roll[roll as usize] += 1;
        } else {
            self.tally.record(self.plan, Win { seat: self.seat(turn), turn, roll }, 1);
        }
    }

    fn seat(&self, turn: u64) -> usize {
        ((turn - 1) % self.plan.players.len() as u64) as usize
    }

    pub(super) fn into_tally(mut self) -> Tally {
        let players = &self.plan.players;
        let lengths = if players.unit == Unit::Rolls { &self.by_roll } else { &self.by_turn };
        for (count, &games) in (0..).zip(lengths).filter(|&(_, &games)| games > 0) {
            *self.tally.lengths.entry(players.length(count, count)).or_default() += games;
        }
        for (turn, &games) in (0..).zip(&self.by_turn).filter(|&(_, &games)| games > 0) {
            self.tally.add_wins(self.seat(turn), games);
        }
        self.tally
    }
}
