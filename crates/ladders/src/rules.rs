//! The rules that a game may be played by.

use serde::Serialize;

use crate::choice::choice;
use crate::die::Die;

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
}

impl RuleOverrides {
    /// These choices, and those of `base` where these make none.
    pub(crate) fn over(self, base: Self) -> Self {
        Self {
            overshoot: self.overshoot.or(base.overshoot),
            die: self.die.or(base.die),
            start: self.start.or(base.start),
            chains: self.chains.or(base.chains),
        }
    }
}
