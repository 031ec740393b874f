//! Turns a picture into PNG or PDF, and saves it.

use std::fmt::Display;
use std::path::Path;

use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;

use super::picture::{Page, Picture};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files::whole_file::{self, ending};

const ENDINGS: &[&str] = &[".svg", ".png", ".pdf"];
const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;

impl Picture {
    /// A PNG file.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let tree = self.tree()?;
        let scale = self.page.pixels as f32 / tree.size().width();
        let width = (tree.size().width() * scale).round() as u32;
        let height = (tree.size().height() * scale).round() as u32;
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
        pixmap.fill(Color::WHITE);
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        let rgb: Vec<[u8; 3]> =
            pixmap.pixels().iter().map(|p| [p.red(), p.green(), p.blue()]).collect();

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        let per_metre = (1e3 * self.page.pixels / self.page.millimetres).round() as u32;
        let unit = png::Unit::Meter;
        let density = png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit };
        encoder.set_pixel_dims(Some(density));
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(rgb.as_flattened()).map_err(failed)?;
        writer.finish().map_err(failed)?;
        Ok(file)
    }

    /// A PDF file of one page, with shapes as vectors and the fonts inside.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let tree = self.tree()?;
        let Page { view, millimetres, .. } = self.page;
        let width = millimetres * POINTS_PER_MILLIMETRE;
        let height = width * view.height / view.width;
        let size = Size::from_wh(width as f32, height as f32);
        let size = size.ok_or_else(|| failed("it has no size"))?;
        let mut document = krilla::Document::new();
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        surface.draw_svg(&tree, size, SvgSettings::default());
        surface.finish();
        page.finish();
        document.finish().map_err(|cause| failed(format!("{cause:?}")))
    }

    /// Saves it, whole or not at all, as SVG, PNG or PDF by the ending of `path`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(whole_file::write(path.as_ref(), &self.file_for(&path)?)?)
    }

    /// What [`save`](Self::save) would write there.
    #[doc(hidden)]
    pub fn file_for(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        match ending(path.as_ref(), ENDINGS)? {
            ".svg" => Ok(self.svg().into()),
            ".png" => self.png(),
            _ => self.pdf(),
        }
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
        usvg::Tree::from_str(self.svg(), &options).map_err(failed)
    }
}

fn failed(cause: impl Display) -> Error {
    Diagnostic::error(Code::File, format!("the picture cannot be made: {cause}"))
        .cure("save it as SVG")
        .into()
}
