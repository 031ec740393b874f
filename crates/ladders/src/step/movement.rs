//! How a roll moves a token. `Game::step` adds the house rules.

use crate::game::Overshoot;

/// How a token got from its square to the one it landed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    /// It had finished already, or the roll was 0.
    Still,
    /// It stayed, since the roll would have taken it past the finish.
    Blocked,
    Forward,
    /// It went to the finish and back.
    Bounced,
    /// It stayed on the start, since that was not the roll to enter with.
    Waiting,
    /// A penalty put it there.
    Placed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    pub path: Path,
    /// After overshoot, before any jump.
    pub landed: u32,
    pub to: u32,
    /// Whether a wrong answer took the move back.
    pub is_undone: bool,
}

impl Motion {
    /// A token that comes to `square`, or stays there, without moving along the board.
    pub(crate) fn rest(path: Path, square: u32) -> Self {
        Self { path, landed: square, to: square, is_undone: false }
    }

    /// Only a token that moved takes a jump. A bounce back to the same square is a move.
    pub(crate) fn moved(&self) -> bool {
        matches!(self.path, Path::Forward | Path::Bounced) && !self.is_undone
    }

    /// The square that the token moved to before any jump, even if a wrong answer then sent it back.
    pub(crate) fn landing(&self) -> Option<u32> {
        matches!(self.path, Path::Forward | Path::Bounced).then_some(self.landed)
    }
}

/// Moves a token from `square` by `roll`. `look_up` tells where a square sends a token.
#[inline]
pub(crate) fn advance(
    size: u32,
    overshoot: Overshoot,
    square: u32,
    roll: u32,
    look_up: impl FnOnce(u32) -> u32,
) -> Motion {
    let to_go = size - square;
    let (path, landed) = match overshoot {
        _ if to_go == 0 || roll == 0 => (Path::Still, square),
        _ if roll <= to_go => (Path::Forward, square + roll),
        Overshoot::Bounce => (Path::Bounced, size.saturating_sub(roll - to_go)),
        Overshoot::Stay => (Path::Blocked, square),
        Overshoot::Win => (Path::Forward, size),
    };
    let motion = Motion { path, landed, to: landed, is_undone: false };
    if motion.moved() { Motion { to: look_up(landed), ..motion } } else { motion }
}
