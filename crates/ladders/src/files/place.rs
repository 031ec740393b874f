//! Finds the line or cell that a diagnostic concerns.

use std::collections::HashMap;

use super::document::Document;
use crate::diagnostic::{Diagnostic, Entry, Excerpt, Place, Setting, Severity};
use crate::game::Changes;

/// How many characters of a long line are shown on each side of a fault.
const CONTEXT: usize = 50;

impl Document<'_> {
    pub(crate) fn locate(&self, at: usize, diagnostic: Diagnostic) -> Diagnostic {
        let place = self.place(at);
        let has_odd_space = |line: &Excerpt| {
            [&line.before, &line.marked, &line.after].iter().any(|part| part.contains('\u{a0}'))
        };
        let is_misleading = diagnostic.severity == Severity::Error
            && place.excerpt.as_ref().is_some_and(has_odd_space);
        let hint = if is_misleading {
            "; and retype the spaces, since this line has a no-break one"
        } else {
            ""
        };
        Diagnostic {
            place: Some(Box::new(place)),
            cure: diagnostic.cure.map(|cure| cure + hint),
            ..diagnostic
        }
    }

    fn place(&self, at: usize) -> Place {
        let file = self.file.into();
        let sheet = self.sheet.clone();
        if sheet.is_some() {
            // Tabs and line ends within a cell stand in quotes.
            let between_quotes =
                self.text[..self.text.floor_char_boundary(at)].split('"').step_by(2);
            let (mut line, mut column) = (1, 1);
            for byte in between_quotes.flat_map(str::bytes) {
                match byte {
                    b'\n' => (line, column) = (line + 1, 1),
                    b'\t' => column += 1,
                    _ => {}
                }
            }
            return Place { file, sheet, line, column, excerpt: None };
        }
        let (before, rest) = self.text.split_at(self.text.floor_char_boundary(at));
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at(extent(rest));
        let shown_before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) if cut > 0 => format!("…{}", &before[cut..]),
            _ => before.into(),
        };
        let shown_after = match after.char_indices().nth(CONTEXT) {
            Some((cut, _)) => format!("{}…", &after[..cut]),
            None => after.into(),
        };
        let excerpt = Excerpt { before: shown_before, marked: marked.into(), after: shown_after };
        Place { file, sheet, line, column: before.chars().count() + 1, excerpt: Some(excerpt) }
    }
}

/// The length of the word, text in quotes or group in brackets that `rest` begins with.
fn extent(rest: &str) -> usize {
    let rest = &rest[..rest.floor_char_boundary(CONTEXT)];
    let Some(first) = rest.chars().next() else { return 0 };
    let after = &rest[first.len_utf8()..];
    let closed_by = |last: char| after.find(last).map(|at| at + 1);
    let more = match first {
        '[' | '{' | '(' => {
            let mut depth = 1;
            after
                .find(|c| {
                    depth += i32::from("[{(".contains(c)) - i32::from("]})".contains(c));
                    depth == 0
                })
                .map(|at| at + 1)
        }
        '"' | '\'' => closed_by(first),
        _ => Some(
            after
                .find(|c: char| !c.is_alphanumeric() && !"_-./".contains(c))
                .unwrap_or(after.len()),
        ),
    };
    first.len_utf8() + more.unwrap_or(0)
}

/// Where each entry of a draft came from.
#[derive(Default)]
pub(crate) struct Origins<'a> {
    /// Each document, after the number of entries that came before it.
    documents: Vec<(usize, &'a Document<'a>)>,
    entries: Vec<(Entry, usize)>,
}

impl<'a> Origins<'a> {
    pub(crate) fn begin(&mut self, document: &'a Document<'a>) {
        self.documents.push((self.entries.len(), document));
    }

    /// The latest document that was begun.
    pub(crate) fn current(&self) -> &'a Document<'a> {
        self.documents.last().expect("a document is begun before it is read").1
    }

    pub(crate) fn note(&mut self, entry: Entry, at: usize) {
        self.entries.push((entry, at));
    }

    /// Gives their places to the diagnostics that the check found, and puts all in order.
    pub(crate) fn locate(&self, changes: &Changes, diagnostics: &mut [Diagnostic]) {
        let is_changed = |entry| match entry {
            Entry::Setting(Setting::Size) => changes.size.is_some(),
            Entry::Setting(setting) => changes.rules.has(setting),
            _ => false,
        };
        let entries = diagnostics.iter().filter_map(|diagnostic| diagnostic.entry);
        let mut latest: HashMap<Entry, Option<usize>> =
            entries.filter(|&entry| !is_changed(entry)).map(|entry| (entry, None)).collect();
        for (index, (entry, _)) in self.entries.iter().enumerate() {
            if let Some(latest) = latest.get_mut(entry) {
                *latest = Some(index);
            }
        }
        for diagnostic in diagnostics.iter_mut() {
            if let Some(index) = diagnostic.entry.and_then(|entry| *latest.get(&entry)?) {
                let (_, document) = self.documents
                    [self.documents.partition_point(|&(first, _)| first <= index) - 1];
                diagnostic.place = Some(Box::new(document.place(self.entries[index].1)));
            }
        }
        diagnostics.sort_by(|a, b| a.place.cmp(&b.place));
    }
}
