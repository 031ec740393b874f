//! Saves a picture, and has what PNG and PDF share.

use std::fmt::Display;
use std::path::Path;

use resvg::usvg;

use super::picture::Picture;
use super::sheet::Page;
use super::svg::{Line, Svg};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files::whole_file::{self, ending};

const ENDINGS: &[&str] = &[".svg", ".png", ".pdf"];

impl Picture {
    /// Saves it, whole or not at all, as SVG, PNG or PDF by the ending of `path`. Only a PDF has
    /// further pages: see [`lost_on_one_page`](Self::lost_on_one_page).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        whole_file::write(path.as_ref(), &self.file_for(&path)?)?;
        Ok(())
    }

    /// What [`save`](Self::save) would write there.
    pub fn file_for(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        match ending(path.as_ref(), ENDINGS)? {
            ".svg" => Ok(self.svg().into()),
            ".png" => self.png(),
            _ => self.pdf(),
        }
    }

    /// Whether `path` ends as a picture's does.
    pub fn has_its_ending(path: impl AsRef<Path>) -> bool {
        ending(path.as_ref(), ENDINGS).is_ok()
    }

    /// Fails if [`save`](Self::save) would refuse `path`, which is worth knowing before long work.
    pub fn check_path(path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(whole_file::check(path.as_ref(), ENDINGS)?)
    }

    /// Whether a file of this name would hold every page.
    pub fn holds_all_pages(path: impl AsRef<Path>) -> bool {
        ending(path.as_ref(), ENDINGS).is_ok_and(|ending| ending == ".pdf")
    }
}

/// A layer without its text, which is left out for want of any font.
pub(super) fn shapes_of(layer: &Svg, page: Page) -> Result<usvg::Tree, Error> {
    usvg::Tree::from_str(&page.file(&layer.elements), &usvg::Options::default()).map_err(failed)
}

/// Text is `white`, `black` or like `#26303d`.
pub(super) fn colour_of(Line { colour, .. }: &Line) -> [u8; 3] {
    let hex = if colour == "white" { "ffffff" } else { colour.trim_start_matches('#') };
    let [_, red, green, blue] = u32::from_str_radix(hex, 16).unwrap_or(0).to_be_bytes();
    [red, green, blue]
}

pub(super) fn failed(cause: impl Display) -> Error {
    Diagnostic::error(Code::File, format!("the picture cannot be made: {cause}"))
        .cure("save it as SVG")
        .into()
}
