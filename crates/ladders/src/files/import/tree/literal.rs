//! Reads JSON, and the literals of Python, JavaScript and their like, of which JSON is a part.
//! Nothing is ever run.

use std::borrow::Cow;

pub(crate) use super::statements::{assignment, read};
use crate::diagnostic::words::quoted;
use crate::files::common::document::{Malformed, is_blank};
use crate::files::common::tree::{Member, Node, Value, check_length, deeper};
use crate::files::import::reading::names::Name;

const CURE: &str =
    "write plain values, with commas between them, like [[3, 12], [17, 5]] or {3: 12, 17: 5}";

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn eat(&mut self, mark: &str) -> bool {
        let found = self.rest().starts_with(mark);
        self.at += if found { mark.len() } else { 0 };
        found
    }

    pub(super) fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Passes over white space and comments, and returns the byte that comes next.
    #[inline]
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            match &self.text.as_bytes()[self.at..] {
                [b' ' | b'\n' | b'\t', ..] => self.at += 1,
                [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => {
                    self.take_while(|c| c != '\n');
                }
                [b'/', b'*', ..] => match self.rest()[2..].find("*/") {
                    Some(length) => self.at += length + 4,
                    None => return Some(b'/'),
                },
                [0x80..=0xFF, ..] if !self.take_while(is_blank).is_empty() => {}
                rest => return rest.first().copied(),
            }
        }
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Malformed {
        let found = self
            .rest()
            .chars()
            .next()
            .map_or("the end of the file".into(), |c| quoted(&c.to_string()));
        Malformed::syntax(self.at, format!("expected {wanted}, but found {found}"), CURE)
    }

    pub(super) fn node(&mut self, depth: usize) -> Result<Node<'a>, Malformed> {
        let first = self.peek();
        let at = self.at;
        let value = match first {
            Some(b'[') => self.group(b']', depth)?,
            Some(b'{') => self.group(b'}', depth)?,
            Some(b'(') => self.group(b')', depth)?,
            _ if self.rest().starts_with(['"', '\'', '`', '“', '‘']) => {
                Value::Text(self.string()?)
            }
            _ => self.word(depth)?,
        };
        Ok(Node { at, value })
    }

    /// Any brackets may hold a list or a map, as they do in one language or another.
    fn group(&mut self, close: u8, depth: usize) -> Result<Value<'a>, Malformed> {
        let open = self.at;
        let depth = deeper(depth, self.at)?;
        self.at += 1;
        let mut items = Vec::new();
        let mut members = Vec::new();
        while self.peek().is_some_and(|next| next != close) {
            let node = self.node(depth)?;
            let end = self.at;
            let is_key =
                self.peek().is_some() && (self.eat(":") || self.eat("=>") || self.eat("="));
            if is_key && items.is_empty() {
                let key = if let Value::Text(key) = node.value {
                    key
                } else {
                    self.text[node.at..end].into()
                };
                push(&mut members, Member { key, at: node.at, node: self.node(depth)? });
            } else if !is_key && members.is_empty() {
                push(&mut items, node);
            } else {
                return Err(Malformed::syntax(
                    node.at,
                    "some items here have keys, and some have none".into(),
                    CURE,
                ));
            }
            check_length(items.len() + members.len(), open)?;
            if self.peek().is_some_and(|next| next != close) && !self.eat(",") {
                return Err(self.unexpected(&format!("a comma or {}", close as char)));
            }
        }
        if self.peek().is_none() {
            return Err(Malformed::syntax(
                open,
                "this bracket is never closed".into(),
                &format!("add the missing {}", close as char),
            ));
        }
        self.at += 1;
        let is_list = members.is_empty() && (close != b'}' || !items.is_empty());
        Ok(if is_list { Value::List(items.into()) } else { Value::Map(members.into()) })
    }

    /// A number, a name, or a call such as `dict(…)`, `new Map(…)` or `Snake(34, 7)`.
    fn word(&mut self, depth: usize) -> Result<Value<'a>, Malformed> {
        self.eat("new ");
        let at = self.at;
        let word =
            self.take_while(|c| c.is_alphanumeric() || matches!(c, '_' | '.' | '-' | '+' | '$'));
        if let Ok(number) = word.parse() {
            return Ok(Value::Whole(number));
        }
        Ok(match word {
            "" => return Err(self.unexpected("a value")),
            "null" | "None" | "undefined" | "nil" | "NaN" | "nan" => Value::Null,
            "true" | "True" => Value::Switch(true),
            "false" | "False" => Value::Switch(false),
            _ if !self.rest().starts_with('(') => Value::Other(word),
            _ => {
                let last = word.rsplit('.').next().unwrap_or(word);
                // Any other function, such as `zip`, may do anything with its arguments.
                let is_plain = Name::of(last).unknown == 0
                    || ["tuple", "freeze", "OrderedDict", "fromEntries"].contains(&last);
                match self.group(b')', depth)? {
                    Value::List(items)
                        if is_plain && items.len() == 1 && items[0].is_collection() =>
                    {
                        items.into_vec().swap_remove(0).value
                    }
                    Value::List(items) if is_plain && items.len() != 1 => Value::List(items),
                    Value::Map(members) => Value::Map(members),
                    _ => Value::Other(&self.text[at..self.at]),
                }
            }
        })
    }

    pub(super) fn string(&mut self) -> Result<Cow<'a, str>, Malformed> {
        let open = self.at;
        let quotes = [
            ("\"\"\"", "\"\"\""),
            ("\"", "\""),
            ("'''", "'''"),
            ("'", "'"),
            ("`", "`"),
            ("“", "”"),
            ("‘", "’"),
        ];
        let close = quotes.iter().find(|(open, _)| self.eat(open)).map_or("\"", |(_, close)| close);
        let spans_lines = matches!(close, "\"\"\"" | "'''" | "`");
        let is_plain = |c| c != '\\' && !close.starts_with(c) && (spans_lines || c != '\n');
        let mut text = Cow::Borrowed(self.take_while(is_plain));
        while !self.eat(close) {
            let next = match self.next_char() {
                Some('\\') => self.escape(),
                next => next.filter(|&c| c != '\n'),
            };
            let Some(next) = next else {
                return Err(Malformed::syntax(
                    open,
                    "this text is never closed, or has a bad escape".into(),
                    "end it with a quote on the same line",
                ));
            };
            text.to_mut().push(next);
            text.to_mut().push_str(self.take_while(is_plain));
        }
        Ok(text)
    }

    fn next_char(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    fn escape(&mut self) -> Option<char> {
        Some(match self.next_char()? {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            'b' => '\u{8}',
            'f' => '\u{c}',
            'x' => char::from_u32(self.hexadecimal(2)?)?,
            'U' => char::from_u32(self.hexadecimal(8)?)?,
            'u' => match self.hexadecimal(4)? as u16 {
                high @ 0xD800..0xDC00 if self.eat("\\u") => {
                    char::decode_utf16([high, self.hexadecimal(4)? as u16]).next()?.ok()?
                }
                unit => char::from_u32(unit.into())?,
            },
            quote @ ('"' | '\'' | '`' | '\\' | '/' | '\n') => quote,
            // It is no escape, so the backslash and what follows it are both part of the text.
            other => {
                self.at -= other.len_utf8();
                '\\'
            }
        })
    }

    fn hexadecimal(&mut self, digits: usize) -> Option<u32> {
        let number = u32::from_str_radix(self.rest().get(..digits)?, 16).ok()?;
        self.at += digits;
        Some(number)
    }
}

/// Most lists are pairs, for which a vector's usual first four places would double the memory.
fn push<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() && list.len() < 3 {
        list.reserve_exact(if list.is_empty() { 2 } else { 1 });
    }
    list.push(item);
}
