//! Reads a tree as a board. Our own file and other people's differ only in their names.

use super::tables::{self, Header};
use super::{pairs, settings, track, unknown};
use crate::diagnostic::words::quoted;
use crate::files::cells::Cell;
use crate::files::document::Malformed;
use crate::files::names::{Key, Kind, Meaning, is_among, jumps_named, words};
use crate::files::numbers;
use crate::files::reading::{Reading, several_boards};
use crate::files::tree::{Member, Node, Value};

const A_JUMP: &str = "two whole numbers, like [3, 12]";

/// The error is a fault that leaves the rest unread.
pub(super) fn read(reading: &mut Reading, root: &Node) -> Result<(), Malformed> {
    let mut tree = Tree { reading, listed: Vec::new(), tracks: Vec::new(), latest_header: None };
    tree.section(root)?;
    // How a track is read may depend on a size that comes after it.
    tree.tracks.iter().for_each(|list| track::read(tree.reading, list));
    Ok(())
}

/// What a key means, which may depend on what it holds.
pub(super) fn meaning(Member { key, node, .. }: &Member) -> Meaning {
    match Meaning::of_column(key) {
        // `start = 1` is a rule, but `start = [3, 8]` is where jumps begin.
        end @ Meaning::End(..) if node.is_collection() => end,
        // Like `teddy_bear_jumps`.
        Meaning::Unknown
            if node.is_collection()
                && let Some(kind) = words(key).last().and_then(jumps_named) =>
        {
            Meaning::Jumps { kind, is_plural: true }
        }
        _ => Meaning::of(key),
    }
}

struct Tree<'r, 'a, 'n> {
    reading: &'r mut Reading<'a>,
    /// The kinds of jump that have been listed.
    listed: Vec<Option<Kind>>,
    tracks: Vec<&'n Node<'n>>,
    /// That of the latest object, since the next will most likely have the same keys.
    latest_header: Option<Header>,
}

impl<'n> Tree<'_, '_, 'n> {
    /// The top level, or a part of it such as `board` or `rules`.
    fn section(&mut self, node: &'n Node) -> Result<(), Malformed> {
        match &node.value {
            Value::Map(members) if !is_split_frame(members) => return self.members(members),
            Value::List(_) if track::is_one(node) => self.tracks.push(node),
            Value::List(items) if items.len() == 1 && has_setting(&items[0]) => {
                self.section(&items[0])?
            }
            _ => self.jumps(None, node),
        }
        Ok(())
    }

    fn members(&mut self, members: &'n [Member]) -> Result<(), Malformed> {
        // Nothing else in a file can be trusted if its format is not known.
        for member in members.iter().filter(|it| it.key.eq_ignore_ascii_case("format")) {
            settings::format(self.reading, &member.node)?;
        }
        // Reports of format 2 once had all the rolls in `enter_rolls`, and only the lowest in `enter`.
        let is_enter_rolls = |member: &Member| member.key.eq_ignore_ascii_case("enter_rolls");
        let has_enter_rolls = members.iter().any(is_enter_rolls);

        let mut columns = Vec::new();
        let mut others = Vec::new();
        for member @ Member { key, at, node } in members {
            if numbers::whole(key).is_some() {
                self.jump_from_key(None, member);
                continue;
            }
            match if is_enter_rolls(member) { Meaning::of("enter") } else { meaning(member) } {
                _ if has_enter_rolls && key.eq_ignore_ascii_case("enter") => {}
                // A null asks for the default.
                _ if node.is_null() && numbers::count(key) == 0 => {}
                Meaning::Setting(Key::Format) => {}
                Meaning::Setting(setting) => settings::read(self.reading, setting, member),
                Meaning::Jumps { kind, is_plural } => self.named_jumps(kind, is_plural, member),
                Meaning::Section
                    if key.to_lowercase().starts_with("offset") && !track::is_one(node) =>
                {
                    self.reading.mistyped(key, node, "a number for every square, or else pairs");
                }
                Meaning::Section if node.is_collection() => self.section(node)?,
                Meaning::Aside
                    if node.is_collection() && is_among(key, "mean std_error asked uses") =>
                {
                    others.push(member)
                }
                Meaning::Aside => unknown::aside(self.reading, key, *at),
                Meaning::End(..) if node.is_collection() => columns.push(member),
                _ => others.push(member),
            }
        }
        if !columns.is_empty() {
            columns.extend(others.extract_if(.., |member| member.node.is_collection()));
            columns.sort_unstable_by_key(|column| column.at);
            tables::read_columns(self.reading, &columns, None);
        }
        for (count, Member { key, at, node }) in others.into_iter().enumerate() {
            unknown::check_strays(count + 1, "keys that are not known", *at)?;
            unknown::key(self.reading, key, *at, unknown::holds_prose(node));
        }
        Ok(())
    }

    fn named_jumps(
        &mut self,
        kind: Option<Kind>,
        is_plural: bool,
        Member { key, at, node }: &'n Member,
    ) {
        if let Some(count) = node.whole().filter(|_| is_plural) {
            return self.reading.current.counts.push((kind, (count, *at)));
        }
        if is_plural && self.listed.contains(&kind) {
            let sign = format!("{} lists such jumps a second time", quoted(key));
            return self.reading.report_once(*at, several_boards(&sign));
        }
        if is_plural && matches!(Meaning::of(key), Meaning::Unknown) {
            let message = format!("{} was taken to be the board's own", quoted(key));
            self.reading.assume(*at, message, "if it is not, take it out");
        }
        let before = self.reading.jumps().len();
        self.reading.current.has_board = true;
        match node.two_numbers() {
            Some((from, to)) if !is_plural => self.reading.jump(kind, from, to, node.at),
            None if kind.is_none() && track::is_one(node) && !self.reading.current.has_format => {
                self.tracks.push(node);
            }
            _ => self.jumps(kind, node),
        }
        if self.reading.jumps().len() > before && !self.listed.contains(&kind) {
            self.listed.push(kind);
        }
    }

    /// Any number of jumps: a list, a map, a table, or text like `3-12, 8-21`.
    fn jumps(&mut self, kind: Option<Kind>, node: &'n Node) {
        match &node.value {
            Value::List(items) => {
                let header = items.first().filter(|first| matches!(first.value, Value::List(_)));
                match header.and_then(|first| Header::new(&cells(first))) {
                    Some(header) => self.rows(&header, &items[1..], kind),
                    None => items.iter().for_each(|item| self.item(kind, item)),
                }
            }
            Value::Map(members) => self.map(kind, node, members),
            _ => self.text(kind, node),
        }
    }

    /// One item of a list of jumps.
    fn item(&mut self, kind: Option<Kind>, node: &'n Node) {
        match (node.two_numbers(), &node.value) {
            (Some((from, to)), _) => self.reading.jump(kind, from, to, node.at),
            (_, Value::Map(members)) => self.map(kind, node, members),
            _ => self.text(kind, node),
        }
    }

    fn text(&mut self, kind: Option<Kind>, node: &Node) {
        let numbers = node.text().and_then(|text| pairs::numbers_in(&text)).unwrap_or_default();
        match pairs::paired(&numbers, |_, _| false) {
            Some(pairs) => pairs
                .iter()
                .for_each(|[from, to]| self.reading.jump(kind, from.value, to.value, node.at)),
            None => self.reading.mistyped("a jump", node, A_JUMP),
        }
    }

    /// A map from square to square, one jump with named ends, or a table by its columns.
    fn map(&mut self, kind: Option<Kind>, node: &'n Node, members: &'n [Member]) {
        let names = || members.iter().map(|member| &*member.key);
        if !self.latest_header.as_ref().is_some_and(|header| names().eq(&header.names)) {
            let keys: Vec<Cell> = members.iter().take(100).map(Member::key_cell).collect();
            self.latest_header = Header::new(&keys);
        }
        match &self.latest_header {
            Some(_) if members.iter().all(|member| member.node.is_collection()) => {
                tables::read_columns(self.reading, &members.iter().collect::<Vec<_>>(), kind);
            }
            Some(header) => header.read(self.reading, &cells(node), |_| kind),
            None if is_split_frame(members) => self.split_frame(kind, members),
            None => members.iter().for_each(|member| self.entry(kind, member)),
        }
    }

    fn entry(&mut self, kind: Option<Kind>, member: &'n Member) {
        if numbers::whole(&member.key).is_some() {
            return self.jump_from_key(kind, member);
        }
        match Meaning::of(&member.key) {
            Meaning::Jumps { kind: own, is_plural } => {
                self.named_jumps(own.or(kind), is_plural, member)
            }
            // To YAML, each item of `{17:5, 28:9}` is a key without a value.
            _ if member.node.is_null() => {
                self.text(kind, &Node { at: member.at, value: Value::Text(member.key.clone()) });
            }
            _ => tables::no_ends(self.reading, member.at),
        }
    }

    /// Like `3: 12`. Before a jump with named ends, the key only numbers it.
    fn jump_from_key(&mut self, kind: Option<Kind>, Member { key, at, node }: &'n Member) {
        match (numbers::whole(key), node.whole(), &node.value) {
            (Some(_), Some(to @ ..0), _) => {
                let message = format!("{to} is no square");
                let cure = "give the square where the jump ends, not its length";
                self.reading.refuse(node.at, message, cure);
            }
            (Some(from), Some(to), _) => self.reading.jump(kind, from, to, *at),
            (_, _, Value::Map(members))
                if numbers::whole(&members.first().map_or("0".into(), |it| it.key.clone()))
                    .is_none() =>
            {
                self.map(kind, node, members);
            }
            _ => self.reading.mistyped(
                &format!("the end of the jump from {key}"),
                node,
                "one whole number",
            ),
        }
    }

    /// What pandas writes with `orient="split"`.
    fn split_frame(&mut self, kind: Option<Kind>, members: &'n [Member]) {
        let part = |name: &str| members.iter().find(|member| member.key == name).map(|it| &it.node);
        match (part("columns").and_then(|names| Header::new(&cells(names))), part("data")) {
            (Some(header), Some(Node { value: Value::List(rows), .. })) => {
                self.rows(&header, rows, kind)
            }
            _ => tables::no_ends(self.reading, members[0].at),
        }
    }

    fn rows(&mut self, header: &Header, rows: &[Node], kind: Option<Kind>) {
        for row in rows {
            match row.value {
                Value::List(_) => header.read(self.reading, &cells(row), |_| kind),
                _ => self.reading.mistyped("a row", row, "a list, like the one of the names"),
            }
        }
    }
}

fn cells<'n>(node: &'n Node) -> Vec<Cell<'n>> {
    node.children().map(Node::cell).collect()
}

fn is_split_frame(members: &[Member]) -> bool {
    let mut keys: Vec<&str> = members.iter().take(4).map(|member| &*member.key).collect();
    keys.retain(|&key| key != "index");
    keys == ["columns", "data"]
}

fn has_setting(node: &Node) -> bool {
    let Value::Map(members) = &node.value else { return false };
    members.iter().any(|member| matches!(Meaning::of(&member.key), Meaning::Setting(Key::Size)))
}
