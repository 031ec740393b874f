//! Finds the board in a tree, by its keys.

use super::jumps::{holds_pairs, is_one_jump};
use crate::diagnostic::words::{closest, quoted, suggest};
use crate::files::common::document::Malformed;
use crate::files::common::numbers;
use crate::files::common::settings::given;
use crate::files::common::tree::{Member, Node, Value};
use crate::files::import::reading::key::{Field, is_size};
use crate::files::import::reading::names::{Name, is_misspelt, is_type, squashed};
use crate::files::import::reading::{Reading, several_boards};
use crate::files::native::read as native;

impl Reading<'_> {
    pub(crate) fn tree(&mut self, root: &Node) -> Result<(), Malformed> {
        match &root.value {
            Value::Map(members) if native::has_format(members) => {
                self.current.has_board = true;
                self.current.has_names = true;
                native::board(&mut self.collector, members)?;
            }
            Value::Map(members) if !is_one_jump(members) => {
                for format in native::formats(members) {
                    self.format(&format.node)?;
                }
                self.board(members);
            }
            Value::List(items) if items.len() == 1 && has_jumps(&items[0]) => {
                self.tree(&items[0])?
            }
            Value::Whole(size) => self.set_size(*size, root.at),
            _ => self.list_of_jumps("", root),
        }
        Ok(())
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
                || is_size(key);
            match (Field::of(key), &node.value) {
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
                    self.current.counts.push((name.kind(), count, node.at))
                }
                // Such as `self.snakes = snakes`.
                (_, Value::Other(code))
                    if numbers::count(code) == 0 && (name.is_jumps() || is_size(key)) =>
                {
                    self.ignore(node.at, code)
                }
                // Such as `die = random.randint(1, 6)`.
                (Some(_), Value::Other(code)) if !is_size(key) && code.contains('(') => {
                    self.ignore(node.at, code)
                }
                (None, _) if name.is_jumps() => self.list_of_jumps(key, node),
                (_, Value::Map(inner)) if is_wrapper || has_jumps(node) => self.board(inner),
                (None, Value::List(_) | Value::Map(_))
                    if is_board && node.two_numbers().is_none()
                        || key.is_empty()
                        || name.is_square() && holds_pairs(node) =>
                {
                    self.list_of_jumps(key, node)
                }
                (_, Value::List(squares)) if is_size(key) && squares.len() > 2 => {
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
            word => [native::KEYS, &native::rule_keys()]
                .into_iter()
                .find(|known| closest(word, known).is_some_and(|close| close != word))
                .map(|known| suggest(word, known)),
        };
        self.ignore_key(*at, key, cure);
    }
}

/// Whether it is a map with a list of jumps in it, and so a board.
pub(super) fn has_jumps(node: &Node) -> bool {
    let Value::Map(members) = &node.value else { return false };
    members.iter().any(|member| {
        member.node.is_collection() && (Name::of(&member.key).is_jumps() || has_jumps(&member.node))
    })
}
