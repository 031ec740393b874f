//! Parses YAML into a tree.

use saphyr_parser::{Event, Parser, ScalarStyle, Span, StrInput};

use crate::files::document::Malformed;
use crate::files::numbers;
use crate::files::tree::{Member, Node, Value, deeper};

const CURE: &str =
    "indent each list or map evenly, with spaces, and put text that has a colon in quotes";

/// The text must be one document, which is a list or a map.
pub(in crate::files) fn parse(text: &str) -> Result<Node<'_>, Malformed> {
    let bytes = text.char_indices().map(|(byte, _)| byte).chain([text.len()]).collect();
    let mut yaml = Yaml { parser: Parser::new_from_str(text), bytes };
    let mut root = None;
    loop {
        match yaml.event()? {
            (Event::StreamEnd, _) => break,
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            event => {
                let node = yaml.node(event, 0)?;
                let at = node.at;
                if !node.is_null() && root.replace(node).is_some() {
                    let cause = "this is a second YAML document".into();
                    return Err(Malformed::syntax(at, cause, "keep one board in each file"));
                }
            }
        }
    }
    let cause = "this YAML is neither a list nor a map";
    root.filter(Node::is_collection).ok_or_else(|| Malformed::syntax(0, cause.into(), CURE))
}

struct Yaml<'a> {
    parser: Parser<'a, StrInput<'a>>,
    /// The byte of each character, since the parser counts in those.
    bytes: Vec<usize>,
}

impl<'a> Yaml<'a> {
    fn event(&mut self) -> Result<(Event<'a>, Span), Malformed> {
        let event = self.parser.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        event.map_err(|error| {
            let at = self.byte(error.marker().index());
            let cause = format!("this is not valid YAML: {}", error.info());
            // The parser looks ahead, and so may meet its own limit on nesting before ours.
            let too_deep =
                deeper(usize::MAX, at).err().filter(|_| cause.contains("recursion limit"));
            too_deep.unwrap_or_else(|| Malformed::syntax(at, cause, CURE))
        })
    }

    fn byte(&self, character: usize) -> usize {
        self.bytes[character.min(self.bytes.len() - 1)]
    }

    fn node(
        &mut self,
        (event, span): (Event<'a>, Span),
        depth: usize,
    ) -> Result<Node<'a>, Malformed> {
        let at = self.byte(span.start.index());
        let is_folded = span.end.line() > span.start.line();
        let value = match event {
            // Lines of pairs under a heading would run together as one text.
            Event::Scalar(text, ScalarStyle::Plain, ..)
                if is_folded && numbers::count(&text) > 1 =>
            {
                return Err(Malformed::syntax(at, "these lines run together in YAML".into(), CURE));
            }
            Event::Scalar(text, ScalarStyle::Plain, ..) => plain(&text),
            Event::Scalar(text, ..) => Value::Text(text.into_owned().into()),
            Event::SequenceStart(..) => Value::List(self.items(deeper(depth, at)?)?.into()),
            Event::MappingStart(..) => {
                let mut items = self.items(deeper(depth, at)?)?.into_iter();
                let mut members = Vec::new();
                while let Some((key, node)) = items.next().zip(items.next()) {
                    let name = key.cell().text.into_owned();
                    members.push(Member { at: key.at, key: name.into(), node });
                }
                Value::Map(members.into())
            }
            // A few lines of aliases can stand for billions of values.
            _ => {
                return Err(Malformed::syntax(
                    at,
                    "YAML aliases are not read".into(),
                    "write it out",
                ));
            }
        };
        Ok(Node { at, value })
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Node<'a>>, Malformed> {
        let mut items = Vec::new();
        loop {
            match self.event()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => return Ok(items),
                event => items.push(self.node(event, depth)?),
            }
        }
    }
}

fn plain(text: &str) -> Value<'static> {
    match &*text.to_lowercase() {
        "" | "~" | "null" => Value::Null,
        "true" => Value::Bool(true),
        "false" => Value::Bool(false),
        _ => Value::Text(text.to_owned().into()),
    }
}
