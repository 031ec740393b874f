//! The settings that a file can have, under their various names.

use super::squashed;
use crate::files::common::Key;
use crate::game::rules::{RULES, Rule, Values};

/// What a key in somebody else's file stands for.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    Format,
    Rows,
    Columns,
    Setting(Key),
}

impl Field {
    pub(crate) fn of(name: &str) -> Option<Self> {
        let name = squashed(name);
        let prefixes = ["numberof", "num", "total", "board"];
        let after_prefix = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix));
        let key = match after_prefix.or(name.strip_suffix("count")).unwrap_or(&name) {
            "format" => return Some(Self::Format),
            "rows" | "height" => return Some(Self::Rows),
            "columns" | "cols" | "width" => return Some(Self::Columns),
            "size" | "squares" | "tiles" | "cells" | "spaces" | "dimension" | "dimensions"
            | "side" | "sidelength" | "gridsize" => Key::Size,
            "square" | "tile" | "cell" if name.ends_with("count") => Key::Size,
            "length" if after_prefix.is_some() => Key::Size,
            "finish" | "goal" | "lastsquare" | "finalsquare" | "winningsquare"
            | "winningposition" | "tracklength" => Key::Size,
            "name" | "title" => Key::Name,
            "rollagain" => Key::RollAgain,
            "missturn" | "missaturn" => Key::MissTurn,
            "labels" | "label" => Key::Labels,
            "answers" | "answer" => Key::Answers,
            word => Key::Rule(RULES.iter().find(|rule| names_rule(word, rule))?),
        };
        Some(Self::Setting(key))
    }
}

pub(crate) fn is_size(name: &str) -> bool {
    matches!(Field::of(name), Some(Field::Setting(Key::Size)))
}

/// Whether a squashed name is the rule's key, perhaps followed by a word for its type.
fn names_rule(name: &str, rule: &Rule) -> bool {
    match rule.key().split('_').try_fold(name, str::strip_prefix) {
        None => false,
        Some("") => true,
        Some("square" | "position") => rule.values == Values::Square,
        Some(_) => rule.list_key().is_some_and(|list_key| squashed(&list_key) == name),
    }
}
