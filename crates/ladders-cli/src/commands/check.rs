//! The command `check`.

use std::path::PathBuf;

use clap::Args;
use ladders::{Control, FileType};
use serde_json::json;

use crate::args::BoardArgs;
use crate::failure::Failure;
use crate::output::{diagnose, print_json, print_text, remark_on_saving};
use crate::text;

/// Validate a board, and show what was understood
#[derive(Args)]
#[command(after_help = "\
Examples:
  ladders check classic
  ladders check --size 30 --jumps 3:12,17:5 --overshoot stay -o mine.toml
  ladders check mine.toml --json")]
pub(crate) struct Check {
    /// Save the board as TOML, JSON or CSV, by the file's ending
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the board file as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Check, control: &Control) -> Result<(), Failure> {
    if let Some(path) = &args.output {
        FileType::check_path(path)?;
        args.board.protect_or_edit(path)?;
    }
    let game = args.board.load(control)?.inspected(control)?;
    diagnose(game.warnings());
    let mut on_saving = Vec::new();
    if let Some(path) = &args.output {
        on_saving = ladders::save(&game, path)?;
        diagnose(&on_saving);
        remark_on_saving(path);
    }
    if args.json && !on_saving.is_empty() {
        let mut report = json!(game);
        report["warnings"] = json!([game.warnings(), &on_saving].concat());
        print_json(&report)
    } else if args.json {
        print_json(&game)
    } else {
        print_text(|out| text::board(out, &game))
    }
}
