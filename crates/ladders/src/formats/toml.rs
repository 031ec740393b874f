//! Reads TOML into a tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::tree::{Malformed, Member, Node, Value, deeper};

pub(super) fn read(text: &str) -> Result<Node, Malformed> {
    let table = DeTable::parse(text).map_err(|error| {
        Malformed::syntax(error.span().map_or(0, |span| span.start), "TOML", error.message())
    })?;
    node(text, Spanned::new(table.span(), DeValue::Table(table.into_inner())), 0)
}

fn node(text: &str, spanned: Spanned<DeValue>, depth: usize) -> Result<Node, Malformed> {
    let span = spanned.span();
    let at = span.start;
    let other = || Value::Other(text.get(span.clone()).unwrap_or_default().to_owned());
    let value = match spanned.into_inner() {
        DeValue::String(string) => Value::Text(string.into_owned()),
        DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
            .map_or_else(|_| other(), Value::Whole),
        DeValue::Array(items) => {
            let depth = deeper(depth, at)?;
            Value::List(
                items.into_iter().map(|item| node(text, item, depth)).collect::<Result<_, _>>()?,
            )
        }
        DeValue::Table(table) => {
            let depth = deeper(depth, at)?;
            let mut members = Vec::new();
            for (key, value) in table {
                let (at, key) = (key.span().start, key.into_inner().into_owned());
                members.push(Member { key, at, node: node(text, value, depth)? });
            }
            members.sort_by_key(|member| member.at);
            Value::Map(members)
        }
        DeValue::Boolean(on) => Value::Switch(on),
        DeValue::Float(_) | DeValue::Datetime(_) => other(),
    };
    Ok(Node { at, value })
}
