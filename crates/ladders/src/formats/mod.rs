//! Board files. A reader turns text into a tree whose nodes know where they stand, and one
//! recogniser makes a draft of any tree.

mod json;
mod recognise;
mod toml;
mod tree;
pub(crate) mod write;

use self::recognise::Recogniser;
use self::tree::{Malformed, Node};
use crate::check::check;
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Findings, Place};
use crate::draft::{Changes, Draft};
use crate::game::Game;
use crate::limits;

/// A file's contents, and what to call it.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// The contents without a byte-order mark. Places count from here.
    fn body(&self) -> &[u8] {
        self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes)
    }

    fn tree(&self) -> Result<Node, Malformed> {
        let text = str::from_utf8(self.body()).map_err(|error| {
            let fault = Diagnostic::error(Code::Syntax, "this is not UTF-8 text")
                .cure("save the board as TOML or JSON, in the encoding UTF-8");
            Malformed { at: error.valid_up_to(), fault: fault.into() }
        })?;
        // TOML can begin with `[` too, but only before a key, and no board has a numeric one.
        let inside = text.trim_start().trim_start_matches(['[', ' ', '\t', '\r', '\n']);
        let is_list =
            text.trim_start().starts_with('[') && inside.starts_with(|c: char| c.is_ascii_digit());
        if is_list || inside.starts_with('{') { json::read(text) } else { toml::read(text) }
    }

    fn place(&self, at: usize) -> Place {
        let before = String::from_utf8_lossy(&self.body()[..at.min(self.body().len())]);
        let line = before.rsplit('\n').next().unwrap_or_default();
        Place {
            file: self.name.clone(),
            line: before.matches('\n').count() + 1,
            column: line.chars().count() + 1,
        }
    }

    fn report(&self, at: usize, diagnostic: Diagnostic, findings: &mut Findings) {
        findings.push_with(diagnostic, |diagnostic| Diagnostic {
            place: Some(self.place(at)),
            ..diagnostic
        });
    }
}

/// What has been read so far.
#[derive(Default)]
struct Reading<'a> {
    draft: Draft,
    findings: Findings,
    names_size: bool,
    /// The file and byte that each entry of the draft came from.
    origins: Vec<(Entry, &'a File, usize)>,
}

/// Reads files that make one board together, changes it and checks it.
pub(crate) fn read(files: &[&File], changes: &Changes) -> Result<Game, Error> {
    let mut reading = Reading::default();
    let mut unreadable = Findings::default();
    for file in files {
        let read = file.tree().and_then(|tree| Recogniser::read(file, tree, &mut reading));
        if let Err(Malformed { at, fault }) = read {
            file.report(at, *fault, &mut unreadable);
        }
    }
    // What a board lacks for want of a file is not worth reporting.
    unreadable.into_warnings()?;

    let Reading { mut draft, mut findings, names_size, origins } = reading;
    if names_size {
        // A size that could not be read has been reported, and is not also missing.
        draft.size.get_or_insert(limits::SQUARES.into());
    }
    draft.change(changes, &mut findings);
    let locate = |diagnostics: &mut [Diagnostic]| {
        for diagnostic in diagnostics.iter_mut() {
            let entry = diagnostic.entry.filter(|&entry| !changes.give(entry));
            if let Some((_, file, at)) = origins.iter().rfind(|origin| Some(origin.0) == entry) {
                diagnostic.place = Some(file.place(*at));
            }
        }
        diagnostics.sort_by(|a, b| a.place.cmp(&b.place));
    };
    let mut checked = check(draft, findings);
    locate(match &mut checked {
        Ok(game) => &mut game.warnings,
        Err(error) => &mut error.0,
    });
    checked
}
