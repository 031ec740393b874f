//! A game between rolls: seat order and capture, which are a layer above the step.

use crate::game::Game;
use crate::game::die::Throw;
use crate::step::{Sequel, Step, Token};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub token: Token,
    pub misses_turn: bool,
}

/// What a roll did to a seat other than by the step.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aside {
    Captured { seat: usize },
    MissedTurn { seat: usize, turn: u64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub seats: Vec<Seat>,
    /// The seat that rolls next, counted from 0.
    pub roller: usize,
    /// The turn that the next roll belongs to, counted from 1 over all seats.
    pub turn: u64,
    pub rolls: u64,
    pub win: Option<Win>,
}

/// The first arrival at the finish.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Win {
    pub seat: usize,
    pub turn: u64,
    pub roll: u64,
}

impl Position {
    pub(crate) fn new(tokens: &[Token]) -> Self {
        let seats = tokens.iter().map(|&token| Seat { token, misses_turn: false }).collect();
        Self { seats, roller: 0, turn: 1, rolls: 0, win: None }
    }

    #[inline]
    pub(crate) fn play(&mut self, game: &Game, throw: Throw, mut tell: impl FnMut(Aside)) -> Step {
        let step = game.step(self.seats[self.roller].token, throw);
        self.seats[self.roller] =
            Seat { token: step.token, misses_turn: step.sequel == Sequel::MissTurn };
        self.rolls += 1;

        let (square, start) = (step.motion.to, game.rules.start);
        if square == game.board.size {
            self.win.get_or_insert(Win { seat: self.roller, turn: self.turn, roll: self.rolls });
        } else if game.rules.capture && step.motion.moved() && square != start {
            for (seat, other) in self.seats.iter_mut().enumerate() {
                if seat != self.roller && other.token.square == square {
                    *other = Seat { token: Token::on(start), misses_turn: false };
                    tell(Aside::Captured { seat });
                }
            }
        }

        if step.sequel != Sequel::RollAgain {
            self.pass_die();
            while self.win.is_none() && std::mem::take(&mut self.seats[self.roller].misses_turn) {
                tell(Aside::MissedTurn { seat: self.roller, turn: self.turn });
                self.pass_die();
            }
        }
        step
    }

    fn pass_die(&mut self) {
        self.roller = if self.roller + 1 == self.seats.len() { 0 } else { self.roller + 1 };
        self.turn += 1;
    }
}
