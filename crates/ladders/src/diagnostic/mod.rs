//! What went wrong or deserves a second look, where, and what cures it.

mod code;
mod findings;
mod place;
mod setting;
pub(crate) mod words;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::code::Code;
pub(crate) use self::findings::Findings;
pub use self::place::{Excerpt, Place};
pub use self::setting::Setting;

/// Whether a diagnostic stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// There is no result.
    Error,
    /// There is a result, but perhaps not the one that was meant.
    Warning,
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
    /// The question of the deck with this index.
    Card(usize),
    /// The mark on a square, to roll again or to miss a turn.
    Mark(i64),
}

/// One error or warning. It serialises as its code and message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the work.
    #[serde(skip, default = "severity_in_reports")]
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
    /// For code that was refused: the board that it seems to hold.
    #[serde(skip)]
    pub offer: Option<Box<Offer>>,
}

/// The board that the literals in a program give. The rest of the program may change it, so it is for
/// the user to confirm.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// The finish, if the program names one.
    pub size: Option<i64>,
    /// Ladders and snakes, as `(from, to)`.
    pub jumps: Vec<(i64, i64)>,
}

fn severity_in_reports() -> Severity {
    Severity::Warning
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
            offer: None,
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
