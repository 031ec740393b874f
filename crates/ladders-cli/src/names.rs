//! What the players are called.

use ladders::Seating;

use crate::text::printable;

/// Names that were given, if any, in seat order.
#[derive(Default)]
pub(crate) struct Names(Vec<String>);

impl Names {
    /// Reads names with commas between them, and seats that many players. If the seating has
    /// another number already, that is the error.
    pub(crate) fn seat(list: &str, seating: &mut Seating) -> Result<Self, u64> {
        let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
        let names: Vec<String> = names.map(printable).collect();
        match seating.players.or(seating.from.as_ref().map(|from| from.len() as u64)) {
            _ if names.is_empty() => {}
            Some(seats) if seats != names.len() as u64 => return Err(seats),
            _ => seating.players = Some(names.len() as u64),
        }
        Ok(Self(names))
    }

    /// The name of a seat, counted from 1.
    pub(crate) fn of(&self, player: usize) -> String {
        self.0.get(player - 1).cloned().unwrap_or_else(|| format!("Player {player}"))
    }

    /// The names as `--names` takes them.
    pub(crate) fn list(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| self.0.join(","))
    }
}
