//! The kinds of diagnostic.

use serde::{Deserialize, Serialize};

/// The kind of a diagnostic. Codes are stable; the wording of messages is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// A value is malformed, or outside what its setting allows.
    BadValue,
    /// The input is past one of the documented limits.
    Limit,
    /// Two settings or entries contradict each other.
    Conflict,
    /// The board has no size.
    NoSize,
    /// A square is not on the board.
    OffBoard,
    /// A jump begins on square 0 or on the finish.
    JumpFromEnd,
    /// A jump leads to its own square, and was dropped.
    JumpToItself,
    /// A jump is listed twice, and counts once.
    RepeatedJump,
    /// A jump ends where another begins, and no rule for that was chosen.
    Chain,
    /// Jumps that are followed lead round in a circle.
    ChainLoop,
    /// The die was written as one number, so it always shows that number.
    OneFace,
    /// A marked square can never act, since no token ends a move there.
    IdleMark,
    /// Among several players, a turn can be reached that can never end.
    EndlessTurn,
    /// The solver cannot answer this, but the simulator can.
    NeedsSimulation,
    /// The table of squares describes one token, although there are several players.
    OneToken,
    /// The die cannot show a roll.
    ImpossibleRoll,
    /// A file cannot be found, read or written.
    File,
    /// A file is not well formed.
    Syntax,
    /// A file has a key that means nothing here.
    UnknownKey,
    /// A file comes from a newer version of the program.
    NewerFormat,
    /// A file is of a kind that cannot be read, or holds no board.
    Unsupported,
    /// A file holds more than one board.
    SeveralBoards,
    /// A part of a file was passed over.
    Ignored,
    /// A file could mean more than one thing, and the likeliest was taken.
    Assumed,
    /// The size was not given as such, and was inferred.
    AssumedSize,
    /// A saved file cannot hold all of the board.
    NotSaved,
    /// A token can get to squares from which it can never finish.
    Traps,
    /// No token can land where a jump begins.
    UnreachableJump,
    /// Games got to where the finish cannot be reached.
    Trapped,
    /// Games were cut off at the most rolls allowed.
    MaxRolls,
    /// A simulation stopped early, since none of its first games came to an end.
    TooLong,
    /// The answer takes more work or memory than is allowed.
    TooCostly,
    /// The solver's figures are estimates that it cannot vouch for.
    Uncertain,
    /// No font has a character of a picture's text.
    MissingGlyph,
    /// Text did not fit in a picture, and was cut short.
    TextCut,
    /// No board can be what was asked for.
    Impossible,
    /// No board was found that is what was asked for.
    TargetMissed,
    /// A search was cut short by the clock.
    TimeLimit,
    /// The work was cancelled.
    Interrupted,
    /// A question is never asked, or a quiz has no questions.
    IdleQuestion,
    /// A roll lacks its answer, or has one though it asks nothing.
    Answer,
    /// Figures rest on simulated games, or a search did, and so they have an error.
    Estimated,
    /// A file was replaced, and the old one is kept beside it.
    Backup,
    /// A game asks more questions than its deck has, so some come twice.
    SmallDeck,
}
