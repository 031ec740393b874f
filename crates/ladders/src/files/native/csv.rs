//! Parses the CSV that we write into the tree that the same board has in TOML or JSON.

use crate::files::common::{Cell, Key, Member, Node, Rows, Value, cell_value};
use crate::game::rules::Rule;

/// How the file begins, up to the number of its format.
pub(super) const START: &str = "type,from,to,value\nformat,,,";

/// `None` if any row is not laid out as we write it.
pub(super) fn parse(text: &str) -> Option<Node<'_>> {
    let mut members = Vec::new();
    let mut rows = Rows::new(text, Some(b','));
    let mut cells = Vec::new();
    // The header.
    rows.next(&mut cells).ok()?;
    while rows.next(&mut cells).ok()? {
        members.push(row(&cells)?);
    }
    Some(Node { at: 0, value: Value::Map(members.into()) })
}

/// A row as a member of the top level. Keys may repeat there, so each jump is a list of one.
fn row<'a>(cells: &[Cell<'a>]) -> Option<Member<'a>> {
    let [kind, from, to, value] = cells else { return None };
    let filled = [from, to, value].map(|cell| !cell.text.is_empty());
    let number =
        |cell: &Cell| Some(Node { at: cell.at, value: Value::Whole(cell.text.parse().ok()?) });
    let list = |items: Box<[Node<'a>]>| Node { at: from.at, value: Value::List(items) };
    let map = |member| Node { at: kind.at, value: Value::Map([member].into()) };
    let typed = |key| Node { at: value.at, value: cell_value(key, &value.text, value.at) };
    let member = |key, node| Member { key, at: kind.at, node };
    Some(match (&*kind.text, filled) {
        ("ladder" | "snake", [true, true, false]) => {
            let key = if kind.text == "ladder" { "ladders" } else { "snakes" };
            let pair = list([number(from)?, number(to)?].into());
            member(key.into(), list([pair].into()))
        }
        ("roll_again" | "miss_turn", [true, false, false]) => {
            member(kind.text.clone(), list([number(from)?].into()))
        }
        ("label" | "answer", [true, false, true]) => {
            let key = if kind.text == "label" { "labels" } else { "answers" };
            let text = Member { key: from.text.clone(), at: from.at, node: typed(Key::Name) };
            member(key.into(), map(text))
        }
        ("format" | "size", [false, false, true]) => member(kind.text.clone(), number(value)?),
        ("name", [false, false, true]) => member(kind.text.clone(), typed(Key::Name)),
        (key, [false, false, true]) => {
            let rule = member(kind.text.clone(), typed(Key::Rule(Rule::named(key)?)));
            member("rules".into(), map(rule))
        }
        _ => return None,
    })
}
