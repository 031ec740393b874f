//! The part of a command line that says who plays.

use clap::Args;
use ladders::{Seating, Setting, Unit, parse};

use crate::failure::Faults;

#[derive(Args)]
#[command(next_help_heading = "Players", allow_negative_numbers = true)]
pub(crate) struct PlayerArgs {
    /// How many players; the game ends when one finishes [default: 1]
    #[arg(long, value_name = "N")]
    players: Option<String>,
    /// Put the players on these squares instead of the start, like 65,81
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    from: Option<String>,
    /// Count all players' rolls, all their turns, or the winner's turns [default: rolls for one
    /// player, turns for several]
    #[arg(long, value_name = Unit::NAMES.join("|"))]
    count: Option<String>,
}

impl PlayerArgs {
    pub(crate) fn seating(&self, faults: &mut Faults) -> Seating {
        let mut seating = Seating::default();
        seating.players = faults.count(&self.players, Setting::Players);
        seating.from = faults.read(&self.from, |text| parse::squares(text, Setting::From));
        seating.count = faults.read(&self.count, str::parse);
        seating
    }
}

/// The number of players, if it was given or implied.
pub(crate) fn seats(seating: &Seating) -> Option<u64> {
    seating.players.or(seating.from.as_ref().map(|from| from.len() as u64))
}
