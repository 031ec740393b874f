//! The part of a command line that says how to report the lengths of games.

use std::path::PathBuf;

use clap::Args;
use ladders::{Control, Seating, draw};

use ladders::shared::parse;

use super::List;
use crate::failure::Failure;
use crate::pictures;
use crate::text::Request;

#[derive(Args)]
pub(crate) struct LengthArgs {
    /// The quantiles to report [default: 0.1,0.25,0.5,0.75,0.9,0.99]
    #[arg(long, value_name = "LIST", value_parser = parse::quantiles)]
    pub quantiles: Option<List<f64>>,
    /// How long a turn takes, for telling a game's length in minutes [default: 10, or 30 with a deck]
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds_per_turn, allow_negative_numbers = true)]
    pub seconds_per_turn: Option<f64>,
    /// Also save a plot as SVG, PNG or PDF, by the file's ending
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print a table as CSV: of the lengths, or of what --lengths or --squares lists
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

impl LengthArgs {
    /// It comes before the report, whose reader may leave early; but its failure must not cost the report.
    pub(crate) fn plot(
        &self,
        control: &Control,
        picture: impl FnOnce() -> Result<draw::Picture, ladders::Error>,
    ) -> Result<(), Failure> {
        self.plot
            .as_ref()
            .map_or(Ok(()), |path| pictures::save_result(picture()?, &[path], control))
    }

    pub(crate) fn request(&self, seating: Seating) -> Request {
        Request {
            seating,
            seconds_per_turn: self.seconds_per_turn,
            quantiles: self.quantiles.is_some(),
        }
    }
}
