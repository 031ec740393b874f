//! The rules and the length of a game, in words for the players.

use super::options::BoardOptions;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Error, Setting};
use crate::game::Game;
use crate::game::lengths::{Shares, Unit, seconds_per_turn};
use crate::runtime::{Control, limits};
use crate::simulate::{SimulateOptions, simulate};
use crate::solve::glance_at;
use crate::step::Seating;

/// A fraction of a second: a game that takes more is too long to be played anyway.
const WORK: u64 = 1 << 27;

pub(super) fn length(
    game: &Game,
    options: &BoardOptions,
    control: &Control,
) -> Result<String, Error> {
    let players = limits::within(
        Setting::Players,
        "the number of players",
        options.players.unwrap_or(2),
        1..=limits::PLAYERS,
    )?;
    let seconds = seconds_per_turn(options.seconds_per_turn)?;
    let seating = |players| Seating {
        players: Some(players),
        count: Some(Unit::Turns),
        ..Seating::default()
    };
    let alone = glance_at(game, &seating(1), control.meter(WORK));
    let median =
        alone.distribution.and_then(|chances| Shares::of(chances.into_iter(), 1.0).quantile(0.5));
    let sentence = match (alone.may_never_end, median) {
        (true, _) => "Beware: on this board a token can be trapped, and never finish.".into(),
        (_, None) => "Beware: a game on this board takes very long.".into(),
        (_, Some(turns)) => {
            let together = if game.rules.capture {
                // The seed is fixed, so that the picture is the same each time.
                let options = SimulateOptions {
                    seating: seating(players),
                    games: Some((2_000_000 / (turns * players)).clamp(64, 4_000)),
                    seed: Some(1),
                    max_rolls: Some(50_000),
                    ..SimulateOptions::default()
                };
                simulate(game, &options, control)
                    .ok()
                    .filter(|played| played.unfinished == 0)
                    .and_then(|played| played.mean)
            } else {
                glance_at(game, &seating(players), control.meter(WORK)).mean
            };
            let minutes = together.map(|turns| {
                let minutes = (turns * seconds / 60.0).round().max(1.0);
                let others = if players > 1 {
                    format!(" for\u{a0}{players}\u{a0}players")
                } else {
                    String::new()
                };
                format!("; on average {}{others}", counted(minutes as u64, "minute"))
            });
            format!(
                "A typical game: {} alone{}.",
                counted(turns, "turn"),
                minutes.unwrap_or_default()
            )
        }
    };
    control.check()?;
    Ok(sentence)
}
