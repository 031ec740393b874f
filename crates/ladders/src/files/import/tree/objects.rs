//! Reads objects, and lists that stand side by side, as the rows of a table that they are.

use crate::diagnostic::Code;
use crate::diagnostic::words::quoted;
use crate::files::common::{Cell, Kind, Member, Node, Value, numbers};
use crate::files::import::reading::{Header, MOST_COLUMNS, Name, Reading, Role, is_type};

impl Reading<'_> {
    /// `{from: 3, to: 12}`, or with the `square` that is its key, `{to: 12}`.
    pub(super) fn object(&mut self, kind: Option<Kind>, square: Option<Cell>, node: &Node) {
        let Value::Map(members) = &node.value else { return };
        let members = members.iter().take(MOST_COLUMNS).map(|it| (it.key_cell(), it.node.cell()));
        let key = square.map(|square| (Cell { at: square.at, text: "square".into() }, square));
        let (names, cells): (Vec<Cell>, Vec<Cell>) = members.chain(key).unzip();
        let is_same = |latest: &Header| latest.names.iter().eq(names.iter().map(|it| &*it.text));
        let latest = self.current.header.take().filter(is_same);
        let mut header = latest.or_else(|| Header::of(&names, &[])?.ok());
        if let Some(header) = &mut header {
            // In an object, a size or a level is that of the jump.
            let roles = header.roles.iter_mut().filter(|it| matches!(it, Role::Size | Role::Board));
            roles.for_each(|role| *role = Role::Note);
            self.row(header, &cells, kind);
        } else {
            // A list of all squares also has those with no jump.
            let numbers = cells.iter().filter_map(|cell| numbers::whole(&cell.text)).count();
            if numbers != 1 || names.iter().any(|name| Name::of(&name.text).has_end()) {
                self.unnamed_ends(node);
            }
        }
        self.current.header = header;
    }

    pub(super) fn unnamed_ends(&mut self, node: &Node) {
        let message = format!("{} does not say where a jump begins and ends", node.describe());
        let cure = "write each jump like {\"from\": 3, \"to\": 12}, or like [3, 12]";
        self.bad_value(node.at, message, cure);
    }

    /// Reads `rows` under a list like `["from", "to"]`, and tells if it is one.
    pub(super) fn rows_under(&mut self, kind: Option<Kind>, names: &Node, rows: &[Node]) -> bool {
        let names: Vec<Cell> = names.children().take(MOST_COLUMNS + 1).map(Node::cell).collect();
        let Some(Ok(header)) = Header::of(&names, &[]) else { return false };
        for row in rows {
            match &row.value {
                Value::List(items) if (1..=MOST_COLUMNS).contains(&items.len()) => {
                    self.row(&header, &items.iter().map(Node::cell).collect::<Vec<_>>(), kind);
                }
                _ => self.mistyped("a row", row, "a list, like the names above it"),
            }
        }
        true
    }

    /// Reads lists that stand side by side, such as `starts` and `ends`, and tells if there are any.
    pub(crate) fn columns(&mut self, kind: Option<Kind>, members: &[Member]) -> bool {
        let lists: Vec<_> = members.iter().filter(|it| is_column(it)).take(MOST_COLUMNS).collect();
        let names: Vec<Cell> = lists.iter().map(|list| list.key_cell()).collect();
        let Some(end) = names.iter().position(|name| Name::of(&name.text).end().is_some()) else {
            return false;
        };
        match Header::of(&names, &[]).unwrap_or(Err(end)) {
            Ok(header) => self.side_by_side(kind, &header, &lists),
            Err(lone) => {
                let message = format!("{} has no list for the other end", quoted(&lists[lone].key));
                let cure = "write two lists, like starts = [3, 17] and ends = [12, 5]";
                self.bad_value(lists[lone].at, message, cure);
            }
        }
        true
    }

    fn side_by_side(&mut self, kind: Option<Kind>, header: &Header, lists: &[&Member]) {
        self.current.has_board = true;
        for [one, other] in header.slots.iter().map(|slot| slot.columns.map(|it| lists[it])) {
            let [ones, others] = [one, other].map(|list| list.node.children().count());
            if ones != others {
                let [first, second] = [one, other].map(|list| quoted(list.key.trim()));
                let message = format!("{first} has {ones} squares, but {second} has {others}");
                return self.error(other.at, Code::Conflict, message, "give each jump both ends");
            }
        }
        let mut columns: Vec<_> = lists.iter().map(|it| it.node.children().peekable()).collect();
        while let Some(at) = columns.iter_mut().find_map(|column| Some(column.peek()?.at)) {
            let cell = |node: Option<_>| node.map_or(Cell { at, text: "".into() }, Node::cell);
            let cells: Vec<_> = columns.iter_mut().map(|column| cell(column.next())).collect();
            self.row(header, &cells, kind);
        }
    }
}

/// Whether it lists one end of each jump, their kinds or their squares.
pub(super) fn is_column(Member { key, node, .. }: &Member) -> bool {
    node.is_collection()
        && (Name::of(key).end().is_some() || is_type(key) || key.eq_ignore_ascii_case("square"))
}
