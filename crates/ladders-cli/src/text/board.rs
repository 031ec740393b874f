//! Boards and their rules.

use std::io::{self, Write};
use std::path::Path;

use ladders::{Chains, Game, Overshoot, Preset};

use super::numbers::counted;
use super::{printable, write_list};
use crate::output::{BOLD, DIM};

/// The line that every report begins with, and a blank one.
pub(super) fn write_heading(out: &mut dyn Write, game: &Game) -> io::Result<()> {
    let rules = game.rules();
    let name = game.board().name.as_deref().map(|name| printable(name) + ": ").unwrap_or_default();
    let mut parts = vec![contents(game), format!("die {}", rules.die)];
    parts.push(match rules.overshoot {
        _ if game.overshoot_is_default() => "overshoot bounces by default (see --overshoot)".into(),
        Overshoot::Bounce => "overshoot bounces".into(),
        Overshoot::Stay => "overshoot stays put".into(),
        Overshoot::Win => "overshoot wins".into(),
        other => format!("overshoot {other}"),
    });
    if rules.start != 0 {
        parts.push(format!("start on {}", rules.start));
    }
    if rules.chains == Chains::Follow {
        parts.push("chains are followed".into());
    }
    writeln!(out, "{DIM}{name}{}{DIM:#}\n", parts.join("; "))
}

fn contents(game: &Game) -> String {
    let board = game.board();
    let squares = counted(board.size.into(), "square");
    let ladders = counted(board.ladders().count() as u64, "ladder");
    let snakes = counted(board.snakes().count() as u64, "snake");
    format!("{squares}, {ladders}, {snakes}")
}

pub(crate) fn board(out: &mut dyn Write, game: &Game, saved: Option<&Path>) -> io::Result<()> {
    let board = game.board();
    write_heading(out, game)?;
    match game.warnings().len() {
        0 => writeln!(out, "{BOLD}The board is valid.{BOLD:#}\n")?,
        n => writeln!(
            out,
            "{BOLD}The board is valid, with {}.{BOLD:#}\n",
            counted(n as u64, "warning")
        )?,
    }
    write_list(out, "Ladders:", board.ladders().map(|jump| jump.to_string()))?;
    write_list(out, "Snakes: ", board.snakes().map(|jump| jump.to_string()))?;
    for (square, label) in &board.labels {
        writeln!(out, "Square {square}: {}", printable(label))?;
    }
    if let Some(path) = saved {
        writeln!(out, "\nSaved as {}.", printable(&path.to_string_lossy()))?;
    }
    Ok(())
}

pub(crate) fn presets(out: &mut dyn Write, presets: &[(Preset, Game)]) -> io::Result<()> {
    writeln!(out, "{BOLD}Preset      Squares  Ladders  Snakes  Overshoot  From{BOLD:#}")?;
    for (Preset { name, about, .. }, game) in presets {
        let (board, overshoot) = (game.board(), game.rules().overshoot);
        let (size, ladders, snakes) = (board.size, board.ladders().count(), board.snakes().count());
        writeln!(out, "{name:<10}  {size:>7}  {ladders:>7}  {snakes:>6}  {overshoot:<9}  {about}")?;
    }
    Ok(())
}
