//! Cuts text into numbers, words and marks, whatever its language.

use super::language::Style;
use crate::files::common::{is_blank, numbers};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Number(i64),
    /// It begins like a number, but is no whole one: `2.5`, `9th` or `2d6`.
    Odd,
    Word,
    Mark(char),
}

pub(super) struct Tokens<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    /// Each comes with its place and its text. Of white space, only the end of a line is one.
    type Item = (usize, &'a str, Token);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text[self.at..].trim_start_matches(|c| c != '\n' && is_blank(c));
        let at = self.text.len() - rest.len();
        let first = rest.chars().next()?;
        let is_sign = first == '-'
            && rest[1..].starts_with(|c: char| c.is_ascii_digit())
            && !self.text[..at].ends_with(char::is_alphanumeric);
        let is_number = first.is_ascii_digit() || is_sign;
        let follows_number = self.text[..at].ends_with(|c: char| c.is_ascii_digit());
        let mut previous = first;
        let after = rest[first.len_utf8()..].trim_start_matches(|c: char| {
            // `12x10` is two numbers.
            let is_times = c == 'x' && first != '0';
            let is_exponent = matches!((std::mem::replace(&mut previous, c), c), ('e' | 'E', '+'));
            is_number && !is_times && (c.is_alphanumeric() || c == '.' || is_exponent)
                || first.is_alphabetic() && !follows_number && (c.is_alphanumeric() || c == '_')
        });
        self.at = self.text.len() - after.len();
        let written = &self.text[at..self.at];
        let token = match first {
            _ if is_number => numbers::whole(written).map_or(Token::Odd, Token::Number),
            _ if first.is_alphabetic() => Token::Word,
            _ => Token::Mark(first),
        };
        Some((at, written, token))
    }
}

/// The end of the comment that begins here, if one does.
pub(super) fn comment(text: &str, at: usize, style: Style) -> Option<usize> {
    let lines = [("#", "\n"), ("//", "\n"), ("```", "\n"), ("-- ", "\n")];
    let blocks = [("/*", "*/"), ("--[[", "]]"), ("=begin", "=end")];
    let marks: [&[_]; 2] = match style {
        // There, `#` may also begin a number or a colour.
        Style::Table => [&[("# ", "\n"), ("//", "\n")], &[]],
        Style::Keys => [&lines[..1], &[]],
        Style::Literals | Style::Program => [&lines, &blocks],
    };
    let (open, close) =
        marks.into_iter().flatten().find(|(open, _)| text[at..].starts_with(open))?;
    let inside = at + open.len();
    let end = text[inside..].find(close).map(|length| inside + length + close.trim_end().len());
    Some(end.unwrap_or(text.len()))
}
