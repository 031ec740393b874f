//! Answers that are worth having only if they come at once, beside other work.

use super::race::{Entrant, Goal, race};
use super::{check_solvable, moments, race_alone};
use crate::chain::Transitions;
use crate::diagnostic::{Error, Findings};
use crate::game::Game;
use crate::game::lengths::Unit;
use crate::referee::Referee;
use crate::runtime::{Control, Meter};
use crate::step::{Players, Seat, Seating};

/// Little enough to be done after every move of a game.
const CHANCES_WORK: u64 = 1 << 27;

/// What the solver can add to a simulation at little cost.
#[derive(Default)]
pub(crate) struct Glance {
    #[cfg_attr(not(feature = "draw"), expect(dead_code, reason = "only pictures tell of it"))]
    pub may_never_end: bool,
    pub mean: Option<f64>,
    pub distribution: Option<Vec<(u64, f64)>>,
}

/// The mean and the distribution, as far as the meter's work is enough to find them.
pub(crate) fn glance(
    transitions: &Transitions,
    players: &Players,
    mut meter: Meter,
) -> Option<Glance> {
    check_solvable(transitions.game, players).ok()?;
    // Working out an edge is worth many multiplications.
    meter.spend(32 * transitions.len() * transitions.outcomes().len()).ok()?;
    let (moments, raced) = moments(transitions, players, &mut meter).ok()?;
    let race = raced.or_else(|| race_alone(transitions, players, &moments, &mut meter).ok());
    let mean =
        Some(moments.mean).filter(|mean| moments.certain && moments.proven && mean.is_finite());
    Some(Glance {
        may_never_end: !moments.certain,
        mean,
        distribution: race.map(|race| race.lengths),
    })
}

/// The same from scratch. It is empty for a game that cannot be played.
pub(crate) fn glance_at(game: &Game, seating: &Seating, meter: Meter) -> Glance {
    let mut findings = Findings::default();
    let players = Players::seat(game, seating, &mut findings);
    let transitions =
        findings.into_warnings().and_then(|_| players.transitions(game, meter.control));
    transitions
        .ok()
        .and_then(|transitions| glance(&transitions, &players, meter))
        .unwrap_or_default()
}

impl Referee<'_> {
    /// Each seat's chance to win from here. It is an error if tokens can capture each other, or if
    /// working it out would take more than a moment.
    pub fn chances(&self, control: &Control) -> Result<Vec<f64>, Error> {
        let (position, mut meter) = (&self.position, control.meter(CHANCES_WORK));
        if let Some(win) = position.win {
            return Ok((0..position.seats.len()).map(|seat| f64::from(seat == win.seat)).collect());
        }
        let players = Players { unit: Unit::Turns, ..self.players.clone() };
        check_solvable(self.game, &players)?;
        meter.spend(1_024 * self.game.board.size as usize)?;

        let mut seats = position.seats.clone();
        seats.rotate_left(position.roller);
        let transitions =
            Transitions::new(self.game, seats.iter().map(|seat| seat.token), control)?;
        let entrant = |(&state, seat): (_, &Seat)| Entrant { state, misses_turn: seat.misses_turn };
        let entrants: Vec<Entrant> = transitions.roots().iter().zip(&seats).map(entrant).collect();
        let mut wins =
            race(&transitions, &entrants, &players, Goal::Distribution(None), &mut meter)?.wins;
        wins.rotate_right(position.roller);
        Ok(wins)
    }
}
