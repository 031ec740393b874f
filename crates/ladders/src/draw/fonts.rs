//! The bundled font, DejaVu Sans, and the system's fonts for what it lacks.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, Source};
use ttf_parser::Face;

use crate::diagnostic::{Code, Diagnostic};

/// Verdana is as wide, for a viewer of SVG that does not have the first.
pub(super) const FAMILY: &str = "'DejaVu Sans', Verdana, sans-serif";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

fn files() -> [&'static [u8]; 2] {
    [dejavu::sans::regular(), dejavu::sans::bold()]
}

static FACES: LazyLock<[Face; 2]> =
    LazyLock::new(|| files().map(|file| Face::parse(file, 0).expect("the bundled font is sound")));

/// In units of the font's size. What the font lacks is taken to be as wide as an ideograph or an
/// emoji, so that a picture is laid out alike whatever fonts a machine has.
pub(super) fn width(text: &str, weight: Weight) -> f64 {
    let face = &FACES[weight as usize];
    let advance = |c| face.glyph_index(c).and_then(|glyph| face.glyph_hor_advance(glyph));
    let guess = |c| if c > '\u{ffff}' { 1.25 } else { 1.0 };
    text.chars()
        .map(|c| {
            advance(c)
                .map_or(guess(c), |advance| f64::from(advance) / f64::from(face.units_per_em()))
        })
        .sum()
}

/// The fonts that show some characters, and a warning if there are any that none has.
pub(super) fn with(mut characters: BTreeSet<char>) -> (Arc<Database>, Option<Diagnostic>) {
    let mut fonts = Database::new();
    for file in files() {
        fonts.load_font_source(Source::Binary(Arc::new(file)));
    }
    // Joiners and selectors change their neighbours, and have no shape of their own.
    let is_unseen = |c: char| {
        c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
    };
    characters.retain(|&c| !is_unseen(c) && FACES[0].glyph_index(c).is_none());

    // Looking through the system's fonts can take longer than all the rest.
    if !characters.is_empty() {
        let mut system = Database::new();
        system.load_system_fonts();
        let mut faces = Vec::from_iter(system.faces());
        faces.sort_by_key(|face| {
            (
                face.weight.0.abs_diff(400),
                face.style as u8,
                !face.post_script_name.contains("Sans"),
                &face.post_script_name,
            )
        });
        for face in faces {
            let lacking = characters.len();
            system.with_face_data(face.id, |file, index| {
                Face::parse(file, index)
                    .map(|face| characters.retain(|&c| face.glyph_index(c).is_none()))
            });
            if characters.len() < lacking {
                fonts.push_face_info(face.clone());
            }
            if characters.is_empty() {
                break;
            }
        }
    }
    let warning = (!characters.is_empty()).then(|| {
        let named = Vec::from_iter(
            characters.iter().take(5).map(|&c| format!("{c} (U+{:04X})", u32::from(c))),
        );
        let more = if characters.len() > named.len() { " and more" } else { "" };
        Diagnostic::warning(
            Code::MissingGlyph,
            format!("no font on this machine has {}{more}", named.join(", ")),
        )
        .cure("install a font that does, such as one of the Noto family, or change the text")
    });
    (Arc::new(fonts), warning)
}
