//! The rules that a game may be played by.

use serde::Serialize;

use crate::game::choice::choice;
use crate::game::die::Die;

choice! {
    /// What happens to a roll that would take a token past the finish.
    #[derive(Default)]
    pub enum Overshoot for Overshoot {
        /// The token goes back from the finish by the excess, no further than square 0.
        #[default]
        Bounce = "bounce",
        /// The token does not move.
        Stay = "stay",
        /// The token finishes.
        Win = "win",
    }
}

choice! {
    /// What happens when a jump ends where another begins.
    #[derive(Default)]
    pub enum Chains for Chains {
        /// The token stops there.
        #[default]
        Single = "single",
        /// The token takes that jump too.
        Follow = "follow",
    }
}

choice! {
    /// Which rolls let the same player roll again, even if they moved nothing.
    #[derive(Default)]
    pub enum Again for Again {
        /// None do.
        #[default]
        None = "none",
        /// The die's highest total.
        Highest = "highest",
        /// Dice that all show the same.
        Doubles = "doubles",
    }
}

choice! {
    /// What happens on the third roll in a row, within one turn, that earns another by [`Again`].
    #[derive(Default)]
    pub enum Third for Third {
        /// Nothing special.
        #[default]
        Allow = "allow",
        /// The token moves, and the turn ends.
        End = "end",
        /// Instead of moving, the token goes back to where the turn began, and the turn ends.
        Cancel = "cancel",
        /// Instead of moving, the token goes back to the start, and the turn ends.
        Restart = "restart",
    }
}

/// The rules in force in a [`Game`](crate::Game).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rules {
    /// What happens past the finish.
    pub overshoot: Overshoot,
    /// What is rolled.
    pub die: Die,
    /// Where tokens begin.
    pub start: u32,
    /// What happens when a jump ends where another begins.
    pub chains: Chains,
    /// Which rolls earn another.
    pub again: Again,
    /// What the third such roll in a row does.
    pub third: Third,
    /// The only roll on which a token leaves the start.
    pub enter: Option<u32>,
    /// Whether a token that moves sends others on its new square back to the start.
    pub capture: bool,
}

/// The rules that somebody chose, in a file, a flag or a call. The rest take their defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleOverrides {
    /// By default, bounce.
    pub overshoot: Option<Overshoot>,
    /// By default, one six-sided die.
    pub die: Option<Die>,
    /// By default, square 0.
    pub start: Option<i64>,
    /// By default, single, with a warning if the board has a chain.
    pub chains: Option<Chains>,
    /// By default, none.
    pub again: Option<Again>,
    /// By default, allow.
    pub third: Option<Third>,
    /// By default, `Some(None)`: any roll leaves the start.
    pub enter: Option<Option<i64>>,
    /// By default, off.
    pub capture: Option<bool>,
}

impl RuleOverrides {
    /// These choices, and those of `base` where these make none.
    pub(crate) fn over(self, base: Self) -> Self {
        Self {
            overshoot: self.overshoot.or(base.overshoot),
            die: self.die.or(base.die),
            start: self.start.or(base.start),
            chains: self.chains.or(base.chains),
            again: self.again.or(base.again),
            third: self.third.or(base.third),
            enter: self.enter.or(base.enter),
            capture: self.capture.or(base.capture),
        }
    }
}
