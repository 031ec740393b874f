//! The flags that say how a board is to look.

use clap::Args;
use ladders::Setting;
use ladders::draw::{BoardOptions, Paper, Theme, Tiles};

use super::count;

#[derive(Args)]
pub(crate) struct LookArgs {
    /// The number of squares in a row [default: a board that is nearly square]
    #[arg(long, value_name = "N", value_parser = count(Setting::Columns))]
    columns: Option<u64>,
    /// For a picture: fill a sheet of this size [default: a page cut to fit]
    #[arg(long, value_name = Paper::NAMES.join("|"), requires = "output")]
    paper: Option<Paper>,
    /// For a picture: bright colours, or black and white to save ink [default: colour]
    #[arg(long, value_name = Theme::NAMES.join("|"), requires = "output")]
    theme: Option<Theme>,
    /// For a PDF: make a poster of so many sheets across and down, like 2x2
    #[arg(long, value_name = "NxN", requires = "output")]
    tiles: Option<Tiles>,
    /// The board's name, which is printed above it; an empty one is left out
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
}

impl LookArgs {
    pub(crate) fn options(&self) -> BoardOptions {
        let mut options = BoardOptions::default();
        options.columns = self.columns;
        options.paper = self.paper;
        options.theme = self.theme.unwrap_or_default();
        options.tiles = self.tiles;
        options
    }
}
