//! The bundled font, DejaVu Sans, by which all text is measured.

/// Verdana is as wide, for a viewer of SVG that does not have the first.
pub(super) const FAMILY: &str = "'DejaVu Sans', Verdana, sans-serif";

/// What `build.rs` takes from a font.
struct Widths {
    per_em: u16,
    /// Each character with its width, in order.
    advances: &'static [(u32, u16)],
}

static REGULAR: Widths = include!(concat!(env!("OUT_DIR"), "/regular.rs"));
static BOLD: Widths = include!(concat!(env!("OUT_DIR"), "/bold.rs"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

/// The width of a character in units of the font's size, if the font has it.
pub(super) fn advance(c: char, weight: Weight) -> Option<f64> {
    let Widths { per_em, advances } = match weight {
        Weight::Regular => &REGULAR,
        Weight::Bold => &BOLD,
    };
    let at = advances.binary_search_by_key(&u32::from(c), |&(code, _)| code).ok()?;
    Some(f64::from(advances[at].1) / f64::from(*per_em))
}

/// The width of a text, in units of the font's size. What the font lacks is taken to be as wide as
/// an ideograph or an emoji, so that a picture is laid out alike whatever fonts a machine has.
pub(super) fn width(text: &str, weight: Weight) -> f64 {
    let width_of = |c| advance(c, weight).unwrap_or(if c > '\u{ffff}' { 1.25 } else { 1.0 });
    text.chars().map(width_of).sum()
}

#[cfg(test)]
#[cfg(feature = "draw")]
mod tests {
    use super::*;

    #[test]
    fn the_lists_agree_with_the_font() {
        for (weight, font) in
            [(Weight::Regular, dejavu::sans::regular()), (Weight::Bold, dejavu::sans::bold())]
        {
            let face = ttf_parser::Face::parse(font, 0).unwrap();
            for c in '\0'..=char::MAX {
                let units = face.glyph_index(c).and_then(|glyph| face.glyph_hor_advance(glyph));
                assert_eq!(
                    advance(c, weight),
                    units.map(|units| f64::from(units) / 2048.0),
                    "{c:?}"
                );
            }
        }
    }
}
