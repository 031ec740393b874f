//! A game at some step of its list of rolls. The list is all the state that there is.

use ladders::wording::Narrator;
use ladders::{Control, Event, Move, PlayOptions, Referee, Rng, Roller, estimate, parse};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::setup::Setup;

const ROLLS: [f64; 2] = [0.0, 10_000.0];
const MOVES_TOLD: usize = 40;

#[derive(Deserialize)]
pub(super) struct Play {
    setup: Setup,
    names: Vec<String>,
    /// As somebody typed them.
    rolls: String,
    /// How many of them to play.
    step: usize,
    /// Whether to roll the die after those, in place of the rest.
    roll: bool,
}

pub(super) fn play(request: Play, control: &Control) -> Result<Value, Refusal> {
    let (game, seating) = (request.setup.game()?, request.setup.seating());
    let mut rolls = parse::rolls(&request.rolls)?;
    if request.roll {
        rolls.truncate(request.step);
        rolls.push(Roller::new(&game.rules().die, Rng::Fast, None)?.roll());
    }
    Refusal::unless_within("rolls", rolls.len() as f64, ROLLS)?;
    // This checks the whole list, and tells how much of it comes before a win.
    let mut options = PlayOptions::default();
    (options.seating, options.rolls) = (seating.clone(), Some(rolls.clone()));
    let steps = ladders::play(&game, &options, control)?.moves.len();

    let step = request.step.saturating_add(request.roll.into()).min(steps);
    let mut referee = Referee::new(&game, &seating, control)?;
    let moves =
        rolls[..step].iter().map(|roll| referee.roll(roll)).collect::<Result<Vec<_>, _>>()?;

    let narrator = Narrator::new(&game, &request.names, referee.squares().len());
    let rest = estimate(&referee, control)?;
    Ok(json!({
        "rolls": Vec::from_iter(rolls.iter().map(ToString::to_string)),
        "step": step,
        "steps": steps,
        "squares": referee.squares(),
        "player": referee.player(),
        "winner": referee.winner(),
        "is_stalemate": referee.winner().is_none() && referee.is_stalemate(control)?,
        "chances": rest.wins,
        "is_estimated": rest.games.is_some(),
        "told": Vec::from_iter(moves.iter().rev().take(MOVES_TOLD).map(|m| narrator.tell(m, true))),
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
