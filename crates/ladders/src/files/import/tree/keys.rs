//! Finds the board in a tree, by its keys.

use super::jumps::{holds_pairs, is_one_jump, is_two_numbers};
use crate::diagnostic::words::{closest, quoted, suggest};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::numbers;
use crate::files::common::tree::{Member, Node, Value};
use crate::files::import::reading::key::Key;
use crate::files::import::reading::names::{Name, Order, is_misspelt, is_type, squashed};
use crate::files::import::reading::{Malformed, Reading, several_boards};

/// Those of the product's own file.
const KEYS: &[&str] = &[
    "format",
    "name",
    "size",
    "jumps",
    "ladders",
    "snakes",
    "roll_again",
    "miss_turn",
    "rules",
    "labels",
];
const RULES: &[&str] =
    &["overshoot", "die", "start", "chains", "again", "third", "enter", "capture"];
/// What reports add to a board.
const REPORTED: &[&str] = &["warnings", "mean"];

impl Reading<'_> {
    pub(crate) fn tree(&mut self, root: &Node) -> Result<(), Malformed> {
        match &root.value {
            Value::Map(members) if !is_one_jump(members) => {
                for member in
                    given(members).filter(|member| member.key.eq_ignore_ascii_case("format"))
                {
                    self.format(&member.node)?;
                    // A file whose keys were retyped in capitals is no longer the product's own.
                    self.this.strict &= member.key == "format";
                }
                if self.this.strict { self.own_keys(members, KEYS) } else { self.board(members) }
            }
            Value::List(items) if items.len() == 1 && has_jumps(&items[0]) => {
                self.tree(&items[0])?
            }
            Value::Whole(size) => self.set_size(*size, root.at),
            _ => self.list_of_jumps("", root),
        }
        Ok(())
    }

    fn own_keys(&mut self, members: &[Member], known: &[&str]) {
        for member in given(members) {
            let key = &*member.key;
            match (Key::of(key), &member.node.value) {
                _ if known == KEYS && REPORTED.contains(&key) => {}
                _ if !known.contains(&key) => {
                    let cure = match key {
                        _ if RULES.contains(&key) => "move it under [rules]".into(),
                        _ if KEYS.contains(&key) => {
                            "move it to the top level, above [rules]".into()
                        }
                        _ => suggest(key, known),
                    };
                    let fault = Diagnostic::error(
                        Code::UnknownKey,
                        format!("the key {} is not known here", quoted(key)),
                    );
                    self.report(member.at, fault.cure(cure));
                }
                (Some(setting), _) => self.setting(setting, member),
                (None, Value::Map(rules)) if key == "rules" => self.own_keys(rules, RULES),
                (None, _) if key == "rules" => {
                    self.mistyped(key, &member.node, "a table of keys and values")
                }
                (None, _) => self.own_jumps(key, &member.node),
            }
        }
    }

    /// Other shapes of jumps take guesses, which the product's own file must not rest on.
    fn own_jumps(&mut self, key: &str, node: &Node) {
        let Value::List(items) = &node.value else {
            return self.mistyped(key, node, "a list of pairs, like [[3, 12], [8, 15]]");
        };
        self.this.has_board = true;
        for item in items {
            if is_two_numbers(item) {
                self.item(Name::of(key).kind(), Order::FROM_TO, item);
            } else {
                self.mistyped("a jump", item, "two whole numbers, like [3, 12]");
            }
        }
    }

    /// A map of somebody's own making.
    fn board(&mut self, members: &[Member]) {
        if let Some(second) = members.iter().filter(|member| has_jumps(&member.node)).nth(1) {
            return self.report(
                second.at,
                several_boards(&format!(
                    "{} is the second with jumps of its own",
                    quoted(&second.key)
                )),
            );
        }
        let has_columns = self.columns(None, members);
        for member @ Member { key, node, .. } in given(members) {
            let name = Name::of(key);
            let is_board = name.board && name.unknown == 0;
            let is_wrapper = is_board && !squashed(key).contains("offset")
                || matches!(&*squashed(key), "rules" | "game" | "config" | "settings" | "options")
                || Key::of(key) == Some(Key::Size);
            match (Key::of(key), &node.value) {
                _ if node.is_collection()
                    && (name.end().is_some() || has_columns && is_type(key)) => {}
                (_, Value::Other(code)) if key.is_empty() => self.line_of_code(code, node.at),
                _ if numbers::whole(key).is_some() => self.jump_by_square(None, member),
                (None, Value::Whole(_))
                    if name.kind().is_none() && !name.counts && squashed(key) != "board" =>
                {
                    self.unknown(member)
                }
                (None, &Value::Whole(count)) if name.is_jumps() => {
                    self.this.counts.push((name.kind(), count, node.at))
                }
                // Such as `self.snakes = snakes`.
                (_, Value::Other(code))
                    if numbers::count(code) == 0
                        && (name.is_jumps() || Key::of(key) == Some(Key::Size)) =>
                {
                    self.ignore(node.at, code)
                }
                // Such as `die = random.randint(1, 6)`.
                (Some(setting), Value::Other(code))
                    if setting != Key::Size && code.contains('(') =>
                {
                    self.ignore(node.at, code)
                }
                (None, _) if name.is_jumps() => self.list_of_jumps(key, node),
                (_, Value::Map(inner)) if is_wrapper || has_jumps(node) => self.board(inner),
                (None, Value::List(_) | Value::Map(_))
                    if is_board && !is_two_numbers(node)
                        || key.is_empty()
                        || name.is_square() && holds_pairs(node) =>
                {
                    self.list_of_jumps(key, node)
                }
                (Some(Key::Size), Value::List(squares)) if squares.len() > 2 => {
                    self.list_of_jumps(key, node)
                }
                (None, &Value::Whole(size)) if squashed(key) == "board" => {
                    self.set_size(size, node.at)
                }
                (Some(setting), _) => self.setting(setting, member),
                (None, _) => self.unknown(member),
            }
        }
    }

    /// A key of somebody's own may be ignored, but never one that may hold jumps.
    pub(super) fn unknown(&mut self, Member { key, at, node }: &Member) {
        let has_numbers = node.children().any(|child| child.whole().is_some())
            || node.text().is_some_and(|text| numbers::count(&text) > 1);
        if holds_pairs(node) || has_numbers && is_misspelt(key) {
            return self.jumps_under_unknown_key(*at, key);
        }
        let cure = match &*squashed(key) {
            "dice" => Some("to choose the die, write it like die = \"2d6\"".into()),
            word => [KEYS, RULES]
                .into_iter()
                .find(|known| closest(word, known).is_some_and(|close| close != word))
                .map(|known| suggest(word, known)),
        };
        self.ignore_key(*at, key, cure);
    }
}

/// But for those that ask for the default with `null`.
fn given<'a>(members: &'a [Member<'a>]) -> impl Iterator<Item = &'a Member<'a>> {
    members.iter().filter(|member| !member.node.is_null() || numbers::count(&member.key) > 0)
}

/// Whether it is a map with a list of jumps in it, and so a board.
pub(super) fn has_jumps(node: &Node) -> bool {
    let Value::Map(members) = &node.value else { return false };
    members.iter().any(|member| {
        member.node.is_collection() && (Name::of(&member.key).is_jumps() || has_jumps(&member.node))
    })
}
