//! Tells what the columns of a table hold, from their names.

use crate::files::common::collector::Kind;
use crate::files::common::numbers;
use crate::files::common::rows::{Cell, filled};
use crate::files::import::reading::key::is_size;
use crate::files::import::reading::names::{
    End, Name, Order, is_misspelt, is_text, is_type, squashed,
};

/// Where a row has one jump.
pub(super) struct Slot {
    /// The same column twice if one cell holds both squares.
    pub columns: [usize; 2],
    pub order: Order,
    pub kind: Option<Kind>,
    /// The column that names each row's kind.
    pub kinds: Option<usize>,
    /// Whether the first column lists squares, not all of which have a jump.
    pub lists_squares: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It belongs to a slot, or gives the square of a label.
    Used,
    /// The words for the square in this column.
    Label(usize),
    Size,
    /// The value of a setting that stands in place of a kind.
    Value,
    /// It tells which board a row belongs to.
    Board,
    /// Its name speaks of jumps, but is not understood.
    Doubtful,
    Other,
}

pub(super) struct Header {
    pub slots: Vec<Slot>,
    pub names: Vec<String>,
    pub roles: Vec<Role>,
}

/// No table of jumps is wider, and the time to read a row grows with the header's width.
const MOST_COLUMNS: usize = 1_000;

impl Header {
    /// `None` if the row is no header, and an error if the column at that index has no partner.
    /// `above` has the kinds that a row above gave to the columns from each index on.
    pub(super) fn of(cells: &[Cell], above: &[(usize, Kind)]) -> Option<Result<Self, usize>> {
        let cells = &cells[..=cells.iter().rposition(|cell| !cell.text.is_empty())?];
        // As in `head 17` or `8 to 21`, but not `Unnamed: 0`.
        let has_square = |cell: &Cell| {
            Name::of(&cell.text).has_end()
                && cell.text.split([' ', '=', ':']).any(|word| numbers::whole(word).is_some())
        };
        if cells.len() > MOST_COLUMNS
            || cells.iter().any(|cell| numbers::whole(&cell.text).is_some() || has_square(cell))
        {
            return None;
        }
        let names: Vec<_> = cells.iter().map(|cell| Name::of(&cell.text)).collect();
        let columns = |test: &dyn Fn(usize) -> bool| {
            (0..cells.len()).filter(|&at| test(at)).collect::<Vec<_>>()
        };
        let types = columns(&|at| is_type(&cells[at].text));
        let square =
            (0..cells.len()).find(|&at| names[at].is_square() && !is_size(&cells[at].text));
        let label = square.and((0..cells.len()).find(|&at| is_text(&cells[at].text)));
        let kind_of = |at: usize| {
            let beside = names[..at].iter().rev().find(|name| name.is_jumps()).and_then(Name::kind);
            names[at]
                .kind()
                .or(above.iter().rfind(|&&(first, _)| first <= at).map(|&(_, kind)| kind))
                .or(beside)
        };
        let slot = |columns: [usize; 2], order, lists_squares| Slot {
            columns,
            order,
            kind: names[columns[1]].kind().or(kind_of(columns[0])),
            kinds: types
                .iter()
                .copied()
                .min_by_key(|&at| at.abs_diff(columns[0]).min(at.abs_diff(columns[1]) + 1)),
            lists_squares,
        };

        let ends = columns(&|at| names[at].end().is_some());
        let slots: Vec<Slot> = match square {
            Some(square) if ends.iter().all(|&at| names[at].end() == Some(End::To)) => {
                let leads_to = columns(&|at| {
                    names[at].end().is_some()
                        || ends.is_empty() && names[at].is_jumps() && names[at].kind().is_some()
                });
                leads_to.into_iter().map(|to| slot([square, to], Order::FROM_TO, true)).collect()
            }
            _ if ends.len() < 2 => return None,
            _ => match pair_columns(
                &ends
                    .iter()
                    .filter_map(|&at| Some((kind_of(at), names[at].end()?)))
                    .collect::<Vec<_>>(),
            ) {
                Ok(pairs) => pairs
                    .into_iter()
                    .map(|(one, other, order)| slot([ends[one], ends[other]], order, false))
                    .collect(),
                Err(lone) => return Some(Err(ends[lone])),
            },
        };

        let role = |at: usize| match square {
            Some(square) if label == Some(at) => Role::Label(square),
            _ if types.contains(&at)
                || label.and(square) == Some(at)
                || slots.iter().any(|slot| slot.columns.contains(&at)) =>
            {
                Role::Used
            }
            _ if is_size(&cells[at].text) => Role::Size,
            _ if squashed(&cells[at].text) == "value" => Role::Value,
            _ if matches!(
                &*squashed(&cells[at].text),
                "board" | "boardid" | "boardname" | "level" | "game"
            ) =>
            {
                Role::Board
            }
            _ if names[at].has_end()
                || names[at].kind().is_some() && names[at].unknown > 0
                || is_misspelt(&cells[at].text) =>
            {
                Role::Doubtful
            }
            _ => Role::Other,
        };
        let roles = (0..cells.len()).map(role).collect();
        let names = cells.iter().map(|cell| cell.text.to_string()).collect();
        (!slots.is_empty() || label.is_some()).then_some(Ok(Self { slots, names, roles }))
    }

    /// For a row such as `Ladders,,Snakes,`: each kind has two columns, or one if the next follows.
    pub(super) fn of_kinds(kinds: &[(usize, Kind)]) -> Self {
        let width = if kinds[1].0 == kinds[0].0 + 1 { 1 } else { 2 };
        let slot = |&(at, kind): &(usize, Kind)| Slot {
            columns: [at, at + width - 1],
            order: Order::FROM_TO,
            kind: Some(kind),
            kinds: None,
            lists_squares: false,
        };
        let slots: Vec<_> = kinds.iter().map(slot).collect();
        let role = |at| {
            if slots.iter().any(|slot| slot.columns.contains(&at)) {
                Role::Used
            } else {
                Role::Doubtful
            }
        };
        let roles: Vec<_> = (0..kinds[kinds.len() - 1].0 + width).map(role).collect();
        Self { slots, names: vec![String::new(); roles.len()], roles }
    }
}

/// The columns of a row that names a kind in each of several cells, and nothing else.
pub(super) fn kinds_side_by_side(cells: &[Cell]) -> Option<Vec<(usize, Kind)>> {
    let kind = |(at, cell): (usize, &Cell)| {
        Some((at, Some(Name::of(&cell.text)).filter(Name::is_jumps)?.kind()?))
    };
    let kinds: Option<Vec<_>> =
        cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()).map(kind).collect();
    kinds.filter(|_| filled(cells).count() > 1 && cells.len() <= MOST_COLUMNS)
}

/// Matches each end with the next that is the other end of the same kind of jump. The error is the
/// index of one that is left over.
pub(crate) fn pair_columns(
    ends: &[(Option<Kind>, End)],
) -> Result<Vec<(usize, usize, Order)>, usize> {
    let mut pairs = Vec::new();
    let mut waiting = Vec::<usize>::new();
    for (at, &(kind, end)) in ends.iter().enumerate() {
        let order = |&earlier: &usize| {
            Order::of(ends[earlier].1, end).filter(|_| kind.is_none() || ends[earlier].0 == kind)
        };
        match waiting.iter().enumerate().find_map(|(place, earlier)| Some((place, order(earlier)?)))
        {
            Some((place, order)) => pairs.push((waiting.remove(place), at, order)),
            None if waiting.len() < MOST_COLUMNS => waiting.push(at),
            None => break,
        }
    }
    waiting.first().map_or(Ok(pairs), |&lone| Err(lone))
}
