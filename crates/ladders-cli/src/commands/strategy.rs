//! The command `strategy`.

use std::path::PathBuf;

use clap::Args;
use ladders::shared::die_to_suit;
use ladders::{Control, Die, Error, Setting, StrategyOptions, draw};

use crate::args::{BoardArgs, LookArgs, PlayerArgs};
use crate::failure::Failure;
use crate::output::{diagnose, print_data, print_json, print_text, remark_on_overshoot};
use crate::progress::watch;
use crate::{csv, pictures, text};

/// Find the best play for one token that may choose its die or leave a ladder
#[derive(Args)]
// These are taken only to be refused with a reason.
#[command(mut_arg("players", |flag| flag.hide(true)), mut_arg("count", |flag| flag.hide(true)))]
#[command(after_help = "\
Examples:
  ladders strategy track30 --choose d4 --choose d6
  ladders strategy classic --choose d4 --choose d6 --optional-ladders -o best.png
  ladders strategy --size 15 --overshoot win --choose 0,1 --choose 0,1,2 --exact")]
pub(crate) struct Strategy {
    /// A die that may be picked before each roll; repeat it for each [default: the board's die]
    #[arg(long, value_name = "DIE", allow_hyphen_values = true, value_parser = chosen_die)]
    choose: Vec<Die>,
    /// On the foot of a ladder, the token may stay there
    #[arg(long)]
    optional_ladders: bool,
    /// Also the mean as a fraction
    #[arg(long, conflicts_with = "csv")]
    exact: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a row for each square
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw the choices on the board, as SVG, PNG or PDF by the file's ending; it may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    looks: LookArgs,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Strategy, control: &Control) -> Result<(), Failure> {
    let mut options = StrategyOptions::default();
    options.seating = args.players.seating();
    options.choose = args.choose.clone();
    options.optional_ladders = args.optional_ladders;
    options.exact = args.exact;
    let drawing = args.looks.options();
    pictures::check_paths(&args.output)?;
    args.board.protect(&args.output)?;
    let mut changes = args.board.changes();
    changes.name = args.looks.title.clone();
    if changes.rules.die.is_none() {
        changes.rules.die = die_to_suit(&options.choose, &changes.rules);
    }
    let game = args.board.load_with(&changes, control)?;

    let best = watch(control, "Solving", || ladders::strategy(&game, &options, control))?;
    diagnose(&best.warnings);
    if !args.output.is_empty() {
        pictures::save(draw::strategy(&game, &best, &drawing, control)?, &args.output, control)?;
    }
    if args.json {
        print_json(&best)
    } else if args.csv {
        remark_on_overshoot(&game);
        print_data(|out| csv::strategy(out, &best))
    } else {
        print_text(|out| text::strategy(out, &game, &options, &best))
    }
}

fn chosen_die(text: &str) -> Result<Die, Error> {
    text.parse().map_err(|error: Error| {
        let mut fault = error.diagnostics()[0].clone();
        fault.setting = Some(Setting::Choose);
        fault.into()
    })
}
