//! A game between rolls: seat order and capture, which are a layer above the step.

use crate::game::Game;
use crate::game::die::Throw;
use crate::step::{AfterRoll, Step, Token};

/// A player's token, and whether they owe a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Seat {
    pub token: Token,
    pub misses_turn: bool,
}

impl Seat {
    pub(crate) fn on(square: u32) -> Self {
        Self { token: Token::on(square), misses_turn: false }
    }

    /// The seat of the player who made a step.
    pub(crate) fn after(step: &Step) -> Self {
        Self { token: step.token, misses_turn: step.after_roll == AfterRoll::MissTurn }
    }
}

impl Game {
    /// The square from which a step sends every other token back to the start, if there is one.
    #[inline]
    pub(crate) fn captures_on(&self, step: &Step) -> Option<u32> {
        let square = step.motion.to;
        let is_safe = square == self.rules.start || square == self.board.size;
        (self.rules.capture && step.motion.moved() && !is_safe).then_some(square)
    }

    /// What becomes of a seat whose token is captured.
    pub(crate) fn captured_seat(&self) -> Seat {
        Seat::on(self.rules.start)
    }
}

/// What a roll did to a seat other than by the step.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SideEffect {
    Captured { seat: usize },
    MissedTurn { seat: usize, turn: u64 },
}

/// All that the rest of a game depends on.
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
    pub(crate) fn new(seats: &[Seat]) -> Self {
        Self { seats: seats.to_vec(), roller: 0, turn: 1, rolls: 0, win: None }
    }

    /// Plays a roll for the seat whose turn it is, and `tell`s what else that did.
    #[inline]
    pub(crate) fn play(
        &mut self,
        game: &Game,
        throw: Throw,
        mut tell: impl FnMut(SideEffect),
    ) -> Step {
        let step = game.step(self.seats[self.roller].token, throw);
        self.seats[self.roller] = Seat::after(&step);
        self.rolls += 1;

        if step.motion.to == game.board.size {
            self.win.get_or_insert(Win { seat: self.roller, turn: self.turn, roll: self.rolls });
        } else if let Some(square) = game.captures_on(&step) {
            for (seat, other) in self.seats.iter_mut().enumerate() {
                if seat != self.roller && other.token.square == square {
                    *other = game.captured_seat();
                    tell(SideEffect::Captured { seat });
                }
            }
        }

        if step.after_roll != AfterRoll::RollAgain {
            self.pass_die();
            while self.win.is_none() && std::mem::take(&mut self.seats[self.roller].misses_turn) {
                tell(SideEffect::MissedTurn { seat: self.roller, turn: self.turn });
                self.pass_die();
            }
        }
        step
    }

    /// Once the game is won: 1 for the winner's seat, and 0 for the others.
    pub(crate) fn decided_wins(&self) -> Option<Vec<f64>> {
        let winner = self.win?.seat;
        Some((0..self.seats.len()).map(|seat| f64::from(seat == winner)).collect())
    }

    fn pass_die(&mut self) {
        self.roller = if self.roller + 1 == self.seats.len() { 0 } else { self.roller + 1 };
        self.turn += 1;
    }
}
