//! A ladder: two rails, and rungs between them.

use super::routes::Route;
use super::style::Style;
use crate::draw::svg::{Svg, through};

pub(super) fn draw(svg: &mut Svg, Route { jump, points }: &Route, style: &Style) {
    let (foot, top, girth) = (points[0], points[points.len() - 1], style.girth);
    let aside = (top - foot).unit().across() * (14.0 * girth);
    let rails = through([foot - aside, top - aside]) + &through([foot + aside, top + aside]);
    let count = ((top - foot).length() / (24.0 * girth)).round().max(2.0);
    let rung = |number: u32| foot + (top - foot) * ((f64::from(number) + 0.5) / count);
    let rungs = String::from_iter(
        (0..count as u32).map(rung).map(|middle| through([middle - aside, middle + aside])),
    );

    let [rail_colour, rung_colour, outline] = style.wood;
    svg.put(format_args!(r#"<g class="ladder" data-from="{}" data-to="{}">"#, jump.from, jump.to));
    for (path, colour, width) in [(&rungs, rung_colour, 4.0), (&rails, rail_colour, 5.5)] {
        svg.stroke(path, outline, (width + 3.0) * girth);
        svg.stroke(path, colour, width * girth);
    }
    svg.put(format_args!("</g>"));
}
