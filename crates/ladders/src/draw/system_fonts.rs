//! Finds the fonts for a PNG or a PDF: the bundled one, and the system's for what it lacks.

use std::collections::BTreeSet;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, Source};
use ttf_parser::Face;

use super::fonts::{Weight, advance};
use crate::diagnostic::{Code, Diagnostic};

/// The fonts that show a text. It warns of any character that none has.
pub(super) fn find(text: &str, warnings: &mut Vec<Diagnostic>) -> Arc<Database> {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
    fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::bold())));

    let is_missing = |&c: &char| is_visible(c) && advance(c, Weight::Regular).is_none();
    let mut missing: BTreeSet<char> = text.chars().filter(is_missing).collect();
    // Looking through the system's fonts can take longer than all the rest.
    if !missing.is_empty() {
        add_system_fonts(&mut fonts, &mut missing);
    }
    if !missing.is_empty() {
        warnings.push(missing_glyphs(&missing));
    }
    Arc::new(fonts)
}

/// Joiners and selectors change their neighbours, and have no shape of their own.
fn is_visible(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}

/// Adds each font that has one of the `missing` characters, and strikes those off.
fn add_system_fonts(fonts: &mut Database, missing: &mut BTreeSet<char>) {
    let mut system = Database::new();
    system.load_system_fonts();
    // Those that look most like the bundled font come first.
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        (face.weight.0.abs_diff(400), face.style as u8, !name.contains("Sans"), name)
    });
    for face in faces {
        let missing_before = missing.len();
        system.with_face_data(face.id, |file, index| {
            if let Ok(face) = Face::parse(file, index) {
                missing.retain(|&c| face.glyph_index(c).is_none());
            }
        });
        if missing.len() < missing_before {
            fonts.push_face_info(face.clone());
        }
        if missing.is_empty() {
            break;
        }
    }
}

fn missing_glyphs(missing: &BTreeSet<char>) -> Diagnostic {
    let name = |&c: &char| format!("{c} (U+{:04X})", u32::from(c));
    let names: Vec<String> = missing.iter().take(5).map(name).collect();
    let more = if missing.len() > names.len() { " and more" } else { "" };
    let message = format!("no font on this machine has {}{more}", names.join(", "));
    Diagnostic::warning(Code::MissingGlyph, message)
        .cure("install a font that does, such as one of the Noto family, or change the text")
}
