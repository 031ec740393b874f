//! Opens an xlsx workbook as one table of text for each sheet.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, NumberFormat, Reader, Sheet, SheetVisible, Xlsx, XlsxError};
use ssfmt::{DateSystem, FormatOptions};

use crate::diagnostic::words::quoted_path;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::document::{Document, File, too_large};
use crate::runtime::limits;
use crate::wording::quote;

/// In a table of labels, this begins the cause why a cell's text is not known.
pub(crate) const UNKNOWN: char = '\u{fffc}';

/// How far each sheet is searched for a formula with a result.
const CELLS_SEARCHED: usize = 10_000;

/// Numbers are written as their cells show them if the sheets are `for_labels`, and otherwise plainly.
pub(crate) fn sheets(file: &File, for_labels: bool) -> Result<Vec<Document<'_>>, Diagnostic> {
    let name = quoted_path(&file.name);
    let damaged = |cause: &dyn Display| {
        Diagnostic::error(Code::Syntax, format!("the workbook {name} is damaged: {cause}"))
            .cure("open it and save it again, as xlsx or CSV")
    };
    let unzipped = || too_large(&format!("{name}, once unzipped,"));
    let mut archive =
        zip::ZipArchive::new(Cursor::new(&file.bytes)).map_err(|cause| damaged(&cause))?;
    // The sizes that an archive declares may be false, so it is unzipped to find out.
    let mut room = limits::FILE_BYTES;
    let mut is_workbook = false;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|cause| damaged(&cause))?;
        is_workbook |= part.name_raw().to_ascii_lowercase().ends_with(b"workbook.xml");
        let length =
            io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|cause| damaged(&cause))?;
        room = room.checked_sub(length).ok_or_else(unzipped)?;
    }
    if !is_workbook {
        return Err(file.unsupported("a zip archive but no xlsx workbook"));
    }

    let mut workbook = Xlsx::new(Cursor::new(&file.bytes[..])).map_err(|cause| damaged(&cause))?;
    let mut documents = Vec::new();
    let mut room = limits::FILE_BYTES as usize;
    let sheets = workbook.sheets_metadata().to_vec();
    if sheets.len() > limits::SHEETS {
        let message = format!("{name} has more than the limit of {} sheets", limits::SHEETS);
        return Err(Diagnostic::error(Code::Limit, message).cure("save the board's sheet alone"));
    }
    let is_calculated = sheets.iter().any(|sheet| has_result(&mut workbook, &sheet.name));
    for Sheet { name, visible, .. } in sheets {
        let text = match as_text(&mut workbook, &name, for_labels, is_calculated, &mut room) {
            Ok(text) => text.ok_or_else(unzipped)?.into(),
            Err(XlsxError::NotAWorksheet(_)) => continue,
            Err(cause) => return Err(damaged(&cause)),
        };
        let is_hidden = visible != SheetVisible::Visible;
        documents.push(Document { file: &file.name, sheet: Some(name), is_hidden, text });
    }
    if documents.is_empty() { Err(damaged(&"it has no sheet")) } else { Ok(documents) }
}

/// Whether a formula of the sheet has a result. Programs that cannot calculate store nothing for each, or 0.
fn has_result(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> bool {
    let Ok(mut cells) = workbook.worksheet_cells_reader(sheet) else { return false };
    let cells = std::iter::from_fn(|| cells.next_cell_with_formula_metadata().ok()?);
    let mut formulas = cells.take(CELLS_SEARCHED).filter(|cell| cell.formula.is_some());
    formulas
        .any(|cell| !matches!(cell.value, DataRef::Empty | DataRef::Int(0) | DataRef::Float(0.0)))
}

/// `None` if there is no `room` for it. Cells are streamed, since one far corner would make the
/// whole sheet a huge array.
fn as_text(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    for_labels: bool,
    is_calculated: bool,
    room: &mut usize,
) -> Result<Option<String>, XlsxError> {
    let date_system =
        if workbook.has_1904_epoch() { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };
    // The library tells a cell's style or its formula, so that takes two passes.
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut styles = HashMap::new();
    while for_labels && let Some((row, column, style)) = cells.next_style_id()? {
        styles.insert((row, column), style);
    }
    drop(cells);
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut text = String::new();
    let mut latest = None;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let style = cells.styles().get(styles.get(&cell.pos).copied().unwrap_or(0));
        let format = style.and_then(|style| style.number_format.as_ref());
        let shown = match cell.value {
            DataRef::Empty | DataRef::Int(0) | DataRef::Float(0.0)
                if cell.formula.is_some() && (!is_calculated || cell.value == DataRef::Empty) =>
            {
                Err("a formula that was never calculated".into())
            }
            DataRef::Float(number) if for_labels => formatted(number, format, &options),
            DataRef::DateTime(date) if for_labels => formatted(date.as_f64(), format, &options),
            value => plain(value),
        };
        // What is no number must not look like one, nor be empty.
        let shown = shown.unwrap_or_else(|what| {
            if for_labels { format!("{UNKNOWN}{what}") } else { format!("({what})") }
        });
        // Charging for each cell bounds the work where many sheets share one part of the archive.
        let Some(left) = room.checked_sub(shown.len() + 8) else { return Ok(None) };
        *room = left;
        if shown.is_empty() {
            continue;
        }
        if latest >= Some(cell.pos) {
            return Err(XlsxError::Unexpected("its cells are out of order"));
        }
        let (row, column) = latest.replace(cell.pos).unwrap_or((0, 0));
        let rows = (cell.pos.0 - row) as usize;
        let columns = (cell.pos.1 - if rows == 0 { column } else { 0 }) as usize;
        let Some(left) = room.checked_sub(rows + columns) else { return Ok(None) };
        *room = left;
        text.extend(["\n".repeat(rows), "\t".repeat(columns), quote(&shown)]);
    }
    Ok(Some(text))
}

/// The error says what the cell is instead.
fn plain(value: DataRef) -> Result<String, String> {
    Ok(match value {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) => text,
        DataRef::SharedString(text) => text.into(),
        DataRef::Bool(on) => on.to_string().to_uppercase(),
        DataRef::DateTime(date) if (1.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}/{month:02}/{day:02}")
        }
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            return Err("a date or a time".into());
        }
        DataRef::Error(error) => return Err(format!("the error {error}")),
        DataRef::Empty => String::new(),
    })
}

fn formatted(
    number: f64,
    format: Option<&NumberFormat>,
    options: &FormatOptions,
) -> Result<String, String> {
    let (id, code) =
        format.map_or((None, "General"), |format| (format.format_id, &format.format_code));
    // The standard leaves these formats to the country of whoever opens the file.
    let is_local = matches!(id, Some(14 | 22)) || matches!(id, Some(1..164)) && code == "General";
    // So it does the names of days and months, under a tag for a language other than English.
    let is_local = is_local || code.contains("[$-") && !code.contains("09]");
    let is_usual = !is_local && code.len() < 100 && number.abs() < 1e15;
    let parsed = ssfmt::NumberFormat::parse(code).ok().filter(|_| is_usual);
    let shown = parsed.and_then(|format| format.try_format(number, options).ok());
    shown.ok_or("a number or a date whose look depends on the spreadsheet".into())
}
