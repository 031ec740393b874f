//! Chooses among the sheets of a workbook.

use super::reading::{Name, Reading, is_other_thing, kind_of_all, several_boards};
use crate::diagnostic::words::{quoted, quoted_path};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::{Document, trim};
use crate::game::Draft;

/// The documents of a file that make the board, by what reading each alone would give.
pub(crate) fn with_the_board<'a>(
    sheets: &'a [Document<'a>],
    reading: &mut Reading<'a>,
) -> Vec<&'a Document<'a>> {
    let filled = filled(sheets);
    if filled.len() == 1 {
        return filled;
    }
    let mut with_jumps = Vec::new();
    let mut chosen = Vec::new();
    for &sheet in &filled {
        let mut alone = Reading::new(Draft::default(), reading.changes);
        // A fault shows again if the sheet is chosen.
        let _ = alone.read_board(sheet);
        let has_jumps = !alone.jumps().is_empty() || alone.current.has_suspect;
        // Such as scores, or the columns `tile, x, y`.
        let cells = sheet.text.split(['\t', '\n']).filter(|cell| !cell.is_empty()).take(20);
        let is_other =
            is_other_thing(sheet.name()) || cells.filter(|it| is_other_thing(it)).count() > 1;
        if has_jumps && (alone.current.has_names || !is_other) {
            let kind = kind_of_all(alone.jumps()).filter(|_| Name::of(sheet.name()).jumps);
            with_jumps.push((sheet, kind));
        } else if alone.current.has_names && !alone.current.has_fault {
            chosen.push(sheet);
        }
    }
    if with_jumps.iter().any(|(sheet, _)| !sheet.is_hidden) {
        with_jumps.retain(|(sheet, _)| !sheet.is_hidden);
    }
    match with_jumps[..] {
        [] => chosen = filled.clone(),
        [_] => {}
        [(_, Some(one)), (_, Some(other))] if one != other => {}
        [(one, _), (other, _), ..] => {
            let [one, other] = [one, other].map(|sheet| quoted(sheet.name()));
            let file = quoted_path(sheets[0].file);
            let sign = format!("the sheets {one} and {other} of {file} may both have jumps");
            reading.collector.findings.push(several_boards(&sign));
            return Vec::new();
        }
    }
    chosen.extend(with_jumps.iter().map(|(sheet, _)| sheet));
    warn_of_others(&filled, &chosen, reading);
    chosen
}

/// At least one, even if all are empty.
pub(crate) fn filled<'a>(sheets: &'a [Document<'a>]) -> Vec<&'a Document<'a>> {
    let filled: Vec<_> = sheets.iter().filter(|sheet| !trim(&sheet.text).is_empty()).collect();
    if filled.is_empty() { vec![&sheets[0]] } else { filled }
}

pub(crate) fn warn_of_others(sheets: &[&Document], chosen: &[&Document], reading: &mut Reading) {
    for sheet in sheets.iter().filter(|sheet| chosen.iter().all(|one| one.sheet != sheet.sheet)) {
        let message = format!(
            "the sheet {} of {} was ignored",
            quoted(sheet.name()),
            quoted_path(sheet.file)
        );
        let warning = Diagnostic::warning(Code::Ignored, message);
        reading.collector.findings.push(warning.cure("to read it, save it as a file of its own"));
    }
}
