//! What went wrong or deserves a second look, where, and what cures it.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::place::Place;
use crate::words::grouped;

/// Whether a diagnostic stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// There is no result.
    Error,
    /// There is a result, but perhaps not the one that was meant.
    Warning,
}

/// The kind of a diagnostic. Codes are stable; the wording of messages is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
    /// The size was taken to be the side of a square board.
    SideLength,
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
}

/// Something that a user can set. Each front end spells it in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Kernel,
}

impl Setting {
    /// The setting's name in `snake_case`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "size",
            Self::Jumps => "jumps",
            Self::Remove => "remove",
            Self::RollAgain => "roll_again",
            Self::MissTurn => "miss_turn",
            Self::Labels => "labels",
            Self::Overshoot => "overshoot",
            Self::Die => "die",
            Self::Start => "start",
            Self::Chains => "chains",
            Self::Again => "again",
            Self::Third => "third",
            Self::Enter => "enter",
            Self::Capture => "capture",
            Self::Players => "players",
            Self::From => "from",
            Self::Count => "count",
            Self::Rolls => "rolls",
            Self::Games => "games",
            Self::Seed => "seed",
            Self::Rng => "rng",
            Self::Skip => "skip",
            Self::Threads => "threads",
            Self::MaxRolls => "max_rolls",
            Self::Quantiles => "quantiles",
            Self::Exact => "exact",
            Self::Force => "force",
            Self::Columns => "columns",
            Self::Paper => "paper",
            Self::Theme => "theme",
            Self::Heat => "heat",
            Self::Ladders => "ladders",
            Self::Snakes => "snakes",
            Self::Any => "any",
            Self::Mean => "mean",
            Self::Minutes => "minutes",
            Self::SecondsPerTurn => "seconds_per_turn",
            Self::Tolerance => "tolerance",
            Self::MaxP90 => "max_p90",
            Self::TimeLimit => "time_limit",
            Self::Kernel => "kernel",
        }
    }
}

/// The part of a [`Draft`](crate::Draft) that a diagnostic concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Entry {
    /// The size or a rule.
    Setting(Setting),
    /// The jump from the first square to the second.
    Jump(i64, i64),
    /// The label of a square.
    Label(i64),
    /// The word at this index of those that fill the free squares.
    Word(usize),
    /// The mark on a square, to roll again or to miss a turn.
    Mark(i64),
}

/// One error or warning. It serialises as its code and message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the work.
    #[serde(skip)]
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// The cause, in words.
    pub message: String,
    /// The part of the draft that it concerns.
    #[serde(skip)]
    pub entry: Option<Entry>,
    /// Where that part stands, if it came from a file.
    #[serde(skip)]
    pub place: Option<Box<Place>>,
    /// What to do about it, in words.
    #[serde(skip)]
    pub cure: Option<String>,
    /// The setting that the cure changes.
    #[serde(skip)]
    pub setting: Option<Setting>,
}

impl Diagnostic {
    pub(crate) fn error(code: Code, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            entry: None,
            place: None,
            cure: None,
            setting: None,
        }
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    pub(crate) fn about(self, entry: Entry) -> Self {
        Self { entry: Some(entry), ..self }
    }

    pub(crate) fn cure(self, cure: impl Into<String>) -> Self {
        Self { cure: Some(cure.into()), ..self }
    }

    pub(crate) fn cure_by(self, setting: Setting, cure: impl Into<String>) -> Self {
        Self { setting: Some(setting), ..self.cure(cure) }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)?;
        if let Some(cure) = &self.cure {
            write!(f, "; {cure}")?;
        }
        Ok(())
    }
}

/// Why there is no result: every fault that was found, and any warnings beside them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Vec<Diagnostic>);

impl Error {
    /// The diagnostics, of which at least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// Whether any diagnostic has this code.
    pub fn has(&self, code: Code) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.code == code)
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

/// Gathers diagnostics, so that all faults are reported together.
#[derive(Default)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    counts: BTreeMap<(Severity, Code), u64>,
}

impl Findings {
    /// A board with a million like faults is best described by a few and their number.
    const KEPT_OF_A_KIND: u64 = 20;

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(diagnostic, |diagnostic| diagnostic);
    }

    /// Like `push`, but first lets `finish` do costly work on a diagnostic that will be kept.
    pub(crate) fn push_with(
        &mut self,
        diagnostic: Diagnostic,
        finish: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        let count = self.counts.entry((diagnostic.severity, diagnostic.code)).or_default();
        *count += 1;
        if *count <= Self::KEPT_OF_A_KIND {
            self.kept.push(finish(diagnostic));
        }
    }

    /// How many errors there have been.
    #[cfg(feature = "formats")]
    pub(crate) fn errors(&self) -> u64 {
        self.counts
            .iter()
            .filter(|((severity, _), _)| *severity == Severity::Error)
            .map(|(_, count)| count)
            .sum()
    }

    /// The value, or `None` after noting why there is none.
    pub(crate) fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    /// The warnings, or an error if anything worse was found.
    pub(crate) fn into_warnings(mut self) -> Result<Vec<Diagnostic>, Error> {
        for (&(severity, code), &count) in &self.counts {
            if count > Self::KEPT_OF_A_KIND {
                let last = self.kept.iter().rposition(|d| (d.severity, d.code) == (severity, code));
                let more = grouped(count - Self::KEPT_OF_A_KIND);
                if let Some(last) = last {
                    self.kept[last].message += &format!(" (and {more} more like it)");
                }
            }
        }
        if self.kept.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
            return Err(Error(self.kept));
        }
        Ok(self.kept)
    }
}
