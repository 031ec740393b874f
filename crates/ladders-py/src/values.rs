//! Reads Python's values. Each reader is told what to call the value if it is wrong.
//!
//! Numbers are read by their protocols, so NumPy's serve too.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use ladders::Roll;
use ladders::shared::joined;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyMapping, PyString, PyTuple};

use crate::diagnostics::Raised;

pub(crate) type Value<'py> = Bound<'py, PyAny>;
pub(crate) type Name<'a> = &'a dyn Display;

/// An iterator may never end. No board or list of rolls that the library takes is longer than this.
const MOST_ITEMS: usize = 10_000_001;

pub(crate) const TABLES: &str = "ladders._tables";

pub(crate) fn wrong_type(value: &Value, name: Name, wanted: &str) -> PyErr {
    let kind = value.get_type().name().map(|kind| kind.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{name} must be {wanted}, not {kind}"))
}

/// `None` if it is a whole number beyond 64 bits.
pub(crate) fn any_integer(value: &Value, name: Name) -> PyResult<Option<i64>> {
    match value.extract::<i64>() {
        Ok(number) if !value.is_instance_of::<PyBool>() => Ok(Some(number)),
        Err(fault) if fault.is_instance_of::<PyOverflowError>(value.py()) => Ok(None),
        _ => Err(wrong_type(value, name, "a whole number")),
    }
}

pub(crate) fn integer(value: &Value, name: Name) -> PyResult<i64> {
    any_integer(value, name)?
        .ok_or_else(|| PyValueError::new_err(format!("{name} has too many digits")))
}

/// Like the command's flags, this takes `1e6` too.
pub(crate) fn amount(value: &Value, name: Name) -> PyResult<i64> {
    match value.cast::<PyFloat>() {
        Ok(float) if float.value().fract() == 0.0 => integer(&value.call_method0("__int__")?, name),
        _ => integer(value, name),
    }
}

pub(crate) fn count(value: &Value, name: Name) -> PyResult<u64> {
    let number = amount(value, name)?;
    let negative = |_| PyValueError::new_err(format!("{name} is {number}, but cannot be negative"));
    number.try_into().map_err(negative)
}

pub(crate) fn number(value: &Value, name: Name) -> PyResult<f64> {
    let number = value.extract().ok().filter(|_| !value.is_instance_of::<PyBool>());
    number.ok_or_else(|| wrong_type(value, name, "a number"))
}

pub(crate) fn switch(value: &Value, name: Name) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type(value, name, "True or False"))
}

pub(crate) fn text(value: &Value, name: Name) -> PyResult<String> {
    value.cast::<PyString>().map_err(|_| wrong_type(value, name, "a string"))?.extract()
}

pub(crate) fn path(value: &Value, name: Name) -> PyResult<PathBuf> {
    value.extract().map_err(|_| wrong_type(value, name, "a string or a path"))
}

/// Text that the library parses.
pub(crate) fn word<T: FromStr<Err = ladders::Error>>(value: &Value, name: Name) -> PyResult<T> {
    parsed(&text(value, name)?)
}

fn parsed<T: FromStr<Err = ladders::Error>>(text: &str) -> PyResult<T> {
    Ok(text.parse().map_err(Raised::from)?)
}

pub(crate) fn is_text(value: &Value) -> bool {
    value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>()
}

pub(crate) fn is_mapping(value: &Value) -> bool {
    value.cast::<PyMapping>().is_ok()
}

/// How many columns it has, if it is a table.
pub(crate) fn width(value: &Value) -> PyResult<Option<usize>> {
    value.getattr_opt("columns")?.map(|columns| columns.len()).transpose()
}

/// A pandas column as a list, unless its index has a meaning. Anything else is as it was.
pub(crate) fn plain<'py>(value: &Value<'py>, name: Name) -> PyResult<Value<'py>> {
    if !value.hasattr("columns")? && !value.hasattr("iloc")? {
        return Ok(value.clone());
    }
    value.py().import(TABLES)?.call_method1("plain", (value, name.to_string()))
}

/// The items of anything iterable that is neither text nor a dict.
pub(crate) fn list<T>(
    value: &Value,
    name: Name,
    read: impl Fn(&Value, Name) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    // A table would give its headings.
    let value = &if value.hasattr("columns")? { plain(value, name)? } else { value.clone() };
    let items = value.try_iter().ok().filter(|_| !is_text(value) && !is_mapping(value));
    let item = |(index, item): (usize, PyResult<Value>)| {
        value.py().check_signals()?;
        if index == MOST_ITEMS {
            let limit = "more than the limit of 10,000,001 items";
            return Err(PyValueError::new_err(format!("{name} has {limit}")));
        }
        read(&item?, &format_args!("{name}[{index}]"))
    };
    items.ok_or_else(|| wrong_type(value, name, "a list"))?.enumerate().map(item).collect()
}

pub(crate) fn squares(value: &Value, name: Name) -> PyResult<Vec<i64>> {
    list(value, name, integer)
}

/// A dict whose keys are squares, or a list of its items.
pub(crate) fn by_square<T>(
    value: &Value,
    name: Name,
    read: impl Fn(&Value, Name) -> PyResult<T>,
) -> PyResult<Vec<(i64, T)>> {
    if is_text(value) || value.try_iter().is_err() {
        return Err(wrong_type(value, name, "a dict or a list of pairs"));
    }
    let pairs = match (value.hasattr("columns")?, value.hasattr("items")?) {
        // The items of a pandas table are its columns.
        (true, _) => value.call_method0("to_numpy")?,
        (_, true) => value.call_method0("items")?,
        _ => value.clone(),
    };
    list(&pairs, name, |pair, place| {
        let is_sequence = || {
            pair.is_instance_of::<PyTuple>()
                || pair.hasattr("__getitem__").unwrap_or(false)
                    && !pair.hasattr("keys").unwrap_or(true)
        };
        if is_text(pair) || pair.len().ok() != Some(2) || !is_sequence() {
            let cure = format!("{place} must be a pair, like (4, 7); or give {name} as a dict");
            return Err(PyTypeError::new_err(cure));
        }
        // pandas' `itertuples` may give the ends in any order.
        let first_field =
            pair.getattr_opt("_fields")?.map(|fields| fields.get_item(0)).transpose()?;
        if first_field
            .is_some_and(|field| ["to", "end", "top", "tail"].contains(&&*field.to_string()))
        {
            let cure = format!("{place} does not begin with its square; give {name} as a table");
            return Err(PyTypeError::new_err(cure));
        }
        let square = integer(&pair.get_item(0)?, &format_args!("each square in {name}"))?;
        Ok((square, read(&pair.get_item(1)?, &format_args!("the value for {square} in {name}"))?))
    })
}

/// A total, or dice as `"3+4"` or `(3, 4)`.
pub(crate) fn roll(value: &Value, name: Name) -> PyResult<Roll> {
    if is_text(value) {
        return word(value, name);
    }
    let faces =
        if value.len().is_ok() { squares(value, name)? } else { vec![integer(value, name)?] };
    parsed(&joined(faces, "+"))
}

/// A die's spelling, from that or from a list of faces or a dict of their weights.
pub(crate) fn die(value: &Value, name: Name) -> PyResult<String> {
    let is_of_weights = width(value)? == Some(2);
    let value = &if is_of_weights { value.clone() } else { plain(value, name)? };
    let parts = if is_text(value) {
        vec![text(value, name)?]
    } else if value.hasattr("items")? {
        // Python would give a small float an exponent, which a die does not take.
        let weights = by_square(value, name, |weight, _| match weight.cast::<PyFloat>() {
            Ok(float) => Ok(float.value().to_string()),
            Err(_) => Ok(weight.str()?.to_string()),
        })?;
        weights.iter().map(|(face, weight)| format!("{face}:{weight}")).collect()
    } else if value.len().is_ok() {
        squares(value, name)?.iter().map(i64::to_string).collect()
    } else {
        return Err(wrong_type(value, name, r#"like "d6", a list of faces or a dict of weights"#));
    };
    Ok(parts.join(","))
}
