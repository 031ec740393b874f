//! The command `draw`.

use std::path::PathBuf;

use clap::Args;
use ladders::draw::{self, Heat};
use ladders::{Control, Game, Setting, SolveOptions, Square};

use crate::args::{BoardArgs, LookArgs, count};
use crate::failure::Failure;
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
    #[command(flatten)]
    looks: LookArgs,
    /// Leave out the ladders and snakes, for pupils to draw their own
    #[arg(long, conflicts_with = "heat")]
    blank: bool,
    /// Colour the squares by how often a token stands there, or by how long is left
    #[arg(long, value_name = Heat::NAMES.join("|"))]
    heat: Option<Heat>,
    /// For how many players the footer tells the minutes [default: 2]
    #[arg(long, value_name = "N", requires = "output", value_parser = count(Setting::Players))]
    players: Option<u64>,
    /// How long a turn takes, for those minutes [default: 10, or 30 with a deck]
    #[arg(long, value_name = "SECONDS", value_parser = crate::args::seconds_per_turn, requires = "output")]
    seconds_per_turn: Option<f64>,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Draw, control: &Control) -> Result<(), Failure> {
    let mut options = args.looks.options();
    options.heat = args.heat;
    options.players = args.players;
    options.blank = args.blank;
    options.seconds_per_turn = args.seconds_per_turn;
    check_paths(&args.output)?;
    args.board.protect(&args.output)?;
    let mut changes = args.board.changes();
    changes.name = args.looks.title.clone();
    let game = args.board.load_with(&changes, control)?;
    diagnose(game.warnings());

    if !args.output.is_empty() {
        let picture = watch(control, "Drawing", || draw::board(&game, &options, control))?;
        return save(picture, &args.output, control);
    }
    let grid = game.board().grid(options.columns)?;
    let figures = options.heat.map(|heat| figures(&game, heat, control)).transpose()?;
    print_text(|out| text::grid(out, &game, grid, args.blank, figures.as_deref()))
}

/// A heat map's figure for each square.
fn figures(game: &Game, heat: Heat, control: &Control) -> Result<Vec<Option<f64>>, Failure> {
    let mut options = SolveOptions::default();
    options.brief = true;
    options.squares = true;
    let usage = ladders::solve(game, &options, control)?.usage;
    let figure =
        |square: Square| if heat == Heat::Visits { square.visits } else { square.remaining };
    Ok(usage.into_iter().flat_map(|usage| usage.squares).map(figure).collect())
}
