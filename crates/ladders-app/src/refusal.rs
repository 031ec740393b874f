//! Errors and warnings, as the page shows them.

use ladders::{Code, Diagnostic, Entry, Offer, Severity};
use serde::Serialize;

#[derive(Default, Serialize)]
pub(crate) struct Fault {
    is_error: bool,
    message: String,
    cure: Option<String>,
    /// The field of the page that is at fault.
    setting: Option<&'static str>,
    /// The part of the board that is.
    jump: Option<[i64; 2]>,
    label: Option<i64>,
    mark: Option<i64>,
    /// The place in a file, with the text before, at and after it.
    place: Option<String>,
    excerpt: Option<[String; 3]>,
    offer: Option<Box<Offer>>,
}

impl From<&Diagnostic> for Fault {
    fn from(diagnostic: &Diagnostic) -> Self {
        let place = diagnostic.place.as_deref();
        let excerpt = place.and_then(|place| place.excerpt.clone());
        let mut fault = Self {
            is_error: diagnostic.severity == Severity::Error,
            message: diagnostic.message.clone(),
            cure: diagnostic.cure.clone(),
            place: place.map(ToString::to_string),
            excerpt: excerpt.map(|excerpt| [excerpt.before, excerpt.marked, excerpt.after]),
            offer: diagnostic.offer.clone(),
            ..Self::default()
        };
        match diagnostic.entry {
            Some(Entry::Jump(from, to)) => fault.jump = Some([from, to]),
            Some(Entry::Label(square)) => fault.label = Some(square),
            Some(Entry::Mark(square)) => fault.mark = Some(square),
            Some(Entry::Setting(setting)) => fault.setting = Some(setting.name()),
            _ => fault.setting = diagnostic.setting.map(|setting| setting.name()),
        }
        if diagnostic.code == Code::Interrupted {
            fault.message = "that is more work than the page allows".into();
            fault.cure = Some("choose a smaller board or simpler rules, or use the command".into());
        }
        fault
    }
}

impl Fault {
    /// A warning that concerns no part of the board.
    pub(crate) fn warning(message: String) -> Self {
        Self { message, ..Self::default() }
    }

    pub(crate) fn with_cure(self, cure: &str) -> Self {
        Self { cure: Some(cure.into()), ..self }
    }
}

pub(crate) fn faults(diagnostics: &[Diagnostic]) -> Vec<Fault> {
    diagnostics.iter().map(Fault::from).collect()
}

/// Why a request has no answer. It serialises as the page expects.
#[derive(Serialize)]
pub struct Refusal {
    pub(crate) faults: Vec<Fault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) mend: Option<Mend>,
    /// How many questions or words a file holds in place of a board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) words: Option<usize>,
}

/// A faulty file as text, for its owner to put right.
#[derive(Serialize)]
pub(crate) struct Mend {
    /// Its index among the files that were given.
    pub file: usize,
    pub text: String,
    /// That of the first error, counted from 1.
    pub line: Option<usize>,
}

impl Refusal {
    /// One error, which concerns no part of the board.
    pub fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        let message = cause.into();
        let cure = Some(cure.into());
        vec![Fault { is_error: true, message, cure, ..Fault::default() }].into()
    }

    /// Fails unless a setting is from `least` to `most`.
    pub(crate) fn unless_within(
        setting: &'static str,
        value: f64,
        [least, most]: [f64; 2],
    ) -> Result<(), Self> {
        if (least..=most).contains(&value) {
            return Ok(());
        }
        let noun = match setting {
            "size" => "squares",
            "seconds_per_turn" => "seconds a turn",
            other => other,
        };
        let cause = format!("{value} {noun} is outside the page's limits");
        let cure = format!("choose from {least} to {most}");
        let mut refusal = Self::new(cause, cure);
        refusal.faults[0].setting = Some(setting);
        Err(refusal)
    }
}

impl From<ladders::Error> for Refusal {
    fn from(error: ladders::Error) -> Self {
        faults(error.diagnostics()).into()
    }
}

impl From<Vec<Fault>> for Refusal {
    fn from(faults: Vec<Fault>) -> Self {
        Self { faults, mend: None, words: None }
    }
}
