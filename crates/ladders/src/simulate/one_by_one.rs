//! Plays games one after another, as the referee would. Python's generator needs this, since its rolls come
//! in order. So do the games with a generator of their own that [`by_lanes`](super::by_lanes) cannot play.

use super::batches::Batch;
use super::options::Plan;
use super::tally::Tally;
use crate::chain::{Stalemate, Transitions};
use crate::game::Game;
use crate::game::die::Roller;
use crate::runtime::{Control, Stop};
use crate::step::{Position, Win};

#[derive(Clone, Copy)]
enum End {
    Won(Win),
    Trapped,
    CutOff,
}

/// Plays some of a batch's games, each with its own generator.
pub(super) fn play_numbered(
    game: &Game,
    stalemate: &Stalemate,
    numbers: impl IntoIterator<Item = u64>,
    &Batch { plan, control, .. }: &Batch,
) -> Result<Tally, Stop> {
    let mut roller = Roller::seeded(&game.rules.die, plan.rng, plan.seed);
    let mut tally = Tally::default();
    for number in numbers {
        roller.begin_game(number);
        let end = play_one(game, Some(stalemate), plan, &mut roller, control)?;
        count(end, plan, &mut tally);
    }
    control.advance(tally.games());
    Ok(tally)
}

/// The tally, and each game's length if the plan asks for that.
pub(super) fn play_in_order(
    transitions: &Transitions,
    plan: &Plan,
    control: &Control,
) -> (Tally, Option<Vec<Option<u64>>>) {
    // A student's program with a limit on rolls draws them all, trapped or not.
    let stalemate = (!plan.max_rolls_chosen).then(|| Stalemate::new(transitions, &plan.players));
    let game = transitions.game;
    let mut roller = Roller::seeded(&game.rules.die, plan.rng, plan.seed);
    let mut tally = Tally::default();
    // The first games, skipped or not, tell whether to give up.
    let mut first = Tally::default();
    let mut lengths = plan.lengths.then(Vec::new);
    for number in 0..plan.skip + plan.games {
        let Ok(end) = play_one(game, stalemate.as_ref(), plan, &mut roller, control) else {
            break;
        };
        control.advance(1);
        if number >= plan.skip {
            let length = count(end, plan, &mut tally);
            if let Some(lengths) = &mut lengths {
                lengths.push(length);
            }
        }
        if number < Plan::FIRST_GAMES {
            count(end, plan, &mut first);
            if plan.is_hopeless(&first) {
                return (Tally { gave_up: true, ..tally }, lengths);
            }
        }
    }
    (tally, lengths)
}

fn play_one(
    game: &Game,
    stalemate: Option<&Stalemate>,
    plan: &Plan,
    roller: &mut Roller,
    control: &Control,
) -> Result<End, Stop> {
    let mut position = Position::new(&plan.players.seats);
    loop {
        control.check()?;
        if let Some(win) = position.win {
            return Ok(End::Won(win));
        } else if stalemate.is_some_and(|stalemate| stalemate.holds(&position)) {
            return Ok(End::Trapped);
        } else if position.rolls == plan.max_rolls {
            return Ok(End::CutOff);
        }
        position.play(game, roller.throw(&game.rules), |_| {});
    }
}

/// Adds a game to a tally, and returns its length.
fn count(end: End, plan: &Plan, tally: &mut Tally) -> Option<u64> {
    match end {
        End::Won(win) => {
            tally.record(plan, win, 1);
            return Some(plan.players.length(win.turn, win.roll));
        }
        End::Trapped => tally.trapped += 1,
        End::CutOff => tally.cut_off += 1,
    }
    None
}
