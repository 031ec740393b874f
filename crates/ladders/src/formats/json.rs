//! Reads JSON into a tree. A raw value borrows from the text, so its address tells its place.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::tree::{Malformed, Member, Node, Value, deeper};

pub(super) fn read(text: &str) -> Result<Node, Malformed> {
    node(text, parse(text, text)?, 0)
}

fn node(text: &str, raw: &RawValue, depth: usize) -> Result<Node, Malformed> {
    let part = raw.get();
    let at = offset(text, part);
    let value = match part.as_bytes() {
        b"null" => Value::Null,
        b"true" | b"false" => Value::Switch(part == "true"),
        [b'"', ..] => Value::Text(parse(text, part)?),
        [b'[', ..] => {
            let depth = deeper(depth, at)?;
            let items = parse::<Vec<&RawValue>>(text, part)?.into_iter();
            Value::List(items.map(|item| node(text, item, depth)).collect::<Result<_, _>>()?)
        }
        [b'{', ..] => {
            let depth = deeper(depth, at)?;
            let mut members = Vec::new();
            for (key, value) in parse::<Members>(text, part)?.0 {
                let (at, key) = (offset(text, key.get()), parse(text, key.get())?);
                members.push(Member { key, at, node: node(text, value, depth)? });
            }
            Value::Map(members)
        }
        _ => part.parse().map_or_else(|_| Value::Other(part.to_owned()), Value::Whole),
    };
    Ok(Node { at, value })
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn parse<'a, T: Deserialize<'a>>(text: &str, part: &'a str) -> Result<T, Malformed> {
    serde_json::from_str(part).map_err(|error| {
        let lines_before = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        Malformed::syntax(offset(text, part) + at, "JSON", cause)
    })
}

/// An object's members as a list, since a map would silently drop a repeated key.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
