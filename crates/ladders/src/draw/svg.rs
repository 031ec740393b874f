//! Writes SVG.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

use super::fonts::{self, Weight};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(super) const fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// Turned by a right angle.
    pub(super) fn across(self) -> Self {
        at(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, by: f64) -> Self {
        at(self.x * by, self.y * by)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1},{:.1}", self.x, self.y)
    }
}

/// A rectangle, by its top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub corner: Point,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub(super) fn new(corner: Point, width: f64, height: f64) -> Self {
        Self { corner, width, height }
    }

    /// The point at these shares of its width and height.
    pub(super) fn point(self, across: f64, down: f64) -> Point {
        self.corner + at(across * self.width, down * self.height)
    }

    pub(super) fn inset(self, by: f64) -> Self {
        Self::new(self.corner + at(by, by), self.width - 2.0 * by, self.height - 2.0 * by)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// How text is set.
#[derive(Clone, Copy)]
pub(super) struct Type<'a> {
    pub size: f64,
    pub weight: Weight,
    pub anchor: Anchor,
    pub colour: &'a str,
}

impl<'a> Type<'a> {
    /// Regular, and centred.
    pub(super) fn new(size: f64, colour: &'a str) -> Self {
        Self { size, weight: Weight::Regular, anchor: Anchor::Middle, colour }
    }

    pub(super) fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    pub(super) fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub(super) fn width(self, text: &str) -> f64 {
        self.size * fonts::width(text, self.weight)
    }

    /// Made smaller if that is what it takes to set `text` in a line of this `width`.
    pub(super) fn within(self, width: f64, text: &str) -> Self {
        Self { size: self.size * (width / self.width(text)).min(1.0), ..self }
    }
}

/// The elements of a picture, and the text that its fonts must show.
#[derive(Default)]
pub(super) struct Svg {
    pub elements: String,
    pub all_text: String,
}

impl Svg {
    /// Markup, which must hold nobody's text.
    pub(super) fn put(&mut self, markup: fmt::Arguments) {
        writeln!(self.elements, "{markup}").expect("a string takes any text");
    }

    pub(super) fn rect(&mut self, area: Area, radius: f64, style: fmt::Arguments) {
        let Area { corner: Point { x, y }, width, height } = area;
        self.put(format_args!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.2}" height="{height:.2}" rx="{radius:.1}" {style}/>"#));
    }

    pub(super) fn circle(&mut self, Point { x, y }: Point, radius: f64, style: fmt::Arguments) {
        self.put(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {style}/>"#));
    }

    pub(super) fn stroke(&mut self, path: &str, colour: &str, width: f64) {
        self.put(format_args!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.1}"/>"#
        ));
    }

    /// One line of text, whose capitals are centred on `place` from top to bottom.
    pub(super) fn text(&mut self, place: Point, text: &str, set: Type) {
        let (Type { size, colour, .. }, Point { x, y }) = (set, place + at(0.0, 0.36 * set.size));
        let anchor = ["start", "middle", "end"][set.anchor as usize];
        let weight = if set.weight == Weight::Bold { r#" font-weight="bold""# } else { "" };
        self.all_text.extend(text.chars().map(printed));
        self.put(format_args!(r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" text-anchor="{anchor}" fill="{colour}"{weight}>{}</text>"#, escaped(text)));
    }
}

/// A path through some points.
pub(super) fn through(points: impl IntoIterator<Item = Point>) -> String {
    format!("M{}", Vec::from_iter(points.into_iter().map(|point| point.to_string())).join(" "))
}

/// XML cannot hold every character, even as an escape.
fn printed(c: char) -> char {
    if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c }
}

pub(super) fn escaped(text: &str) -> String {
    String::from_iter(text.chars().map(printed))
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
