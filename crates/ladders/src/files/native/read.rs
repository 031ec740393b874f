//! Reads our own board file, and guesses at nothing. Each of its three languages is parsed into the
//! same tree, whose keys and types are checked here.

use super::{csv, json};
use crate::diagnostic::words::{quoted, suggest};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::{
    Collector, Document, Key, Kind, Malformed, Member, Node, Value, given, toml,
};
use crate::game::rules::{RULES, Rule};

/// The keys of the top level.
pub(crate) const KEYS: &[&str] = &[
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
    "answers",
    "print",
];

/// The keys under `rules`.
pub(crate) fn rule_keys() -> Vec<&'static str> {
    RULES.iter().map(Rule::key).collect()
}

/// Reads a document if it is our own file, and returns whether it is. The error is a fault that
/// leaves the rest unread.
pub(crate) fn document<'a>(
    collector: &mut Collector<'a>,
    document: &'a Document<'a>,
) -> Result<bool, Diagnostic> {
    match parse(document).map(|root| root.value) {
        Some(Value::Map(members)) if has_format(&members) => {
            collector.begin(document);
            board(collector, &members)
                .map_err(|Malformed { at, fault }| document.locate(at, fault))?;
            Ok(true)
        }
        _ => Ok(false),
    }
}

/// Whether a document is a board file of ours, with a `format` or without.
pub(crate) fn is_ours(document: &Document) -> bool {
    let text = &*document.text;
    let root = if text.starts_with(csv::START) {
        csv::parse(text)
    } else if text.trim_start().starts_with('{') {
        json::parse(text)
    } else {
        toml::parse(text).ok()
    };
    let Some(Node { value: Value::Map(members), .. }) = root else { return false };
    let mut collector = Collector::default();
    collector.begin(document);
    board(&mut collector, &members).is_ok() && collector.findings.errors() == 0
}

fn parse<'a>(document: &'a Document) -> Option<Node<'a>> {
    let text = &*document.text;
    // Other people's files may be large, and most are told from ours without being parsed.
    if document.sheet.is_some() || !text.contains("format") {
        return None;
    }

    if text.starts_with(csv::START) {
        csv::parse(text)
    } else if text.trim_start().starts_with('{') {
        json::parse(text)
    } else if assigns_format(text) {
        toml::parse(text).ok()
    } else {
        None
    }
}

/// Whether a text has `format =`, as our TOML does.
fn assigns_format(text: &str) -> bool {
    let mut after_each = text.split("format").skip(1);
    after_each.any(|after| after.trim_start_matches(['"', '\'', ' ', '\t']).starts_with('='))
}

/// Where a document is not valid in the language that it seems to be in, if it is valid in neither
/// JSON nor TOML.
pub(crate) fn syntax_fault(document: &Document) -> Option<Malformed> {
    let in_json = json::fault(&document.text)?;
    let mut in_toml = toml::parse(&document.text).err()?;
    let is_json = document.has_ending("json") || document.text.trim_start().starts_with('{');
    if !document.has_ending("toml") && !assigns_format(&document.text) {
        in_toml.fault.message = "this has a format, but is not in JSON or TOML".into();
    }
    Some(if is_json { in_json } else { in_toml })
}

/// Whether a top level gives a number as its `format`. With that key retyped in capitals, a file is
/// somebody else's.
pub(crate) fn has_format(members: &[Member]) -> bool {
    let formats: Vec<&Member> = formats(members).collect();
    !formats.is_empty()
        && formats.iter().all(|format| format.key == "format" && format.node.whole().is_some())
}

/// The members that give a format, in any letter case.
pub(crate) fn formats<'a>(members: &'a [Member<'a>]) -> impl Iterator<Item = &'a Member<'a>> {
    given(members).filter(|member| member.key.eq_ignore_ascii_case("format"))
}

/// Reads the top level of a file that [`has_format`].
pub(crate) fn board(collector: &mut Collector, members: &[Member]) -> Result<(), Malformed> {
    for format in formats(members) {
        collector.set_format(&format.node)?;
    }
    for member in given(members) {
        match &*member.key {
            // Reports add `warnings` and `mean` to a board.
            "format" | "warnings" | "mean" | "std_error" => {}
            "name" => collector.setting(Key::Name, member),
            "size" => collector.setting(Key::Size, member),
            "jumps" => jumps(collector, None, member),
            "ladders" => jumps(collector, Some(Kind::Ladder), member),
            "snakes" => jumps(collector, Some(Kind::Snake), member),
            "roll_again" => collector.setting(Key::RollAgain, member),
            "miss_turn" => collector.setting(Key::MissTurn, member),
            "rules" => rules(collector, member),
            "labels" => collector.setting(Key::Labels, member),
            "answers" => collector.setting(Key::Answers, member),
            "print" => collector.setting(Key::Print, member),
            _ => unknown_key(collector, member, KEYS),
        }
    }
    Ok(())
}

fn jumps(collector: &mut Collector, kind: Option<Kind>, Member { key, node, .. }: &Member) {
    let Value::List(items) = &node.value else {
        return collector.mistyped(key, node, "a list of pairs, like [[3, 12], [8, 15]]");
    };
    for item in items {
        match item.two_numbers() {
            Some((from, to)) => collector.jump(kind, from, to, item.at),
            None => collector.mistyped("a jump", item, "two whole numbers, like [3, 12]"),
        }
    }
}

fn rules(collector: &mut Collector, Member { key, node, .. }: &Member) {
    let Value::Map(members) = &node.value else {
        return collector.mistyped(key, node, "a table of keys and values");
    };
    for member in given(members) {
        let is_its_list = |rule: &&Rule| rule.list_key().as_deref() == Some(&member.key);
        match Rule::named(&member.key).or_else(|| RULES.iter().find(is_its_list)) {
            Some(rule) => collector.setting(Key::Rule(rule), member),
            None => unknown_key(collector, member, &rule_keys()),
        }
    }
}

fn unknown_key(collector: &mut Collector, Member { key, at, .. }: &Member, known: &[&str]) {
    let cure = if Rule::named(key).is_some() {
        "move it under [rules]".into()
    } else if KEYS.contains(&&**key) {
        "move it to the top level, above [rules]".into()
    } else {
        suggest(key, known)
    };
    collector.error(
        *at,
        Code::UnknownKey,
        format!("the key {} is not known here", quoted(key)),
        cure,
    );
}
