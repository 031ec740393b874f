//! What makes a board good to look at.

use crate::game::{Grid, Jump};

type Spot = [f64; 2];

/// The most rows that a jump may climb or fall.
pub(super) fn most_rows(grid: Grid) -> u32 {
    (grid.rows() * 13 / 20).max(2).min(grid.rows() - 1)
}

/// A jump leaves its row, is steep enough to be told from one, and is worth taking.
pub(super) fn is_shapely(grid: Grid, jump: Jump) -> bool {
    let Some((from, to)) = grid.cell(jump.from).zip(grid.cell(jump.to)) else { return false };
    let (across, up) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    (1..=most_rows(grid)).contains(&up)
        && across <= (up + 1).min(5)
        && jump.from.abs_diff(jump.to) >= (grid.columns() / 2).clamp(2, 4)
}

/// The rows that the one at `place` of `count` like jumps should span: most are short, a few long.
pub(super) fn wanted_rows(grid: Grid, place: usize, count: usize) -> f64 {
    let longest = f64::from(most_rows(grid)).min(8.0);
    1.3 + (longest - 1.3) * ((place as f64 + 0.6) / count as f64).powi(2)
}

/// How bad a jump looks by itself.
pub(super) fn own_flaw(grid: Grid, jump: Jump, wanted_rows: f64) -> f64 {
    let [from, to] = ends(grid, jump);
    let (across, up) = ((from[0] - to[0]).abs(), (from[1] - to[1]).abs());
    // An upright jump hides the arrows at the edge, and a flat one is hard to follow.
    let slant = if across == 0.0 { 0.7 } else { 0.8 * (across - up).max(0.0) };
    let stubby = if across + up < 2.0 { 1.5 } else { 0.0 };
    0.9 * (up - wanted_rows).powi(2) + slant + stubby
}

/// How bad two jumps look together.
pub(super) fn shared_flaw(grid: Grid, one: Jump, other: Jump) -> f64 {
    let (a, b) = (ends(grid, one), ends(grid, other));
    let middles = [a, b].map(|[from, to]| [(from[0] + to[0]) / 2.0, (from[1] + to[1]) / 2.0]);
    // Jumps that keep away from their own kind spread over the board, and mix.
    let is_alike = one.is_ladder() == other.is_ladder();
    let crowding = (if is_alike { 2.5 } else { 1.0 })
        * (1.0 - distance(middles[0], middles[1]) / 3.6).max(0.0).powi(2);
    let is_far = |axis: usize| {
        a[0][axis].min(a[1][axis]) > b[0][axis].max(b[1][axis]) + 1.0
            || b[0][axis].min(b[1][axis]) > a[0][axis].max(a[1][axis]) + 1.0
    };
    // Where all begin in one row, a token meets them all at once or none.
    let same_row = if is_alike && a[0][1] == b[0][1] { 0.35 } else { 0.0 };
    if is_far(0) || is_far(1) {
        return crowding + same_row;
    }
    let gaps =
        [(a[0], b), (a[1], b), (b[0], a), (b[1], a)].map(|(end, line)| distance_to_line(end, line));
    let grazing: f64 = gaps.iter().map(|gap| 14.0 * (1.05 - gap).max(0.0).powi(2)).sum();
    let parts = |line: [Spot; 2], [from, to]: [Spot; 2]| turn(line, from) * turn(line, to) < 0.0;
    let crossing = if parts(a, b) && parts(b, a) { if is_alike { 5.0 } else { 2.2 } } else { 0.0 };
    crowding + same_row + grazing + crossing
}

fn ends(grid: Grid, jump: Jump) -> [Spot; 2] {
    [jump.from, jump.to].map(|square| {
        grid.cell(square).map_or([0.0, -1.0], |(column, row)| [column.into(), row.into()])
    })
}

fn distance(a: Spot, b: Spot) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// Its sign tells on which side of the line a spot is.
fn turn([from, to]: [Spot; 2], spot: Spot) -> f64 {
    (to[0] - from[0]) * (spot[1] - from[1]) - (to[1] - from[1]) * (spot[0] - from[0])
}

fn distance_to_line(spot: Spot, [from, to]: [Spot; 2]) -> f64 {
    let way = [to[0] - from[0], to[1] - from[1]];
    let along = (((spot[0] - from[0]) * way[0] + (spot[1] - from[1]) * way[1])
        / (way[0].powi(2) + way[1].powi(2)))
    .clamp(0.0, 1.0);
    distance(spot, [from[0] + along * way[0], from[1] + along * way[1]])
}
