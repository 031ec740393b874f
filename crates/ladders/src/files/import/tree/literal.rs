//! Reads JSON, and the literals of Python, JavaScript and their like, of which JSON is a part.
//! Nothing is ever run.

use std::borrow::Cow;

use crate::diagnostic::words::quoted;
use crate::files::common::{
    Malformed, Member, Node, Value, check_length, count_collection, deeper, is_blank,
};
use crate::files::import::language::Style;
use crate::files::import::reading::is_maker;
use crate::files::import::tokens::comment;

const CURE: &str =
    "write plain values, with commas between them, like [[3, 12], [17, 5]] or {3: 12, 17: 5}";

pub(crate) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    collections: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, collections: 0 }
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(crate) fn eat(&mut self, mark: &str) -> bool {
        let found = self.rest().starts_with(mark);
        self.at += if found { mark.len() } else { 0 };
        found
    }

    pub(crate) fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Passes over white space and comments, and returns the byte that comes next.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        loop {
            match &self.text.as_bytes()[self.at..] {
                [b' ' | b'\n' | b'\t', ..] => self.at += 1,
                [b'#' | b'/' | b'`' | b'-' | b'=', ..]
                    if let Some(end) = comment(self.text, self.at, Style::Program) =>
                {
                    self.at = end
                }
                [0x80..=0xFF, ..] if !self.take_while(is_blank).is_empty() => {}
                rest => return rest.first().copied(),
            }
        }
    }

    pub(crate) fn unexpected(&self, wanted: &str) -> Malformed {
        let found = self
            .rest()
            .chars()
            .next()
            .map_or("the end of the file".into(), |c| quoted(&c.to_string()));
        Malformed::syntax(self.at, format!("expected {wanted}, but found {found}"), CURE)
    }

    pub(crate) fn node(&mut self, depth: usize) -> Result<Node<'a>, Malformed> {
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
        let depth = deeper(depth, open)?;
        count_collection(&mut self.collections, open)?;
        self.at += 1;
        let mut items = Vec::new();
        let mut members = Vec::new();
        let mut is_printed = close == b']';
        while self.peek().is_some_and(|next| next != close) {
            let node = self.node(depth)?;
            let written = &self.text[node.at..self.at];
            let is_key = self.peek().is_some()
                && [":", "=>", "=", "->", "to "].iter().any(|mark| self.eat(mark));
            if is_key && items.is_empty() {
                let key = match node.value {
                    Value::Text(key) => key,
                    Value::Whole(key) if written.ends_with(')') => key.to_string().into(),
                    _ => written.trim_matches(['[', ']']).into(),
                };
                push(&mut members, Member { key, at: node.at, node: self.node(depth)? });
            } else if !is_key && members.is_empty() {
                push(&mut items, node);
            } else {
                let cause = "some items here have keys, and some have none".into();
                return Err(Malformed::syntax(node.at, cause, CURE));
            }
            check_length(items.len() + members.len(), open)?;
            let goes_on = self.peek().is_some_and(|next| next != close);
            // NumPy prints an array with no commas at all.
            let is_next_number = self.rest().starts_with(|c: char| c.is_ascii_digit() || c == '[');
            is_printed =
                is_printed && (!goes_on || is_next_number && !is_key && !written.contains(','));
            if goes_on && !is_printed && !self.eat(",") {
                return Err(self.unexpected(&format!("a comma or {}", close as char)));
            }
        }
        if self.peek().is_none() {
            let cure = format!("add the missing {}", close as char);
            return Err(Malformed::syntax(open, "this bracket is never closed".into(), &cure));
        }
        self.at += 1;
        let is_list = members.is_empty() && (close != b'}' || !items.is_empty());
        Ok(if is_list { Value::List(items.into()) } else { Value::Map(members.into()) })
    }

    /// A number, a name, or what makes a value, such as `dict(…)`, `new int[2, 2] {…}` or `Snake(34, 7)`.
    fn word(&mut self, depth: usize) -> Result<Value<'a>, Malformed> {
        let at = self.at;
        let is_new = self.eat("new ") || self.eat("const ");
        let is_in_word = |c: char| c.is_alphanumeric() || "_.-+$".contains(c);
        let mut word = self.take_while(is_in_word);
        if let Ok(number) = word.parse() {
            return Ok(Value::Whole(number));
        }
        match word {
            "null" | "None" | "undefined" | "nil" | "NaN" | "nan" => return Ok(Value::Null),
            "true" | "True" | "false" | "False" => return Ok(Value::Switch(word.len() == 4)),
            _ => {}
        }
        while self.eat("::") || self.skip_type('<', '>') || self.skip_type('[', ']') {
            word =
                Some(self.take_while(is_in_word)).filter(|next| !next.is_empty()).unwrap_or(word);
        }
        let has_sigil = ["![", "&[", "%{"].iter().any(|sigil| self.rest().starts_with(sigil));
        let after = self.rest().strip_prefix("()").unwrap_or(self.rest());
        let after = if is_new { after.trim_start() } else { after.trim_start_matches(' ') };
        if has_sigil || self.at > at && after.starts_with('{') {
            self.at = if has_sigil { self.at + 1 } else { self.text.len() - after.len() };
            return Ok(self.node(depth)?.value);
        } else if self.at == at {
            return Err(self.unexpected("a value"));
        } else if !self.rest().starts_with('(') {
            return Ok(Value::Other(&self.text[at..self.at]));
        }
        // Any other function, such as `zip`, may do anything with its arguments.
        let is_plain = is_maker(word.rsplit('.').next().unwrap_or(word));
        let is_cast = word.starts_with("np.int");
        Ok(match self.group(b')', depth)? {
            Value::List(it) if it.len() == 1 && (is_cast || is_plain && it[0].is_collection()) => {
                it.into_vec().swap_remove(0).value
            }
            Value::List(items) if is_plain && items.len() != 1 => Value::List(items),
            Value::Map(members) => Value::Map(members),
            _ => Value::Other(&self.text[at..self.at]),
        })
    }

    /// Passes over a short part of a type, like `<int, int>` or `[6, 2]`.
    fn skip_type(&mut self, open: char, close: char) -> bool {
        let Some(inside) = self.rest().strip_prefix(open) else { return false };
        let inside = &inside[..inside.floor_char_boundary(60)];
        let end = inside.find([close, '\n', '{', '(', '[', ':', '=']);
        let end = end.filter(|&end| inside[end..].starts_with(close));
        self.at += end.map_or(0, |end| end + 2);
        end.is_some()
    }

    pub(crate) fn string(&mut self) -> Result<Cow<'a, str>, Malformed> {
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
                let cause = "this text is never closed, or has a bad escape".into();
                return Err(Malformed::syntax(open, cause, "end it with a quote on the same line"));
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
