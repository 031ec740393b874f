//! The command `boards`.

use clap::Args;
use ladders::{Game, Preset};
use serde_json::json;

use crate::failure::Failure;
use crate::output::{print_json, print_text};
use crate::text;

/// List the built-in boards
#[derive(Args)]
pub(crate) struct Boards {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Boards) -> Result<(), Failure> {
    let check = |&preset: &Preset| Ok((preset, preset.draft().check()?));
    let presets: Vec<(Preset, Game)> =
        Preset::ALL.iter().map(check).collect::<Result<_, Failure>>()?;
    if !args.json {
        return print_text(|out| text::presets(out, &presets));
    }
    let entry = |(preset, game): &(Preset, Game)| json!({"name": preset.name, "about": preset.about, "board": game});
    print_json(&json!({"boards": presets.iter().map(entry).collect::<Vec<_>>(), "warnings": []}))
}
