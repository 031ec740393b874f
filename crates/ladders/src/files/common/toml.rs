//! Reads TOML into a tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::files::common::document::Malformed;
use crate::files::common::tree::{Member, Node, Value, check_length, deeper};

pub(crate) fn parse(text: &str) -> Result<Node<'_>, Malformed> {
    check_limits(text)?;
    let table = DeTable::parse(text).map_err(|error| {
        let cause = format!("this is not valid TOML: {}", error.message());
        Malformed::syntax(
            error.span().map_or(0, |span| span.start),
            cause,
            "correct it; TOML has each key once, like size = 30, name = 'Mine' or jumps = [[3, 12]]",
        )
    })?;
    node(text, Spanned::new(table.span(), DeValue::Table(table.into_inner())), 0)
}

/// The parser holds all of a file's tokens at once, which is too many if it is far past a limit.
pub(crate) fn check_limits(text: &str) -> Result<(), Malformed> {
    let mut commas = Vec::new();
    let mut dots = 0;
    for token in toml_parser::Source::new(text).lex() {
        let at = token.span().start();
        match (token.kind(), commas.last_mut()) {
            (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket, _) => {
                deeper(commas.len(), at)?;
                commas.push(0);
            }
            (TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket, _) => drop(commas.pop()),
            (TokenKind::Comma, Some(commas)) => {
                *commas += 1;
                dots = 0;
                check_length(*commas, at)?;
            }
            (TokenKind::Dot, _) => dots = deeper(dots, at)?,
            (TokenKind::Equals | TokenKind::Newline, _) => dots = 0,
            _ => {}
        }
    }
    Ok(())
}

fn node<'a>(
    text: &'a str,
    spanned: Spanned<DeValue<'a>>,
    depth: usize,
) -> Result<Node<'a>, Malformed> {
    let at = spanned.span().start;
    let other = Value::Other(text.get(spanned.span()).unwrap_or_default());
    let value = match spanned.into_inner() {
        DeValue::String(string) => Value::Text(string),
        DeValue::Integer(integer) => {
            i64::from_str_radix(integer.as_str(), integer.radix()).map_or(other, Value::Whole)
        }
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
                members.push(Member {
                    at: key.span().start,
                    key: key.into_inner(),
                    node: node(text, value, depth)?,
                });
            }
            members.sort_by_key(|member| member.at);
            Value::Map(members.into())
        }
        DeValue::Boolean(on) => Value::Switch(on),
        DeValue::Float(_) | DeValue::Datetime(_) => other,
    };
    Ok(Node { at, value })
}
