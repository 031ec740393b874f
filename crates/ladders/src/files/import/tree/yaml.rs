//! Reads YAML into a tree.

use std::borrow::Cow;
use std::collections::HashMap;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput};

use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::document::Malformed;
use crate::files::common::numbers;
use crate::files::common::tree::{Member, Node, Value, check_length, deeper};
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
                    return Err(Malformed {
                        at,
                        fault: several_boards("it has a second YAML document"),
                    });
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
    folds_numbers: bool,
}

impl<'a> Yaml<'a> {
    fn event(&mut self) -> Result<(Event<'a>, Span), Malformed> {
        self.parser.next_event().unwrap_or(Ok((Event::StreamEnd, Span::default()))).map_err(
            |error| {
                let at = self.byte(*error.marker());
                // The parser looks ahead, and so meets its own limit on nesting before ours shows.
                let too_deep = error
                    .info()
                    .contains("recursion limit")
                    .then(|| deeper(limits::NESTING, at).err());
                too_deep.flatten().unwrap_or_else(|| {
                    Malformed::syntax(at, format!("this is not valid YAML: {}", error.info()), CURE)
                })
            },
        )
    }

    fn byte(&mut self, marker: Marker) -> usize {
        let (index, byte) = self.cursor;
        let byte = match marker.index().checked_sub(index) {
            Some(ahead) => self.text[byte..]
                .char_indices()
                .nth(ahead)
                .map_or(self.text.len(), |(at, _)| byte + at),
            None => self.text[..byte]
                .char_indices()
                .nth_back(index - marker.index() - 1)
                .map_or(0, |(at, _)| at),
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
                (plain(text), anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Value::Text(text), anchor),
            Event::SequenceStart(anchor, _) => {
                (Value::List(self.items(deeper(depth, at)?, at)?.into()), anchor)
            }
            Event::MappingStart(anchor, _) => {
                let mut items = self.items(deeper(depth, at)?, at)?.into_iter();
                let mut members = Vec::new();
                while let Some((key, node)) = items.next().zip(items.next()) {
                    members.push(Member {
                        at: key.at,
                        key: key.text().map_or_else(|| key.brief(), Cow::into_owned).into(),
                        node,
                    });
                }
                (Value::Map(members.into()), anchor)
            }
            Event::Alias(anchor) if self.anchors.contains_key(&anchor) => {
                charge(&mut self.copied, &self.anchors[&anchor], depth, at)?;
                return Ok(self.anchors[&anchor].clone());
            }
            _ => {
                return Err(Malformed::syntax(
                    at,
                    "this YAML value contains itself, or is cut short".into(),
                    "write it out",
                ));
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
        let message = format!(
            "anchors and aliases stand for more than the limit of {} values",
            grouped(limits::ALIASED as u64)
        );
        return Err(Malformed {
            at,
            fault: Diagnostic::error(Code::Limit, message).cure("write the board without them"),
        });
    }
    node.children().try_for_each(|child| charge(copied, child, deeper(depth, at)?, at))
}

fn plain(text: Cow<str>) -> Value {
    match &*text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => Value::Switch(true),
        "false" | "False" | "FALSE" => Value::Switch(false),
        _ => text.parse().map_or(Value::Text(text), Value::Whole),
    }
}
