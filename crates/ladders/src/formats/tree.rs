//! What TOML and JSON have in common.

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::words::quoted;

/// A value, and the byte of the text where it begins.
pub(super) struct Node {
    pub at: usize,
    pub value: Value,
}

pub(super) enum Value {
    Null,
    Switch(bool),
    Whole(i64),
    Text(String),
    List(Vec<Node>),
    /// In the order of the file, with any repeated keys.
    Map(Vec<Member>),
    /// A kind of value that no board has, as it was written.
    Other(String),
}

impl Value {
    /// The value as a message names it.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Whole(number) => format!("the number {number}"),
            Self::Text(text) => format!("the text {}", quoted(text)),
            Self::List(items) => {
                let mut shown: Vec<String> =
                    items.iter().take(3).map(|item| item.value.brief()).collect();
                shown.extend((items.len() > 3).then(|| "…".into()));
                format!("the list [{}]", shown.join(", "))
            }
            Self::Map(_) => "a table".into(),
            Self::Null | Self::Switch(_) | Self::Other(_) => self.brief(),
        }
    }

    fn brief(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Switch(on) => on.to_string(),
            Self::Whole(number) => number.to_string(),
            Self::Text(text) => quoted(text),
            Self::List(_) => "[…]".into(),
            Self::Map(_) => "{…}".into(),
            Self::Other(written) => written.chars().take(40).collect(),
        }
    }
}

pub(super) struct Member {
    pub key: String,
    pub at: usize,
    pub node: Node,
}

/// Why a text is no tree, and the byte where that showed.
pub(super) struct Malformed {
    pub at: usize,
    pub fault: Box<Diagnostic>,
}

impl Malformed {
    pub(super) fn syntax(at: usize, language: &str, cause: &str) -> Self {
        let fault =
            Diagnostic::error(Code::Syntax, format!("this is not valid {language}: {cause}")).cure(
                "a board file is TOML or JSON; the least is `size = 30`, then `jumps = [[3, 12]]`",
            );
        Self { at, fault: fault.into() }
    }
}

/// The depth inside a list or map that begins at byte `at`.
pub(super) fn deeper(depth: usize, at: usize) -> Result<usize, Malformed> {
    if depth < limits::NESTING {
        return Ok(depth + 1);
    }
    let message = format!("values are nested deeper than the limit of {}", limits::NESTING);
    let fault = Diagnostic::error(Code::Limit, message).cure("a board needs only three levels");
    Err(Malformed { at, fault: fault.into() })
}
