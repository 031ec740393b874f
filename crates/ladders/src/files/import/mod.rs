//! Board files, in the shapes that people write them.
//!
//! A file is opened as one [`Document`] of text, or one for each sheet. Its content tells whether
//! that is a `tree` or a `table`. Either comes down to jumps and settings that know where they
//! stand, of which one [`Reading`] makes the draft.

pub(super) mod language;
pub(super) mod reading;
mod sheets;
pub(super) mod table;
mod tree;
pub(super) mod workbook;

use self::reading::Reading;
use crate::diagnostic::{Error, Findings};
use crate::files::common::document::Document;
pub(crate) use crate::files::common::document::{File, too_large};
use crate::game::{Changes, Draft, Game, check};

/// Adds to `draft` the files that make one board together and the tables of labels, then changes
/// it and checks it.
pub(crate) fn read(
    draft: Draft,
    boards: &[&File],
    labels: &[&File],
    changes: &Changes,
) -> Result<Game, Error> {
    let mut unreadable = Findings::default();
    let [boards, labels]: [Vec<Vec<Document>>; 2] = [boards, labels]
        .map(|files| files.iter().filter_map(|file| unreadable.keep(file.open())).collect());

    let mut reading = Reading::new(draft, changes);
    for file in &boards {
        for document in sheets::with_the_board(file, &mut reading) {
            if let Err(fault) = reading.read(document) {
                unreadable.push(fault);
            }
        }
    }
    for file in &labels {
        let document = sheets::with_the_labels(file, &mut reading);
        if let Err(fault) = reading.read_labels(document) {
            unreadable.push(fault);
        }
    }
    // What a board lacks for want of a file is not worth reporting.
    unreadable.into_warnings()?;

    reading.draft.change(changes, &mut reading.findings);
    reading.settle_size();
    reading.settle_rules();
    let mut checked = check(reading.draft, reading.findings);
    reading.origins.locate(
        changes,
        match &mut checked {
            Ok(game) => &mut game.warnings,
            Err(error) => &mut error.0,
        },
    );
    checked
}
