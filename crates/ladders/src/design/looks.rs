//! What makes a board good to look at.

use crate::game::{Grid, Jump};

/// A column and a row.
#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

/// A jump as a straight line.
#[derive(Clone, Copy)]
struct Line {
    from: Point,
    to: Point,
}

/// The most rows that a jump may climb or fall.
pub(super) fn most_rows(grid: Grid) -> u32 {
    (grid.rows() * 13 / 20).max(2).min(grid.rows() - 1)
}

/// Whether a jump leaves its row, is steep enough to be told from one, and is worth taking.
pub(super) fn is_well_shaped(grid: Grid, jump: Jump) -> bool {
    let Some((from, to)) = grid.cell(jump.from).zip(grid.cell(jump.to)) else { return false };
    let across = from.0.abs_diff(to.0);
    let up = from.1.abs_diff(to.1);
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
pub(super) fn own_ugliness(grid: Grid, jump: Jump, wanted_rows: f64) -> f64 {
    let Line { from, to } = Line::of(grid, jump);
    let across = (from.x - to.x).abs();
    let up = (from.y - to.y).abs();
    // An upright jump hides the arrows at the edge, and a flat one is hard to follow.
    let slant = if across == 0.0 { 0.7 } else { 0.8 * (across - up).max(0.0) };
    let stubby = if across + up < 2.0 { 1.5 } else { 0.0 };
    0.9 * (up - wanted_rows).powi(2) + slant + stubby
}

/// How bad two jumps look together.
pub(super) fn shared_ugliness(grid: Grid, one: Jump, other: Jump) -> f64 {
    let a = Line::of(grid, one);
    let b = Line::of(grid, other);
    // Jumps that keep away from their own kind spread over the board, and mix.
    let is_alike = one.is_ladder() == other.is_ladder();
    let nearness = (1.0 - distance(a.at(0.5), b.at(0.5)) / 3.6).max(0.0).powi(2);
    let crowding = if is_alike { 2.5 * nearness } else { nearness };
    // Where all begin in one row, a token meets them all at once or none.
    let same_row = if is_alike && a.from.y == b.from.y { 0.35 } else { 0.0 };
    if a.is_far_beyond(b) || b.is_far_beyond(a) {
        return crowding + same_row;
    }
    let gaps = [b.distance(a.from), b.distance(a.to), a.distance(b.from), a.distance(b.to)];
    let grazing: f64 = gaps.iter().map(|gap| 14.0 * (1.05 - gap).max(0.0).powi(2)).sum();
    let cost_of_crossing = if is_alike { 5.0 } else { 2.2 };
    let crossing = if a.separates(b) && b.separates(a) { cost_of_crossing } else { 0.0 };
    crowding + same_row + grazing + crossing
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.x - b.x).powi(2) + (a.y - b.y).powi(2)).sqrt()
}

impl Line {
    fn of(grid: Grid, jump: Jump) -> Self {
        let point = |square| match grid.cell(square) {
            Some((column, row)) => Point { x: column.into(), y: row.into() },
            None => Point { x: 0.0, y: -1.0 },
        };
        Self { from: point(jump.from), to: point(jump.to) }
    }

    /// The point at this share of the way.
    fn at(self, share: f64) -> Point {
        let Self { from, to } = self;
        Point { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }
    }

    /// Whether it lies more than a square above the other, or to its right.
    fn is_far_beyond(self, other: Self) -> bool {
        self.from.x.min(self.to.x) > other.from.x.max(other.to.x) + 1.0
            || self.from.y.min(self.to.y) > other.from.y.max(other.to.y) + 1.0
    }

    /// Whether the other's ends lie on opposite sides of it.
    fn separates(self, other: Self) -> bool {
        let Self { from, to } = self;
        let side = |p: Point| (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
        side(other.from) * side(other.to) < 0.0
    }

    fn distance(self, point: Point) -> f64 {
        let Self { from, to } = self;
        let way = Point { x: to.x - from.x, y: to.y - from.y };
        let along = (point.x - from.x) * way.x + (point.y - from.y) * way.y;
        let share = along / (way.x.powi(2) + way.y.powi(2));
        distance(point, self.at(share.clamp(0.0, 1.0)))
    }
}
