//! A refereed game. Without explanations, this is the referee exercise's transcript to the letter.

use std::io::{self, Write};

use ladders::{Event, Game, Move, Replay};

use super::board::write_heading;
use super::numbers::counted;

pub(crate) fn replay(
    out: &mut dyn Write,
    game: &Game,
    replay: &Replay,
    explain: bool,
) -> io::Result<()> {
    let finish = game.board().size;
    if explain {
        write_heading(out, game)?;
    }
    for played in &replay.moves {
        writeln!(out, "Turn {}: rolled {}, now on square {}", played.turn, played.roll, played.to)?;
        for &event in played.events.iter().filter(|_| explain) {
            writeln!(out, "  {}", tell(event, played, finish))?;
        }
    }
    match replay.finished_on_turn {
        Some(turn) => writeln!(out, "Reached square {finish} on turn {turn}"),
        None => writeln!(
            out,
            "Did not reach square {finish} in {}",
            counted(replay.moves.len() as u64, "turn")
        ),
    }
}

fn tell(event: Event, played: &Move, finish: u32) -> String {
    let excess = || played.roll - (finish - played.from);
    match event {
        Event::Bounce { to } => {
            format!("went {} past the finish, and bounced back to {to}", excess())
        }
        Event::Stay => {
            format!("would go {} past the finish, so stayed on {}", excess(), played.from)
        }
        Event::Ladder { from, to } => format!("climbed the ladder from {from} to {to}"),
        Event::Snake { from, to } => format!("slid down the snake from {from} to {to}"),
        other => format!("{other:?}"),
    }
}
