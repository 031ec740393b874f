//! Finds the board in a tree.

use std::str::FromStr;

use super::tree::{Malformed, Member, Node, Value};
use super::{File, Reading};
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Setting};
use crate::draft::Draft;
use crate::game::FORMAT;

use crate::words::{quoted, suggest};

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
        let members = this.members("the whole file", tree);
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
                let name = self.text(&member);
                self.fill(&member, name, |draft| &mut draft.name);
            }
            "size" => {
                self.set(&member, Setting::Size, Self::whole, |draft| &mut draft.size);
                self.reading.names_size = true;
            }
            "jumps" | "ladders" | "snakes" => self.jumps(member),
            "rules" => {
                self.members("rules", member.node).into_iter().for_each(|rule| self.rule(&rule))
            }
            "labels" => {
                self.members("labels", member.node).iter().for_each(|label| self.label(label))
            }
            "roll_again" => self.marks(&member, |draft| &mut draft.roll_again),
            "miss_turn" => self.marks(&member, |draft| &mut draft.miss_turn),
            _ => self.unknown(&member, KEYS),
        }
    }

    fn rule(&mut self, rule: &Member) {
        match rule.key.as_str() {
            "overshoot" => {
                self.set(rule, Setting::Overshoot, Self::word, |draft| &mut draft.rules.overshoot)
            }
            "die" => self.set(rule, Setting::Die, Self::word, |draft| &mut draft.rules.die),
            "start" => self.set(rule, Setting::Start, Self::whole, |draft| &mut draft.rules.start),
            "chains" => {
                self.set(rule, Setting::Chains, Self::word, |draft| &mut draft.rules.chains)
            }
            "again" => self.set(rule, Setting::Again, Self::word, |draft| &mut draft.rules.again),
            "third" => self.set(rule, Setting::Third, Self::word, |draft| &mut draft.rules.third),
            "enter" => {
                let roll = |this: &mut Self, rule: &Member| this.whole(rule).map(Some);
                self.set(rule, Setting::Enter, roll, |draft| &mut draft.rules.enter);
            }
            "capture" => {
                self.set(rule, Setting::Capture, Self::switch, |draft| &mut draft.rules.capture)
            }
            _ => self.unknown(rule, RULES),
        }
    }

    fn marks(&mut self, Member { key, node, .. }: &Member, list: fn(&mut Draft) -> &mut Vec<i64>) {
        let Value::List(items) = &node.value else {
            return self.mistyped(key, node, "a list of squares, like [5, 20]");
        };
        for item in items {
            let Value::Whole(square) = item.value else {
                self.mistyped(&format!("an item of {key}"), item, "a whole number");
                continue;
            };
            list(&mut self.reading.draft).push(square);
            self.reading.origins.push((Entry::Mark(square), self.file, item.at));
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
        let Value::Text(text) = &label.node.value else {
            return self.mistyped(
                &format!("the label of square {square}"),
                &label.node,
                "it as text, in quotes",
            );
        };
        self.reading.draft.labels.push((square, text.clone()));
        self.reading.origins.push((Entry::Label(square), self.file, label.at));
    }

    /// A key of somebody's own may be ignored, but never one that looks like part of the game.
    fn unknown(&mut self, member: &Member, known: &[&str]) {
        let message = format!("the key {} is not known here", quoted(&member.key));
        let misplaced = KEYS.iter().chain(RULES).any(|&key| key == member.key);
        let fault = if self.strict || misplaced || holds_pairs(&member.node) {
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

    fn set<T: PartialEq>(
        &mut self,
        member: &Member,
        setting: Setting,
        read: impl FnOnce(&mut Self, &Member) -> Option<T>,
        slot: fn(&mut Draft) -> &mut Option<T>,
    ) {
        let value = read(self, member);
        self.fill(member, value, slot);
        self.reading.origins.push((Entry::Setting(setting), self.file, member.node.at));
    }

    /// Fills a slot of the draft, unless a repeated key or another file says otherwise.
    fn fill<T: PartialEq>(
        &mut self,
        member: &Member,
        value: Option<T>,
        slot: fn(&mut Draft) -> &mut Option<T>,
    ) {
        match (slot(&mut self.reading.draft), value) {
            (Some(earlier), Some(value)) if *earlier != value => {
                let message = format!("{} is given twice, with different values", member.key);
                self.report(member.at, Diagnostic::error(Code::Conflict, message).cure("keep one"));
            }
            (slot @ None, value) => *slot = value,
            _ => {}
        }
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

    fn switch(&mut self, member: &Member) -> Option<bool> {
        let Value::Switch(on) = member.node.value else {
            self.mistyped(&member.key, &member.node, "true or false, without quotes");
            return None;
        };
        Some(on)
    }

    fn text(&mut self, member: &Member) -> Option<String> {
        let Value::Text(text) = &member.node.value else {
            self.mistyped(&member.key, &member.node, "it as text, in quotes");
            return None;
        };
        Some(text.clone())
    }

    fn word<T: FromStr<Err = Error>>(&mut self, member: &Member) -> Option<T> {
        let faults = match self.text(member)?.parse() {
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

/// Whether anything under a node might be a jump: two numbers together, or a number under a
/// numeric key.
fn holds_pairs(node: &Node) -> bool {
    let numeric = |text: &str| text.trim().parse::<f64>().is_ok();
    let is_number = |node: &Node| match &node.value {
        Value::Text(text) | Value::Other(text) => numeric(text),
        value => matches!(value, Value::Whole(_)),
    };
    let children: Vec<&Node> = match &node.value {
        Value::List(items) => items.iter().collect(),
        Value::Map(members) if members.iter().any(|m| numeric(&m.key) && is_number(&m.node)) => {
            return true;
        }
        Value::Map(members) => members.iter().map(|member| &member.node).collect(),
        _ => return false,
    };
    children.iter().filter(|child| is_number(child)).count() >= 2
        || children.into_iter().any(holds_pairs)
}
