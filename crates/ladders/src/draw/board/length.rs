//! How long a game takes, in words for the players.

use super::options::BoardOptions;
use crate::diagnostic::{Error, Setting};
use crate::estimate::estimate;
use crate::game::Game;
use crate::game::lengths::{Shares, Unit};
use crate::referee::Referee;
use crate::runtime::{Control, limits};
use crate::solve::solve_seating_quickly;
use crate::step::Seating;
use crate::wording::{counted, duration};

pub(super) fn sentence(
    game: &Game,
    options: &BoardOptions,
    control: &Control,
) -> Result<String, Error> {
    let players = options.players.unwrap_or(2);
    limits::within(Setting::Players, "the number of players", players, 1..=limits::PLAYERS)?;
    let seconds = game.seconds_per_turn(options.seconds_per_turn)?;

    let solo = solve_seating_quickly(game, &seating(1), control.meter(limits::QUICK_WORK));
    let median = Shares::of(solo.distribution.into_iter().flatten(), 1.0).quantile(0.5);
    let sentence = match median {
        _ if solo.may_never_end => {
            "Beware: on this board a token can be trapped, and never finish.".into()
        }
        None => "Beware: a game on this board takes very long.".into(),
        Some(_) => typical_game(game, players, seconds, control).unwrap_or_default(),
    };
    control.check()?;
    Ok(sentence)
}

/// As everywhere, the typical game is the median for these players. `None` unless all games end.
fn typical_game(game: &Game, players: u64, seconds: f64, control: &Control) -> Option<String> {
    let referee = Referee::new(game, &seating(players), control).ok()?;
    let estimate = estimate(&referee, control).ok()?;
    let mean = estimate.mean.filter(|_| estimate.finish_probability == 1.0)?;
    let median = estimate.quantile(0.5)?;
    let who = counted(players, "player");
    let about = if estimate.games.is_some() { "about " } else { "" };
    let turns = counted(median, "turn");
    let typical = duration(median as f64 * seconds);
    let average = duration(mean * seconds);
    Some(format!(
        "A typical game for {who}: {about}{turns}, or {typical}. The average is {average}."
    ))
}

fn seating(players: u64) -> Seating {
    Seating { players: Some(players), count: Some(Unit::Turns), from: None }
}
