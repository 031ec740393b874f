//! What the jumps and settings that were found in a tree or a table mean.

pub(super) mod key;
pub(super) mod lists;
pub(super) mod names;
mod settings;
pub(super) mod size;

use self::names::{Name, Order, suggest_jumps};
use crate::diagnostic::words::{counted, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::collector::{Collector, Kind};
use crate::files::common::document::Document;
use crate::files::common::tree::Node;
use crate::game::{Changes, Draft};

/// A jump as it is written.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub kind: Option<Kind>,
    pub order: Order,
    pub numbers: [i64; 2],
    pub at: usize,
}

/// A collector, with what the importer must remember in order to make its assumptions.
pub(crate) struct Reading<'a> {
    pub collector: Collector<'a>,
    /// What will override the files, which then need not have it assumed.
    pub(super) changes: &'a Changes,
    has_zigzag: bool,
    pub(super) current: CurrentDocument,
}

/// What is known of the document that is being read.
#[derive(Default)]
pub(super) struct CurrentDocument {
    /// The kind of jump that its own name speaks of.
    pub named_kind: Option<Kind>,
    /// Whether it is a table that claims our format, and so has no spellings or rows of its own.
    pub is_strict: bool,
    /// Whether it is a table with a header.
    pub has_header: bool,
    /// Whether anything in it is part of a board.
    pub has_board: bool,
    /// Whether names, rather than only their order, tell that its numbers are part of a board.
    pub has_names: bool,
    /// The kinds of which it had a whole list.
    pub lists: Vec<Option<Kind>>,
    /// How many jumps of a kind it claims to have, and where.
    pub counts: Vec<(Option<Kind>, i64, usize)>,
    /// How many of the draft's jumps came before it.
    first_jump: usize,
    /// How many rows the board has, and where that is said.
    rows: Option<(i64, usize)>,
    columns: Option<(i64, usize)>,
    /// The messages that need giving only once.
    reported: Vec<String>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(draft: Draft, changes: &'a Changes) -> Self {
        let collector = Collector::new(draft);
        Self { collector, changes, has_zigzag: false, current: CurrentDocument::default() }
    }

    pub(super) fn begin(&mut self, document: &'a Document<'a>) {
        self.collector.begin(document);
        self.current = CurrentDocument::default();
        self.current.named_kind = Name::of(document.name()).kind();
        self.current.first_jump = self.collector.draft.jumps.len();
    }

    pub(super) fn jump(&mut self, Pair { mut kind, order, numbers: [first, second], at }: Pair) {
        self.current.has_board = true;
        self.current.has_names |= kind.is_some();
        if kind.is_none() && order.is_upright() {
            kind = self.current.named_kind.or(Some(Kind::Ladder));
            let noun = if kind == Some(Kind::Snake) { "snake" } else { "ladder" };
            let message =
                format!("a jump with a top and a bottom but no kind was taken to be a {noun}");
            let cure = "if that is wrong, give each jump a type";
            self.report_once(at, Diagnostic::warning(Code::Assumed, message).cure(cure));
        }
        let (from, to) = order.arrange(kind, first, second);
        self.collector.jump(kind, from, to, at);
    }

    pub(super) fn set_size(&mut self, size: i64, at: usize) {
        self.current.has_board = true;
        self.collector.set_size(size, at);
    }

    pub(super) fn label(&mut self, square: i64, text: String, at: usize) {
        self.current.has_board = true;
        self.current.has_names = true;
        self.collector.label(square, text, at);
    }

    /// The jumps of the current document.
    pub(super) fn jumps(&self) -> &[(i64, i64)] {
        &self.collector.draft.jumps[self.current.first_jump..]
    }

    pub(super) fn forget_first_jump(&mut self) {
        self.collector.draft.jumps.remove(self.current.first_jump);
    }

    pub(super) fn check_count(&mut self, claimed: i64, listed: usize, noun: &str, at: usize) {
        if claimed != listed as i64 {
            let listed = counted(listed as u64, noun);
            let message = format!("the count is {claimed}, but the list has {listed}");
            self.error(at, Code::Conflict, message, "correct the count, or the list");
        }
    }

    pub(super) fn report(&mut self, at: usize, diagnostic: Diagnostic) {
        self.collector.report(at, diagnostic);
    }

    pub(super) fn error(&mut self, at: usize, code: Code, message: impl Into<String>, cure: &str) {
        self.report(at, Diagnostic::error(code, message).cure(cure));
    }

    pub(super) fn warn(&mut self, at: usize, code: Code, message: impl Into<String>, cure: &str) {
        self.report(at, Diagnostic::warning(code, message).cure(cure));
    }

    pub(super) fn mistyped(&mut self, what: &str, node: &Node, wanted: &str) {
        self.collector.mistyped(what, node, wanted);
    }

    /// Reports what would otherwise be said of every row.
    pub(super) fn report_once(&mut self, at: usize, diagnostic: Diagnostic) {
        let reported = &mut self.current.reported;
        if reported.contains(&diagnostic.message) {
            return;
        }
        // Past this many, reports are only counted, and looking them up would be slow.
        if reported.len() < 20 {
            reported.push(diagnostic.message.clone());
        }
        self.report(at, diagnostic);
    }

    pub(super) fn jumps_under_unknown_key(&mut self, at: usize, key: &str) {
        let message = format!("{} is not understood, and holds what may be jumps", quoted(key));
        self.error(at, Code::UnknownKey, message, &suggest_jumps(key));
    }

    pub(super) fn ignore_key(&mut self, at: usize, key: &str, cure: Option<String>) {
        let message = format!("the key {} is not known here, and was ignored", quoted(key));
        self.report_once(at, Diagnostic { cure, ..Diagnostic::warning(Code::UnknownKey, message) });
    }

    pub(super) fn ignore(&mut self, at: usize, text: &str) {
        let message = format!("{} is not part of a board, and was ignored", quoted(text));
        self.report(at, Diagnostic::warning(Code::Ignored, message));
    }
}

pub(super) fn several_boards(sign: &str) -> Diagnostic {
    Diagnostic::error(Code::SeveralBoards, format!("this seems to hold several boards: {sign}"))
        .cure("give each board a file of its own, with one list of ladders and one of snakes")
}

/// The kind of some jumps, if there are any and all go the same way.
pub(super) fn kind_of_all(jumps: &[(i64, i64)]) -> Option<Kind> {
    let kind = |&(from, to): &(i64, i64)| if to > from { Kind::Ladder } else { Kind::Snake };
    let first = kind(jumps.first()?);
    jumps.iter().all(|jump| kind(jump) == first).then_some(first)
}
