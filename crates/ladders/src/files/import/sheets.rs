//! Chooses among the sheets of a workbook, by what reading each alone would give.

use super::reading::{Reading, kind_of_all, several_boards};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::collector::Kind;
use crate::files::common::document::{Document, trim};
use crate::files::import::reading::names::{Name, is_text};
use crate::game::Draft;

struct Candidate<'a> {
    sheet: &'a Document<'a>,
    /// 2 if names show that it holds part of a board, 1 if it has pairs of numbers, 0 if neither.
    likeness: u8,
    /// If it has jumps, their kind, where they have only one and the sheet is named for jumps.
    jumps: Option<Option<Kind>>,
}

/// The documents of a file that make the board. The others are named in a warning.
pub(crate) fn with_the_board<'a>(
    sheets: &'a [Document<'a>],
    reading: &mut Reading<'a>,
) -> Vec<&'a Document<'a>> {
    let filled = filled(sheets);
    if filled.len() == 1 {
        return filled;
    }
    let candidate = |sheet| {
        let mut by_itself = Reading::new(Draft::default(), reading.changes);
        // A fault shows again if the sheet is chosen.
        let _ = by_itself.read_board(sheet);
        let is_for_jumps = Name::of(sheet.name()).jumps;
        let jumps = (!by_itself.jumps().is_empty())
            .then(|| kind_of_all(by_itself.jumps()).filter(|_| is_for_jumps));
        let is_named = by_itself.current.has_names || jumps.is_some() && is_for_jumps;
        Candidate { sheet, likeness: if is_named { 2 } else { jumps.is_some().into() }, jumps }
    };
    let candidates: Vec<_> = filled.iter().copied().map(candidate).collect();
    let with_jumps = candidates.iter().filter(|candidate| candidate.jumps.is_some());
    let best = with_jumps
        .map(|candidate| candidate.likeness)
        .max()
        .or(candidates.iter().map(|candidate| candidate.likeness).max())
        .unwrap_or(0);
    let (chosen, others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|candidate| candidate.likeness >= best);
    others.iter().for_each(|candidate| pass_over(candidate.sheet, reading));

    let with_jumps: Vec<_> = chosen.iter().filter(|candidate| candidate.jumps.is_some()).collect();
    let is_one_board = match with_jumps[..] {
        [
            Candidate { jumps: Some(Some(first)), .. },
            Candidate { jumps: Some(Some(second)), .. },
        ] => first != second,
        _ => with_jumps.len() < 2,
    };
    if !is_one_board {
        let [first, second] = [0, 1].map(|at| quoted(with_jumps[at].sheet.name()));
        reading.collector.findings.push(several_boards(&format!(
            "the sheets {first} and {second} of {:?} both have jumps",
            sheets[0].file
        )));

        return Vec::new();
    }
    chosen.into_iter().map(|candidate| candidate.sheet).collect()
}

/// The sheet that is named for labels, or else the first.
pub(crate) fn with_the_labels<'a>(
    sheets: &'a [Document<'a>],
    reading: &mut Reading,
) -> &'a Document<'a> {
    let mut filled = filled(sheets);
    let named = filled.iter().position(|sheet| sheet.sheet.as_deref().is_some_and(is_text));
    let chosen = filled.remove(named.unwrap_or(0));
    filled.iter().for_each(|sheet| pass_over(sheet, reading));
    chosen
}

/// At least one, even if all are empty.
fn filled<'a>(sheets: &'a [Document<'a>]) -> Vec<&'a Document<'a>> {
    let filled: Vec<_> = sheets.iter().filter(|sheet| !trim(&sheet.text).is_empty()).collect();
    if filled.is_empty() { vec![&sheets[0]] } else { filled }
}

fn pass_over(sheet: &Document, reading: &mut Reading) {
    let message = format!("the sheet {} of {:?} was ignored", quoted(sheet.name()), sheet.file);
    reading.collector.findings.push(
        Diagnostic::warning(Code::Ignored, message)
            .cure("to read it, save it as a file of its own"),
    );
}
