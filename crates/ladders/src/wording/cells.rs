//! Users' text as a cell of a CSV file.

/// What makes a spreadsheet take text for a formula.
pub(crate) const FORMULA: [char; 4] = ['=', '+', '-', '@'];

/// Text as one cell. An apostrophe keeps a spreadsheet from running what looks like a formula.
pub fn csv_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(FORMULA) { "'" } else { "" };
    quote(&format!("{guard}{text}"))
}

/// In quotes if it holds a separator, whichever its reader assumes.
pub(crate) fn quote(text: &str) -> String {
    if text.contains([',', ';', '\t', '"', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}
