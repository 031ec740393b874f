//! Converts the settings in other people's files to the types that our own file has.

use super::Reading;
use super::key::Field;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::document::Malformed;
use crate::files::common::numbers;
use crate::files::common::settings::{Key, cell_value};
use crate::files::common::tree::{Member, Node, Value};
use crate::game::rules::{Rule, Values};

impl Reading<'_> {
    /// A number is one of our formats, but text may name anybody's.
    pub(crate) fn format(&mut self, node: &Node) -> Result<(), Malformed> {
        if matches!(node.value, Value::Text(_)) && node.whole().is_none() {
            self.ignore_key(node.at, "format", None);
            return Ok(());
        }
        self.collector.set_format(node)
    }

    pub(crate) fn setting(&mut self, field: Field, member: &Member) {
        let is_title = matches!(field, Field::Format | Field::Setting(Key::Name));
        self.current.has_board |= !is_title || self.current.is_strict;
        self.current.has_names |= !is_title && matches!(field, Field::Setting(_));
        match field {
            // It is read before all else.
            Field::Format => {}
            Field::Rows => self.current.rows = self.side(member),
            Field::Columns => self.current.columns = self.side(member),
            Field::Setting(key) if self.current.is_strict => self.collector.setting(key, member),
            Field::Setting(key) => match self.converted(key, &member.node) {
                Some(value) => self.collector.setting(key, &member.with_value(value)),
                None => self.collector.setting(key, member),
            },
        }
    }

    fn side(&mut self, Member { key, node, .. }: &Member) -> Option<(i64, usize)> {
        if node.whole().is_none() {
            self.collector.mistyped(key, node, "one whole number");
        }
        Some((node.whole()?, node.at))
    }

    /// `None` if the value has the right type already, or cannot be given it.
    fn converted<'n>(&mut self, key: Key, node: &'n Node) -> Option<Value<'n>> {
        match (key, &node.value) {
            (Key::Name, _) => node.text().map(Value::Text),
            (Key::Size, _) => self.size(node).map(Value::Whole),
            (Key::RollAgain | Key::MissTurn, Value::List(_)) => None,
            (Key::RollAgain | Key::MissTurn, _) => Some(Value::List([node.clone()].into())),
            (Key::Labels, Value::Map(labels)) => {
                let as_text = |label: &'n Member| match label.node.text() {
                    Some(text) => label.with_value(Value::Text(text)),
                    None => label.clone(),
                };
                Some(Value::Map(labels.iter().map(as_text).collect()))
            }
            (Key::Labels, _) => None,
            (Key::Rule(rule), _) => self.rule(rule, node),
        }
    }

    /// `30`, `"30 squares"`, `"5x6"` or `[5, 6]`.
    fn size(&mut self, node: &Node) -> Option<i64> {
        let product = |rows: i64, columns| (rows > 0).then(|| rows.saturating_mul(columns));
        if let Some((rows, columns)) = node.two_numbers() {
            let size = product(rows, columns)?;
            let message = format!("the size was taken to be {size}, from its rows and columns");
            self.assume_size(Code::AssumedSize, message);
            return Some(size);
        }
        let Value::Text(text) = &node.value else { return None };
        if let Some((rows, columns)) = text.split_once(['x', 'X', '×']) {
            return product(numbers::whole(rows)?, numbers::whole(columns)?);
        }
        let text = text.to_lowercase();
        numbers::whole(text.strip_suffix("squares").unwrap_or(&text))
    }

    fn rule<'n>(&mut self, rule: &'static Rule, node: &'n Node) -> Option<Value<'n>> {
        match (rule.values, node.whole(), &node.value) {
            (Values::Square | Values::Rolls { .. }, Some(number), _) => Some(Value::Whole(number)),
            (Values::Rolls { .. }, None, Value::Text(text)) => {
                Some(cell_value(Key::Rule(rule), text, node.at))
            }
            (Values::Square | Values::Rolls { .. }, None, _) => None,
            (Values::Die, Some(sides), _) => {
                if rule.chosen(&self.changes.rules).is_none() {
                    let message = format!("the die was taken to have {sides} sides");
                    let warning = Diagnostic::warning(Code::Assumed, message)
                        .cure_by(rule.setting, "if that is wrong, choose the die");
                    self.collector.report(node.at, warning);
                }
                Some(Value::Text(format!("d{sides}").into()))
            }
            (Values::Switch { .. }, ..) => match &*node.text()?.to_lowercase() {
                "on" | "yes" | "true" | "1" => Some(Value::Switch(true)),
                "off" | "no" | "false" | "0" => Some(Value::Switch(false)),
                _ => None,
            },
            _ => node.text().map(Value::Text),
        }
    }
}
