//! Finds the board in a tree.

use std::str::FromStr;

use super::tree::{Malformed, Member, Node, Value};
use super::{File, Reading};
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Setting};
use crate::game::FORMAT;
use crate::limits;
use crate::words::{quoted, suggest};

const KEYS: &[&str] = &["format", "name", "size", "jumps", "ladders", "snakes", "rules", "labels"];
const RULES: &[&str] = &["overshoot", "die", "start", "chains"];

pub(super) struct Recogniser<'a, 'b> {
    file: &'a File,
    reading: &'b mut Reading<'a>,
    /// Whether the file says that it is in the product's format, and so has no keys of its own.
    strict: bool,
}

impl<'a, 'b> Recogniser<'a, 'b> {
    pub(super) fn read(
        file: &'a File,
        tree: Node,
        reading: &'b mut Reading<'a>,
    ) -> Result<(), Malformed> {
        let mut this = Self { file, reading, strict: false };
        let members = this.members("the file", tree);
        for member in members.iter().filter(|member| member.key == "format") {
            check_format(&member.node)?;
            this.strict = true;
        }
        members.into_iter().for_each(|member| this.board_key(member));
        Ok(())
    }

    fn board_key(&mut self, member: Member) {
        match member.key.as_str() {
            // The last two are what reports add to a board.
            "format" | "warnings" | "mean" => {}
            "name" => {
                let name = self.text(&member, "\"My board\"");
                self.set(&member, name, None, |reading| &mut reading.draft.name);
            }
            "size" => {
                // A size that cannot be read is not also reported as missing.
                let size = self
                    .whole(&member)
                    .or(self.reading.draft.size)
                    .or(Some(limits::SQUARES.into()));
                self.set(&member, size, Some(Setting::Size), |reading| &mut reading.draft.size);
            }
            "jumps" | "ladders" | "snakes" => self.jumps(member),
            "rules" => {
                self.members("rules", member.node).into_iter().for_each(|rule| self.rule(&rule))
            }
            "labels" => {
                self.members("labels", member.node).iter().for_each(|label| self.label(label))
            }
            "roll_again" | "miss_turn" if matches!(&member.node.value, Value::List(l) if l.is_empty()) =>
                {}
            _ => self.unknown(&member, KEYS),
        }
    }

    fn rule(&mut self, rule: &Member) {
        match rule.key.as_str() {
            "overshoot" => {
                let value = self.word(rule, "\"bounce\"");
                self.set(rule, value, Some(Setting::Overshoot), |r| &mut r.draft.rules.overshoot);
            }
            "die" => {
                let value = self.word(rule, "\"d6\"");
                self.set(rule, value, Some(Setting::Die), |r| &mut r.draft.rules.die);
            }
            "start" => {
                let value = self.whole(rule);
                self.set(rule, value, Some(Setting::Start), |r| &mut r.draft.rules.start);
            }
            "chains" => {
                let value = self.word(rule, "\"single\"");
                self.set(rule, value, Some(Setting::Chains), |r| &mut r.draft.rules.chains);
            }
            _ => self.unknown(rule, RULES),
        }
    }

    fn jumps(&mut self, Member { key, node, .. }: Member) {
        let Value::List(pairs) = &node.value else {
            return self.mistyped(&key, &node, "a list of pairs, like [[3, 12], [8, 15]]");
        };
        for pair in pairs {
            let Some((from, to)) = as_pair(pair) else {
                self.mistyped(
                    &format!("an item of {key}"),
                    pair,
                    "two whole numbers, like [3, 12]",
                );
                continue;
            };
            let astray = match key.as_str() {
                "ladders" if to < from => Some(("ladder", "down", "snakes")),
                "snakes" if to > from => Some(("snake", "up", "ladders")),
                _ => None,
            };
            if let Some((kind, way, other)) = astray {
                let message = format!("{from}→{to} is listed as a {kind}, but goes {way}");
                let cure = format!("write it as [{to}, {from}], or move it to {other}");
                self.report(pair.at, Diagnostic::error(Code::Conflict, message).cure(cure));
                continue;
            }
            self.reading.draft.jumps.push((from, to));
            self.reading.origins.push((Entry::Jump(from, to), self.file, pair.at));
        }
    }

    fn label(&mut self, label: &Member) {
        let Ok(square) = label.key.parse() else {
            let message = format!("the label's key {} is not a square", quoted(&label.key));
            let cure = "put the square first and the words second, like 5 = \"Name a fruit\"";
            return self.report(label.at, Diagnostic::error(Code::BadValue, message).cure(cure));
        };
        if let Some(text) = self.text(label, "\"Name a fruit\"") {
            self.reading.draft.labels.push((square, text));
            self.reading.origins.push((Entry::Label(square), self.file, label.at));
        }
    }

    /// A key of somebody's own may be ignored, but never one that looks like part of the game.
    fn unknown(&mut self, member: &Member, known: &[&str]) {
        let message = format!("the key {} is not known here", quoted(&member.key));
        let fault = if self.strict || holds_pairs(&member.node) {
            Diagnostic::error(Code::UnknownKey, message)
        } else {
            Diagnostic::warning(Code::UnknownKey, message + ", and was ignored")
        };
        let cure = match member.key.as_str() {
            key if RULES.contains(&key) => "move it under [rules]".into(),
            key if KEYS.contains(&key) => "move it to the top level, above [rules]".into(),
            key => suggest(key, known),
        };
        self.report(member.at, fault.cure(cure));
    }

    /// Fills a slot of the draft, unless a repeated key or another file says otherwise.
    fn set<T: PartialEq>(
        &mut self,
        member: &Member,
        value: Option<T>,
        setting: Option<Setting>,
        slot: impl for<'r> FnOnce(&'r mut Reading<'a>) -> &'r mut Option<T>,
    ) {
        let Some(value) = value else { return };
        let slot = slot(self.reading);
        if slot.as_ref().is_some_and(|earlier| *earlier != value) {
            let message = format!("{} is given twice, with different values", member.key);
            return self
                .report(member.at, Diagnostic::error(Code::Conflict, message).cure("keep one"));
        }
        *slot = Some(value);
        let origin = |setting| (Entry::Setting(setting), self.file, member.node.at);
        self.reading.origins.extend(setting.map(origin));
    }

    /// A map's members, but for those that ask for the default with `null`.
    fn members(&mut self, what: &str, node: Node) -> Vec<Member> {
        let Value::Map(mut members) = node.value else {
            self.mistyped(what, &node, "a table of keys and values");
            return Vec::new();
        };
        members.retain(|member| !matches!(member.node.value, Value::Null));
        members
    }

    fn whole(&mut self, member: &Member) -> Option<i64> {
        let Value::Whole(number) = member.node.value else {
            self.mistyped(&member.key, &member.node, "a whole number, without quotes");
            return None;
        };
        Some(number)
    }

    fn text(&mut self, member: &Member, example: &str) -> Option<String> {
        let Value::Text(text) = &member.node.value else {
            self.mistyped(&member.key, &member.node, &format!("text in quotes, like {example}"));
            return None;
        };
        Some(text.clone())
    }

    fn word<T: FromStr<Err = Error>>(&mut self, member: &Member, example: &str) -> Option<T> {
        let faults = match self.text(member, example)?.parse() {
            Ok(value) => return Some(value),
            Err(Error(faults)) => faults,
        };
        for fault in faults {
            // The cure is to edit the file: a flag would not make this fault go away.
            self.report(member.node.at, Diagnostic { setting: None, ..fault });
        }
        None
    }

    fn mistyped(&mut self, what: &str, node: &Node, wanted: &str) {
        let message = format!("{what} cannot be {}", node.value.describe());
        self.report(
            node.at,
            Diagnostic::error(Code::BadValue, message).cure(format!("write {wanted}")),
        );
    }

    fn report(&mut self, at: usize, diagnostic: Diagnostic) {
        self.file.report(at, diagnostic, &mut self.reading.findings);
    }
}

/// Nothing else in a file can be trusted if its format is not known.
fn check_format(node: &Node) -> Result<(), Malformed> {
    let fault = match node.value {
        Value::Whole(1..=FORMAT) => return Ok(()),
        Value::Whole(newer) if newer > FORMAT => {
            let message = format!(
                "this file has format {newer}, and this version reads up to format {FORMAT}"
            );
            Diagnostic::error(Code::NewerFormat, message).cure("update ladders")
        }
        _ => {
            Diagnostic::error(Code::BadValue, format!("format cannot be {}", node.value.describe()))
                .cure(format!("write the number {FORMAT}"))
        }
    };
    Err(Malformed { at: node.at, fault: fault.into() })
}

fn as_pair(node: &Node) -> Option<(i64, i64)> {
    let Value::List(items) = &node.value else { return None };
    match items[..] {
        [Node { value: Value::Whole(from), .. }, Node { value: Value::Whole(to), .. }] => {
            Some((from, to))
        }
        _ => None,
    }
}

/// Whether anything under a node might be a jump: a pair, two numbers in a map, or a number
/// under a numeric key.
fn holds_pairs(node: &Node) -> bool {
    match &node.value {
        Value::List(items) => as_pair(node).is_some() || items.iter().any(holds_pairs),
        Value::Map(members) => {
            let numbers =
                || members.iter().filter(|member| matches!(member.node.value, Value::Whole(_)));
            numbers().count() >= 2
                || numbers().any(|member| member.key.parse::<i64>().is_ok())
                || members.iter().any(|member| holds_pairs(&member.node))
        }
        _ => false,
    }
}
