//! Collects a draft from files, with the place that each entry and each fault came from.

use super::document::Document;
use super::place::Origins;
use super::tree::Node;
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Findings, Setting};
use crate::game::{Changes, Draft, Game, check};
use crate::runtime::limits;

/// The kind of a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ladder,
    Snake,
}

impl Kind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Ladder => "ladder",
            Self::Snake => "snake",
        }
    }
}

/// What has been read so far, from all files.
#[derive(Default)]
pub(crate) struct Collector<'a> {
    pub draft: Draft,
    pub findings: Findings,
    /// Whether the size is beyond question, as that of a track or of our own file is.
    pub size_is_certain: bool,
    /// The format that the current document says it has.
    pub format: Option<i64>,
    /// How many jumps, marks, labels and answers there have been.
    entries: usize,
    origins: Origins<'a>,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(draft: Draft) -> Self {
        Self { size_is_certain: draft.size.is_some(), draft, ..Self::default() }
    }

    /// Makes this the document that places refer to.
    pub(crate) fn begin(&mut self, document: &'a Document<'a>) {
        self.origins.begin(document);
        self.format = None;
    }

    pub(crate) fn document(&self) -> &'a Document<'a> {
        self.origins.current()
    }

    /// Checks the draft, and gives each of the check's faults the place of its entry.
    pub(crate) fn check(self, changes: &Changes) -> Result<Game, Error> {
        let mut checked = check(self.draft, self.findings);
        let diagnostics = match &mut checked {
            Ok(game) => &mut game.warnings,
            Err(error) => &mut error.0,
        };
        self.origins.locate(changes, diagnostics);
        checked
    }

    /// Notes the byte where an entry of the draft stands.
    pub(crate) fn note(&mut self, entry: Entry, at: usize) {
        self.origins.note(entry, at);
    }

    /// The same for a jump, a mark, a label or an answer. Tells whether there is room for it.
    pub(crate) fn admit(&mut self, entry: Entry, at: usize) -> bool {
        self.entries += 1;
        if self.entries <= limits::ENTRIES {
            self.note(entry, at);
        } else if self.entries == limits::ENTRIES + 1 {
            let limit = grouped(limits::ENTRIES as u64);
            let message =
                format!("there are more than the limit of {limit} jumps, marks and labels");
            self.error(at, Code::Limit, message, "make the board smaller".into());
        }
        self.entries <= limits::ENTRIES
    }

    /// Adds a jump, unless it goes the wrong way for its `kind`.
    pub(crate) fn jump(&mut self, kind: Option<Kind>, from: i64, to: i64, at: usize) {
        let (kind, way, other) = match kind {
            Some(Kind::Ladder) if to < from => ("ladder", "down", "snake"),
            Some(Kind::Snake) if to > from => ("snake", "up", "ladder"),
            _ => {
                if self.admit(Entry::Jump(from, to), at) {
                    self.draft.jumps.push((from, to));
                }
                return;
            }
        };
        let message = format!("{from}→{to} is listed as a {kind}, but goes {way}");
        let cure = format!("swap its squares, or list it as a {other}");
        self.error(at, Code::Conflict, message, cure);
    }

    pub(crate) fn set_size(&mut self, size: i64, at: usize) {
        if *self.draft.size.get_or_insert(size) != size {
            self.given_twice("the size", at);
        }
        self.note(Entry::Setting(Setting::Size), at);
    }

    /// Reports a diagnostic at a byte of the current document.
    pub(crate) fn report(&mut self, at: usize, diagnostic: Diagnostic) {
        let document = self.origins.current();
        self.findings.push_with(diagnostic, |diagnostic| document.locate(at, diagnostic));
    }

    pub(crate) fn error(&mut self, at: usize, code: Code, message: String, cure: String) {
        self.report(at, Diagnostic::error(code, message).cure(cure));
    }

    /// Reports a value of the wrong type.
    pub(crate) fn mistyped(&mut self, what: &str, node: &Node, wanted: &str) {
        self.report(node.at, node.mistyped(what, wanted));
    }

    /// Reports that a repeated key, or another file, says otherwise.
    pub(super) fn given_twice(&mut self, what: &str, at: usize) {
        let message = format!("{what} is given twice, with different values");
        self.error(at, Code::Conflict, message, "keep one".into());
    }
}
