//! The part of a command line that says who plays.

use clap::Args;
use ladders::{Seating, Setting, Unit};

use super::{List, count, squares};

#[derive(Args)]
#[command(next_help_heading = "Players", allow_negative_numbers = true)]
pub(crate) struct PlayerArgs {
    /// How many players; the game ends when one finishes [default: 1]
    #[arg(long, value_name = "N", value_parser = count(Setting::Players))]
    players: Option<u64>,
    /// Put the players on these squares instead of the start, like 65,81
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, value_parser = squares(Setting::From))]
    from: Option<List<i64>>,
    /// Count all players' rolls, all their turns, or the winner's turns [default: rolls for one
    /// player, turns for several]
    #[arg(long, value_name = Unit::NAMES.join("|"))]
    count: Option<Unit>,
}

impl PlayerArgs {
    pub(crate) fn seating(&self) -> Seating {
        let mut seating = Seating::default();
        seating.players = self.players;
        seating.from = self.from.clone();
        seating.count = self.count;
        seating
    }
}

/// The number of players, if it was given or implied.
pub(crate) fn seats(seating: &Seating) -> Option<u64> {
    seating.players.or(seating.from.as_ref().map(|from| from.len() as u64))
}
