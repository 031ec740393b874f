//! Parses JSON into a tree. A `RawValue` is a slice of the text, and so tells where a value stands.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::toml::check_limits;
use crate::files::document::{Malformed, offset};
use crate::files::tree::{Member, Node, Value};

/// Each level takes a pass over its text, and neither a board nor a message looks deeper than this.
const LEVELS: usize = 6;

/// `None` unless the text is valid JSON. It is an error if it is past a limit.
pub(in crate::files) fn parse(text: &str) -> Result<Option<Node<'_>>, Malformed> {
    // The brackets, commas and strings of JSON are also tokens of TOML.
    check_limits(text)?;
    Ok(node(text, text.trim_matches([' ', '\t', '\n']), 0).ok())
}

/// Where and why the text is not valid JSON.
pub(in crate::files) fn fault(text: &str) -> Option<Malformed> {
    let error = serde_json::from_str::<IgnoredAny>(text).err()?;
    let lines_above = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let cure = "correct it, with double quotes round keys and text, and no comments";
    Some(Malformed::syntax(at, format!("this is not valid JSON: {cause}"), cure))
}

/// The value that is `written` somewhere in `text`.
fn node<'a>(text: &'a str, written: &'a str, level: usize) -> serde_json::Result<Node<'a>> {
    let child = |raw: &'a RawValue| node(text, raw.get(), level + 1);
    let value = match written.bytes().next() {
        Some(b'{') if level < LEVELS => {
            let mut parser = serde_json::Deserializer::from_str(written);
            let mut members = Vec::new();
            for (key, value) in parser.deserialize_map(Entries)? {
                let at = offset(text, key.get());
                members.push(Member { key: unescaped(key.get())?, at, node: child(value)? });
            }
            parser.end()?;
            Value::Map(members.into())
        }
        Some(b'[') if level < LEVELS => {
            let items: Vec<&RawValue> = serde_json::from_str(written)?;
            let mut nodes = Vec::with_capacity(items.len());
            for item in items {
                nodes.push(child(item)?);
            }
            Value::List(nodes.into())
        }
        Some(b'"') => Value::Text(unescaped(written)?),
        Some(b't' | b'f') => Value::Bool(serde_json::from_str(written)?),
        Some(b'n') => Value::Null,
        _ => serde_json::from_str(written).map_or(Value::Other(written), Value::Integer),
    };
    Ok(Node { at: offset(text, written), value })
}

/// Most strings have no escape, and need no memory of their own.
fn unescaped(written: &str) -> serde_json::Result<Cow<'_, str>> {
    let borrowed = serde_json::from_str(written).map(Cow::Borrowed);
    borrowed.or_else(|_| serde_json::from_str(written).map(Cow::Owned))
}

/// Gives an object's entries in their order, with any repeated keys, which a map would lose.
struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect()
    }
}
