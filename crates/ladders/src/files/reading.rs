//! Collects a draft from files, with the place that each entry and each fault came from.

use super::document::Document;
use super::names::Kind;
use super::place::Origins;
use super::tree::Node;
use crate::diagnostic::words::{grouped, quoted};
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Findings, Setting};
use crate::game::{Changes, Draft, Game, Overshoot, check};
use crate::runtime::limits;

/// The size of most boards. Those of 90 squares are common too.
pub(super) const USUAL_SIZE: i64 = 100;
const NEXT_SMALLER_SIZE: i64 = 90;

/// A number, and the byte where it stands.
pub(super) type Placed = (i64, usize);

/// What has been read so far, from all files.
pub(super) struct Reading<'a> {
    pub draft: Draft,
    pub findings: Findings,
    /// What is to be changed once the files are read.
    pub changes: &'a Changes,
    /// Whether a board that has no size may be given the usual one.
    pub may_assume_size: bool,
    pub has_zigzag: bool,
    pub current: Current,
    /// How many jumps, marks and labels there have been.
    pub entries: usize,
    origins: Origins<'a>,
}

/// What is known of the document in hand.
#[derive(Default)]
pub(super) struct Current {
    /// Whether it has a `format`, and so is our own file, in which nothing is assumed.
    pub has_format: bool,
    /// Whether it has said anything of a board.
    pub has_board: bool,
    /// The index of its first jump in the draft.
    pub first_jump: usize,
    /// How many jumps of a kind it says that it has.
    pub counts: Vec<(Option<Kind>, Placed)>,
    pub rows: Option<Placed>,
    pub columns: Option<Placed>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(draft: Draft, changes: &'a Changes) -> Self {
        Self {
            draft,
            findings: Findings::default(),
            changes,
            may_assume_size: true,
            has_zigzag: false,
            current: Current::default(),
            entries: 0,
            origins: Origins::default(),
        }
    }

    /// Makes this the document that places refer to.
    pub(super) fn begin(&mut self, document: &'a Document<'a>) {
        self.origins.begin(document);
        self.current = Current { first_jump: self.draft.jumps.len(), ..Current::default() };
    }

    pub(super) fn document(&self) -> &'a Document<'a> {
        self.origins.current()
    }

    /// The jumps of the document in hand.
    pub(super) fn jumps(&self) -> &[(i64, i64)] {
        &self.draft.jumps[self.current.first_jump..]
    }

    /// Makes the changes and checks the draft. Each of the check's faults gets the place of its entry.
    pub(super) fn finish(mut self) -> Result<Game, Error> {
        let has_jumps_from_files = self.entries > 0;
        self.draft.change(self.changes, &mut self.findings);
        if self.findings.errors() > 0 {
            // What was refused may have been the size. The largest lets the other faults be found.
            self.draft.size.get_or_insert(limits::SQUARES.into());
        }
        if self.draft.size.is_none() && self.may_assume_size && has_jumps_from_files {
            self.assume_usual_size();
        }
        if self.has_zigzag {
            self.assume_puzzles_rules();
        }
        let mut checked = check(self.draft, self.findings);
        let diagnostics = match &mut checked {
            Ok(game) => &mut game.warnings,
            Err(error) => &mut error.0,
        };
        self.origins.locate(self.changes, diagnostics);
        checked
    }

    fn assume_usual_size(&mut self) {
        let largest = self.draft.jumps.iter().map(|&(from, to)| from.max(to)).max().unwrap_or(0);
        if (NEXT_SMALLER_SIZE + 1..=USUAL_SIZE).contains(&largest) {
            self.draft.size = Some(USUAL_SIZE);
            self.doubt_size(format!(
                "no size is given, so it was taken to be {USUAL_SIZE}; \
                the largest square named is {largest}"
            ));
        }
    }

    pub(super) fn doubt_size(&mut self, message: String) {
        if self.changes.size.is_none() {
            let warning = Diagnostic::warning(Code::AssumedSize, message);
            let cure = "if that is wrong, give the number of the last square";
            let warning = warning.about(Entry::Setting(Setting::Size)).cure_by(Setting::Size, cure);
            self.findings.push(warning);
        }
    }

    /// A zigzag matrix comes from a programming puzzle, whose rules hold unless others were chosen.
    fn assume_puzzles_rules(&mut self) {
        let mut assume = |setting, rule: &str| {
            let message = format!("a zigzag matrix implies that {rule}");
            let warning = Diagnostic::warning(Code::Assumed, message);
            self.findings.push(warning.cure_by(setting, "if that is wrong, choose the rule"));
        };
        self.draft.rules.start.get_or_insert_with(|| {
            assume(Setting::Start, "tokens start on square 1");
            1
        });
        self.draft.rules.overshoot.get_or_insert_with(|| {
            assume(Setting::Overshoot, "a token stays put on a roll past the finish");
            Overshoot::Stay
        });
    }

    /// Notes the byte where an entry of the draft stands.
    pub(super) fn note(&mut self, entry: Entry, at: usize) {
        self.origins.note(entry, at);
    }

    /// Notes a jump, a mark or a label, and tells whether there is room for it.
    pub(super) fn admit(&mut self, entry: Entry, at: usize) -> bool {
        self.entries += 1;
        if self.entries <= limits::ENTRIES {
            self.note(entry, at);
        } else if self.entries == limits::ENTRIES + 1 {
            let limit = grouped(limits::ENTRIES as u64);
            let message =
                format!("there are more than the limit of {limit} jumps, marks and labels");
            self.error(at, Code::Limit, message, "make the board smaller");
        }
        self.entries <= limits::ENTRIES
    }

    /// Adds a jump, unless it goes the wrong way for its `kind`.
    pub(super) fn jump(&mut self, kind: Option<Kind>, from: i64, to: i64, at: usize) {
        self.current.has_board = true;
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
        self.error(
            at,
            Code::Conflict,
            message,
            &format!("swap its squares, or list it as a {other}"),
        );
    }

    pub(super) fn set_size(&mut self, size: i64, at: usize) {
        self.current.has_board = true;
        if *self.draft.size.get_or_insert(size) != size {
            self.given_twice("the size", at);
        }
        self.note(Entry::Setting(Setting::Size), at);
    }

    /// Reports a diagnostic at a byte of the current document.
    pub(super) fn report(&mut self, at: usize, diagnostic: Diagnostic) {
        let document = self.origins.current();
        self.findings.push_with(diagnostic, |diagnostic| document.locate(at, diagnostic));
    }

    /// Like `report`, for what may hold of every row. It is said once, with how often it held.
    pub(super) fn report_once(&mut self, at: usize, diagnostic: Diagnostic) {
        if !self.findings.count_repeat(&diagnostic) {
            self.report(at, diagnostic);
        }
    }

    pub(super) fn error(&mut self, at: usize, code: Code, message: String, cure: &str) {
        self.report(at, Diagnostic::error(code, message).cure(cure));
    }

    /// Reports what does not match the grammar.
    pub(super) fn refuse(&mut self, at: usize, message: String, cure: &str) {
        self.report_once(at, Diagnostic::error(Code::BadValue, message).cure(cure));
    }

    pub(super) fn not_a_square(&mut self, at: usize, text: &str) {
        let message = match text {
            "" => "a square is missing here".into(),
            _ => format!("{} is not a square", quoted(text)),
        };
        let cure = "write a whole number; if a spreadsheet has made a date of it, format the column as text";
        self.refuse(at, message, cure);
    }

    /// Warns of a reading that was not the only one possible.
    pub(super) fn assume(&mut self, at: usize, message: String, cure: &str) {
        self.report_once(at, Diagnostic::warning(Code::Assumed, message).cure(cure));
    }

    /// Reports that `what` has a value of the wrong type.
    pub(super) fn mistyped(&mut self, what: &str, node: &Node, wanted: &str) {
        let message = format!("{what} cannot be {}", node.describe());
        self.refuse(node.at, message, &format!("write {wanted}"));
    }

    /// Reports that a repeated key, or another file, says otherwise.
    pub(super) fn given_twice(&mut self, what: &str, at: usize) {
        let message = format!("{what} is given twice, with different values");
        self.error(at, Code::Conflict, message, "keep one");
    }
}

pub(super) fn several_boards(sign: &str) -> Diagnostic {
    Diagnostic::error(
        Code::SeveralBoards,
        format!("there may be several boards here, since {sign}"),
    )
    .cure("keep one board in each file, with one list for each kind of jump")
}
