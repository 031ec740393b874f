//! The settings that a cure can name.

/// Something that a user can set. Each front end spells it in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is documented where it is set")]
pub enum Setting {
    Size,
    Jumps,
    Remove,
    RollAgain,
    MissTurn,
    Labels,
    Overshoot,
    Die,
    Start,
    Chains,
    Again,
    Third,
    Enter,
    Capture,
    Players,
    From,
    Count,
    Rolls,
    Games,
    Seed,
    Rng,
    Skip,
    Threads,
    MaxRolls,
    Quantiles,
    Exact,
    Force,
    Columns,
    Paper,
    Theme,
    Heat,
    Ladders,
    Snakes,
    Any,
    Mean,
    Minutes,
    SecondsPerTurn,
    Tolerance,
    MaxP90,
    TimeLimit,
    JumpAfterBounce,
    Kernel,
    Quiz,
    Success,
    FirstSquare,
    Tiles,
    Choose,
    After,
    Reach,
    Before,
    Precision,
    Questions,
    Deck,
    Within,
}

impl Setting {
    /// The setting's name in `snake_case`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
