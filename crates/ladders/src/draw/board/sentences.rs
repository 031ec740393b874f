//! The rules and the length of a game, in words for the players.

use super::options::BoardOptions;
use crate::diagnostic::words::counted;
use crate::diagnostic::{Error, Setting};
use crate::game::lengths::{Shares, Unit, seconds_per_turn};
use crate::game::{Again, Chains, Game, Overshoot, Third};
use crate::runtime::{Control, limits};
use crate::simulate::{SimulateOptions, simulate};
use crate::solve::glance_at;
use crate::step::Seating;

/// A fraction of a second: a game that takes more is too long to be played anyway.
const WORK: u64 = 1 << 27;

pub(super) fn rules(game: &Game) -> String {
    let (rules, size) = (&game.rules, game.board.size);
    let mut parts =
        vec![format!("Take turns to {} and move, going up ladders and down snakes", rolling(game))];
    let highest = rules.die.highest();
    let has_chain = game.board.jumps.iter().any(|jump| game.board.jump_on(jump.to).is_some());
    let house_rules = [
        rules.enter.map(|roll| format!("you need to roll {roll} to leave the start")),
        has_chain.then(|| match rules.chains {
            Chains::Follow => "where one ends on another, take that too".into(),
            Chains::Single => "take only one of them in a move".into(),
        }),
        match (rules.again, rules.third) {
            (Again::None, _) => None,
            (again, third) => Some(format!(
                "after {} roll again{}",
                if again == Again::Doubles {
                    "doubles".into()
                } else {
                    format!("rolling {highest}")
                },
                match third {
                    Third::Allow => "",
                    Third::End => ", but the third in a row ends your turn",
                    Third::Cancel => ", but the third in a row cancels your turn",
                    Third::Restart => ", but the third in a row sends you back to the start",
                }
            )),
        },
        rules.capture.then(|| "landing on another token sends it back to the start".into()),
    ];
    parts.extend(house_rules.into_iter().flatten());
    parts.push(match rules.overshoot {
        Overshoot::Bounce => {
            format!("the first to land exactly on {size} wins, and a roll too high bounces back")
        }
        Overshoot::Stay => {
            format!("the first to land exactly on {size} wins, and a roll too high does not move")
        }
        Overshoot::Win => format!("the first to reach or pass {size} wins"),
    });
    parts.join("; ") + "."
}

fn rolling(game: &Game) -> String {
    let die = game.rules.die.to_string();
    match die.split_once('d') {
        Some(("" | "1", "6")) => "roll a die".into(),
        Some(("" | "1", sides)) => format!("roll a die with {sides} sides"),
        Some((dice, "6")) => format!("roll {dice} dice"),
        Some((dice, sides)) => format!("roll {dice} dice with {sides} sides"),
        None if die.len() > 60 => "roll this board's own die".into(),
        None if die.contains(':') => {
            format!("roll a die with the faces and weights {}", die.replace(',', ", "))
        }
        None => format!("roll a die with the faces {}", die.replace(',', ", ")),
    }
}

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
