//! The referee exercise's three operations.

use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::{Chains, Draft, Overshoot};
use crate::runtime::limits;
use crate::step::advance;

/// A board as the referee exercise has it: a list of where each square sends a token.
///
/// Jumps never chain, and any roll is allowed. An overshoot bounces, unless another rule is chosen.
///
/// ```
/// use ladders::Track;
///
/// let track = Track::new(10, [(2, 7), (9, 4)])?;
/// assert_eq!(track.squares(), [0, 1, 7, 3, 4, 5, 6, 7, 8, 4, 10]);
/// assert_eq!(track.move_token(6, 5)?, 4);
/// assert_eq!(track.play(&[2, 1, 2, 1, 3]), (vec![7, 8, 10, 10, 10], Some(3)));
/// # Ok::<(), ladders::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    squares: Vec<u32>,
    overshoot: Overshoot,
}

impl Track {
    /// The exercise's `make_track`. Each jump is `(from, to)`.
    pub fn new(size: i64, jumps: impl IntoIterator<Item = (i64, i64)>) -> Result<Self, Error> {
        let mut draft = Draft::new(size, jumps);
        draft.rules.chains = Some(Chains::Single);
        Ok(Self { squares: draft.check()?.track, overshoot: Overshoot::Bounce })
    }

    /// The track with these items, each of which must be one of its squares.
    pub fn from_squares(items: &[i64]) -> Result<Self, Error> {
        let finish = finish(items.len())?;
        let items = items.iter().zip(0..).map(|(&item, square)| item_on(square, item, finish));
        Ok(Self { squares: items.collect::<Result<_, _>>()?, overshoot: Overshoot::Bounce })
    }

    /// The track with another rule for a roll past the finish.
    pub fn with_overshoot(self, overshoot: Overshoot) -> Self {
        Self { overshoot, ..self }
    }

    /// Where each square, from 0 to the finish, sends a token.
    pub fn squares(&self) -> &[u32] {
        &self.squares
    }

    /// The exercise's `move`: the square after one turn.
    pub fn move_token(&self, square: u32, roll: u32) -> Result<u32, Error> {
        Ok(self.step(square_on_track(square.into(), self.finish())?, roll))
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
        self.squares.len() as u32 - 1
    }

    fn step(&self, square: u32, roll: u32) -> u32 {
        advance(self.finish(), self.overshoot, square, roll, |landed| self.squares[landed as usize])
            .to
    }
}

/// The exercise's `move` on a list of `length` items that is kept elsewhere. It reads one item at most.
pub fn move_along<E: From<Error>>(
    length: usize,
    square: i64,
    roll: u32,
    read: impl FnOnce(usize) -> Result<i64, E>,
) -> Result<u32, E> {
    let finish = finish(length)?;
    let square = square_on_track(square, finish)?;
    let mut to = None;
    let motion = advance(finish, Overshoot::Bounce, square, roll, |landed| {
        to = Some(read(landed as usize).and_then(|item| Ok(item_on(landed, item, finish)?)));
        landed
    });
    to.unwrap_or(Ok(motion.to))
}

fn square_on_track(square: i64, finish: u32) -> Result<u32, Error> {
    on_track(square, finish, || format!("square {square} is off the track"))
}

fn finish(length: usize) -> Result<u32, Error> {
    let most = u64::from(limits::SQUARES) + 1;
    let length = limits::within(Setting::Size, "the length of the track", length as u64, 1..=most);
    Ok(length.map_err(|fault| Diagnostic { setting: None, ..fault })? as u32 - 1)
}

fn item_on(square: u32, item: i64, finish: u32) -> Result<u32, Error> {
    on_track(item, finish, || format!("square {square} leads to {item}, which is off the track"))
}

fn on_track(square: i64, finish: u32, fault: impl FnOnce() -> String) -> Result<u32, Error> {
    u32::try_from(square).ok().filter(|&square| square <= finish).ok_or_else(|| {
        let cure = format!("choose a square from 0 to {finish}");
        Diagnostic::error(Code::OffBoard, fault()).cure(cure).into()
    })
}
