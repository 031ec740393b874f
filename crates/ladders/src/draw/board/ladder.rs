//! A ladder: two rails, and rungs between them.

use super::routes::Route;
use super::style::Style;
use crate::draw::svg::{Svg, polyline};

pub(super) fn draw(svg: &mut Svg, Route { jump, points }: &Route, style: &Style) {
    let foot = points[0];
    let top = points[points.len() - 1];
    let thickness = style.thickness;
    let aside = (top - foot).normalize().turn_90() * (14.0 * thickness);
    let rails = polyline([foot - aside, top - aside]) + &polyline([foot + aside, top + aside]);
    let count = ((top - foot).length() / (24.0 * thickness)).round().max(2.0);
    let rung = |number: u32| foot + (top - foot) * ((f64::from(number) + 0.5) / count);
    let rungs: String = (0..count as u32)
        .map(rung)
        .map(|middle| polyline([middle - aside, middle + aside]))
        .collect();

    let [rail_colour, rung_colour, outline] = style.wood;
    svg.markup(format_args!(
        r#"<g class="ladder" data-from="{}" data-to="{}">"#,
        jump.from, jump.to
    ));
    for (path, colour, width) in [(&rungs, rung_colour, 4.0), (&rails, rail_colour, 5.5)] {
        svg.stroke(path, outline, (width + 3.0) * thickness);
        svg.stroke(path, colour, width * thickness);
    }
    svg.markup(format_args!("</g>"));
}
