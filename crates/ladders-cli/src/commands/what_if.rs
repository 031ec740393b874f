//! The command `what-if`.

use clap::Args;
use ladders::{Control, WhatIfOptions};

use crate::args::{BoardArgs, PlayerArgs};
use crate::failure::Failure;
use crate::output::{diagnose, print_json, print_text};
use crate::progress::watch;
use crate::text;

/// Show what each change to a board or its rules would do to the length of a game
#[derive(Args)]
#[command(after_help = "\
Examples:
  ladders what-if classic
  ladders what-if classic --jumps 79:81
  ladders what-if classic --remove 87 --players 3

With a BOARD, --jumps and --remove are the one change to compare with the board as it is.")]
pub(crate) struct WhatIf {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &WhatIf, control: &Control) -> Result<(), Failure> {
    let mut options = WhatIfOptions::default();
    options.seating = args.players.seating();
    let mut changes = args.board.changes();
    if args.board.names_a_board() {
        options.jumps = std::mem::take(&mut changes.jumps);
        options.remove = std::mem::take(&mut changes.remove);
    }
    let game = args.board.load_with(&changes, control)?;
    let report = watch(control, "Trying", || ladders::what_if(&game, &options, control))?;
    diagnose(&report.warnings);
    if args.json {
        print_json(&report)
    } else {
        print_text(|out| text::what_if(out, &game, &options.seating, &report))
    }
}
