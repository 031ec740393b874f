//! All that a file says but its jumps: the size, the name, the rules, marks and labels.

use std::str::FromStr;

use super::key::Key;
use super::{Malformed, Reading};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Entry, Error, Setting};
use crate::files::common::numbers;
use crate::files::common::tree::{Member, Node, Value};
use crate::game::Draft;
use crate::game::rules::NEWEST_FORMAT;

const FORMAT: i64 = NEWEST_FORMAT as i64;

impl Reading<'_> {
    /// Nothing else in a file can be trusted if its format is not known.
    pub(crate) fn format(&mut self, node: &Node) -> Result<(), Malformed> {
        let fault = match node.whole() {
            Some(1..=FORMAT) => {
                (self.this.strict, self.size_is_certain) = (true, true);
                return Ok(());
            }
            Some(newer) if newer > FORMAT => {
                let message = format!(
                    "this file has format {newer}, and this version reads up to format {FORMAT}"
                );
                Diagnostic::error(Code::NewerFormat, message).cure("update ladders")
            }
            _ if matches!(node.value, Value::Text(_)) => {
                self.ignore_key(node.at, "format", None);
                return Ok(());
            }
            _ => Diagnostic::error(Code::BadValue, format!("format cannot be {}", node.describe()))
                .cure(format!("write the number {FORMAT}")),
        };
        Err(Malformed { at: node.at, fault })
    }

    pub(crate) fn setting(&mut self, key: Key, member: &Member) {
        self.this.has_board |= !matches!(key, Key::Format | Key::Name) || self.this.strict;
        self.this.has_names |= !matches!(key, Key::Format | Key::Name | Key::Rows | Key::Columns);
        let at = member.node.at;
        match key {
            // It is read before all else.
            Key::Format => {}
            Key::Name => {
                let name = self.text(member);
                self.fill(&member.key, member.at, name, |draft| &mut draft.name);
            }
            Key::Size => self.size(member),
            Key::Rows | Key::Columns => {
                self.this.sides[usize::from(key == Key::Columns)] =
                    self.whole(member).map(|side| (side, at))
            }
            Key::RollAgain => self.marks(member, |draft| &mut draft.roll_again),
            Key::MissTurn => self.marks(member, |draft| &mut draft.miss_turn),
            Key::Labels => self.labels(member),
            Key::Overshoot => self
                .rule(member, Setting::Overshoot, Self::word, |draft| &mut draft.rules.overshoot),
            Key::Die => self.rule(member, Setting::Die, Self::die, |draft| &mut draft.rules.die),
            Key::Start => {
                self.rule(member, Setting::Start, Self::whole, |draft| &mut draft.rules.start)
            }
            Key::Chains => {
                self.rule(member, Setting::Chains, Self::word, |draft| &mut draft.rules.chains)
            }
            Key::Again => {
                self.rule(member, Setting::Again, Self::word, |draft| &mut draft.rules.again)
            }
            Key::Third => {
                self.rule(member, Setting::Third, Self::word, |draft| &mut draft.rules.third)
            }
            Key::Enter => {
                self.rule(member, Setting::Enter, Self::roll, |draft| &mut draft.rules.enter)
            }
            Key::Capture => {
                self.rule(member, Setting::Capture, Self::switch, |draft| &mut draft.rules.capture)
            }
        }
    }

    fn size(&mut self, member: &Member) {
        let product = |rows: Option<i64>, columns: Option<i64>| {
            Some(rows.filter(|&rows| rows > 0)?.saturating_mul(columns?))
        };
        let spelt_out = match &member.node.value {
            _ if self.this.strict => None,
            Value::List(sides) if sides.len() == 2 => product(sides[0].whole(), sides[1].whole()),
            Value::Text(text) => match text.split_once(['x', 'X', '×']) {
                Some((rows, columns)) => product(numbers::whole(rows), numbers::whole(columns)),
                None => text.to_lowercase().strip_suffix("squares").and_then(numbers::whole),
            },
            _ => None,
        };
        if let (Some(size), Value::List(_)) = (spelt_out, &member.node.value) {
            self.assume_size(
                Code::AssumedSize,
                format!("the size was taken to be {size}, from its rows and columns"),
            );
        }
        if let Some(size) = spelt_out.or_else(|| self.whole(member)) {
            self.set_size(size, member.at);
        }
    }

    pub(crate) fn set_size(&mut self, size: i64, at: usize) {
        self.this.has_board = true;
        self.fill("the size", at, Some(size), |draft| &mut draft.size);
        self.origins.note(Entry::Setting(Setting::Size), at);
    }

    fn marks(&mut self, Member { key, node, .. }: &Member, list: fn(&mut Draft) -> &mut Vec<i64>) {
        let items = match &node.value {
            Value::List(items) => items,
            _ if self.this.strict => {
                return self.mistyped(key, node, "a list of squares, like [5, 20]");
            }
            _ => std::slice::from_ref(node),
        };
        for item in items {
            let Some(square) = item.whole() else {
                self.mistyped(&format!("a square of {key}"), item, "a whole number");
                continue;
            };
            list(&mut self.draft).push(square);
            self.origins.note(Entry::Mark(square), item.at);
        }
    }

    fn labels(&mut self, Member { key, node, .. }: &Member) {
        let Value::Map(labels) = &node.value else {
            return self.mistyped(
                key,
                node,
                "each square with its words, like 5 = \"Name a fruit\"",
            );
        };
        for label in labels.iter().filter(|label| !label.node.is_null()) {
            let Some(square) = numbers::whole(&label.key) else {
                let message = format!("the label's key {} is not a square", quoted(&label.key));
                let cure = "put the square first and the words second, like 5 = \"Name a fruit\"";
                self.report(label.at, Diagnostic::error(Code::BadValue, message).cure(cure));
                continue;
            };
            let key = format!("the label of square {square}").into();
            if let Some(text) = self.text(&Member { key, ..label.clone() }) {
                self.label(square, text, label.at);
            }
        }
    }

    pub(crate) fn label(&mut self, square: i64, text: String, at: usize) {
        (self.this.has_board, self.this.has_names) = (true, true);
        self.draft.labels.push((square, text));
        self.origins.note(Entry::Label(square), at);
    }

    fn rule<T: PartialEq>(
        &mut self,
        member: &Member,
        setting: Setting,
        read: impl FnOnce(&mut Self, &Member) -> Option<T>,
        slot: fn(&mut Draft) -> &mut Option<T>,
    ) {
        let value = read(self, member);
        self.fill(setting.name(), member.at, value, slot);
        self.origins.note(Entry::Setting(setting), member.node.at);
    }

    /// Fills a slot of the draft, unless a repeated key or another file says otherwise.
    fn fill<T: PartialEq>(
        &mut self,
        what: &str,
        at: usize,
        value: Option<T>,
        slot: fn(&mut Draft) -> &mut Option<T>,
    ) {
        match (slot(&mut self.draft), value) {
            (Some(earlier), Some(value)) if *earlier != value => {
                let message = format!("{what} is given twice, with different values");
                self.report(at, Diagnostic::error(Code::Conflict, message).cure("keep one"));
            }
            (slot @ None, value) => *slot = value,
            _ => {}
        }
    }

    fn whole(&mut self, Member { key, node, .. }: &Member) -> Option<i64> {
        let number =
            node.whole().filter(|_| !self.this.strict || !matches!(node.value, Value::Text(_)));
        self.or_mistyped(
            number,
            key,
            node,
            if node.whole().is_some() { "the number without quotes" } else { "one whole number" },
        )
    }

    fn roll(&mut self, member: &Member) -> Option<Option<i64>> {
        let is_none = member.node.text().is_some_and(|text| text.eq_ignore_ascii_case("none"));
        if is_none { Some(None) } else { self.whole(member).map(Some) }
    }

    fn switch(&mut self, Member { key, node, .. }: &Member) -> Option<bool> {
        let on = match (
            &node.value,
            &*node.text().map(|text| text.to_lowercase()).unwrap_or_default(),
        ) {
            (&Value::Switch(on), _) => Some(on),
            _ if self.this.strict => None,
            (_, "on" | "yes" | "true" | "1") => Some(true),
            (_, "off" | "no" | "false" | "0") => Some(false),
            _ => None,
        };
        self.or_mistyped(on, key, node, "true or false, without quotes")
    }

    fn text(&mut self, Member { key, node, .. }: &Member) -> Option<String> {
        let text =
            node.text().filter(|_| !self.this.strict || matches!(node.value, Value::Text(_)));
        self.or_mistyped(text.map(Into::into), key, node, "it as text, in quotes")
    }

    fn die(&mut self, member: &Member) -> Option<crate::Die> {
        let Some(sides) = member.node.whole().filter(|_| !self.this.strict) else {
            return self.word(member);
        };
        if self.changes.rules.die.is_none() {
            let warning = Diagnostic::warning(
                Code::Assumed,
                format!("the die was taken to have {sides} sides"),
            );
            self.report(
                member.node.at,
                warning.cure_by(Setting::Die, "if that is wrong, choose the die"),
            );
        }
        self.parse(&format!("d{sides}"), member.node.at)
    }

    fn word<T: FromStr<Err = Error>>(&mut self, member: &Member) -> Option<T> {
        let text = self.text(member)?;
        self.parse(&text, member.node.at)
    }

    fn parse<T: FromStr<Err = Error>>(&mut self, text: &str, at: usize) -> Option<T> {
        // The cure is to edit the file: a flag would not make these faults go away.
        let report = |Error(faults)| {
            faults
                .into_iter()
                .for_each(|fault| self.report(at, Diagnostic { setting: None, ..fault }))
        };
        text.parse().map_err(report).ok()
    }

    fn or_mistyped<T>(
        &mut self,
        value: Option<T>,
        what: &str,
        node: &Node,
        wanted: &str,
    ) -> Option<T> {
        if value.is_none() {
            self.mistyped(what, node, wanted);
        }
        value
    }

    pub(crate) fn mistyped(&mut self, what: &str, node: &Node, wanted: &str) {
        let message = format!("{what} cannot be {}", node.describe());
        self.report(
            node.at,
            Diagnostic::error(Code::BadValue, message).cure(format!("write {wanted}")),
        );
    }
}
