//! Reads one document as a board, or as a part of one.

use super::language::{self, Language};
use super::reading::{Reading, kind_of_all};
use crate::diagnostic::words::{quoted, quoted_path};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::{Document, Kind, Malformed, trim};
use crate::files::native;

impl<'a> Reading<'a> {
    /// The error is a fault that leaves the rest of the document unread.
    pub(crate) fn read_board(&mut self, document: &'a Document<'a>) -> Result<(), Diagnostic> {
        self.begin(document);
        let errors = self.collector.findings.errors();
        self.read_text(document).map_err(|Malformed { at, fault }| document.locate(at, fault))?;
        self.choose_size();
        // What a fault left over has been reported with it.
        if !self.current.has_fault {
            self.audit();
        }
        if !self.current.has_fault {
            self.warn_of_unknown_keys();
        }
        // After a fault, counts would only seem to be wrong too.
        if self.current.has_fault || self.collector.findings.errors() > errors {
            return Ok(());
        }
        if !self.current.has_board {
            let is_empty = trim(&document.text).is_empty();
            let state = if is_empty { "is empty" } else { "holds neither a size nor jumps" };
            let message = format!("{} {state}", quoted_path(document.file));
            let cure = "list one jump on each line, like 3,12 then 17,5; \
                or write TOML, like jumps = [[3, 12], [17, 5]]";
            self.collector.findings.push(Diagnostic::error(Code::Unsupported, message).cure(cure));
        }
        self.check_counts();
        self.check_file_name(document);
        Ok(())
    }

    fn read_text(&mut self, document: &Document) -> Result<(), Malformed> {
        match language::of(document)? {
            Language::Tree(root, style) => {
                self.current.style = style;
                self.tree(&root)?;
            }
            Language::Table(separator) => self.table(separator)?,
            Language::Code => self.code()?,
        }
        // Our CSV has a format too, and a spreadsheet may reshape it as it likes.
        let claims_format = self.collector.format.is_some() && !self.current.has_header;
        let should_parse =
            claims_format || document.has_ending("json") || document.has_ending("toml");
        if should_parse
            && document.sheet.is_none()
            && let Some(Malformed { at, fault }) = native::read::syntax_fault(document)
        {
            let message = format!("{}; what the file means was guessed at", fault.message);
            self.assume(at, message, "see that the board is the one you meant, and save it anew");
        }
        Ok(())
    }

    fn check_counts(&mut self) {
        let all = self.jumps().len();
        let ladders = self.jumps().iter().filter(|(from, to)| to > from).count();
        for (kind, claimed, at) in std::mem::take(&mut self.current.counts) {
            match kind {
                Some(Kind::Ladder) => self.check_count(claimed, ladders, "ladder", at),
                Some(Kind::Snake) => self.check_count(claimed, all - ladders, "snake", at),
                None => self.check_count(claimed, all, "jump", at),
            }
        }
    }

    /// A file called `snakes` may hold a whole board, so its name decides nothing. But if it has no
    /// snake at all, its pairs may be the wrong way round.
    fn check_file_name(&mut self, document: &Document) {
        let Some(named) = self.current.named_kind else { return };
        let Some(kind) = kind_of_all(self.jumps()) else { return };
        if named != kind && !self.current.has_names {
            let way = if kind == Kind::Ladder { "up" } else { "down" };
            let name = quoted(document.name());
            let message = format!("every jump in {name} goes {way}, in spite of that name");
            let cure = "if that is wrong, name the columns in a first row, like to,from";
            self.collector.findings.push(Diagnostic::warning(Code::Assumed, message).cure(cure));
        }
    }
}
