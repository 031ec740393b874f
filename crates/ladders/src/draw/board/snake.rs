//! A snake: a body that tapers to its tail, spots, and a friendly head.

use super::routes::Route;
use super::style::{Skin, Style};
use crate::draw::svg::{Svg, at, coordinates, polyline};

/// These face to the right, about the point where the body begins.
const HEAD: &str =
    "M-15,0C-15,-12 -8,-17 0,-17C11,-17 22,-9 22,0C22,9 11,17 0,17C-8,17 -15,12 -15,0Z";
const TONGUE: &str = "M20,0H29M34,-4L29,0 34,4";

/// Snakes take the theme's skins in turn. Heads come last, so that no body hides one.
pub(super) fn draw_all(svg: &mut Svg, routes: &[&Route], style: &Style) {
    for part in [body, head] {
        for (route, skin) in routes.iter().zip(style.skins.iter().cycle()) {
            part(svg, route, skin, style);
        }
    }
}

fn body(
    svg: &mut Svg,
    Route { jump, points }: &Route,
    [skin, spots, outline]: &Skin,
    style: &Style,
) {
    let last = points.len() - 1;
    let mut lengths = vec![0.0];
    for index in 0..last {
        lengths.push(lengths[index] + (points[index + 1] - points[index]).length());
    }
    let length = lengths[last];
    let thickness = style.thickness;
    let thickest = thickness * (8.5 + length / 130.0).min(12.0);
    // Half the body's width, which swells after the neck and dwindles to the tail.
    let radius = |index: usize| {
        let neck = (0.75 + lengths[index] / 260.0).min(1.0);
        let tail = ((length - lengths[index]) / (0.6 * length).min(190.0)).min(1.0);
        thickest * neck * (0.1 + 0.9 * tail * (2.0 - tail))
    };
    let aside = |index: usize| {
        (points[(index + 1).min(last)] - points[index.saturating_sub(1)]).normalize().turn_90()
            * radius(index)
    };
    let edge = (0..=last)
        .map(|index| points[index] + aside(index))
        .chain((0..=last).rev().map(|index| points[index] - aside(index)));

    svg.markup(format_args!(
        r#"<g class="snake" data-from="{}" data-to="{}" stroke="{outline}" stroke-width="{:.1}">"#,
        jump.from,
        jump.to,
        1.9 * thickness
    ));
    svg.markup(format_args!(r#"<path d="{}Z" fill="{skin}"/>"#, polyline(edge)));
    let mut next_spot = 24.0 * thickness;
    for index in (0..last).filter(|&index| radius(index) > 3.0 * thickness) {
        if lengths[index] >= next_spot {
            next_spot = lengths[index] + 1.1 * radius(index) + 4.0 * thickness;
            let along = aside(index).turn_90() * 0.62;
            let across = aside(index) * 0.55;
            let diamond = polyline(
                [along, across, along * -1.0, across * -1.0].map(|corner| points[index] + corner),
            );
            svg.markup(format_args!(r#"<path d="{diamond}Z" fill="{spots}" stroke="none"/>"#));
        }
    }

    svg.markup(format_args!("</g>"));
}

fn head(svg: &mut Svg, Route { jump, points }: &Route, [skin, _, outline]: &Skin, style: &Style) {
    let facing = points
        .iter()
        .map(|&point| points[0] - point)
        .find(|back| back.length() > 16.0)
        .unwrap_or(at(0.0, -1.0));
    let place = coordinates(points[0]);
    let degrees = facing.angle().to_degrees();
    let scale = style.thickness.powf(0.7);
    svg.markup(format_args!(r#"<g class="head" data-from="{}" transform="translate({place}) rotate({degrees:.0}) scale({scale:.2})" stroke="{outline}" stroke-width="1.9">"#, jump.from));
    svg.stroke(TONGUE, style.tongue, 2.4);
    svg.markup(format_args!(r#"<path d="{HEAD}" fill="{skin}"/>"#));
    for side in [-1.0, 1.0] {
        let place = |along: f64, across: f64| at(along, side * across);
        svg.circle(place(1.0, 8.5), 6.6, format_args!(r#"fill="white" stroke-width="1.4""#));
        svg.circle(place(2.4, 8.0), 3.4, format_args!(r#"fill="black" stroke="none""#));
        svg.circle(at(3.4, side * 8.0 - 1.0), 1.1, format_args!(r#"fill="white" stroke="none""#));
        svg.circle(place(16.0, 3.2), 1.1, format_args!(r#"fill="{outline}" stroke="none""#));
    }
    svg.markup(format_args!("</g>"));
}
