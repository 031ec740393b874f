//! A finished picture.

use super::sheet::Sheet;
use crate::diagnostic::{Code, Diagnostic};

/// A drawing of a board or of a result. The same input gives the same bytes within a release.
#[derive(Clone, Debug)]
pub struct Picture {
    title: String,
    svg: String,
    warnings: Vec<Diagnostic>,
    /// All of it on one page, as an SVG or a PNG has it.
    pub(super) whole: Sheet,
    /// What a PDF has instead, if that is more.
    set: Vec<Sheet>,
    #[cfg(feature = "draw")]
    pub(super) fonts: super::shaping::Fonts,
}

impl Picture {
    pub(super) fn new(
        title: &str,
        whole: Sheet,
        set: Vec<Sheet>,
        warnings: Vec<Diagnostic>,
    ) -> Self {
        #[cfg(feature = "draw")]
        let mut warnings = warnings;
        Self {
            title: title.into(),
            svg: whole.svg(title),
            #[cfg(feature = "draw")]
            fonts: super::shaping::Fonts::find(set.iter().chain([&whole]), &mut warnings),
            warnings,
            whole,
            set,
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

    /// An SVG for each page that a PDF would have.
    pub fn svg_pages(&self) -> Vec<String> {
        self.pages().iter().map(|sheet| sheet.svg(&self.title)).collect()
    }

    /// A warning for saving it as SVG or PNG, if a PDF would hold more.
    pub fn lost_on_one_page(&self) -> Option<Diagnostic> {
        let message = "an SVG or a PNG has only the board, \
            with no tiles, cards, sheet of long questions or answer key";
        let warning = Diagnostic::warning(Code::NotSaved, message).cure("save it as PDF too");
        (!self.set.is_empty()).then_some(warning)
    }

    pub(super) fn pages(&self) -> &[Sheet] {
        if self.set.is_empty() { std::slice::from_ref(&self.whole) } else { &self.set }
    }
}
