//! The rules that a game may be played by. `table.rs` has a row for each, and the flags, file keys,
//! Python keywords, captions and the page's controls are all made from those rows.
//!
//! A rule has one parser, which reads the text of its flag. A value from a file, the page or Python
//! is spelt as that text first, so every front end takes the same.

mod choices;
mod table;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value, json};

pub use self::choices::{Again, Chains, Overshoot, Quiz, Third};
pub use self::table::{RULES, RuleOverrides, Rules};
use super::Game;
use crate::diagnostic::words::joined;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};

/// One row of the table of rules.
pub struct Rule {
    /// Its name is the rule's key.
    pub setting: Setting,
    /// What a form calls it.
    pub label: &'static str,
    /// What it decides, for a manual.
    pub help: &'static str,
    /// How it is asked for.
    pub form: Form,
    /// Sets it from the text of a flag.
    read: fn(&mut RuleOverrides, &str) -> Result<(), Error>,
    /// A few words for a heading or a caption, if it is worth them in this game.
    pub(crate) summary: fn(&Rules) -> Option<String>,
    /// What it tells the players, on a printed board.
    pub(crate) instruction: fn(&Game) -> Option<String>,
}

/// How a flag's help or the page's control asks for a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's words name its fields")]
pub enum Form {
    /// One of some `words`, with the `meanings` that a menu shows for them.
    Words { words: &'static [&'static str], meanings: &'static [&'static str] },
    /// Any number of some `words`, with what `none` of them means.
    SomeWords { words: &'static [&'static str], none: &'static str },
    /// True or false, with what it means when it is `on` and `off`.
    Bool { on: &'static str, off: &'static str },
    /// A die, as text.
    Die,
    /// A chance, as text.
    Chance,
    /// A square.
    Square,
    /// Some rolls or none, with what `none` means.
    Rolls { none: &'static str },
}

impl Rule {
    /// The rule with this key.
    pub fn named(key: &str) -> Option<&'static Self> {
        RULES.iter().find(|rule| rule.key() == key)
    }

    /// Its key in a file, which is also its keyword in Python.
    pub fn key(&self) -> &'static str {
        self.setting.name()
    }

    /// Its value in a game, as a board file has it.
    pub fn value(&self, rules: &Rules) -> Value {
        json!(rules)[self.key()].take()
    }

    /// Its value where nobody chose one.
    pub fn default(&self) -> Value {
        self.value(&Rules::new(&RuleOverrides::default()))
    }

    /// Its value under some choices.
    pub(crate) fn chosen(&self, rules: &RuleOverrides) -> Value {
        self.value(&Rules::new(rules))
    }

    /// Sets it from the text of a flag.
    pub fn read(&self, rules: &mut RuleOverrides, text: &str) -> Result<(), Error> {
        rules.faults.retain(|&(setting, _)| setting != self.setting);
        (self.read)(rules, text)
    }

    /// Like `set`, but leaves a value that it does not take for the check, to report with all other faults.
    pub fn choose(&self, rules: &mut RuleOverrides, value: &Value) {
        if let Err(Error(faults)) = self.set(rules, value) {
            rules.faults.extend(faults.into_iter().map(|fault| (self.setting, fault)));
        }
    }

    /// Sets it from a value of JSON. A null stands for the default.
    pub fn set(&self, rules: &mut RuleOverrides, value: &Value) -> Result<(), Error> {
        match value {
            Value::Null => self.read(rules, &spelt(&self.default())),
            Value::Number(number) if self.form == Form::Die => {
                let fault =
                    Diagnostic::error(Code::BadValue, format!("die cannot be the number {number}"));
                Err(fault
                    .cure_by(self.setting, format!("write it as text, like \"d{number}\""))
                    .into())
            }
            Value::Bool(_) => self.read(rules, &value.to_string()),
            _ => self.read(rules, &spelt(value)),
        }
    }
}

/// A rule's value as its flag takes it.
pub fn spelt(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Bool(on) => if *on { "on" } else { "off" }.into(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".into(),
        // Without its space, "1, 200" would be read back as one number.
        Value::Array(items) => joined(items.iter().map(spelt), ", "),
        Value::Number(_) | Value::Object(_) => value.to_string(),
    }
}

/// No roll is null, one is a number, and several are a list.
fn serialize_rolls<S: Serializer>(rolls: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    match rolls {
        [] => serializer.serialize_none(),
        [only] => serializer.serialize_u32(*only),
        _ => rolls.serialize(serializer),
    }
}

impl Rules {
    /// Whether it is known that a token takes a jump that asks no question, if it moves onto one that
    /// begins `to_go` squares before the finish.
    pub(crate) fn always_take_jump(&self, to_go: u32) -> bool {
        use Setting::{
            Again, Capture, Chains, Die, Enter, JumpAfterBounce, Overshoot, Quiz, Start, Success,
            Third,
        };
        let known = [
            Overshoot,
            JumpAfterBounce,
            Die,
            Start,
            Chains,
            Again,
            Third,
            Enter,
            Capture,
            Quiz,
            Success,
        ];
        let may_bounce_there =
            self.overshoot == self::Overshoot::Bounce && to_go < self.die.highest();
        (self.jump_after_bounce || !may_bounce_there) && self.use_only(&known)
    }
}

impl RuleOverrides {
    /// Whether questions are to be asked anywhere.
    pub fn has_quiz(&self) -> bool {
        self.quiz.as_ref().is_some_and(|quiz| !quiz.is_empty())
    }
}

/// Only the rules that were chosen are written.
impl Serialize for RuleOverrides {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let chosen = RULES.iter().filter(|rule| self.has(rule.setting));
        serializer.collect_map(chosen.map(|rule| (rule.key(), rule.chosen(self))))
    }
}

impl<'de> Deserialize<'de> for RuleOverrides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut rules = Self::default();
        for (key, value) in Map::deserialize(deserializer)? {
            let rule = Rule::named(&key)
                .ok_or_else(|| de::Error::custom(format!("no rule is named {key:?}")))?;
            rule.choose(&mut rules, &value);
        }
        Ok(rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_has_its_row() {
        let defaults = Rules::new(&RuleOverrides::default());
        let read: RuleOverrides = serde_json::from_value(json!(defaults)).unwrap();
        assert_eq!(read, defaults.as_chosen());
    }

    #[test]
    fn every_word_of_a_rule_is_read_and_given_back() {
        for rule in RULES {
            let Form::Words { words, meanings } = rule.form else { continue };
            assert_eq!(words.len(), meanings.len(), "{}", rule.key());
            for word in words {
                let mut rules = RuleOverrides::default();
                rule.read(&mut rules, word).unwrap();
                assert_eq!(rule.chosen(&rules), *word);
            }
        }
    }
}
