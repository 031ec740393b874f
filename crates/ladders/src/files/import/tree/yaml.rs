//! Reads YAML into a tree.

use std::borrow::Cow;
use std::collections::HashMap;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput};

use crate::diagnostic::words::grouped;
use crate::files::common::{
    Malformed, Member, Node, Value, check_length, count_collection, deeper, numbers,
};
use crate::files::import::reading::several_boards;
use crate::runtime::limits;

const CURE: &str =
    "indent each list or map evenly, with spaces, and put text that has a colon in quotes";

/// `None` if it folds lines of numbers into one text, as it does with a plain indented list.
pub(crate) fn read(text: &str) -> Result<Option<Node<'_>>, Malformed> {
    let mut yaml = Yaml {
        text,
        parser: Parser::new_from_str(text),
        cursor: (0, 0),
        anchors: HashMap::new(),
        copied: 0,
        collections: 0,
        folds_numbers: false,
    };
    let mut root = None;
    loop {
        match yaml.event()? {
            (Event::StreamEnd, _) => return Ok(root.filter(|_| !yaml.folds_numbers)),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            event => {
                let node = yaml.node(event, 0)?;
                let at = node.at;
                if !node.is_null() && root.replace(node).is_some() {
                    let fault = several_boards("it has a second YAML document");
                    return Err(Malformed { at, fault });
                }
            }
        }
    }
}

struct Yaml<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    /// The parser counts in characters. This is the latest one, and its byte.
    cursor: (usize, usize),
    anchors: HashMap<usize, Node<'a>>,
    /// How many values have been copied for anchors and aliases.
    copied: usize,
    collections: usize,
    folds_numbers: bool,
}

impl<'a> Yaml<'a> {
    fn event(&mut self) -> Result<(Event<'a>, Span), Malformed> {
        let event = self.parser.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        event.or_else(|error| {
            let at = self.byte(*error.marker());
            // The parser looks ahead, and so meets its own limit on nesting before ours shows.
            if error.info().contains("recursion limit") {
                deeper(limits::NESTING, at)?;
            }
            Err(Malformed::syntax(at, format!("this is not valid YAML: {}", error.info()), CURE))
        })
    }

    fn byte(&mut self, marker: Marker) -> usize {
        let (index, byte) = self.cursor;
        let (before, after) = self.text.split_at(byte);
        let byte = match marker.index().checked_sub(index) {
            Some(ahead) => byte + after.chars().take(ahead).map(char::len_utf8).sum::<usize>(),
            None => before.char_indices().nth_back(index - marker.index() - 1).map_or(0, |it| it.0),
        };
        self.cursor = (marker.index(), byte);
        byte
    }

    fn node(
        &mut self,
        (event, span): (Event<'a>, Span),
        depth: usize,
    ) -> Result<Node<'a>, Malformed> {
        let at = self.byte(span.start);
        let (value, anchor) = match event {
            Event::Scalar(text, ScalarStyle::Plain, anchor, _) => {
                self.folds_numbers |=
                    span.end.line() > span.start.line() && numbers::count(&text) > 1;
                (plain(&text), anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Value::Text(tight(&text)), anchor),
            Event::SequenceStart(anchor, _) => {
                (Value::List(self.items(deeper(depth, at)?, at)?.into()), anchor)
            }
            Event::MappingStart(anchor, _) => {
                let mut items = self.items(deeper(depth, at)?, at)?.into_iter();
                let mut members = Vec::new();
                while let Some((key, node)) = items.next().zip(items.next()) {
                    let name = key.text().map_or_else(|| key.brief(), Cow::into_owned);
                    members.push(Member { at: key.at, key: name.into(), node });
                }
                (Value::Map(members.into()), anchor)
            }
            Event::Alias(anchor) if self.anchors.contains_key(&anchor) => {
                charge(&mut self.copied, &self.anchors[&anchor], depth, at)?;
                return Ok(self.anchors[&anchor].clone());
            }
            _ => {
                let cause = "this YAML value contains itself, or is cut short".into();
                return Err(Malformed::syntax(at, cause, "write it out"));
            }
        };
        let node = Node { at, value };
        if anchor > 0 {
            charge(&mut self.copied, &node, depth, at)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn items(&mut self, depth: usize, at: usize) -> Result<Vec<Node<'a>>, Malformed> {
        count_collection(&mut self.collections, at)?;
        let mut items = Vec::with_capacity(2);
        loop {
            match self.event()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => return Ok(items),
                event => items.push(self.node(event, depth)?),
            }
            check_length(items.len(), at)?;
        }
    }
}

/// Counts a copy of `node` before it is made. A few lines of aliases can stand for billions.
fn charge(copied: &mut usize, node: &Node, depth: usize, at: usize) -> Result<(), Malformed> {
    let letters = match &node.value {
        Value::Text(text) => text.len(),
        Value::Map(members) => members.iter().map(|member| member.key.len()).sum(),
        _ => 0,
    };
    *copied += 1 + letters / size_of::<Node>();
    if *copied > limits::ALIASED {
        let limit = grouped(limits::ALIASED as u64);
        let cause = format!("anchors and aliases stand for more than the limit of {limit} values");
        return Err(Malformed::limit(at, cause, "write the board without them"));
    }
    node.children().try_for_each(|child| charge(copied, child, deeper(depth, at)?, at))
}

/// A copy, since the parser's own text has much room to spare.
fn tight(text: &str) -> Cow<'static, str> {
    text.to_owned().into()
}

fn plain(text: &str) -> Value<'static> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => Value::Switch(true),
        "false" | "False" | "FALSE" => Value::Switch(false),
        _ => text.parse().map_or_else(|_| Value::Text(tight(text)), Value::Whole),
    }
}
