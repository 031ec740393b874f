//! The one recogniser. Trees and tables tell it what they hold, and it makes the draft.

pub(super) mod key;
pub(super) mod lists;
pub(super) mod names;
mod settings;
pub(super) mod size;

use self::names::{Kind, Name, Order, suggest_jumps};
use crate::diagnostic::words::{counted, quoted};
use crate::diagnostic::{Code, Diagnostic, Entry, Findings};
use crate::files::common::document::{Document, EXAMPLE, trim};
use crate::files::common::place::Origins;
use crate::files::import::language::{self, Language};
use crate::game::{Changes, Draft};

/// Why the rest of a document cannot be read, and the byte where that showed.
#[derive(Debug)]
pub(crate) struct Malformed {
    pub at: usize,
    pub fault: Diagnostic,
}

/// A jump as it is written.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub kind: Option<Kind>,
    pub order: Order,
    pub numbers: [i64; 2],
    pub at: usize,
}

/// What has been read so far.
pub(crate) struct Reading<'a> {
    pub draft: Draft,
    pub findings: Findings,
    pub origins: Origins<'a>,
    /// What will override the files, which then need not have it assumed.
    pub changes: &'a Changes,

    /// Whether the size is beyond question, as that of a track or of the product's own file is.
    pub size_is_certain: bool,
    pub has_zigzag: bool,
    /// What is known of the document in hand.
    pub this: Notes<'a>,
}

#[derive(Default)]
pub(crate) struct Notes<'a> {
    document: Option<&'a Document<'a>>,
    /// The kind of jump that its own name speaks of.
    pub named_kind: Option<Kind>,
    /// Whether it says that it is in the product's format, and so has no keys of its own.
    pub strict: bool,
    /// Whether anything in it is part of a board.
    pub has_board: bool,
    /// Whether names, rather than only their order, tell that its numbers are part of a board.
    pub has_names: bool,
    /// How many of the draft's jumps came before it.
    first_jump: usize,
    /// The rows and columns of the board, each with its place.
    pub sides: [Option<(i64, usize)>; 2],
    /// The kinds of which it had a whole list.
    pub lists: Vec<Option<Kind>>,
    /// How many jumps of a kind it claims to have, and where.
    pub counts: Vec<(Option<Kind>, i64, usize)>,
    /// The remarks that need making only once.
    said: Vec<String>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(draft: Draft, changes: &'a Changes) -> Self {
        let size_is_certain = draft.size.is_some();
        let (findings, origins, this) = Default::default();
        Self { draft, findings, origins, changes, size_is_certain, has_zigzag: false, this }
    }

    pub(crate) fn begin(&mut self, document: &'a Document<'a>) {
        self.origins.begin(document);
        self.this = Notes {
            document: Some(document),
            named_kind: Name::of(document.name()).kind(),
            first_jump: self.draft.jumps.len(),
            ..Notes::default()
        };
    }

    /// Reads a board, or a part of one. The error is a fault that leaves the rest unread.
    pub(crate) fn read(&mut self, document: &'a Document<'a>) -> Result<(), Diagnostic> {
        self.begin(document);
        let errors = self.findings.errors();
        let read = language::of(document).and_then(|language| match language {
            Language::Tree(root) => self.tree(&root),
            Language::Table(separator) => self.table(&document.text, separator),
        });
        read.map_err(|Malformed { at, fault }| document.locate(at, fault))?;
        self.multiply_sides();
        // After a fault, counts would only seem to be wrong too.
        if self.findings.errors() > errors {
            return Ok(());
        }
        if !self.this.has_board {
            let state = if trim(&document.text).is_empty() {
                "is empty"
            } else {
                "holds neither a size nor jumps"
            };
            self.findings.push(
                Diagnostic::error(Code::Unsupported, format!("{:?} {state}", document.file))
                    .cure(EXAMPLE),
            );
        }
        self.check_counts();
        self.check_file_name(document);
        Ok(())
    }

    pub(crate) fn jump(&mut self, Pair { mut kind, order, numbers: [first, second], at }: Pair) {
        self.this.has_board = true;
        self.this.has_names |= kind.is_some();
        if kind.is_none() && order.is_upright() {
            kind = self.this.named_kind.or(Some(Kind::Ladder));
            let noun = if kind == Some(Kind::Snake) { "snake" } else { "ladder" };
            let message =
                format!("a jump with a top and a bottom but no kind was taken to be a {noun}");
            self.report_once(
                at,
                Diagnostic::warning(Code::Assumed, message)
                    .cure("if that is wrong, give each jump a type"),
            );
        }
        let (from, to) = order.arrange(kind, first, second);
        let (kind, way, other) = match kind {
            Some(Kind::Ladder) if to < from => ("ladder", "down", "snake"),
            Some(Kind::Snake) if to > from => ("snake", "up", "ladder"),
            _ => {
                self.draft.jumps.push((from, to));
                return self.origins.note(Entry::Jump(from, to), at);
            }
        };
        let message = format!("{from}→{to} is listed as a {kind}, but goes {way}");
        let cure = format!("swap its squares, or list it as a {other}");
        self.report(at, Diagnostic::error(Code::Conflict, message).cure(cure));
    }

    /// The jumps of the document in hand.
    pub(crate) fn jumps(&self) -> &[(i64, i64)] {
        &self.draft.jumps[self.this.first_jump..]
    }

    pub(crate) fn forget_first_jump(&mut self) {
        self.draft.jumps.remove(self.this.first_jump);
    }

    fn check_counts(&mut self) {
        let up = self.jumps().iter().filter(|(from, to)| to > from).count();
        let all = self.jumps().len();
        for (kind, claimed, at) in std::mem::take(&mut self.this.counts) {
            match kind {
                Some(Kind::Ladder) => self.check_count(claimed, up, "ladder", at),
                Some(Kind::Snake) => self.check_count(claimed, all - up, "snake", at),
                None => self.check_count(claimed, all, "jump", at),
            }
        }
    }

    pub(crate) fn check_count(&mut self, claimed: i64, listed: usize, noun: &str, at: usize) {
        if claimed != listed as i64 {
            let message = format!(
                "the count is {claimed}, but the list has {}",
                counted(listed as u64, noun)
            );
            self.report(
                at,
                Diagnostic::error(Code::Conflict, message).cure("correct the count, or the list"),
            );
        }
    }

    /// A file called `snakes` may hold a whole board, so its name decides nothing. But if it has no
    /// snake at all, its pairs may be the wrong way round.
    fn check_file_name(&mut self, document: &Document) {
        let (Some(named), Some(kind)) = (self.this.named_kind, kind_of_all(self.jumps())) else {
            return;
        };
        if named != kind && !self.this.has_names {
            let way = if kind == Kind::Ladder { "up" } else { "down" };
            let message = format!(
                "every jump in {} goes {way}, in spite of that name",
                quoted(document.name())
            );
            let cure = "if that is wrong, name the columns in a first row, like to,from";
            self.findings.push(Diagnostic::warning(Code::Assumed, message).cure(cure));
        }
    }

    pub(crate) fn report(&mut self, at: usize, diagnostic: Diagnostic) {
        let document = self.this.document;
        self.findings.push_with(diagnostic, |diagnostic| match document {
            Some(document) => document.locate(at, diagnostic),
            None => diagnostic,
        });
    }

    /// Reports what would otherwise be said of every row.
    pub(crate) fn report_once(&mut self, at: usize, diagnostic: Diagnostic) {
        if !self.this.said.contains(&diagnostic.message) {
            // Past this many, reports are only counted, and looking them up would be slow.
            self.this.said.extend((self.this.said.len() < 20).then(|| diagnostic.message.clone()));
            self.report(at, diagnostic);
        }
    }

    pub(crate) fn jumps_under_unknown_key(&mut self, at: usize, key: &str) {
        let message = format!("{} is not understood, and holds what may be jumps", quoted(key));
        self.report(at, Diagnostic::error(Code::UnknownKey, message).cure(suggest_jumps(key)));
    }

    pub(crate) fn ignore_key(&mut self, at: usize, key: &str, cure: Option<String>) {
        let message = format!("the key {} is not known here, and was ignored", quoted(key));
        self.report_once(at, Diagnostic { cure, ..Diagnostic::warning(Code::UnknownKey, message) });
    }

    pub(crate) fn ignore(&mut self, at: usize, text: &str) {
        let message = format!("{} is not part of a board, and was ignored", quoted(text));
        self.report(at, Diagnostic::warning(Code::Ignored, message));
    }
}

pub(crate) fn several_boards(sign: &str) -> Diagnostic {
    Diagnostic::error(Code::SeveralBoards, format!("this seems to hold several boards: {sign}"))
        .cure("give each board a file of its own, with one list of ladders and one of snakes")
}

/// The kind of some jumps, if there are any and all go the same way.
pub(crate) fn kind_of_all(jumps: &[(i64, i64)]) -> Option<Kind> {
    let kind = |&(from, to): &(i64, i64)| if to > from { Kind::Ladder } else { Kind::Snake };
    jumps.first().map(kind).filter(|&first| jumps.iter().all(|jump| kind(jump) == first))
}
