//! A chute: a slide with two rims, a platform at its top, and arrows that point the way down.

use std::f64::consts::TAU;

use super::routes::Route;
use super::style::Style;
use crate::draw::svg::{Point, Svg, polyline};

/// How many pieces a slide is drawn in.
const PIECES: u32 = 24;
/// How far apart the arrows are.
const ARROW_SPACING: f64 = 42.0;

pub(super) fn draw(svg: &mut Svg, Route { jump, points }: &Route, style: &Style) {
    let (top, foot) = (points[0], points[points.len() - 1]);
    let length = (foot - top).length();
    let along = (foot - top).normalize() * style.thickness;
    let aside = along.turn_90();
    // A point that is a share of the way down, and so far from the middle. The slide has one gentle wave.
    let place = |share: f64, offset: f64| -> Point {
        let wave = (length / 30.0).min(9.0) * (TAU * share).sin();
        let flare = 1.0 + 0.5 * share.powi(6);
        top + (foot - top) * share + aside * (wave + offset * flare)
    };
    let edge =
        |offset: f64| (0..=PIECES).map(move |it| place(f64::from(it) / f64::from(PIECES), offset));
    let band = |width: f64| polyline(edge(width).chain(edge(-width).rev()));
    let platform = [(-14.0, -19.0), (4.0, -19.0), (4.0, 19.0), (-14.0, 19.0)];
    let platform = polyline(platform.map(|(down, across)| top + along * down + aside * across));
    let count = (length / ARROW_SPACING).round().max(1.0);
    let arrow = |number: u32| {
        let tip = place((f64::from(number) + 0.7) / count, 0.0);
        polyline([tip - (along + aside) * 6.0, tip, tip - (along - aside) * 6.0])
    };

    let [rim, bed, outline] = style.slide;
    svg.markup(format_args!(
        r#"<g class="chute" data-from="{}" data-to="{}" stroke="{outline}" stroke-width="1.6">"#,
        jump.from, jump.to
    ));
    for (shape, colour) in [(band(15.0), rim), (band(10.0), bed), (platform, rim)] {
        svg.markup(format_args!(r#"<path d="{shape}Z" fill="{colour}"/>"#));
    }
    svg.stroke(&(0..count as u32).map(arrow).collect::<String>(), outline, 2.4 * style.thickness);
    svg.markup(format_args!("</g>"));
}
