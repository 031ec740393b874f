//! Lists the widths of the bundled font's characters. An SVG needs nothing else of the font, so the
//! engine that a browser downloads does not hold it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "svg")]
    {
        write_widths("regular", dejavu::sans::regular());
        write_widths("bold", dejavu::sans::bold());
    }
}

/// Writes the Rust expression of a `Widths`, of `src/draw/fonts.rs`.
#[cfg(feature = "svg")]
fn write_widths(name: &str, font: &[u8]) {
    let face = ttf_parser::Face::parse(font, 0).expect("the bundled font is sound");
    let advance = |c: char| Some((u32::from(c), face.glyph_hor_advance(face.glyph_index(c)?)?));
    // The font has nothing in later planes.
    let advances: Vec<(u32, u16)> = ('\0'..='\u{1ffff}').filter_map(advance).collect();
    let source = format!("Widths {{ per_em: {}, advances: &{advances:?} }}", face.units_per_em());
    let folder = std::env::var_os("OUT_DIR").expect("cargo names a folder");
    let path = std::path::Path::new(&folder).join(format!("{name}.rs"));
    std::fs::write(path, source).expect("cargo's folder can be written");
}
