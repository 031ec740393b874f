//! Recognises a game in progress that nobody can win.

use std::collections::{HashMap, HashSet};

use crate::chain::{Fate, Transitions};
use crate::step::{Players, Position, Token};

pub(crate) struct Stalemate<'a> {
    transitions: &'a Transitions<'a>,
    trapped_states: u64,
    /// Whether being captured would free a trapped token.
    capture_frees: bool,
}

impl<'a> Stalemate<'a> {
    pub(crate) fn new(transitions: &'a Transitions, players: &Players) -> Self {
        let start = transitions.state(Token::on(transitions.game.rules.start));
        Self {
            transitions,
            trapped_states: transitions.with_fate(Fate::Trapped).count() as u64,
            capture_frees: players.capture && transitions.fate(start) == Fate::Live,
        }
    }

    /// If this holds, the game never ends. Where capture can free a token, a stalemate is missed if
    /// tokens share squares but can never meet on them.
    pub(crate) fn holds_now(&self, position: &Position) -> bool {
        let trapped = |token| self.transitions.fate(self.transitions.state(token)) == Fate::Trapped;
        position.seats.iter().all(|seat| trapped(seat.token))
            && !(self.capture_frees && self.tokens_may_meet(position))
    }

    /// Like `holds_now`, but cheap enough to ask after every roll. A search for meetings costs as
    /// much as playing through the traps, so it is made ever more rarely.
    #[inline]
    pub(crate) fn holds(&self, position: &Position) -> bool {
        let search_is_due =
            position.rolls >= self.trapped_states && position.rolls.is_power_of_two();
        self.trapped_states > 0
            && (search_is_due || !self.capture_frees)
            && self.holds_now(position)
    }

    /// Whether some token can move to a square on which another can be.
    fn tokens_may_meet(&self, position: &Position) -> bool {
        let game = self.transitions.game;
        // For each square, the seats that can be on it, and whether any can move onto it.
        let mut squares: HashMap<u32, (HashSet<usize>, bool)> = HashMap::new();
        for (number, seat) in position.seats.iter().enumerate() {
            let mut seen = HashSet::from([seat.token]);
            let mut unexplored = vec![seat.token];
            while let Some(token) = unexplored.pop() {
                squares.entry(token.square).or_default().0.insert(number);
                for outcome in self.transitions.outcomes() {
                    let step = game.step(token, outcome.throw);
                    squares.entry(step.token.square).or_default().1 |= step.motion.moved();
                    if seen.insert(step.token) {
                        unexplored.push(step.token);
                    }
                }
            }
        }
        squares.values().any(|(seats, entered)| seats.len() > 1 && *entered)
    }
}
