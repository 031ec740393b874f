//! How one token uses each square and jump.

use super::cost;
use super::elimination::Elimination;
use super::report::{Square, Usage};
use super::system::System;
use crate::chain::{Fate, Reach, Transitions, reaching};
use crate::diagnostic::Error;
use crate::game::Game;
use crate::game::lengths::Unit;
use crate::runtime::Control;
use crate::step::Token;

pub(crate) fn usage(
    game: &Game,
    start: Token,
    unit: Unit,
    control: &Control,
) -> Result<Usage, Error> {
    let board = &game.board;
    let mut meter = control.meter(u64::MAX);
    // A token can be placed on any square, even on one where no move ends.
    let transitions = Transitions::new(game, (0..board.size).map(Token::on), control)?;
    let at_risk =
        reaching(&transitions, |edge| transitions.fate(edge.to) == Fate::Trapped, control)?;
    let system = System::new(
        &transitions,
        |state| state != transitions.finish(),
        |edge| Some(edge.to),
        control,
    )?;
    let elimination = Elimination::whole(&system, &mut meter)?;
    let gains = system.gains(|_, link| cost(unit, link.after_roll()).into());
    let mut remaining = vec![0.0; transitions.len()];
    for (state, length) in system.states.iter().zip(elimination.solve(&gains, &[])) {
        let may_never_end = at_risk[state.index()] == Reach::Possible;
        remaining[state.index()] = if may_never_end { f64::INFINITY } else { length };
    }

    let mut visits = vec![0.0; transitions.len()];
    visits[transitions.state(start).index()] = 1.0;
    elimination.visit(&mut visits);
    let mut rolls_from = vec![0.0; board.size as usize + 1];
    let mut uses = vec![0.0; board.jumps.len()];
    for state in transitions.states().filter(|state| visits[state.index()] > 0.0) {
        let token = transitions.token(state);
        let visits = visits[state.index()];
        rolls_from[token.square as usize] += visits;
        for outcome in transitions.outcomes() {
            let motion = game.step(token, outcome.throw).motion;
            for jump in game.jumps_taken(motion).filter_map(|jump| board.jump_on(jump.from)) {
                meter.spend(32)?;
                uses[jump] += visits * outcome.weight as f64 / transitions.denominator() as f64;
            }
        }
    }

    let finite = |value: f64| value.is_finite().then_some(value);
    let squares = (0..).zip(rolls_from).map(|(square, visits)| Square {
        square,
        remaining: finite(remaining[square as usize]),
        visits: finite(visits),
    });
    let jumps = board.jumps.iter().zip(uses);
    let jump_uses = jumps.map(|(jump, uses)| (jump.from, jump.to, finite(uses))).collect();
    Ok(Usage { squares: squares.collect(), jump_uses })
}
