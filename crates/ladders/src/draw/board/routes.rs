//! Chooses the way that each jump takes, so that it covers as little as it can.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use super::layout::SIDE;
use super::squares::Squares;
use crate::draw::svg::{Area, Point, at};
use crate::game::Jump;

/// How far apart the points of a route are.
const STEP: f64 = 7.0;
/// How far a ladder's rails are from its middle, with a little to spare.
const RAIL: f64 = 16.5;
/// The side of the patches by which the page's clutter is kept.
const PATCH: f64 = SIDE / 5.0;

/// The middle line of a jump, from where it begins to where it ends.
pub(super) struct Route {
    pub jump: Jump,
    pub points: Vec<Point>,
}

/// How bad it is to draw over each patch of the page.
#[derive(Default)]
struct Clutter(HashMap<(i32, i32), f64>);

impl Clutter {
    fn patch(point: Point) -> (i32, i32) {
        ((point.x / PATCH).floor() as i32, (point.y / PATCH).floor() as i32)
    }

    fn add(&mut self, area: Area, cost: f64) {
        let first = Self::patch(area.corner);
        let last = Self::patch(area.point(1.0, 1.0));
        for x in first.0..=last.0 {
            (first.1..=last.1).for_each(|y| *self.0.entry((x, y)).or_default() += cost);
        }
    }

    fn add_round(&mut self, point: Point, reach: f64, cost: f64) {
        self.add(Area::new(point, 0.0, 0.0).inset(-reach), cost);
    }

    fn under(&self, point: Point) -> f64 {
        self.0.get(&Self::patch(point)).copied().unwrap_or(0.0)
    }
}

/// Ladders choose first, since they cannot bend.
pub(super) fn plan(squares: &Squares, words: impl Iterator<Item = Area>) -> Vec<Route> {
    let layout = squares.layout;
    let jumps = &squares.jumps;
    let mut clutter = Clutter::default();
    for square in squares.all() {
        clutter.add(squares.badge(square).0, 1.0);
    }
    for area in words {
        clutter.add(area, 4.0);
    }
    // A jump that passes over the end of another leaves in doubt where that one leads.
    jumps
        .iter()
        .flat_map(|jump| [jump.from, jump.to])
        .for_each(|end| clutter.add_round(squares.anchor(end), 24.0, 14.0));
    let is_on_board = |point: Point| {
        let on_a_square = |point: Point| {
            let up = layout.whole_grid().height - point.y;
            point.x >= 0.0
                && up >= 0.0
                && layout
                    .grid
                    .square((point.x / SIDE) as u32, (up / layout.square_height) as u32)
                    .is_some()
        };
        on_a_square(point - at(14.0, 14.0)) && on_a_square(point + at(14.0, 14.0))
    };

    let (ladders, snakes): (Vec<Jump>, Vec<Jump>) = jumps.iter().partition(|jump| jump.is_ladder());
    let route = |jump: Jump| {
        let from = squares.anchor(jump.from);
        let to = squares.anchor(jump.to);
        let cost = |points: &[Point]| {
            points
                .iter()
                .map(|&point| clutter.under(point) + if is_on_board(point) { 0.0 } else { 60.0 })
                .sum::<f64>()
        };
        let mut ways = if jump.is_ladder() || squares.game.board.print.chutes {
            straight_ways(from, to)
        } else {
            winding_ways(from, to)
        };
        let is_well_inside = |square, point| layout.square(square).inset(RAIL).holds(point);
        let keeps_its_squares = |(_, points): &(f64, Vec<Point>)| {
            is_well_inside(jump.from, points[0])
                && is_well_inside(jump.to, points[points.len() - 1])
        };
        if ways.iter().any(keeps_its_squares) {
            ways.retain(keeps_its_squares);
        } else {
            ways.truncate(1);
        }
        let costed = ways.into_iter().map(|(oddness, points)| (oddness + cost(&points), points));
        let (_, points) = costed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is always a way");
        points.iter().step_by(2).for_each(|&point| clutter.add_round(point, 16.0, 1.0));
        Route { jump, points }
    };
    ladders.into_iter().chain(snakes).map(route).collect()
}

/// Each with how much it is disliked for its own sake.
fn straight_ways(from: Point, to: Point) -> Vec<(f64, Vec<Point>)> {
    let along = (to - from).normalize();
    let shifts = [0.0, -11.0, 11.0, -22.0, 22.0];
    let way = |foot: f64, top: f64| {
        let foot_end = from + along.turn_90() * foot - along * 4.0;
        let top_end = to + along.turn_90() * top + along * 4.0;
        ((foot.abs() + top.abs()) / 4.0, line(foot_end, top_end, |_| 0.0))
    };
    shifts.into_iter().flat_map(|foot| shifts.map(|top| way(foot, top))).collect()
}

fn winding_ways(from: Point, to: Point) -> Vec<(f64, Vec<Point>)> {
    let length = (to - from).length();
    let waves = ((length / 100.0).round() / 2.0).clamp(1.0, 1.5 + length / 500.0);
    let sway = (0.085 * length).clamp(12.0, 27.0);
    let waves = (2.0 * waves).round() / 2.0;
    let way = |side: f64, bow: f64| {
        // The waves begin gently, so that the head points nearly along the body.
        let aside = |share: f64| {
            side * sway * (TAU * waves * share).sin() * (0.35 + share * length / 110.0).min(1.0)
                + bow * length.min(600.0) * (PI * share).sin()
        };
        (length * bow.abs() / 8.0, line(from, to, aside))
    };
    [0.0, -0.06, 0.06, -0.12, 0.12, -0.18, 0.18]
        .into_iter()
        .flat_map(|bow| [way(1.0, bow), way(-1.0, bow)])
        .collect()
}

/// Points from one to the other, each moved `aside` by the share of the way that it has come.
fn line(from: Point, to: Point, aside: impl Fn(f64) -> f64) -> Vec<Point> {
    let steps = ((to - from).length() / STEP).ceil().max(24.0);
    let across = (to - from).normalize().turn_90();
    (0..=steps as u32)
        .map(|step| f64::from(step) / steps)
        .map(|share| from + (to - from) * share + across * aside(share))
        .collect()
}
