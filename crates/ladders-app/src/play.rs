//! A game at some step of its list of rolls. The list is all the state that there is.

use ladders::wording::{Narrator, margin_of_wins, whole_percent};
use ladders::{Control, Event, Move, PlayOptions, Referee, Rng, Roller, estimate, parse};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::setup::Setup;

const ROLLS: [f64; 2] = [0.0, 10_000.0];
const MOVES_TOLD: usize = 40;

#[derive(Deserialize)]
pub(crate) struct Play {
    setup: Setup,
    names: Vec<String>,
    /// As somebody typed them.
    rolls: String,
    /// How many of them to play.
    step: usize,
    /// Whether to roll the die after those, in place of the rest.
    roll: bool,
    /// What decides that roll.
    seed: Option<u64>,
}

pub(crate) fn play(question: Play, control: &Control) -> Result<Value, Refusal> {
    let game = question.setup.game()?;
    let seating = question.setup.seating();
    let mut rolls = parse::rolls(&question.rolls)?;
    if question.roll {
        rolls.truncate(question.step);
        rolls.push(Roller::new(&game.rules().die, Rng::Fast, question.seed)?.roll());
    }
    Refusal::unless_within("rolls", rolls.len() as f64, ROLLS)?;
    // This checks the whole list, and tells how much of it comes before a win.
    let mut options = PlayOptions::default();
    options.seating = seating.clone();
    options.rolls = Some(rolls.clone());
    let steps = ladders::play(&game, &options, control)?.moves.len();

    let step = question.step.saturating_add(question.roll.into()).min(steps);
    let mut referee = Referee::new(&game, &seating, control)?;
    let moves =
        rolls[..step].iter().map(|roll| referee.roll(roll)).collect::<Result<Vec<_>, _>>()?;

    let narrator = Narrator::new(&game, &question.names, referee.squares().len());
    let told = moves.iter().rev().take(MOVES_TOLD).map(|played| narrator.tell(played, true));
    let rest = estimate(&referee, control)?;
    Ok(json!({
        "rolls": rolls.iter().map(ToString::to_string).collect::<Value>(),
        "step": step,
        "steps": steps,
        "squares": referee.squares(),
        "player": referee.player(),
        "winner": referee.winner(),
        "is_stalemate": referee.winner().is_none() && referee.is_stalemate(control)?,
        "chances": rest.wins,
        "percents": rest.wins.iter().map(|&chance| whole_percent(chance)).collect::<Value>(),
        "margin": margin_of_wins(&rest),
        "told": told.collect::<Value>(),
        "move": moves.last().map(|played| json!({
            "player": played.player,
            "dice": played.dice.to_string(),
            "walk": walk(played, game.board().size),
            "events": played.events,
        })),
    }))
}

/// The squares that a token steps on before any jump, as its move's events tell.
fn walk(played: &Move, finish: u32) -> Vec<u32> {
    match played.events.first() {
        Some(Event::Bounce { .. }) => {
            (played.from + 1..=finish).chain((played.landed..finish).rev()).collect()
        }
        Some(Event::Cancel { .. } | Event::Restart { .. }) => vec![played.to],
        _ => (played.from + 1..=played.landed).collect(),
    }
}
