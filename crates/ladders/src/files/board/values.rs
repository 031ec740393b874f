//! Rows that are a name and its value.

use super::{settings, unknown};
use crate::files::cells::{Cell, joined, unguarded};
use crate::files::document::{Malformed, trim};
use crate::files::names::{Key, Meaning};
use crate::files::numbers;
use crate::files::reading::Reading;
use crate::files::tree::{Member, Node, Value};
use crate::game::RuleOverrides;

/// Reads a setting, or a key that is not known. A row of a table that lies on its side is given back.
pub(super) fn read(
    reading: &mut Reading,
    name: &Cell,
    values: &[Cell],
) -> Result<Option<Member<'static>>, Malformed> {
    let member = |node| Member { key: name.text.to_string().into(), at: name.at, node };
    let node = as_text(values, name.at);
    let is_list = values.len() > 1 || numbers::count(&joined(values, " ")) > 1;
    let meaning = if is_list { Meaning::of_column(&name.text) } else { Meaning::of(&name.text) };
    match meaning {
        Meaning::Setting(Key::Format) => settings::format(reading, &node)?,
        Meaning::Setting(key @ (Key::Labels | Key::Answers)) if values.len() > 1 => {
            let square = values[0].text.to_string().into();
            let label = Member { key: square, at: node.at, node: as_text(&values[1..], node.at) };
            let labels = Node { at: node.at, value: Value::Map([label].into()) };
            settings::read(reading, key, &member(labels));
        }
        Meaning::Setting(key) => settings::read(reading, key, &member(node)),
        Meaning::End(..) | Meaning::Type => return Ok(Some(member(node.listed()))),
        Meaning::Aside => unknown::aside(reading, &name.text, name.at),
        Meaning::RowNumber => {}
        _ => {
            let holds_prose =
                !values.is_empty() && values.iter().all(|it| unknown::is_prose(&it.text));
            unknown::key(reading, &name.text, name.at, holds_prose);
        }
    }
    Ok(None)
}

/// With no cells, it stands `at` that byte.
fn as_text(cells: &[Cell], at: usize) -> Node<'static> {
    let text = unguarded(&joined(cells, ", ")).to_owned();
    Node { at: cells.first().map_or(at, |first| first.at), value: Value::Text(text.into()) }
}

/// Reads a cell such as `overshoot stay`, and tells whether it is a rule with one of its values.
pub(super) fn rule_in(reading: &mut Reading, cell: &Cell) -> bool {
    let Some((key, value)) = cell.text.split_once(' ') else { return false };
    let Meaning::Setting(Key::Rule(rule)) = Meaning::of(key) else { return false };
    if rule.read(&mut RuleOverrides::default(), trim(value)).is_err() {
        return false;
    }
    let node = Node { at: cell.part(value).at, value: Value::Text(trim(value).into()) };
    settings::read(reading, Key::Rule(rule), &Member { key: key.into(), at: cell.at, node });
    true
}
