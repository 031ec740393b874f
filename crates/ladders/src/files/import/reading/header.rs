//! Tells what the columns of a table hold, from their names.

use super::{
    End, Name, Order, is_among, is_answer, is_other_thing, is_size, is_text, is_type, squashed,
};
use crate::files::common::{Cell, Kind, filled, numbers};

/// Where a row has one jump.
pub(crate) struct Slot {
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
pub(crate) enum Role {
    /// It belongs to a slot, or gives the square of a label.
    Used,
    /// The words for the square in this column, or their answer.
    Label(usize),
    Answer(usize),
    Size,
    /// The value of a setting that stands in place of a kind.
    Value,
    /// It tells which board a row belongs to.
    Board,
    /// Its name shows that it has no squares.
    Note,
    Unknown,
}

pub(crate) struct Header {
    pub slots: Vec<Slot>,
    pub names: Vec<String>,
    pub roles: Vec<Role>,
}

/// No table of jumps is wider, and the time to read a row grows with the header's width.
pub(crate) const MOST_COLUMNS: usize = 1_000;

impl Header {
    /// `None` if the row is no header, and an error if the column at that index has no partner.
    /// `above` has the kinds that a row above gave to the columns from each index on.
    pub(crate) fn of(cells: &[Cell], above: &[(usize, Kind)]) -> Option<Result<Self, usize>> {
        let cells = &cells[..=cells.iter().rposition(|cell| !cell.text.is_empty())?];
        // As in `head 17` or `8 to 21`, but not `Unnamed: 0`.
        let has_square = |cell: &Cell| {
            Name::of(&cell.text).has_end()
                && cell.text.split([' ', '=', ':']).any(|word| numbers::whole(word).is_some())
        };
        let is_data = |cell: &Cell| numbers::whole(&cell.text).is_some() || has_square(cell);
        if cells.len() > MOST_COLUMNS || cells.iter().any(is_data) {
            return None;
        }
        let names: Vec<_> = cells.iter().map(|cell| Name::of(&cell.text)).collect();
        let columns = || 0..cells.len();
        let types: Vec<_> = columns().filter(|&at| is_type(&cells[at].text)).collect();
        let square = columns().find(|&at| names[at].is_square() && !is_size(&cells[at].text));
        let label = square.and(columns().find(|&at| is_text(&cells[at].text)));
        let kind_of = |at: usize| {
            let over = above.iter().rfind(|&&(first, _)| first <= at).map(|&(_, kind)| kind);
            let beside = names[..at].iter().rfind(|name| name.is_jumps()).and_then(Name::kind);
            names[at].kind().or(over).or(beside)
        };
        let slot = |(one, other, order): (usize, usize, Order), lists_squares| {
            let distance = |at: &usize| at.abs_diff(one).min(at.abs_diff(other) + 1);
            let kinds = types.iter().copied().min_by_key(distance);
            let kind = names[other].kind().or(kind_of(one));
            Slot { columns: [one, other], order, kind, kinds, lists_squares }
        };

        let end = |at: usize| Some((at, kind_of(at), names[at].end()?));
        let ends: Vec<_> = columns().filter_map(end).collect();
        let is_kind = |name: &Name| ends.is_empty() && name.is_jumps() && name.kind().is_some();
        let slots: Vec<Slot> = match (square, pair_columns(&ends)) {
            (Some(square), _) if ends.iter().all(|&(.., end)| end == End::To) => {
                let tos = columns().filter(|&at| names[at].end().is_some() || is_kind(&names[at]));
                tos.map(|to| slot((square, to, Order::FROM_TO), true)).collect()
            }
            _ if ends.len() < 2 => return None,
            (_, Ok(pairs)) => pairs.into_iter().map(|pair| slot(pair, false)).collect(),
            (_, Err(lone)) => return Some(Err(lone)),
        };

        let boards = "board boardid boardname level game";
        let role = |at: usize| match (&*cells[at].text, label.and(square)) {
            (_, Some(square)) if label == Some(at) => Role::Label(square),
            (name, Some(square)) if is_answer(name) => Role::Answer(square),
            (_, square) if types.contains(&at) || square == Some(at) => Role::Used,
            _ if slots.iter().any(|slot| slot.columns.contains(&at)) => Role::Used,
            (name, _) if is_size(name) => Role::Size,
            (name, _) if squashed(name) == "value" => Role::Value,
            (name, _) if is_among(&squashed(name), boards) => Role::Board,
            (name, _) if is_other_thing(name) || is_text(name) || is_answer(name) => Role::Note,
            (name, _) if at == 0 && squashed(name).is_empty() => Role::Note,
            _ => Role::Unknown,
        };
        let roles = (0..cells.len()).map(role).collect();
        let names = cells.iter().map(|cell| cell.text.to_string()).collect();
        (!slots.is_empty() || label.is_some()).then_some(Ok(Self { slots, names, roles }))
    }

    /// For a row such as `Ladders,,Snakes,`: each kind has two columns, or one if the next follows.
    pub(crate) fn of_kinds(kinds: &[(usize, Kind)]) -> Self {
        let width = if kinds[1].0 == kinds[0].0 + 1 { 1 } else { 2 };
        let slot = |&(at, kind): &(usize, Kind)| Slot {
            columns: [at, at + width - 1],
            order: Order::FROM_TO,
            kind: Some(kind),
            kinds: None,
            lists_squares: false,
        };
        let slots: Vec<_> = kinds.iter().map(slot).collect();
        let mut roles = vec![Role::Unknown; kinds[kinds.len() - 1].0 + width];
        slots.iter().flat_map(|slot| slot.columns).for_each(|at| roles[at] = Role::Used);
        Self { slots, names: vec![String::new(); roles.len()], roles }
    }
}

/// The columns of a row that names a kind in each of several cells, and nothing else.
pub(crate) fn kinds_side_by_side(cells: &[Cell]) -> Option<Vec<(usize, Kind)>> {
    let kind = |(at, cell): (usize, &Cell)| {
        Some((at, Some(Name::of(&cell.text)).filter(Name::is_jumps)?.kind()?))
    };
    let kinds: Option<Vec<_>> =
        cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()).map(kind).collect();
    kinds.filter(|_| filled(cells).count() > 1 && cells.len() <= MOST_COLUMNS)
}

/// Matches the column of each end with the next that has the other end of the same kind of jump. The
/// error is a column that is left over.
fn pair_columns(ends: &[(usize, Option<Kind>, End)]) -> Result<Vec<(usize, usize, Order)>, usize> {
    let mut pairs = Vec::new();
    let mut waiting = Vec::<(usize, Option<Kind>, End)>::new();
    for &(at, kind, end) in ends {
        let mut alike = waiting.iter().enumerate().filter(|(_, it)| kind.is_none() || it.1 == kind);
        match alike.find_map(|(index, earlier)| Some((index, Order::of(earlier.2, end)?))) {
            Some((index, order)) => pairs.push((waiting.remove(index).0, at, order)),
            None => waiting.push((at, kind, end)),
        }
    }
    waiting.first().map_or(Ok(pairs), |&(lone, ..)| Err(lone))
}
