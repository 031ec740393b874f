//! Reads TOML into a tree. The parser takes fifty bytes of memory for each byte of text, so a large
//! file goes through it in pieces, each of which is a document of its own.

use std::borrow::Cow;
use std::mem::discriminant;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::diagnostic::words::grouped;
use crate::files::document::Malformed;
use crate::files::tree::{Member, Node, Value, check_length, count_collection, deeper};
use crate::runtime::limits;

/// A piece ends at the first chance after this many tokens.
const PIECE_TOKENS: usize = 100_000;

/// A part of the text, with what must stand round it to make it a document.
struct Piece<'a> {
    whole: &'a str,
    range: Range<usize>,
    /// The header of the table that it begins in, and the key of the list that it begins in.
    before: [&'a str; 2],
    ends_in_list: bool,
}

pub(crate) fn parse(text: &str) -> Result<Node<'_>, Malformed> {
    parse_in_pieces(text, PIECE_TOKENS)
}

fn parse_in_pieces(text: &str, least_tokens: usize) -> Result<Node<'_>, Malformed> {
    check_limits(text)?;
    let mut root = Node { at: 0, value: Value::Map([].into()) };
    for piece in pieces(text, least_tokens)? {
        join(&mut root, piece.parse()?);
    }
    Ok(root)
}

/// Finds what is past a limit before anything is built.
pub(crate) fn check_limits(text: &str) -> Result<(), Malformed> {
    let mut commas = Vec::new();
    let mut dots = 0;
    let mut collections = 0;
    for token in Source::new(text).lex() {
        let at = token.span().start();
        match (token.kind(), commas.last_mut()) {
            (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket, _) => {
                deeper(commas.len(), at)?;
                count_collection(&mut collections, at)?;
                commas.push(0);
            }
            (TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket, _) => drop(commas.pop()),
            (TokenKind::Comma, Some(commas)) => {
                *commas += 1;
                dots = 0;
                check_length(*commas, at)?;
            }
            (TokenKind::Dot, _) => dots = deeper(dots, at)?,
            // Each dot in a key makes a table.
            (TokenKind::Equals | TokenKind::Newline, _) => {
                for _ in 0..std::mem::take(&mut dots) {
                    count_collection(&mut collections, at)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Cuts before a header, and in a plain table also between keys and between the items of a list.
fn pieces(whole: &str, least_tokens: usize) -> Result<Vec<Piece<'_>>, Malformed> {
    let piece =
        |start, before| Piece { whole, range: start..whole.len(), before, ends_in_list: false };
    let mut pieces = vec![piece(0, ["", ""])];
    let mut tokens = 0;
    let mut depth = 0usize;
    let mut line_start = 0;
    let mut header = "";
    // Like `jumps = [`, while that list is open.
    let mut list = "";
    for token in Source::new(whole).lex() {
        let end = token.span().end();
        let mut cut = None;
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                if depth == 0 && token.kind() == TokenKind::LeftSquareBracket {
                    list = &whole[line_start..end];
                }
                depth += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            TokenKind::Comma if depth == 1 && !list.is_empty() => cut = Some([header, list]),
            TokenKind::Newline if depth == 0 => {
                if list.trim_start() == "[" {
                    header = whole[line_start..end].trim_start();
                }
                line_start = end;
                list = "";
                let is_before_header =
                    whole[end..].trim_start_matches([' ', '\t']).starts_with('[');
                cut = Some([if is_before_header { "" } else { header }, ""]);
            }
            _ => {}
        }
        tokens += 1;
        // To repeat a header like `[[jumps]]` would begin another table.
        let cut = cut.filter(|[header, _]| tokens >= least_tokens && !header.starts_with("[["));
        let last = pieces.last_mut().expect("there is a first piece");
        if let Some(before @ [_, list]) = cut {
            last.range.end = end;
            last.ends_in_list = !list.is_empty();
            pieces.push(piece(end, before));
            tokens = 0;
        } else if tokens > limits::TOML_TOKENS {
            let limit = grouped(limits::TOML_TOKENS as u64);
            let cause = format!("this TOML value is longer than the limit of {limit} tokens");
            return Err(Malformed::limit(line_start, cause, "write it as a plain list or table"));
        }
    }
    Ok(pieces)
}

/// Adds a piece's list or table to that of the pieces before it, whose last member it may go on with.
fn join<'a>(node: &mut Node<'a>, more: Node<'a>) {
    fn append<T>(items: &mut Box<[T]>, more: Vec<T>) {
        let mut all = std::mem::take(items).into_vec();
        all.reserve_exact(more.len());
        all.extend(more);
        *items = all.into();
    }
    match (&mut node.value, more.value) {
        (Value::List(items), Value::List(more)) => append(items, more.into()),
        (Value::Map(members), Value::Map(more)) => {
            let mut more = more.into_vec();
            if let Some((last, first)) = members.last_mut().zip(more.first())
                && last.key == first.key
                && last.node.is_collection()
                && discriminant(&last.node.value) == discriminant(&first.node.value)
            {
                join(&mut last.node, more.remove(0).node);
            }
            append(members, more);
        }
        _ => unreachable!("both are lists, or both are tables"),
    }
}

impl<'a> Piece<'a> {
    fn parse(&self) -> Result<Node<'a>, Malformed> {
        let [header, list] = self.before;
        let after = if self.ends_in_list { "]" } else { "" };
        let text = [header, list, &self.whole[self.range.clone()], after].concat();
        let table = DeTable::parse(&text).map_err(|error| {
            Malformed::syntax(
                self.in_whole(error.span().map_or(0, |span| span.start)),
                format!("this is not valid TOML: {}", error.message()),
                "correct it; TOML has each key once, like size = 30, name = 'Mine' or jumps = [[3, 12]]",
            )
        })?;
        self.node(Spanned::new(table.span(), DeValue::Table(table.into_inner())), 0)
    }

    fn in_whole(&self, at: usize) -> usize {
        let [header, list] = self.before;
        (self.range.start + at.saturating_sub(header.len() + list.len())).min(self.range.end)
    }

    fn written(&self, span: Range<usize>) -> &'a str {
        self.whole.get(self.in_whole(span.start)..self.in_whole(span.end)).unwrap_or_default()
    }

    fn node(&self, spanned: Spanned<DeValue>, depth: usize) -> Result<Node<'a>, Malformed> {
        let at = self.in_whole(spanned.span().start);
        let other = Value::Other(self.written(spanned.span()));
        let value = match spanned.into_inner() {
            DeValue::String(string) => Value::Text(string.into_owned().into()),
            DeValue::Integer(integer) => {
                i64::from_str_radix(integer.as_str(), integer.radix()).map_or(other, Value::Integer)
            }
            DeValue::Array(items) => {
                let depth = deeper(depth, at)?;
                let mut nodes = Vec::with_capacity(items.len());
                for item in items {
                    nodes.push(self.node(item, depth)?);
                }
                Value::List(nodes.into())
            }
            DeValue::Table(table) => {
                let depth = deeper(depth, at)?;
                let mut members = Vec::with_capacity(table.len());
                for (key, value) in table {
                    let at = self.in_whole(key.span().start);
                    // Most keys are as they are written, and need no memory of their own.
                    let key = match (self.written(key.span()), key.into_inner()) {
                        (written, key) if written == key => Cow::Borrowed(written),
                        (_, key) => key.into_owned().into(),
                    };
                    members.push(Member { at, key, node: self.node(value, depth)? });
                }
                members.sort_by_key(|member| member.at);
                Value::Map(members.into())
            }
            DeValue::Boolean(on) => Value::Bool(on),
            DeValue::Float(_) | DeValue::Datetime(_) => other,
        };
        Ok(Node { at, value })
    }
}

#[cfg(test)]
mod tests {
    use super::parse_in_pieces;

    /// The twin is the parser, given the whole text.
    #[test]
    fn pieces_of_any_size_give_the_same_tree() {
        let text = "size = 30 # [a, b]\nladders = [\n [3, 12], [8, 21.0], # c\n]\nx.y = {a = [1, 2], b = 2}\n\
            [[snakes]]\nfrom = 17\nto = [5, 6]\n  [[snakes]]\nfrom = 28\n[rules]\nenter = [1, 6]\n\
            die = 'd6'\n[labels] # d\n1 = \"\"\"a,\n[b]\"\"\"\n'2' = 'é'\n";
        let tree = |text, tokens| format!("{:?}", parse_in_pieces(text, tokens));
        let faulty = text.replace("'d6'", "d6");
        assert!(tree(text, usize::MAX).starts_with("Ok"));
        for tokens in 1..40 {
            assert_eq!(tree(text, tokens), tree(text, usize::MAX), "{tokens}");
            assert_eq!(tree(&faulty, tokens), tree(&faulty, usize::MAX), "{tokens}");
        }
    }
}
