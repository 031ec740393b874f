//! What the players are called.

use std::collections::HashSet;

use ladders::Seating;
use ladders::shared::counted;

use crate::args::seats;
use crate::text::printable;

/// Names that were given, if any, in seat order.
#[derive(Default)]
pub(crate) struct Names(pub Vec<String>);

impl Names {
    /// Reads names with commas between them, and seats that many players. The error is what is
    /// wrong with them.
    pub(crate) fn seat(list: &str, seating: &mut Seating) -> Result<Self, String> {
        let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
        let names: Vec<String> = names.map(printable).collect();
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
            return Err(format!("two players are called {name}"));
        }
        let named = names.len() as u64;
        match seats(seating) {
            _ if named == 0 => {}
            Some(seats) if seats != named => {
                let names = counted(named, "name");
                return Err(format!("that is {names} for {}", counted(seats, "player")));
            }
            _ => seating.players = Some(named),
        }
        Ok(Self(names))
    }
}
