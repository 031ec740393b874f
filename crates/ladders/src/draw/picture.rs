//! A finished picture, in each format.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

use super::fonts;
use super::svg::{Area, Svg, escaped};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files::whole_file::{self, Scratch, ending};

const ENDINGS: &[&str] = &[".svg", ".png", ".pdf"];
const POINTS_IN_A_MILLIMETRE: f64 = 72.0 / 25.4;

/// A drawing of a board or of a result. The same input gives the same bytes within a release.
#[derive(Clone, Debug)]
pub struct Picture {
    svg: String,
    page: Page,
    fonts: Arc<fontdb::Database>,
    warnings: Vec<Diagnostic>,
}

/// What part of a drawing is shown, and how large.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    pub view: Area,
    /// Its width in print.
    pub millimetres: f64,
    /// Its width as a PNG.
    pub pixels: f64,
}

impl Picture {
    pub(super) fn new(
        drawing: Svg,
        title: &str,
        page: Page,
        mut warnings: Vec<Diagnostic>,
    ) -> Self {
        let Page { view: Area { corner, width, height }, millimetres, .. } = page;
        let mut svg = Svg::default();
        svg.put(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{millimetres:.1}mm" height="{:.1}mm" viewBox="{corner} {width:.1},{height:.1}" font-family="{}" stroke-linecap="round" stroke-linejoin="round" role="img">"#,
            millimetres * height / width,
            fonts::FAMILY,
        ));
        svg.put(format_args!("<title>{}</title>", escaped(title)));
        svg.rect(page.view.inset(-2.0), 0.0, format_args!(r#"fill="white""#));
        svg.put(format_args!("{}</svg>", drawing.elements));
        let (fonts, lacking) = fonts::with(drawing.characters);
        warnings.extend(lacking);
        Self { svg: svg.elements, page, fonts, warnings }
    }

    /// What could not be drawn as it was meant. The game's own warnings are not among these.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// An SVG file, whose text stays text and takes the viewer's fonts.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// A PNG file.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let tree = self.tree()?;
        let scale = self.page.pixels as f32 / tree.size().width();
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed(&"it is too large"))?;
        pixmap.fill(resvg::tiny_skia::Color::WHITE);
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        let opaque = Vec::from_iter(
            pixmap
                .data()
                .as_chunks()
                .0
                .iter()
                .map(|&[red, green, blue, _]: &[u8; 4]| [red, green, blue]),
        );

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        let in_a_metre = (1e3 * self.page.pixels / self.page.millimetres).round() as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: in_a_metre,
            yppu: in_a_metre,
            unit: png::Unit::Meter,
        }));
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(opaque.as_flattened()))
            .map_err(|cause| failed(&cause))?;
        Ok(file)
    }

    /// A PDF file of one page, with shapes as vectors and the fonts inside.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let Page { view, millimetres, .. } = self.page;
        let width = millimetres * POINTS_IN_A_MILLIMETRE;
        let size =
            krilla::geom::Size::from_wh(width as f32, (width * view.height / view.width) as f32)
                .ok_or_else(|| failed(&"it has no size"))?;
        let mut document = krilla::Document::new();
        let mut page = document.start_page_with(krilla::page::PageSettings::new(size));
        let mut surface = page.surface();
        let drawn = self.tree().map(|tree| surface.draw_svg(&tree, size, SvgSettings::default()));
        surface.finish();
        page.finish();
        drawn?;
        document.finish().map_err(|cause| failed(&format!("{cause:?}")))
    }

    /// Saves it, whole or not at all, as SVG, PNG or PDF by the ending of `path`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let bytes = match ending(path.as_ref(), ENDINGS)? {
            ".svg" => self.svg.clone().into_bytes(),
            ".png" => self.png()?,
            _ => self.pdf()?,
        };
        Ok(Scratch::beside(path.as_ref())?.replace(&bytes)?)
    }

    /// Whether `path` ends as a picture's does.
    #[doc(hidden)]
    pub fn has_its_ending(path: impl AsRef<Path>) -> bool {
        ending(path.as_ref(), ENDINGS).is_ok()
    }

    /// Fails if [`save`](Self::save) would refuse `path`, which is worth knowing before long work.
    pub fn check_path(path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(whole_file::check(path.as_ref(), ENDINGS)?)
    }

    fn tree(&self) -> Result<usvg::Tree, Error> {
        let options = usvg::Options { fontdb: self.fonts.clone(), ..usvg::Options::default() };
        usvg::Tree::from_str(&self.svg, &options).map_err(|cause| failed(&cause))
    }
}

fn failed(cause: &dyn Display) -> Error {
    Diagnostic::error(Code::File, format!("the picture cannot be made: {cause}"))
        .cure("save it as SVG")
        .into()
}
