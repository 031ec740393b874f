//! A whole program is refused, since only running it would tell what it does. The refusal offers the
//! board that its literals give, for the user to confirm.

use super::keys;
use crate::diagnostic::{Code, Diagnostic, Offer};
use crate::files::data::toml;
use crate::files::document::{Document, Malformed, significant_lines};
use crate::files::literals;
use crate::files::names::{Key, Meaning};
use crate::files::reading::Reading;
use crate::files::tree::{Member, Node, Value};
use crate::game::{Changes, Draft};
use crate::runtime::limits;

/// Whether some line assigns a collection, calls a function or indexes a list.
pub(super) fn has_statements(text: &str) -> bool {
    significant_lines(text).any(|line| {
        // What follows a key and its colon, or stands in quotes, is somebody's prose.
        let code = line.split([':', '"']).next().unwrap_or(line);
        let is_call = |two: &[u8]| two[0].is_ascii_alphanumeric() && b"([".contains(&two[1]);
        let assigned = code.split_once('=').map_or("", |(_, value)| value.trim_start());
        code.as_bytes().windows(2).any(is_call) || assigned.starts_with(['[', '{', '('])
    })
}

/// Whether some line has a bracket, other than a heading like `[ladders]`.
pub(super) fn has_literals(text: &str) -> bool {
    significant_lines(text).any(|line| {
        let after_brackets = line.split(['[', '{']).skip(1);
        line.contains('{')
            || after_brackets.into_iter().any(|it| !it.starts_with(char::is_alphabetic))
    })
}

/// The `fault` is where the text stops being literals and simple statements.
pub(super) fn refusal(text: &str, fault: Malformed) -> Malformed {
    let is_one_literal =
        significant_lines(text).next().is_some_and(|it| it.starts_with(['[', '{']));
    if fault.is_certain() || is_one_literal {
        return fault;
    }
    let message = "this is more than a plain value, and code is never run";
    let cure = "keep only the board, written like jumps = [[3, 12], [17, 5]]";
    Malformed { at: fault.at, fault: Diagnostic::error(Code::Syntax, message).cure(cure) }
}

/// The board that the literals in a document give, if they give one.
pub(in crate::files) fn offer(document: &Document) -> Option<Offer> {
    if document.text.len() > limits::CODE_BYTES
        || !has_statements(&document.text)
        || toml::parse(&document.text).is_ok()
    {
        return None;
    }
    let members = literals::among_other_code(&document.text);
    let meaning = |member: &Member| keys::meaning(member);
    let sizes = members.iter().filter(|it| {
        matches!(meaning(it), Meaning::Setting(Key::Size | Key::Finish))
            && it.node.whole().is_some()
    });
    let sizes: Vec<i64> = sizes.filter_map(|member| member.node.whole()).collect();

    // What has the usual names comes first, and then lists under any name.
    let chosen = |test: fn(Meaning) -> bool| {
        members.iter().filter(|it| test(meaning(it))).cloned().collect()
    };
    let named = chosen(|it| matches!(it, Meaning::Jumps { .. } | Meaning::End(..)));
    let lists = chosen(|it| matches!(it, Meaning::Jumps { is_plural: true, .. }));
    let mut others: Vec<Member> = chosen(|it| matches!(it, Meaning::Unknown | Meaning::Section));
    others.retain(|member| member.node.children().count() > 1);
    others.iter_mut().for_each(|member| member.key = "board".into());
    others.retain(|member| jumps_of(document, vec![member.clone()]).is_some());
    let jumps =
        [named, lists, others].into_iter().find_map(|members| jumps_of(document, members))?;

    let size = sizes.first().copied().filter(|first| sizes.iter().all(|size| size == first));
    let largest = jumps.iter().map(|&(from, to)| from.max(to)).max();
    let is_sound =
        Draft::new(size.or(largest.map(|it| it.saturating_add(1)))?, jumps.clone()).check().is_ok();
    (is_sound && jumps.len() <= MOST_OFFERED).then_some(Offer { size, jumps })
}

/// More would not fit on a command line.
const MOST_OFFERED: usize = 500;

fn jumps_of(document: &Document, members: Vec<Member>) -> Option<Vec<(i64, i64)>> {
    let no_changes = Changes::default();
    let mut reading = Reading::new(Draft::default(), &no_changes);
    reading.begin(document);
    keys::read(&mut reading, &Node { at: 0, value: Value::Map(members.into()) }).ok()?;
    Some(reading.draft.jumps).filter(|jumps| !jumps.is_empty() && reading.findings.errors() == 0)
}
