//! What students may not write.

use serde::{Deserialize, Serialize};

pub(crate) struct Bans {
    pub constructs: Vec<Construct>,
    pub calls: Vec<String>,
    /// The points that are lost, once. Without it, all are.
    pub penalty: Option<f64>,
}

impl Bans {
    /// Those of the course that the referee exercise comes from.
    pub(super) fn of_referee() -> Self {
        use Construct::{In, ListComprehension, Slice, While};
        let calls = ["copy", "list", "count", "index", "extend", "sum", "max", "min"];
        Self {
            constructs: vec![While, In, Slice, ListComprehension],
            calls: calls.map(String::from).into(),
            penalty: None,
        }
    }

    pub(super) fn none() -> Self {
        Self { constructs: Vec::new(), calls: Vec::new(), penalty: None }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.constructs.is_empty() && self.calls.is_empty()
    }

    /// A sentence and a list, as students read them. It is empty if nothing is banned.
    pub(crate) fn in_words(&self) -> String {
        if self.is_empty() {
            return String::new();
        }
        let mut words = match self.penalty {
            Some(penalty) => format!("\nA file that has any of these loses {penalty} points:\n\n"),
            None => "\nA file that has any of these scores 0:\n\n".into(),
        };
        for construct in &self.constructs {
            words += &format!("- {}\n", construct.spelling().0);
        }
        if !self.calls.is_empty() {
            words += &format!("- a call of any of `{}`\n", self.calls.join("`, `"));
        }
        words
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Construct {
    While,
    In,
    Slice,
    ListComprehension,
    OtherComprehension,
    Break,
    Continue,
    Global,
    Import,
    Lambda,
    Try,
}

impl Construct {
    pub(crate) const ALL: [Self; 11] = [
        Self::While,
        Self::In,
        Self::Slice,
        Self::ListComprehension,
        Self::OtherComprehension,
        Self::Break,
        Self::Continue,
        Self::Global,
        Self::Import,
        Self::Lambda,
        Self::Try,
    ];

    /// What students call it, and the kinds of node that stand for it in Python's syntax tree.
    pub(crate) fn spelling(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::While => ("a `while` loop", &["While"]),
            Self::In => ("`in` or `not in` as a test", &["In", "NotIn"]),
            Self::Slice => ("a slice", &["Slice"]),
            Self::ListComprehension => ("a list comprehension", &["ListComp"]),
            Self::OtherComprehension => {
                ("a set, dict or generator comprehension", &["SetComp", "DictComp", "GeneratorExp"])
            }
            Self::Break => ("`break`", &["Break"]),
            Self::Continue => ("`continue`", &["Continue"]),
            Self::Global => ("`global`", &["Global"]),
            Self::Import => ("an import", &["Import", "ImportFrom"]),
            Self::Lambda => ("a `lambda`", &["Lambda"]),
            Self::Try => ("`try`", &["Try", "TryStar"]),
        }
    }
}
