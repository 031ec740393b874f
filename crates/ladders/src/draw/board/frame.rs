//! What shows the way: a frame round the board, and walls between the rows with a gap at each turn.

use super::layout::SIDE;
use super::squares::Squares;
use super::style::Style;
use crate::draw::svg::{Area, Point, Svg, at, polyline};

pub(super) fn draw(svg: &mut Svg, squares: &Squares, Style { frame, wall, .. }: &Style) {
    let layout = squares.layout;
    let size = squares.size();
    // The top row may be short. It reaches down into the full rows, so that the two join smoothly.
    let whole = layout.whole_grid();
    let full = size / layout.grid.columns();
    let below = Area::new(
        at(0.0, whole.height - f64::from(full) * layout.square_height),
        whole.width,
        f64::from(full) * layout.square_height,
    );
    let top = Area { height: whole.height, ..row(squares, layout.grid.rows() - 1) };
    let zero = squares.has_zero().then(|| layout.square(0));
    let stem = zero.map(|zero| {
        Area::new(
            zero.corner - at(0.0, layout.frame + 30.0),
            zero.width,
            zero.height + layout.frame + 30.0,
        )
    });
    for (grown, colour) in [(layout.frame, *wall), (layout.frame - 2.5, frame), (0.0, "white")] {
        for area in [below, top].into_iter().chain(stem) {
            svg.rect(area.inset(-grown), grown + 5.0, format_args!(r#"fill="{colour}""#));
        }
    }
}

pub(super) fn draw_walls(svg: &mut Svg, squares: &Squares, style: &Style) {
    let layout = squares.layout;
    let grid = squares.layout.grid;
    for number in 1..grid.rows() {
        let row = row(squares, number);
        let turn = layout.square(number * grid.columns() + 1);
        let ends = if turn.corner.x > row.corner.x {
            [row.point(0.0, 1.0), turn.point(0.0, 1.0)]
        } else {
            [turn.point(1.0, 1.0), row.point(1.0, 1.0)]
        };
        if row.width > SIDE {
            svg.stroke(&polyline(ends), style.wall, 3.4);
        }
        draw_arrow(svg, turn.point(0.5, 1.0), style);
    }
    if squares.has_zero() {
        draw_arrow(svg, layout.square(0).point(0.5, 0.0) - at(0.0, layout.frame / 2.0), style);
    }
}

fn row(squares: &Squares, number: u32) -> Area {
    let layout = squares.layout;
    let columns = squares.layout.grid.columns();
    let [first, last] = [number * columns + 1, ((number + 1) * columns).min(squares.size())]
        .map(|square| layout.square(square).corner);
    Area::new(
        at(first.x.min(last.x), first.y),
        (first.x - last.x).abs() + SIDE,
        layout.square_height,
    )
}

fn draw_arrow(svg: &mut Svg, middle: Point, style: &Style) {
    let path =
        polyline([at(-11.0, 5.0), at(0.0, -7.0), at(11.0, 5.0)].map(|corner| middle + corner));
    svg.markup(format_args!(
        r#"<path d="{path}Z" fill="{}" stroke="white" stroke-width="1.5"/>"#,
        style.wall
    ));
}
