//! Finds the jumps in a list or map that is known to hold some.

use super::keys::has_jumps;
use super::objects::is_column;
use crate::diagnostic::words::quoted;
use crate::files::common::{Kind, Member, Node, Value, numbers};
use crate::files::import::reading::{
    NO_JUMP, Name, Order, Pair, Placed, Reading, is_distance, is_zigzag, several_boards, squashed,
};
use crate::files::import::table::pairs_in;

impl Reading<'_> {
    pub(super) fn list_of_jumps(&mut self, key: &str, node: &Node) {
        let name = Name::of(key);
        let before = self.jumps().len();
        let kind = name.kind();
        let order = name.order().unwrap_or_default();
        self.current.has_board = true;
        match &node.value {
            _ if is_distance(key) && (placed(node).is_none() || node.two_numbers().is_some()) => {
                let wanted =
                    "an offset for every square from 0, or else the square where each jump ends";
                return self.mistyped(key, node, wanted);
            }
            // `snakes: [34, 68]` may as well be two heads, and is not taken as one jump.
            _ if node.two_numbers().is_some() && !name.plural && !key.ends_with(['s', 'S']) => {
                return self.item(kind, order, node);
            }
            Value::List(items) => match (placed(node), matrix(items)) {
                (Some(it), _) if kind.is_none() && it.len() > 2 => self.track(&it, node.at),
                (Some(numbers), _) if !numbers.is_empty() => {
                    let what = if key.is_empty() { "a board" } else { key };
                    self.mistyped(what, node, "a list of pairs, like [[3, 12], [8, 15]]");
                }
                (_, Some(rows)) => self.zigzag(&rows, node.at),
                _ if !items.is_empty() && self.rows_under(kind, &items[0], &items[1..]) => {}
                _ => items.iter().for_each(|item| self.item(kind, order, item)),
            },
            Value::Map(members) if !is_object(members) => self.item(kind, order, node),
            _ => return self.item(kind, order, node),
        }
        // Code and JSON would keep only the later list, and to join them might merge two boards.
        if self.jumps().len() > before && !key.is_empty() {
            if self.current.lists.contains(&kind) {
                let sign = format!("{} is given a second time", quoted(key));
                return self.report(node.at, several_boards(&sign));
            }
            self.current.lists.push(kind);
        }
    }

    pub(super) fn item(&mut self, kind: Option<Kind>, order: Order, node: &Node) {
        let pair = |kind, first: &Node, second: &Node| {
            let numbers = [(first.whole()?, first.at), (second.whole()?, second.at)];
            Some(Pair { kind, order, numbers, at: node.at })
        };
        let pair = match &node.value {
            Value::List(items) => match &items[..] {
                [first, second] => pair(kind, first, second),
                [named, first, second] | [first, second, named]
                    if named.whole().is_none() && !named.is_collection() =>
                {
                    let name = Name::of_kind(&named.cell().text);
                    if !name.jumps && name.unknown > 0 {
                        return self.not_a_kind(named.at, &named.cell().text);
                    }
                    pair(name.kind().or(kind), first, second)
                }
                _ => None,
            },
            Value::Map(members) => return self.map(kind, members, node),
            Value::Text(text) => match pairs_in(text, node.at, kind) {
                Some(pairs) => return pairs.into_iter().for_each(|pair| self.jump(pair)),
                None => None,
            },
            _ => None,
        };
        let wanted = "two whole numbers, like [3, 12] or {\"from\": 3, \"to\": 12}";
        match pair {
            Some(pair) => self.jump(pair),
            None => self.mistyped("a jump", node, wanted),
        }
    }

    fn map(&mut self, kind: Option<Kind>, members: &[Member], node: &Node) {
        let has_more = || members.iter().any(|member| !Name::of(&member.key).is_jumps());
        if is_object(members) {
            return self.object(kind, None, node);
        } else if kind.is_none() && has_jumps(node) && has_more() {
            return self.report(node.at, several_boards("a whole board stands for a jump"));
        }
        let has_columns = self.columns(kind, members);
        for member @ Member { key, at, node: inner } in members {
            match &inner.value {
                _ if numbers::whole(key).is_some() => self.jump_by_square(kind, member),
                _ if has_columns && is_column(member) => {}
                _ if has_columns => self.ignore_key(*at, key),
                &Value::Whole(count) if squashed(key) == "count" => {
                    self.current.counts.push((kind, count, inner.at))
                }
                Value::List(_) | Value::Map(_) | Value::Text(_) if Name::of(key).is_jumps() => {
                    self.list_of_jumps(key, inner)
                }
                Value::List(items) if items.iter().all(Node::is_collection) => {
                    items.iter().for_each(|item| self.item(kind, Order::FROM_TO, item))
                }
                // Each jump may have a name of its own.
                Value::List(_) | Value::Map(_) => self.item(kind, Order::FROM_TO, inner),
                // YAML reads `{34:7}` as one key with no value.
                Value::Null if numbers::count(key) > 1 => {
                    let text = Node { at: *at, value: Value::Text(key.clone()) };
                    self.item(kind, Order::FROM_TO, &text);
                }
                _ => return self.unnamed_ends(node),
            }
        }
    }

    /// `34: 7`, or `34: {to: 7}`.
    pub(super) fn jump_by_square(&mut self, kind: Option<Kind>, member: &Member) {
        let Member { key, at, node } = member;
        match (&node.value, numbers::whole(key).zip(node.whole())) {
            (_, Some((from, to))) => {
                let numbers = [(from, *at), (to, node.at)];
                self.jump(Pair { kind, order: Order::FROM_TO, numbers, at: *at });
            }
            (Value::Map(_), _) => self.object(kind, Some(member.key_cell()), node),
            _ => self.mistyped(&format!("the end of the jump from {key}"), node, "a whole number"),
        }
    }
}

/// A list of nothing but numbers, among which `null` is a square without a jump.
fn placed(node: &Node) -> Option<Vec<Placed>> {
    let Value::List(items) = &node.value else { return None };
    let number = |item: &Node| item.whole().or(item.is_null().then_some(NO_JUMP));
    items.iter().map(|item| Some((number(item)?, item.at))).collect()
}

fn matrix(items: &[Node]) -> Option<Vec<Vec<Placed>>> {
    let row = |item| placed(item).filter(|row| row.len() >= items.len().min(3));
    items.iter().map(row).collect::<Option<Vec<_>>>().filter(|rows| is_zigzag(rows))
}

/// Whether a map is about one jump or one square, like `{from: 3, to: 12}`.
fn is_object(members: &[Member]) -> bool {
    let values = members.iter().filter(|member| !member.node.is_collection());
    values.map(|member| Name::of(&member.key)).any(|name| name.end().is_some() || name.is_square())
}

/// Whether it has nothing but what can be read as jumps, whatever its name.
pub(super) fn is_pairs(node: &Node) -> bool {
    let is_end = |member: &&Member| Name::of(&member.key).end().is_some();
    let is_pair = |item: &Node| match &item.value {
        Value::Map(members) => members.iter().filter(is_end).count() == 2,
        _ => item.two_numbers().is_some(),
    };
    let is_jump = |member: &Member| numbers::whole(&member.key).and(member.node.whole()).is_some();
    let is_map_of_jumps = matches!(&node.value, Value::Map(members) if members.iter().all(is_jump));
    node.children().next().is_some() && (is_map_of_jumps || node.children().all(is_pair))
}
