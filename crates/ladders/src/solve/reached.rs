//! Where one token is after some rolls, and whether it ever reaches a square.

use super::exact;
use super::method::Solver;
use super::steps::NEGLIGIBLE;
use super::system::System;
use crate::chain::{Edge, Fate, Reach, Transitions, reaching};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::Game;
use crate::runtime::Control;
use crate::step::Motion;

/// For each square from 0, the chance that the first token rests there after so many `rolls`.
pub(super) fn after(
    transitions: &Transitions,
    rolls: u64,
    most_work: u64,
    control: &Control,
) -> Result<Vec<f64>, Error> {
    let is_on_the_way = |state| matches!(transitions.fate(state), Fate::Live | Fate::Trapped);
    let system = System::new(transitions, is_on_the_way, |edge| Some(edge.to), control)?;
    let most_rolls = most_work / (system.work() + system.rows()) as u64;
    if rolls > most_rolls {
        let message = format!(
            "{} rolls on this board is past the limit of {}",
            grouped(rolls),
            grouped(most_rolls)
        );
        return Err(Diagnostic::error(Code::Limit, message)
            .cure_by(Setting::After, "choose fewer")
            .into());
    }

    let mut meter = control.meter(u64::MAX);
    let finish = system.len();
    let mut chances = vec![0.0; system.rows()];
    chances[system.row_of(transitions.roots()[0]).expect("a token begins on the way")] = 1.0;
    let mut next = chances.clone();
    for _ in 0..rolls {
        meter.spend(system.work() as u64)?;
        next.fill(0.0);
        next[finish] = chances[finish];
        for row in (0..finish).filter(|&row| chances[row] > NEGLIGIBLE) {
            let share = chances[row] / system.denominator as f64;
            for (to, &weight) in system.targets(row).zip(&system.weights) {
                next[to] += share * weight as f64;
            }
        }
        std::mem::swap(&mut chances, &mut next);
    }

    let mut by_square = vec![0.0; transitions.finish().index() + 1];
    for (&state, chance) in system.states.iter().chain([&transitions.finish()]).zip(chances) {
        let sum = &mut by_square[transitions.token(state).square as usize];
        *sum = f64::min(*sum + chance, 1.0);
    }
    Ok(by_square)
}

/// A square to reach, perhaps before another.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    square: u32,
    before: Option<u32>,
}

impl Goal {
    pub(super) fn check(
        game: &Game,
        reach: Option<i64>,
        before: Option<i64>,
        findings: &mut Findings,
    ) -> Option<Self> {
        let size = game.board.size;
        if let Some(other) = before.filter(|_| reach.is_none() || reach == before) {
            let message = format!("there is no other square to reach before square {other}");
            let fault = Diagnostic::error(Code::Conflict, message);
            findings.push(fault.cure_by(Setting::Reach, "name two different squares"));
        }
        let mut on_board = |square: Option<i64>, setting| {
            let number = u32::try_from(square?).ok().filter(|&number| number <= size);
            let fault = Diagnostic::error(
                Code::OffBoard,
                format!("square {} is not on the board", square?),
            );
            findings.keep(number.ok_or(fault.cure_by(setting, format!("choose from 0 to {size}"))))
        };
        let before = on_board(before, Setting::Before);
        Some(Self { square: on_board(reach, Setting::Reach)?, before })
    }

    /// Whether a roll reaches the square first, or the other. `None` if it reaches neither.
    /// A token reaches the square where it lands by moving, and then the end of each jump that it takes.
    fn decided_by(self, game: &Game, motion: Motion) -> Option<bool> {
        let ends = game.jumps_taken(motion).filter(|_| motion.moved()).map(|jump| jump.to);
        let mut reached = motion.landing().into_iter().chain(ends);
        let first = reached.find(|&square| square == self.square || Some(square) == self.before)?;
        Some(first == self.square)
    }
}

pub(super) struct Reached {
    pub chance: f64,
    pub fraction: Option<String>,
    /// Whether the chance is known to be accurate.
    pub proven: bool,
}

/// The chance of the goal is that of finishing another game: one in which to reach it is to finish, and to
/// reach the other square, or the real finish, is to leave the board.
pub(super) fn reach(
    transitions: &Transitions,
    goal: Goal,
    is_exact: bool,
    control: &Control,
) -> Result<Reached, Error> {
    let verdict = |edge: Edge| goal.decided_by(transitions.game, edge.motion);
    let possible = reaching(transitions, |edge| verdict(edge) == Some(true), control)?;
    let finish = transitions.finish();
    let leads = |edge: Edge| match verdict(edge) {
        Some(is_reached) => is_reached.then_some(finish),
        None => Some(edge.to).filter(|&to| to != finish),
    };
    let system = System::new(
        transitions,
        |state| possible[state.index()] == Reach::Possible,
        leads,
        control,
    )?;
    let Some(start) = system.row_of(transitions.roots()[0]) else {
        return Ok(Reached { chance: 0.0, fraction: is_exact.then(|| "0".into()), proven: true });
    };
    let fraction =
        is_exact.then(|| exact::finish_probability(&system, start, control)).transpose()?;

    let mut meter = control.meter(u64::MAX);
    let mut solver = Solver::new(&system, &mut meter)?;
    let gains = system.gains(|_, link| f64::from(link.to() == system.len()));
    let chance = solver.solve(&gains, &mut meter)?[start];
    // A pivot that floating point has lost leaves no number.
    let proven = solver.proven && solver.least_pivot() > NEGLIGIBLE;
    Ok(Reached { chance: if chance.is_nan() { 0.0 } else { chance.min(1.0) }, fraction, proven })
}
