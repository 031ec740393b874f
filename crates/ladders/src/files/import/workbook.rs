//! Opens an xlsx workbook as one table of text for each sheet.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::document::{Document, File, too_large};
use crate::runtime::limits;
use crate::wording::quote;

pub(crate) fn sheets(file: &File) -> Result<Vec<Document<'_>>, Diagnostic> {
    let damaged = |cause: &dyn Display| {
        Diagnostic::error(Code::Syntax, format!("the workbook {:?} is damaged: {cause}", file.name))
            .cure("open it and save it again, as xlsx or CSV")
    };
    let unzipped = || too_large(&format!("{:?}, once unzipped,", file.name));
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
    let names = workbook.sheet_names();
    if names.len() > limits::SHEETS {
        let message =
            format!("{:?} has more than the limit of {} sheets", file.name, limits::SHEETS);
        return Err(Diagnostic::error(Code::Limit, message).cure("save the board's sheet alone"));
    }
    for name in names {
        let text = match as_text(&mut workbook, &name, &mut room) {
            Ok(text) => text.ok_or_else(unzipped)?,
            Err(XlsxError::NotAWorksheet(_)) => continue,
            Err(cause) => return Err(damaged(&cause)),
        };
        documents.push(Document { file: &file.name, sheet: Some(name), text: text.into() });
    }
    if documents.is_empty() { Err(damaged(&"it has no sheet")) } else { Ok(documents) }
}

/// `None` if there is no `room` for it. Cells are streamed, since one far corner would make the
/// whole sheet a huge array.
fn as_text(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    room: &mut usize,
) -> Result<Option<String>, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut text = String::new();
    let mut latest = None;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let shown = shown(cell.value, cell.formula.is_some());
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

/// What is no number must not look like one, nor be empty.
fn shown(value: DataRef, has_formula: bool) -> String {
    match value {
        // Programs that cannot calculate store nothing for a formula, or 0.
        DataRef::Empty | DataRef::Int(0) | DataRef::Float(0.0) if has_formula => {
            "(a formula that was never calculated)".into()
        }
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::String(text) => text,
        DataRef::SharedString(text) => text.into(),
        DataRef::Bool(on) => on.to_string(),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            if date.as_f64() < 1.0 {
                format!("{hour}h{minute:02}")
            } else {
                format!("{year}/{month:02}/{day:02}")
            }
        }
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            "(a date)".into()
        }
        DataRef::Error(error) => format!("(the error {error})"),

        DataRef::Empty => String::new(),
    }
}
