//! Jumps whose ends stand under keys.

use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::common::collector::Kind;
use crate::files::common::numbers;
use crate::files::common::tree::{Member, Node, Value};
use crate::files::import::reading::names::{End, Name, Order, is_type, suggest_jumps};
use crate::files::import::reading::{Pair, Reading};
use crate::files::import::table::pair_columns;

impl Reading<'_> {
    pub(super) fn unnamed_ends(&mut self, node: &Node) {
        let message =
            format!("the keys of {} do not say where a jump begins and ends", node.describe());
        self.report(
            node.at,
            Diagnostic::error(Code::BadValue, message)
                .cure("name them from and to, or head and tail, or bottom and top"),
        );
    }

    /// `34: 7`, or `34: {to: 7}`.
    pub(super) fn jump_by_square(&mut self, kind: Option<Kind>, Member { key, at, node }: &Member) {
        let from = numbers::whole(key);
        match (&node.value, from.zip(node.whole())) {
            (_, Some((from, to))) => {
                self.jump(Pair { kind, order: Order::FROM_TO, numbers: [from, to], at: *at })
            }
            (Value::Map(members), _) => self.named_ends(kind, from, members, node),
            _ => self.mistyped(&format!("the end of the jump from {key}"), node, "a whole number"),
        }
    }

    /// `{from: 3, to: 12}`. If only one end is named, the other is `square`, or a key that names one.
    pub(super) fn named_ends(
        &mut self,
        mut kind: Option<Kind>,
        mut square: Option<i64>,
        members: &[Member],
        node: &Node,
    ) {
        let mut ends = Vec::with_capacity(2);
        let mut named_kind = None;
        for member in members {
            let name = Name::of(&member.key);
            match name.end() {
                Some(end) => {
                    ends.push((end, &member.node));
                    kind = name.kind().or(kind);
                }
                None if is_type(&member.key) => named_kind = Some(&member.node),
                None if name.is_square() => square = member.node.whole(),
                None => self.unknown(member),
            }
        }
        let Some(kind) = self.kind(kind, named_kind) else { return };
        let (order, numbers) = match (&ends[..], square) {
            (&[(End::To, to)], Some(square)) if to.is_null() || to.whole() == Some(square) => {
                return;
            }
            (&[(End::To, to)], Some(square)) => {
                (Some(Order::FROM_TO), [Ok(square), to.whole().ok_or(to)])
            }
            (&[(first, one), (second, other)], _) => {
                (Order::of(first, second), [one, other].map(|end| end.whole().ok_or(end)))
            }
            _ => return self.unnamed_ends(node),
        };
        match (order, numbers) {
            (Some(order), [Ok(first), Ok(second)]) => {
                self.jump(Pair { kind, order, numbers: [first, second], at: node.at })
            }
            (_, [Err(end), _] | [_, Err(end)]) => {
                self.mistyped("the end of a jump", end, "a whole number")
            }
            (None, _) => self.unnamed_ends(node),
        }
    }

    /// The kind that a jump is `named`, or else that of its list. `None` if the name is not known.
    pub(super) fn kind(
        &mut self,
        of_list: Option<Kind>,
        named: Option<&Node>,
    ) -> Option<Option<Kind>> {
        let Some(named) = named.filter(|named| !named.is_null()) else { return Some(of_list) };
        let text = named.text().unwrap_or_default();
        let name = Name::of_kind(&text);
        if name.jumps || name.unknown == 0 {
            return Some(name.kind().or(of_list));
        }
        let message = format!("{} is not a kind of jump", quoted(&text));
        self.report(
            named.at,
            Diagnostic::error(Code::BadValue, message).cure(suggest_jumps(&text)),
        );
        None
    }

    /// Reads lists that stand side by side, such as `starts` and `ends`, and tells if there are any.
    pub(super) fn columns(&mut self, kind: Option<Kind>, members: &[Member]) -> bool {
        let lists = || members.iter().filter(|member| member.node.is_collection());
        let column = |member: &'_ Member| {
            Some(Name::of(&member.key)).and_then(|name| Some((name.kind().or(kind), name.end()?)))
        };
        let (lists_of_ends, names): (Vec<_>, Vec<_>) =
            lists().filter_map(|member| Some((member, column(member)?))).unzip();
        let types = lists().find(|member| is_type(&member.key));
        let pairs = pair_columns(&names).unwrap_or_else(|lone| {
            let message = format!(
                "{} has no list of the other ends beside it",
                quoted(&lists_of_ends[lone].key)
            );
            self.report(
                lists_of_ends[lone].at,
                Diagnostic::error(Code::BadValue, message)
                    .cure("write two lists, like starts = [3, 17] and ends = [12, 5]"),
            );
            Vec::new()
        });
        for (first, second, order) in pairs {
            let [one, other] = [first, second].map(|at| lists_of_ends[at]);
            let [ones, others] = [one, other].map(|member| member.node.children().count());
            self.current.has_board = true;
            if ones != others {
                let message = format!(
                    "{} has {ones} squares, but {} has {others}",
                    quoted(&one.key),
                    quoted(&other.key)
                );
                self.report(
                    other.at,
                    Diagnostic::error(Code::Conflict, message)
                        .cure("give each jump both of its ends"),
                );
                continue;
            }
            let mut types = types.into_iter().flat_map(|types| types.node.children());
            for (one, other) in one.node.children().zip(other.node.children()) {
                match (
                    self.kind(names[first].0, types.next()),
                    [one, other].map(|end| end.whole().ok_or(end)),
                ) {
                    (Some(kind), [Ok(first), Ok(second)]) => {
                        self.jump(Pair { kind, order, numbers: [first, second], at: one.at })
                    }
                    (_, [Err(end), _] | [_, Err(end)]) if !one.is_null() || !other.is_null() => {
                        self.mistyped("the end of a jump", end, "a whole number")
                    }
                    _ => {}
                }
            }
        }
        !names.is_empty()
    }
}
