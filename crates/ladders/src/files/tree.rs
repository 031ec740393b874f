//! Trees: what TOML, JSON, YAML and pasted code have in common.

use std::borrow::Cow;

use super::cells::Cell;
use super::document::{Malformed, offset};
use super::numbers;
use crate::diagnostic::words::{grouped, quoted};
use crate::runtime::limits;

/// A value, and the byte of the text where it begins.
#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    pub at: usize,
    pub value: Value<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    Text(Cow<'a, str>),
    List(Box<[Node<'a>]>),
    /// In the order of the file, with any repeated keys.
    Map(Box<[Member<'a>]>),
    /// What no board has, such as a fraction or code, as it was written.
    Other(&'a str),
}

#[derive(Clone, Debug)]
pub(crate) struct Member<'a> {
    pub key: Cow<'a, str>,
    pub at: usize,
    pub node: Node<'a>,
}

impl Member<'_> {
    pub(crate) fn key_cell(&self) -> Cell<'_> {
        Cell { at: self.at, text: Cow::Borrowed(&self.key) }
    }
}

impl Node<'_> {
    /// The number, even if it is written as text or as `12.0`.
    pub(crate) fn whole(&self) -> Option<i64> {
        match &self.value {
            Value::Integer(number) => Some(*number),
            Value::Text(text) => numbers::whole(text),
            Value::Other(written) => numbers::whole(written),
            _ => None,
        }
    }

    /// The numbers of a list like `[3, 12]`.
    pub(crate) fn two_numbers(&self) -> Option<(i64, i64)> {
        let Value::List(items) = &self.value else { return None };
        let [first, second] = &items[..] else { return None };
        Some((first.whole()?, second.whole()?))
    }

    /// The text, even if it is written without quotes.
    pub(crate) fn text(&self) -> Option<Cow<'_, str>> {
        match &self.value {
            Value::Integer(number) => Some(number.to_string().into()),
            Value::Text(text) => Some(Cow::Borrowed(text)),
            Value::Other(written) => Some(Cow::Borrowed(written)),
            _ => None,
        }
    }

    /// As a table would have it.
    pub(crate) fn cell(&self) -> Cell<'_> {
        let other = || if self.is_null() { "".into() } else { self.brief().into() };
        Cell { at: self.at, text: self.text().unwrap_or_else(other) }
    }

    /// Text like `3, 8` or `3 8` as a list. Text with more parts than a row may have stays one item.
    pub(crate) fn listed(&self) -> Node<'static> {
        let text = self.cell().text;
        let item = |part: &str| Node {
            at: self.at + offset(&text, part),
            value: Value::Text(part.to_owned().into()),
        };
        let parts = text.split([',', ';', '|', '\t', ' ']).filter(|part| !part.is_empty());
        if parts.clone().nth(limits::ROW_CELLS).is_some() {
            return Node { at: self.at, value: Value::List([item(&text)].into()) };
        }
        Node { at: self.at, value: Value::List(parts.map(item).collect()) }
    }

    /// As a value of JSON, without its places.
    pub(crate) fn json(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(on) => (*on).into(),
            Value::Integer(number) => (*number).into(),
            Value::Text(text) => text.to_string().into(),
            Value::Other(written) => (*written).into(),
            Value::List(items) => items.iter().map(Self::json).collect(),
            Value::Map(members) => members.iter().map(|it| (&*it.key, it.node.json())).collect(),
        }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// A list's items, or a map's values.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        let (items, members) = match &self.value {
            Value::List(items) => (&items[..], &[][..]),
            Value::Map(members) => (&[][..], &members[..]),
            _ => Default::default(),
        };
        items.iter().chain(members.iter().map(|member| &member.node))
    }

    pub(crate) fn is_collection(&self) -> bool {
        matches!(self.value, Value::List(_) | Value::Map(_))
    }

    /// The value as a message names it.
    pub(crate) fn describe(&self) -> String {
        match &self.value {
            Value::Integer(number) => format!("the number {number}"),
            Value::Text(text) => format!("the text {}", quoted(text)),
            Value::List(items) => {
                let mut shown: Vec<String> = items.iter().take(3).map(Self::brief).collect();
                shown.extend((items.len() > 3).then(|| "…".into()));
                format!("the list [{}]", shown.join(", "))
            }
            Value::Map(members) => {
                let mut shown: Vec<String> = members
                    .iter()
                    .take(3)
                    .map(|member| format!("{}: {}", quoted(&member.key), member.node.brief()))
                    .collect();
                shown.extend((members.len() > 3).then(|| "…".into()));
                format!("{{{}}}", shown.join(", "))
            }
            Value::Null | Value::Bool(_) | Value::Other(_) => self.brief(),
        }
    }

    fn brief(&self) -> String {
        match &self.value {
            Value::Null => "null".into(),
            Value::Bool(on) => on.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Text(text) => quoted(text),
            Value::List(_) => "[…]".into(),
            Value::Map(_) => "{…}".into(),
            Value::Other(written) => written.chars().take(40).collect(),
        }
    }
}

/// The depth inside a list or map that begins at byte `at`.
pub(crate) fn deeper(depth: usize, at: usize) -> Result<usize, Malformed> {
    if depth < limits::NESTING {
        return Ok(depth + 1);
    }
    let cause = format!("values are nested deeper than the limit of {}", limits::NESTING);
    Err(Malformed::limit(at, cause, "a board needs only three levels"))
}

/// Fails if a list or a row has more entries than the track of the largest board.
pub(crate) fn check_length(entries: usize, at: usize) -> Result<(), Malformed> {
    if entries <= limits::SQUARES as usize + 1 {
        return Ok(());
    }
    let limit = grouped(limits::SQUARES.into());
    let cause = format!("this list is longer than the limit of {limit} squares allows");
    Err(Malformed::limit(at, cause, "make the board smaller"))
}

/// Counts one more list or map of a file. Each takes many times the memory of its text.
pub(crate) fn count_collection(count: &mut usize, at: usize) -> Result<(), Malformed> {
    *count += 1;
    if *count <= limits::COLLECTIONS {
        return Ok(());
    }
    let limit = grouped(limits::COLLECTIONS as u64);
    let cause = format!("this file has more than the limit of {limit} lists and tables");
    Err(Malformed::limit(at, cause, "keep only the board in it, with each jump as a pair"))
}
