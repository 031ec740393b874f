//! A game, told move by move.

use std::io::{self, Write};

use ladders::shared::{
    Estimate, Narrator, counted, grouped, margin_of_wins, measured, whole_percent,
};
use ladders::{Event, Game, Move, Replay, Unit};

use super::{seed_words, write_list};
use crate::output::DIM;

pub(crate) fn write_outcome(
    out: &mut dyn Write,
    game: &Game,
    narrator: &Narrator,
    replay: &Replay,
    last_move: Option<&Move>,
) -> io::Result<()> {
    let finish = game.board().size;
    let turns = counted(last_move.map_or(0, last_turn), "turn");
    match replay.winner.zip(replay.finished_on_turn) {
        Some((winner, turn)) if narrator.says_who() => {
            writeln!(out, "{} reached square {finish} on turn {turn}", narrator.name(winner))?;
        }
        Some((_, turn)) => writeln!(out, "Reached square {finish} on turn {turn}")?,
        None if narrator.says_who() => writeln!(out, "Nobody reached square {finish} in {turns}")?,
        None => writeln!(out, "Did not reach square {finish} in {turns}")?,
    }
    if let Some(length) = replay.length.filter(|_| replay.length != replay.finished_on_turn) {
        writeln!(out, "The game took {}", measured(length, replay.unit))?;
    }
    if replay.unused_rolls > 0 {
        writeln!(out, "{} went unused", counted(replay.unused_rolls as u64, "roll"))?;
    }
    if let Some((seed, rng)) = replay.seed.zip(replay.rng) {
        writeln!(out, "\n{DIM}Rolled with {}.{DIM:#}", seed_words(seed, rng))?;
    }
    Ok(())
}

pub(crate) fn write_welcome(
    out: &mut dyn Write,
    game: &Game,
    narrator: &Narrator,
    players: usize,
    seed: u64,
) -> io::Result<()> {
    let heading = format!("{}:", counted(players as u64, "player"));
    write_list(out, &heading, (1..=players).map(|player| narrator.name(player)))?;
    let has_several_dice = game.rules().die.has_several_dice();
    let shown = if has_several_dice { "real dice showed (like 3+4)" } else { "a real die showed" };
    writeln!(out, "Press Enter to roll, or type what {shown}.")?;
    writeln!(
        out,
        "You can also type board, undo, time, help, or q to quit. {DIM}Seed {seed}.{DIM:#}"
    )
}

pub(crate) fn write_chances(
    out: &mut dyn Write,
    narrator: &Narrator,
    rest: &Estimate,
) -> io::Result<()> {
    let chance = |(player, &chance)| format!("{} {}", narrator.name(player), whole_percent(chance));
    let mut chances: Vec<String> = (1..).zip(&rest.wins).map(chance).collect();
    let nobody = 1.0 - rest.finish_probability;
    if nobody >= 0.005 {
        chances.push(format!("nobody {}", whole_percent(nobody)));
    }
    let heading = match margin_of_wins(rest) {
        Some(margin) => format!("Chances, {margin}:"),
        None => "Chances:".into(),
    };
    write_list(out, &heading, chances.into_iter())
}

/// The last turn that has begun or passed by the end of a move.
fn last_turn(played: &Move) -> u64 {
    match played.events.last() {
        Some(&Event::Pass { turn, .. }) => turn,
        _ => played.turn,
    }
}

/// Compares a game's `length` with what was to be expected at its start.
pub(crate) fn write_comparison(
    out: &mut dyn Write,
    length: u64,
    unit: Unit,
    usual: Option<&Estimate>,
) -> io::Result<()> {
    write!(out, "This game took {}.", measured(length, unit))?;
    let Some((usual, median)) = usual.and_then(|usual| Some((usual, usual.quantile(0.5)?))) else {
        return writeln!(out);
    };
    let longer = usual.distribution.iter().filter(|&&(other, _)| other > length);
    let longer =
        100.0 * longer.fold(0.0, |sum, (_, chance)| sum + chance) / usual.finish_probability;
    let games = if usual.finish_probability == 1.0 { "games" } else { "games that end" };
    let about = if usual.games.is_some() { "about " } else { "" };
    let median = grouped(median);
    writeln!(
        out,
        " A typical one takes {about}{median}. Of 100 {games}, about {longer:.0} take longer."
    )
}
