//! The bundled font, DejaVu Sans, by which all text is measured.

use std::sync::LazyLock;

use ttf_parser::Face;

/// Verdana is as wide, for a viewer of SVG that does not have the first.
pub(super) const FAMILY: &str = "'DejaVu Sans', Verdana, sans-serif";

pub(super) static REGULAR: LazyLock<Face> = LazyLock::new(|| parse(dejavu::sans::regular()));
static BOLD: LazyLock<Face> = LazyLock::new(|| parse(dejavu::sans::bold()));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

fn parse(file: &[u8]) -> Face<'_> {
    Face::parse(file, 0).expect("the bundled font is sound")
}

/// The width of a text, in units of the font's size. What the font lacks is taken to be as wide as
/// an ideograph or an emoji, so that a picture is laid out alike whatever fonts a machine has.
pub(super) fn width(text: &str, weight: Weight) -> f64 {
    let face = match weight {
        Weight::Regular => &*REGULAR,
        Weight::Bold => &*BOLD,
    };
    let width_of = |c| match face.glyph_index(c).and_then(|glyph| face.glyph_hor_advance(glyph)) {
        Some(advance) => f64::from(advance) / f64::from(face.units_per_em()),
        None if c > '\u{ffff}' => 1.25,
        None => 1.0,
    };
    text.chars().map(width_of).sum()
}
