//! The referee exercise's three operations.

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::draft::Draft;
use crate::movement::advance;
use crate::rules::Overshoot;

/// A board as the referee exercise has it: a list of where each square sends a token.
///
/// An overshoot bounces, jumps never chain, and any roll is allowed.
///
/// ```
/// use ladders::Track;
///
/// let track = Track::new(10, &[(2, 7), (9, 4)])?;
/// assert_eq!(track.squares(), [0, 1, 7, 3, 4, 5, 6, 7, 8, 4, 10]);
/// assert_eq!(track.move_token(6, 5)?, 4);
/// assert_eq!(track.play(&[2, 1, 2, 1, 3]), (vec![7, 8, 10, 10, 10], Some(3)));
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track(Vec<u32>);

impl Track {
    /// The exercise's `make_track`. Each jump is `(from, to)`.
    pub fn new(size: u32, jumps: &[(u32, u32)]) -> Result<Self, Error> {
        let jumps = jumps.iter().map(|&(from, to)| (from.into(), to.into()));
        Ok(Self(Draft::new(size.into(), jumps).check()?.track))
    }

    /// Where each square, from 0 to the finish, sends a token.
    pub fn squares(&self) -> &[u32] {
        &self.0
    }

    /// The exercise's `move`: the square after one turn.
    pub fn move_token(&self, square: u32, roll: u32) -> Result<u32, Error> {
        if square > self.finish() {
            let message = format!("square {square} is off the track");
            let cure = format!("choose a square from 0 to {}", self.finish());
            return Err(Diagnostic::error(Code::OffBoard, message).cure(cure).into());
        }
        Ok(self.step(square, roll))
    }

    /// The exercise's `play`: the square after every roll, and the turn, counted from 1, of the
    /// first arrival at the finish.
    pub fn play(&self, rolls: &[u32]) -> (Vec<u32>, Option<usize>) {
        let turn = |square: &mut u32, &roll| {
            *square = self.step(*square, roll);
            Some(*square)
        };
        let squares: Vec<u32> = rolls.iter().scan(0, turn).collect();
        let arrival = squares.iter().position(|&square| square == self.finish());
        (squares, arrival.map(|index| index + 1))
    }

    fn finish(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    fn step(&self, square: u32, roll: u32) -> u32 {
        advance(self.finish(), Overshoot::Bounce, square, roll, |landed| self.0[landed as usize]).to
    }
}
