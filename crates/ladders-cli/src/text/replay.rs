//! A game, told move by move. For one player without a name and without explanations, this is the
//! referee exercise's transcript to the letter.

use std::io::{self, Write};

use ladders::{Event, Game, Move, Replay, Unit};

use super::numbers::{counted, grouped, measured, percent};
use super::{seed_words, write_list};
use crate::names::Names;
use crate::output::DIM;

pub(crate) struct Narrator<'a> {
    game: &'a Game,
    names: &'a Names,
    /// Whether there is any need to say who.
    says_who: bool,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(game: &'a Game, names: &'a Names, players: usize) -> Self {
        Self { game, names, says_who: players > 1 || names.list().is_some() }
    }

    pub(crate) fn write_replay(
        &self,
        out: &mut dyn Write,
        replay: &Replay,
        explain: bool,
    ) -> io::Result<()> {
        for played in &replay.moves {
            self.write_move(out, played, explain)?;
        }
        let finish = self.game.board().size;
        let turns = counted(replay.moves.last().map_or(0, last_turn), "turn");
        match replay.winner.zip(replay.finished_on_turn) {
            Some((winner, turn)) if self.says_who => {
                writeln!(out, "{} reached square {finish} on turn {turn}", self.names.of(winner))?;
            }
            Some((_, turn)) => writeln!(out, "Reached square {finish} on turn {turn}")?,
            None if self.says_who => writeln!(out, "Nobody reached square {finish} in {turns}")?,
            None => writeln!(out, "Did not reach square {finish} in {turns}")?,
        }
        if let Some(length) =
            replay.length.filter(|&length| Some(length) != replay.finished_on_turn)
        {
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
        &self,
        out: &mut dyn Write,
        players: usize,
        seed: u64,
    ) -> io::Result<()> {
        write_list(
            out,
            &format!("{}:", counted(players as u64, "player")),
            (1..=players).map(|player| self.names.of(player)),
        )?;
        let shown = if self.game.rules().die.has_several_dice() {
            "real dice showed (like 3+4)"
        } else {
            "a real die showed"
        };
        writeln!(
            out,
            "Press Enter to roll, type what {shown}, or q to quit. {DIM}Seed {seed}.{DIM:#}"
        )
    }

    pub(crate) fn write_live_move(
        &self,
        out: &mut dyn Write,
        played: &Move,

        chances: Option<&[f64]>,
    ) -> io::Result<()> {
        self.write_move(out, played, true)?;
        let Some(chances) = chances else { return Ok(()) };
        let chance =
            |(&chance, player)| format!("{} {}", self.names.of(player), percent(chance, 2));
        let nobody = Some(1.0 - chances.iter().sum::<f64>()).filter(|&nobody| nobody >= 0.005);
        let nobody = nobody.map(|nobody| format!("nobody {}", percent(nobody, 2)));
        write_list(out, "Chances:", chances.iter().zip(1..).map(chance).chain(nobody))
    }

    /// A move's lines, as `--explain` has them.
    pub(crate) fn tell_move(&self, played: &Move) -> String {
        let mut lines = Vec::new();
        self.write_move(&mut lines, played, true).expect("memory can be written to");
        String::from_utf8_lossy(&lines).trim_end().into()
    }

    fn write_move(&self, out: &mut dyn Write, played: &Move, explain: bool) -> io::Result<()> {
        let who = |player| if self.says_who { self.names.of(player) + " " } else { String::new() };
        writeln!(
            out,
            "Turn {}: {}rolled {}, now on square {}",
            played.turn,
            who(played.player),
            played.dice,
            played.to
        )?;
        for &event in &played.events {
            match event {
                Event::Pass { player, turn } => {
                    writeln!(out, "Turn {turn}: {}missed this turn", who(player))?
                }
                // Without this, the next line about the captured token would make no sense.
                Event::Capture { .. } => writeln!(out, "  {}", self.tell(event, played))?,
                _ if explain => writeln!(out, "  {}", self.tell(event, played))?,
                _ => {}
            }
        }
        Ok(())
    }

    fn tell(&self, event: Event, played: &Move) -> String {
        let excess = || played.roll - (self.game.board().size - played.from);
        match event {
            Event::Bounce { to } => {
                format!("went {} past the finish, and bounced back to {to}", excess())
            }
            Event::Stay => {
                format!("would go {} past the finish, so stayed on {}", excess(), played.from)
            }
            Event::Wait { needs } => format!("needs a roll of {needs} to leave the start"),
            Event::Ladder { from, to } => format!("climbed the ladder from {from} to {to}"),
            Event::Snake { from, to } => format!("slid down the snake from {from} to {to}"),
            Event::End => "that is the third in a row, so the turn ends".into(),
            Event::Cancel { to } => {
                format!("that is the third in a row, so back to {to}, where the turn began")
            }
            Event::Restart { to } => {
                format!("that is the third in a row, so back to the start, on {to}")
            }
            Event::RollAgain => "rolls again".into(),
            Event::MissTurn => format!("square {} costs the next turn", played.to),
            Event::Capture { player, to } => {
                format!("sent {} back to square {to}", self.names.of(player))
            }
            other => format!("{other:?}"),
        }
    }
}

/// The last turn that has begun or passed by the end of a move.
fn last_turn(played: &Move) -> u64 {
    match played.events.last() {
        Some(&Event::Pass { turn, .. }) => turn,
        _ => played.turn,
    }
}

/// The lengths of the games that finish.
pub(crate) struct Usual {
    pub median: u64,
    /// In proportion to the chance of each length.
    pub weights: Vec<(u64, f64)>,
    pub all_finish: bool,
}

pub(crate) fn write_comparison(
    out: &mut dyn Write,
    length: u64,
    unit: Unit,
    usual: Option<&Usual>,
) -> io::Result<()> {
    write!(out, "This game took {}.", measured(length, unit))?;
    let Some(Usual { median, weights, all_finish }) = usual else { return writeln!(out) };
    let longer_than = |length| {
        weights.iter().filter(|&&(n, _)| n > length).fold(0.0, |sum, (_, weight)| sum + weight)
    };
    let (games, longer) = (
        if *all_finish { "games" } else { "games that end" },
        100.0 * longer_than(length) / longer_than(0),
    );
    writeln!(
        out,
        " A typical one takes {}. Of 100 {games}, about {longer:.0} take longer.",
        grouped(*median)
    )
}
