//! The command `draw`.

use std::path::PathBuf;

use clap::Args;
use ladders::draw::{self, BoardOptions, Heat};
use ladders::{Control, Grid, Setting, SolveOptions, parse};

use crate::args::BoardArgs;
use crate::failure::{Failure, Faults};
use crate::output::{diagnose, print_text};
use crate::pictures::{check_paths, save};
use crate::progress::watch;
use crate::text;

/// Picture a board, in the terminal or as a file to print
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  ladders draw track30
  ladders draw classic -o board.pdf --paper a4
  ladders draw --size 30 --blank --theme bw -o worksheet.pdf --paper letter
  ladders draw classic --heat remaining -o heat.png"
)]
pub(crate) struct Draw {
    /// Save the picture as SVG, PNG or PDF, by the file's ending; it may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Fill a sheet of this size [default: a page cut to fit]
    #[arg(long, value_name = "a4|a3|letter", requires = "output")]
    paper: Option<String>,
    /// Bright colours, or black and white to save ink [default: colour]
    #[arg(long, value_name = "colour|bw", requires = "output")]
    theme: Option<String>,
    /// Leave out the ladders and snakes, for pupils to draw their own
    #[arg(long, conflicts_with = "heat")]
    blank: bool,
    /// Colour the squares by how often a token stands there, or by how long is left
    #[arg(long, value_name = "visits|remaining")]
    heat: Option<String>,
    /// The number of squares in a row [default: a board that is nearly square]
    #[arg(long, value_name = "N")]
    columns: Option<String>,
    /// For how many players the footer tells the minutes [default: 2]
    #[arg(long, value_name = "N", requires = "output")]
    players: Option<String>,
    /// How long a turn takes, for those minutes [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = crate::args::seconds, requires = "output")]
    seconds_per_turn: Option<f64>,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Draw, control: &Control) -> Result<(), Failure> {
    let mut faults = Faults::default();
    let mut options = BoardOptions::default();
    options.paper = faults.read(&args.paper, str::parse);
    options.theme = faults.read(&args.theme, str::parse).unwrap_or_default();
    options.heat = faults.read(&args.heat, str::parse);
    options.columns = faults.read(&args.columns, |text| parse::count(text, Setting::Columns));
    options.players = faults.read(&args.players, |text| parse::count(text, Setting::Players));
    (options.blank, options.seconds_per_turn) = (args.blank, args.seconds_per_turn);
    check_paths(&args.output, &mut faults);
    let game = args.board.load(faults, control)?;
    diagnose(game.warnings());

    if !args.output.is_empty() {
        let picture = watch(control, "Drawing", || draw::board(&game, &options, control))?;
        return save(&picture, &args.output);
    }
    let grid = Grid::new(game.board().size, options.columns)?;
    let figures = options.heat.map(|heat| {
        let mut options = SolveOptions::default();
        (options.brief, options.squares) = (true, true);
        let squares = ladders::solve(&game, &options, control)?
            .usage
            .into_iter()
            .flat_map(|usage| usage.squares);
        Ok::<_, Failure>(Vec::from_iter(
            squares
                .map(|square| if heat == Heat::Visits { square.visits } else { square.remaining }),
        ))
    });
    let figures = figures.transpose()?;
    print_text(|out| text::grid(out, &game, grid, args.blank, figures.as_deref()))
}
