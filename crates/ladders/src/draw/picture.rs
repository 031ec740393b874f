//! A finished picture.

use super::fonts;
use super::svg::{Area, Svg, coordinates, escaped};
use crate::diagnostic::Diagnostic;

/// A drawing of a board or of a result. The same input gives the same bytes within a release.
#[derive(Clone, Debug)]
pub struct Picture {
    svg: String,
    warnings: Vec<Diagnostic>,
    #[cfg(feature = "draw")]
    pub(super) page: Page,
    #[cfg(feature = "draw")]
    pub(super) fonts: std::sync::Arc<resvg::usvg::fontdb::Database>,
}

/// What part of a drawing is shown, and how large.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    pub view: Area,
    /// Its width in print.
    pub millimetres: f64,
    /// Its width as a PNG.
    #[cfg_attr(not(feature = "draw"), expect(dead_code, reason = "SVG has no pixels"))]
    pub pixels: f64,
}

impl Picture {
    pub(super) fn new(drawing: Svg, title: &str, page: Page, warnings: Vec<Diagnostic>) -> Self {
        let Page { view: Area { corner, width, height }, millimetres, .. } = page;
        let corner = coordinates(corner);
        let mut svg = Svg::default();
        svg.markup(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{millimetres:.1}mm" height="{:.1}mm" viewBox="{corner} {width:.1},{height:.1}" font-family="{}" stroke-linecap="round" stroke-linejoin="round" role="img">"#,
            millimetres * height / width,
            fonts::FAMILY,
        ));
        svg.markup(format_args!("<title>{}</title>", escaped(title)));
        svg.rect(page.view.inset(-2.0), 0.0, format_args!(r#"fill="white""#));
        svg.markup(format_args!("{}</svg>", drawing.elements));

        #[cfg(feature = "draw")]
        let mut warnings = warnings;
        Self {
            svg: svg.elements,
            #[cfg(feature = "draw")]
            page,
            #[cfg(feature = "draw")]
            fonts: super::system_fonts::find(&drawing.all_text, &mut warnings),
            warnings,
        }
    }

    /// What could not be drawn as it was meant. The game's own warnings are not among these.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// An SVG file, whose text stays text and takes the viewer's fonts.
    pub fn svg(&self) -> &str {
        &self.svg
    }
}
