//! Parses pasted code into a tree. It knows literals, and three statements:
//!
//! ```text
//! LADDERS = {2: 7}     snakes[9] = 4     game.addSnake(9, 4)
//! ```
//!
//! What would have to be run, such as a loop, a condition or a sum, is a syntax error.

use super::document::{Malformed, is_blank, trim};
use super::names::{Kind, Meaning, is_among, jumps_named, squashed, words};
use super::numbers;
use super::tree::{Member, Node, Value, deeper};

/// The functions that only wrap a literal, in the usual languages.
const WRAPPERS: &str =
    "dict list tuple array nparray map mapof hashmapof mutablemapof listof c vec";
/// The methods that add one jump.
const VERBS: &str = "add put set append push insert";

/// Bare literals, or else a map from each statement's name to its value.
pub(super) fn parse(text: &str) -> Result<Node<'_>, Malformed> {
    let mut parser = Parser { text, at: 0 };
    parser.take("<?php");
    if parser.rest().starts_with(['[', '{', '(']) {
        return parser.bare_literals();
    }
    let mut members = Vec::new();
    while !parser.rest().is_empty() {
        members.push(parser.statement()?);
    }
    Ok(Node { at: 0, value: Value::Map(members.into()) })
}

/// Those of a program's statements that can be read, whether or not they would be run.
pub(super) fn among_other_code(text: &str) -> Vec<Member<'_>> {
    let mut parser = Parser { text, at: 0 };
    let mut members = Vec::new();
    while !parser.rest().is_empty() {
        let start = parser.at;
        match parser.statement() {
            Ok(member) => members.push(member),
            Err(_) => {
                // Going on from the fault, and not from the start, keeps the work linear.
                let fault = text[..parser.at].trim_end().len().max(start);
                parser.at = text[fault..].find('\n').map_or(text.len(), |end| fault + end + 1);
            }
        }
    }
    members
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    /// The text from the next thing that is neither white space nor a comment.
    fn rest(&mut self) -> &'a str {
        let comments = [("#", "\n"), ("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")];
        loop {
            let rest = self.text[self.at..].trim_start_matches(is_blank);
            self.at = self.text.len() - rest.len();
            // In Python, `60 // 2` divides.
            let before = self.text[..self.at].trim_end_matches([' ', '\t', ')']);
            if rest.starts_with("//") && before.ends_with(|c: char| c.is_ascii_digit()) {
                return rest;
            }
            let Some((open, close)) = comments.iter().find(|(open, _)| rest.starts_with(open))
            else {
                return rest;
            };
            let length = rest[open.len()..].find(close).map(|end| open.len() + end + close.len());
            self.at += length.unwrap_or(rest.len());
        }
    }

    /// Passes over `mark`, if that comes next.
    fn take(&mut self, mark: &str) -> bool {
        let is_next = self.rest().starts_with(mark);
        self.at += if is_next { mark.len() } else { 0 };
        is_next
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Whether the line ends before the next thing.
    fn is_at_line_end(&mut self) -> bool {
        let is_last = self.rest().is_empty();
        let before = &self.text[..self.at];
        is_last || before[before.trim_end().len()..].contains('\n')
    }

    fn expected(&self, wanted: &str) -> Malformed {
        let cause = format!("{wanted} was expected here");
        Malformed::syntax(self.at, cause, "write plain values, like jumps = [[3, 12], [17, 5]]")
    }

    /// One literal, or a list of those that follow each other.
    fn bare_literals(&mut self) -> Result<Node<'a>, Malformed> {
        let mut items = Vec::new();
        while !self.rest().is_empty() {
            items.push(self.literal(0)?);
            let _ = self.take(",") || self.take(";");
        }
        let at = items[0].at;
        Ok(if items.len() == 1 {
            items.remove(0)
        } else {
            Node { at, value: Value::List(items.into()) }
        })
    }

    fn statement(&mut self) -> Result<Member<'a>, Malformed> {
        let line = self.rest();
        let at = self.at;
        let length = line.find(['=', '(', '\n', ';', '{']).unwrap_or(line.len());
        let length = line[..length].find("<-").unwrap_or(length);
        let head = trim(&line[..length]);
        let is_plain = |c: char| c.is_alphanumeric() || " \t_$.,:*&[]<>".contains(c);
        if !head.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c))
            || !head.replace("->", ".").chars().all(is_plain)
        {
            return Err(self.expected("a name"));
        }
        deeper(head.matches('.').count(), at)?;
        self.at += length;
        let member = if line[length..].starts_with('(') {
            self.call(head, at)?
        } else if line[length..].starts_with(['=', '<']) && (self.take("=") || self.take("<-")) {
            self.assignment(head, at)?
        } else {
            return Err(self.expected("an ="));
        };
        if self.take(";") || self.is_at_line_end() {
            return Ok(member);
        }
        Err(self.expected("the end of the statement"))
    }

    /// Like `game.addSnake(9, 4)` or `snakes.append((9, 4))`.
    fn call(&mut self, head: &'a str, at: usize) -> Result<Member<'a>, Malformed> {
        let mut node = self.literal(0)?;
        if let Value::List(items) = &node.value
            && let [only] = &items[..]
        {
            node = only.clone();
        }
        let kind = match words(head).collect::<Vec<_>>()[..] {
            [.., verb, noun] if is_among(verb, VERBS) => jumps_named(noun),
            [.., noun, verb] if is_among(verb, VERBS) => jumps_named(noun),
            _ => None,
        };
        let kind = kind.filter(|_| !head.contains(' ')).ok_or_else(|| self.expected("an ="))?;
        Ok(one_jump(kind, at, node))
    }

    /// Like `const SIZE: u8 = 30`, `int[][] snakes = {{9, 4}}` or `snakes[9] = 4`.
    fn assignment(&mut self, head: &'a str, at: usize) -> Result<Member<'a>, Malformed> {
        let mut items = vec![self.literal(0)?];
        while !self.is_at_line_end() && self.take(",") {
            items.push(self.literal(0)?);
        }
        let node = match items.len() {
            1 => items.remove(0),
            _ => Node { at: items[0].at, value: Value::List(items.into()) },
        };

        // A type may stand before the name, or after a colon.
        let declared = head.rsplit("::").next().unwrap_or(head);
        let declared = trim(declared.split(':').next().unwrap_or(declared));
        let (others, target) = declared.rsplit_once(' ').unwrap_or(("", declared));
        let (name, index) = target.split_once('[').unwrap_or((target, ""));
        if others.ends_with(',') || name.contains(',') {
            return Err(self.expected("one name"));
        }
        if index.is_empty() || !others.is_empty() {
            return Ok(Member { key: name.into(), at, node });
        }
        let from = index.strip_suffix(']').and_then(numbers::whole);
        let name = if is_among(name, "board track") { "jumps" } else { name };
        match (Meaning::of(name), from, node.whole()) {
            (Meaning::Jumps { kind, .. }, Some(from), Some(_)) => {
                let pair = [Node { at, value: Value::Integer(from) }, node];
                Ok(one_jump(kind, at, Node { at, value: Value::List(pair.into()) }))
            }
            _ => Err(Malformed { at, ..self.expected("a statement like snakes[17] = 5") }),
        }
    }

    fn literal(&mut self, depth: usize) -> Result<Node<'a>, Malformed> {
        let first = self.rest().chars().next();
        let at = self.at;
        let value = match first {
            Some('[') => self.collection("]", deeper(depth, at)?)?,
            Some('(') => self.collection(")", deeper(depth, at)?)?,
            Some('{') => self.collection("}", deeper(depth, at)?)?,
            Some(quote @ ('"' | '\'')) => self.text(quote)?,
            Some('-' | '0'..='9') => {
                let written = self.take_while(|c| c.is_ascii_digit() || "-._".contains(c));
                numbers::whole(written).map_or(Value::Other(written), Value::Integer)
            }
            _ => return self.named_literal(deeper(depth, at)?),
        };
        Ok(Node { at, value })
    }

    /// Like `True`, `dict(…)`, `new Map(…)` or `Snake(17, 5)`.
    fn named_literal(&mut self, depth: usize) -> Result<Node<'a>, Malformed> {
        self.take("new ");
        let name = self.take_while(|c| c.is_alphanumeric() || "_.!".contains(c));
        let at = self.at - name.len();
        let has_arguments = self.text[self.at..].starts_with(['(', '!']) || name.ends_with('!');
        let value = match &*name.to_lowercase() {
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            "none" | "null" | "nil" => Value::Null,
            _ if has_arguments && is_among(&squashed(name), WRAPPERS) => {
                let arguments = self.literal(depth)?;
                match &arguments.value {
                    Value::List(items) if items.len() == 1 && items[0].is_collection() => {
                        items[0].value.clone()
                    }
                    _ => arguments.value,
                }
            }
            _ if has_arguments && let Some(kind) = jumps_named(name) => {
                Value::Map([one_jump(kind, at, self.literal(depth)?)].into())
            }
            _ => return Err(Malformed { at, ..self.expected("a plain value") }),
        };
        Ok(Node { at, value })
    }

    /// A list or a map, from its opening bracket.
    fn collection(&mut self, close: &str, depth: usize) -> Result<Value<'a>, Malformed> {
        self.at += 1;
        let mut items = Vec::new();
        let mut members = Vec::new();
        while !self.take(close) {
            let item = self.key_or_literal(depth)?;
            if [":", "=>", "=", "to "].iter().any(|mark| self.take(mark)) {
                let key = item.text().ok_or_else(|| self.expected("a comma"))?.into_owned();
                members.push(Member { key: key.into(), at: item.at, node: self.literal(depth)? });
            } else {
                items.push(item);
            }
            let is_mixed = !items.is_empty() && !members.is_empty();
            if is_mixed || !(self.take(",") || self.rest().starts_with(close)) {
                return Err(self.expected(&format!("a comma or {close}")));
            }
        }
        Ok(if members.is_empty() { Value::List(items.into()) } else { Value::Map(members.into()) })
    }

    /// A key needs no quotes, as in `{from: 3}` or `Snake(head=17)`.
    fn key_or_literal(&mut self, depth: usize) -> Result<Node<'a>, Malformed> {
        let name = self.take_while(|c| c.is_alphabetic() || c == '_');
        let at = self.at - name.len();
        if !name.is_empty() && self.rest().starts_with([':', '=']) {
            return Ok(Node { at, value: Value::Text(name.into()) });
        }
        self.at = at;
        self.literal(depth)
    }

    /// Text in quotes, with the escapes that JSON has.
    fn text(&mut self, quote: char) -> Result<Value<'a>, Malformed> {
        let mut json = String::from('"');
        let mut letters = self.text[self.at..].char_indices().skip(1);
        while let Some((index, letter)) = letters.next() {
            match letter {
                _ if letter == quote => {
                    let text: serde_json::Result<String> = serde_json::from_str(&(json + "\""));
                    let text = text.map_err(|_| self.expected("plain text"))?;
                    self.at += index + 1;
                    return Ok(Value::Text(text.into()));
                }
                '\n' => break,
                '"' => json += "\\\"",
                '\\' => match letters.next() {
                    Some((_, '\'')) => json.push('\''),
                    escaped => json.extend(['\\', escaped.map_or(' ', |(_, letter)| letter)]),
                },
                _ => json.push(letter),
            }
        }
        Err(self.expected("text whose quotes are closed"))
    }
}

/// A statement that adds one jump means what a key in the singular does.
fn one_jump(kind: Option<Kind>, at: usize, node: Node<'_>) -> Member<'_> {
    let key = match kind {
        Some(Kind::Ladder) => "ladder",
        Some(Kind::Snake) => "snake",
        None => "jump",
    };
    Member { key: key.into(), at, node }
}
