//! Finds the jumps in a list or map that is known to hold some.

use super::keys::has_jumps;
use crate::diagnostic::words::quoted;
use crate::files::common::collector::Kind;
use crate::files::common::numbers;
use crate::files::common::tree::{Member, Node, Value};
use crate::files::import::reading::lists::{NO_JUMP, Placed, is_zigzag};
use crate::files::import::reading::names::{Name, Order, is_type, squashed};
use crate::files::import::reading::{Pair, Reading, several_boards};
use crate::files::import::table::pairs_in;

const WANTED: &str = "two whole numbers, like [3, 12] or {\"from\": 3, \"to\": 12}";

impl Reading<'_> {
    pub(super) fn list_of_jumps(&mut self, key: &str, node: &Node) {
        let name = Name::of(key);
        let before = self.jumps().len();
        let kind = name.kind();
        let order = name.order().unwrap_or(Order::FROM_TO);
        self.current.has_board = true;
        match &node.value {
            _ if squashed(key).contains("offset")
                && (placed(node).is_none() || node.two_numbers().is_some()) =>
            {
                return self.mistyped(
                    key,
                    node,
                    "an offset for every square from 0, or else the square where each jump ends",
                );
            }
            // `snakes: [34, 68]` may as well be two heads, and is not taken as one jump.
            _ if node.two_numbers().is_some() && !name.plural => {
                return self.item(kind, order, node);
            }
            Value::List(items) => match (placed(node), matrix(items)) {
                (Some(track), _) if kind.is_none() && track.len() > 2 => {
                    self.track(&track, node.at)
                }
                (Some(numbers), _) if !numbers.is_empty() => self.mistyped(
                    if key.is_empty() { "a board" } else { key },
                    node,
                    "a list of pairs, like [[3, 12], [8, 15]]",
                ),
                (_, Some(rows)) => self.zigzag(&rows, node.at),
                _ => {
                    let header = items.first().and_then(header);
                    items[usize::from(header.is_some())..]
                        .iter()
                        .for_each(|item| self.item(kind, header.unwrap_or(order), item));
                }
            },
            Value::Map(members) if !is_one_jump(members) => self.item(kind, order, node),
            _ => return self.item(kind, order, node),
        }
        // Code and JSON would keep only the later list, and to join them might merge two boards.
        if self.jumps().len() > before && !key.is_empty() {
            if self.current.lists.contains(&kind) {
                return self.report(
                    node.at,
                    several_boards(&format!("{} is given a second time", quoted(key))),
                );
            }
            self.current.lists.push(kind);
        }
    }

    pub(super) fn item(&mut self, kind: Option<Kind>, order: Order, node: &Node) {
        let at = node.at;
        let pair = |kind, first: &Node, second: &Node| {
            Some(Pair { kind, order, numbers: [first.whole()?, second.whole()?], at })
        };
        let pair = match &node.value {
            Value::List(items) => match &items[..] {
                [first, second] if !first.is_collection() => pair(kind, first, second),
                [named, first, second] | [first, second, named]
                    if named.whole().is_none() && !named.is_collection() =>
                {
                    let Some(kind) = self.kind(kind, Some(named)) else { return };
                    pair(kind, first, second)
                }
                _ => None,
            },
            Value::Map(members) => return self.map(kind, members, node),
            Value::Text(text) => match pairs_in(text, kind) {
                Some(pairs) => {
                    return pairs.into_iter().for_each(|pair| self.jump(Pair { at, ..pair }));
                }
                None => None,
            },
            _ => None,
        };
        match pair {
            Some(pair) => self.jump(pair),
            None => self.mistyped("a jump", node, WANTED),
        }
    }

    fn map(&mut self, kind: Option<Kind>, members: &[Member], node: &Node) {
        if members
            .iter()
            .any(|member| !member.node.is_collection() && Name::of(&member.key).end().is_some())
        {
            return self.named_ends(kind, None, members, node);
        }
        if has_jumps(node)
            && kind.is_none()
            && members.iter().any(|member| !Name::of(&member.key).is_jumps())
        {
            return self
                .report(node.at, several_boards("a whole board stands where a jump should"));
        }
        let has_columns = self.columns(kind, members);
        for member @ Member { key, at, node: inner } in members {
            let name = Name::of(key);
            match &inner.value {
                _ if numbers::whole(key).is_some() => self.jump_by_square(kind, member),
                _ if name.end().is_some() || has_columns && is_type(key) => {}
                _ if has_columns => self.unknown(member),
                &Value::Whole(count) if squashed(key) == "count" => {
                    self.current.counts.push((kind, count, inner.at))
                }
                Value::List(_) | Value::Map(_) | Value::Text(_) if name.is_jumps() => {
                    self.list_of_jumps(key, inner)
                }
                Value::List(items) if items.iter().all(Node::is_collection) => {
                    items.iter().for_each(|item| self.item(kind, Order::FROM_TO, item))
                }
                // Each jump may have a name of its own.
                Value::List(_) | Value::Map(_) => self.item(kind, Order::FROM_TO, inner),
                // YAML reads `{34:7}` as one key with no value.
                Value::Null if numbers::count(key) > 1 => self.item(
                    kind,
                    Order::FROM_TO,
                    &Node { at: *at, value: Value::Text(key.clone()) },
                ),
                // Such as a square with no jump, in a list of them all.
                _ if members.iter().any(|member| Name::of(&member.key).is_square())
                    && members.iter().filter(|member| member.node.whole().is_some()).count()
                        == 1 =>
                {
                    return;
                }
                _ => return self.unnamed_ends(node),
            }
        }
    }

    /// Code that is no literal may still set one jump, as `snakes[34] = 7` does.
    pub(super) fn line_of_code(&mut self, code: &str, at: usize) {
        let first_word = code
            .split(|c: char| !c.is_alphabetic() && !"_.".contains(c))
            .next()
            .unwrap_or_default();
        let name = Name::of(first_word);
        match pairs_in(if name.board { &code[first_word.len()..] } else { code }, None) {
            Some(pairs)
                if name.kind().is_some() || (name.jumps || name.board) && code.contains('[') =>
            {
                pairs.into_iter().for_each(|pair| self.jump(Pair { at, ..pair }))
            }
            _ if Name::of(code).jumps
                && ["del ", "delete", "clear", "pop", "remove"]
                    .iter()
                    .any(|word| code.contains(word)) =>
            {
                self.ignore(at, code)
            }
            _ if numbers::count(code) < 2 => {}
            pairs
                if name.kind().is_some()
                    || name.plural
                    || pairs.is_some() && first_word.is_empty() =>
            {
                self.mistyped(
                    "a jump",
                    &Node { at, value: Value::Other(code) },
                    "it inside a list or map, like snakes = {34: 7}",
                )
            }
            _ => self.ignore(at, code),
        }
    }
}

/// A list of nothing but numbers, among which `null` is a square without a jump.
fn placed(node: &Node) -> Option<Vec<Placed>> {
    let Value::List(items) = &node.value else { return None };
    items
        .iter()
        .map(|item| Some((item.whole().or(item.is_null().then_some(NO_JUMP))?, item.at)))
        .collect()
}

fn matrix(items: &[Node]) -> Option<Vec<Vec<Placed>>> {
    let row = |item| placed(item).filter(|row| row.len() >= items.len().min(3));
    items.iter().map(row).collect::<Option<Vec<_>>>().filter(|rows| is_zigzag(rows))
}

/// `["from", "to"]`.
fn header(item: &Node) -> Option<Order> {
    let Value::List(names) = &item.value else { return None };
    let [first, second] = &names[..] else { return None };
    Order::of(Name::of(&first.text()?).end()?, Name::of(&second.text()?).end()?)
}

/// Whether a map is like `{from: 3, to: 12}`, with no more than that.
pub(super) fn is_one_jump(members: &[Member]) -> bool {
    let is_end = |member: &Member| Name::of(&member.key).end().is_some();
    members.iter().filter(|member| is_end(member)).count() == 2
        && members
            .iter()
            .all(|member| !member.node.is_collection() && (is_end(member) || is_type(&member.key)))
}

/// Whether there is a list or map of pairs anywhere in it.
pub(super) fn holds_pairs(node: &Node) -> bool {
    let is_pair = |item: &Node| match &item.value {
        Value::Text(text) => pairs_in(text, None).is_some(),
        _ => item.children().filter(|child| child.whole().is_some()).count() == 2,
    };
    let holds = match &node.value {
        Value::List(items) => items.iter().any(is_pair),
        Value::Map(members) => {
            let ends = members.iter().filter(|member| Name::of(&member.key).end().is_some());
            let is_jump =
                |member: &Member| numbers::whole(&member.key).and(member.node.whole()).is_some();
            ends.count() >= 2
                || members.iter().any(is_jump)
                || !members.is_empty() && members.iter().all(|member| is_pair(&member.node))
        }
        _ => false,
    };
    holds || node.children().any(holds_pairs)
}
