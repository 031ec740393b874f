//! Words or questions in JSON, or in a literal that was pasted from code.

use std::collections::BTreeMap;

use super::headings::is_header;
use super::{Row, Table, check_cells};
use crate::files::cells::Cell;
use crate::files::document::{Document, Malformed, significant_lines};
use crate::files::names::{is_among, words};
use crate::files::tree::{Node, Value};
use crate::files::workbook::UNKNOWN;
use crate::files::{literals, numbers};

/// The literal in a text like `["apple", "pear"]` or `words = […]`. A line `[Read aloud]` is none.
pub(super) fn parse<'a>(document: &'a Document) -> Result<Option<Node<'a>>, Malformed> {
    let mut lines = significant_lines(&document.text).filter(|line| !line.starts_with("//"));
    let first = lines.next().unwrap_or_default();
    let is_bare = first.starts_with(['[', '{']);
    let value = match first.split_once('=') {
        _ if is_bare => first,
        Some((_, "")) => lines.next().unwrap_or_default(),
        Some((_, value)) => value.trim_start(),
        None => "",
    };
    if document.sheet.is_some() || !value.starts_with(['[', '{']) {
        return Ok(None);
    }
    let within = [value, lines.next().unwrap_or_default()].concat();
    let has_quotes = within.trim_start_matches(['[', '{', ' ', '\t']).starts_with(['"', '\'']);
    check_cells(document.text.matches([',', '[', '{']).count(), 0)?;
    match literals::parse(&document.text) {
        Ok(Node { value: Value::Map(statements), .. }) if !is_bare && statements.len() == 1 => {
            Ok(statements.into_iter().next().map(|only| only.node))
        }
        Ok(node) => Ok(Some(node)),
        Err(fault) if has_quotes || fault.is_certain() => Err(fault),
        Err(_) => Ok(None),
    }
}

/// A list of texts, of rows or of objects; or a map from squares, from questions or from headings.
pub(super) fn table<'a>(node: &'a Node) -> Result<Table<'a>, Malformed> {
    let is_map = matches!(node.value, Value::Map(_));
    let mut inner = node.children().filter(|child| child.is_collection());
    let mut table = Table::default();
    if is_map && node.children().any(Node::is_collection) {
        check_lone_values(node)?;
    }
    match (inner.next(), inner.next()) {
        // As in `{"questions": [{…}, {…}]}`.
        (Some(only), None) if is_map && only.children().any(Node::is_collection) => {
            return self::table(only);
        }
        (Some(first), _) if is_map || matches!(first.value, Value::Map(_)) => return by_keys(node),
        _ => {}
    }
    let mut cells = 0;
    for (key, child) in entries(node) {
        cells += child.children().count().max(1);
        check_cells(cells, child.at)?;
        table.rows.push(match &child.value {
            Value::List(items) => items.iter().map(cell).collect(),
            _ if is_map => vec![key, cell(child)],
            _ => vec![cell(child)],
        });
    }
    if is_map && entries(node).next().is_some_and(|(key, _)| key.text == "0") {
        // A column with no heading may number the rows, as in a pandas series.
        table.header = ["", "text"].map(|name| Cell { at: node.at, text: name.into() }).into();
    } else if table.rows.first().is_some_and(|first| first.len() > 1 && is_header(first)) {
        table.header = table.rows.remove(0);
    }
    Ok(table)
}

/// Beside lists or objects, a plain value is passed over. So it may only describe them.
fn check_lone_values(map: &Node) -> Result<(), Malformed> {
    let about = "title name description instruction note comment version id author date created \
        code subject topic category language level grade difficulty type count total success";
    let mut lone = entries(map).filter(|(_, child)| !child.is_collection());
    match lone.find(|(key, _)| !words(&key.text).last().is_some_and(|it| is_among(it, about))) {
        Some((_, child)) => Err(stands_alone(child)),
        None => Ok(()),
    }
}

fn stands_alone(node: &Node) -> Malformed {
    let cause = "this stands alone, but other items are lists or objects".into();
    Malformed::syntax(node.at, cause, "write them all in one way")
}

/// Each value has an outer key and an inner one. One numbers its row, and the other heads its column.
fn by_keys<'a>(node: &'a Node) -> Result<Table<'a>, Malformed> {
    let blank = Cell { at: node.at, text: "".into() };
    let mut header = vec![blank.clone()];
    let mut columns = BTreeMap::new();
    let mut rows = BTreeMap::<_, Row>::new();
    for (outer, child) in entries(node) {
        let is_row = numbers::whole(&outer.text).is_some();
        if is_row && !child.is_collection() {
            return Err(stands_alone(child));
        }
        for (inner, value) in entries(child).flat_map(|(key, value)| spread(key, value, is_row)) {
            let (key, heading) =
                if is_row { (outer.clone(), inner) } else { (inner, outer.clone()) };
            let column = *columns.entry(heading.text.clone()).or_insert(header.len());
            header.extend((column == header.len()).then_some(heading));
            let row =
                rows.entry((numbers::whole(&key.text), key.text.clone())).or_insert(vec![key]);
            row.resize(row.len().max(column + 1), blank.clone());
            if !row[column].text.is_empty() {
                let cause = "this has the same keys as an earlier value".into();
                return Err(Malformed::syntax(value.at, cause, "give each a key of its own"));
            }
            row[column] = cell(value);
            check_cells(rows.len() * header.len(), value.at)?;
        }
    }
    Ok(Table { header, rows: rows.into_values().collect() })
}

/// In a row, a list like `"options": […]` gives the columns `options 1`, `options 2` and so on.
fn spread<'a>(key: Cell<'a>, value: &'a Node, is_in_row: bool) -> Vec<(Cell<'a>, &'a Node<'a>)> {
    if !is_in_row || !value.is_collection() {
        return vec![(key, value)];
    }
    let heading = |place| Cell { at: key.at, text: format!("{} {place}", key.text).into() };
    (1..).map(heading).zip(value.children()).collect()
}

/// A map's values with their keys, or a list's with their indices.
fn entries<'a>(node: &'a Node) -> impl Iterator<Item = (Cell<'a>, &'a Node<'a>)> {
    node.children().enumerate().map(move |(index, child)| match &node.value {
        Value::Map(members) => (members[index].key_cell(), child),
        _ => (Cell { at: child.at, text: index.to_string().into() }, child),
    })
}

fn cell<'a>(node: &'a Node) -> Cell<'a> {
    if node.is_collection() {
        return Cell { at: node.at, text: format!("{UNKNOWN}a list, where text should be").into() };
    }
    node.cell()
}
