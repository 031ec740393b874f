//! Arguments that may be tables with named columns, which are read as files are.

use std::path::PathBuf;

use ladders::shared::unchecked;
use ladders::{Card, Code, Error, Label, Source};
use pyo3::prelude::*;

use crate::diagnostics::{Raised, warn};
use crate::values::{
    Name, TABLES, Value, by_square, integer, is_text, list, path, plain, text, width,
};

/// The table as a file of that name, if its columns have names.
fn source(value: &Value, name: Name) -> PyResult<Option<Source>> {
    let json: Option<String> =
        value.py().import(TABLES)?.call_method1("as_json", (value,))?.extract()?;
    let source = json.map(|json| Source::read(&name.to_string(), json.as_bytes()));
    Ok(source.transpose().map_err(Raised::from)?)
}

pub(crate) fn jumps(value: &Value, name: Name) -> PyResult<Vec<(i64, i64)>> {
    let Some(source) = source(value, name)? else { return by_square(value, name, integer) };
    let py = value.py();
    let (draft, mut warnings) = py.detach(|| unchecked(&source)).map_err(Raised::from)?;
    // A column of notes is no surprise in a table.
    warnings.retain(|warning| warning.code != Code::UnknownKey);
    warn(py, &warnings, &[])?;
    Ok(draft.jumps)
}

/// What the keyword `labels` may be.
pub(crate) enum Labels {
    Given(Vec<Label>),
    List(List),
}

/// A list that is yet to be read.
pub(crate) enum List {
    Table(Source),
    File(PathBuf),
}

pub(crate) fn labels(value: &Value, name: Name) -> PyResult<Labels> {
    if let Ok(path) = path(value, name) {
        return Ok(Labels::List(List::File(path)));
    }
    if let Some(source) = source(value, name)? {
        return Ok(Labels::List(List::Table(source)));
    }
    let is_column = match width(value)? {
        Some(columns) => columns == 1,
        None => !plain(value, name)?.is(value),
    };
    Ok(Labels::Given(if is_column {
        list(value, name, text)?.into_iter().map(Label::word).collect()
    } else {
        let texts = by_square(value, name, text)?;
        texts.into_iter().map(|(square, text)| Label::on(square, text)).collect()
    }))
}

impl List {
    /// To read a file may take a while.
    pub(crate) fn into_source(self) -> Result<Source, Error> {
        match self {
            Self::Table(source) => Ok(source),
            Self::File(path) => Source::named(path),
        }
    }
}

/// What the keyword `questions` may be.
pub(crate) enum Questions {
    Given(Vec<Card>),
    Bank(List),
}

/// Our own cards are taken as they are, and all else is read as a file would be.
pub(crate) fn questions(value: &Value, name: Name) -> PyResult<Questions> {
    if let Ok(path) = path(value, name) {
        return Ok(Questions::Bank(List::File(path)));
    }
    let json: String =
        value.py().import(TABLES)?.call_method1("bank_as_json", (value,))?.extract()?;
    if let Ok(cards) = serde_json::from_str(&json) {
        return Ok(Questions::Given(cards));
    }
    let source = Source::read(&name.to_string(), json.as_bytes()).map_err(Raised::from)?;
    Ok(Questions::Bank(List::Table(source)))
}

/// Each is text, or a question and its answer.
pub(crate) fn words(value: &Value, name: Name) -> PyResult<Vec<Label>> {
    list(value, name, |word, name| {
        if is_text(word) || word.len().ok() != Some(2) {
            return Ok(Label::word(text(word, name)?));
        }
        let mut question = Label::word(text(&word.get_item(0)?, name)?);
        question.answer = Some(text(&word.get_item(1)?, name)?);
        Ok(question)
    })
}
