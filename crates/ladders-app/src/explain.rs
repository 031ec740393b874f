//! The way to a small board's mean, and worksheets of such boards.

use ladders::{Control, Seating, SolveOptions, WorksheetOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::setup::Setup;

/// The slider's end.
const MOST_ROLLS: u64 = 50;

#[derive(Deserialize)]
pub(crate) struct Explain {
    setup: Setup,
}

#[derive(Deserialize)]
pub(crate) struct Worksheet {
    setup: Setup,
    count: u64,
    size: u64,
    ladders: u64,
    snakes: u64,
    seed: u64,
}

pub(crate) fn explain(request: Explain, control: &Control) -> Result<Value, Refusal> {
    let game = request.setup.game()?;
    let explanation = ladders::explain(&game, &Seating::default(), control)?;
    let mut options = SolveOptions::default();
    options.brief = true;
    let mut after = Vec::new();
    for rolls in 0..=MOST_ROLLS {
        options.after = Some(rolls);
        after.push(ladders::solve(&game, &options, control)?.after);
    }
    Ok(json!({
        "html": explanation.html_within_a_page(None),
        "states": explanation.states,
        "outcomes": explanation.outcomes,
        "after": after,
    }))
}

pub(crate) fn worksheet(request: Worksheet, control: &Control) -> Result<Value, Refusal> {
    let mut options = WorksheetOptions::default();
    options.rules = request.setup.draft()?.rules;
    options.count = Some(request.count);
    options.size = Some(request.size);
    options.ladders = Some(request.ladders);
    options.snakes = Some(request.snakes);
    options.seed = Some(request.seed);
    let made = ladders::worksheet(&options, control)?;
    Ok(json!({"sheets": made.html(), "key": made.key_html(), "seed": made.seed}))
}
