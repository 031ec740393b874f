//! The race of several tokens to about six digits, for sifting through thousands of boards.
//!
//! It takes a tenth of the time of a proven answer, or less. Whole turns come straight from the step,
//! so there is no graph of states to search and no system to solve, and the tail is cut off early.

use super::moments::Moments;
use super::race::{Goal, race_from};
use super::steps::{StepTable, slot};
use crate::chain::State;
use crate::game::Game;
use crate::game::die::Outcome;
use crate::game::lengths::Shares;
use crate::runtime::{Control, limits};
use crate::step::{AfterRoll, Players, Token};

const GOAL: Goal = Goal { tail: 1e-8, drift: Some(1e-6), ..Goal::WHOLE };
/// A turn that goes on with less than this chance is taken to be over.
const UNLIKELY: f64 = 1e-9;
/// The most rolls that are followed from a square. Those of doubles, for one, branch without end.
const MOST_STEPS: usize = 2_000;

#[derive(Clone, Copy)]
pub(crate) struct Rough {
    pub mean: f64,
    /// Nine games in ten are no longer.
    pub p90: u64,
}

/// For players who are at rest and not tied. `None` if a token could be trapped on some square,
/// or if this way would not be quick.
pub(crate) fn solve_roughly(game: &Game, players: &Players) -> Option<Rough> {
    let table = whole_turns(game)?;
    if !all_can_finish(&table) {
        return None;
    }
    let slots: Vec<usize> = players.seats.iter().map(|seat| seat.token.square as usize).collect();
    let control = Control::new();
    let mut meter = control.meter(limits::QUICK_WORK);
    let mut race = race_from(&table, &slots, players, GOAL, &mut meter).ok()?;
    let mean = Moments::of_race(&mut race, true, true).mean;
    let p90 = Shares::of(race.lengths.into_iter(), 1.0).quantile(0.9)?;
    Some(Rough { mean, p90 })
}

/// Where one turn leads from each square.
fn whole_turns(game: &Game) -> Option<StepTable<'static>> {
    let outcomes = game.outcomes();
    let denominator = outcomes.iter().map(|outcome| outcome.weight).sum::<u64>() as f64;
    let states = game.board.size as usize + 1;
    let mut rows = Vec::new();
    let mut moves = Vec::new();
    let mut rolling = Vec::new();
    for square in 0..game.board.size {
        rolling.push((Token::on(square), 1.0));
        let first = moves.len();
        let mut steps = 0;
        while let Some((token, chance)) = rolling.pop() {
            steps += outcomes.len();
            if steps > MOST_STEPS {
                return None;
            }
            for &Outcome { throw, weight } in &outcomes {
                let step = game.step(token, throw);
                let chance = chance * weight as f64 / denominator;
                if step.after_roll == AfterRoll::RollAgain && chance > UNLIKELY {
                    rolling.push((step.token, chance));
                } else {
                    let misses_turn = step.after_roll == AfterRoll::MissTurn;
                    let slot = slot(states, State(step.token.square), misses_turn);
                    // In a quiz, a roll's two answers mostly lead to one place.
                    match moves[first..].last_mut() {
                        Some((last, sum)) if *last == slot => *sum += chance,
                        _ => moves.push((slot, chance)),
                    }
                }
            }
        }
        rows.push((State(square), moves.len()));
    }
    let finish = State(game.board.size);
    Some(StepTable { states, finish, denominator: 1.0, rows, moves, within_turn: None })
}

fn all_can_finish(table: &StepTable) -> bool {
    let mut can_finish = vec![false; table.states];
    can_finish[table.finish.index()] = true;
    let mut unknown: Vec<usize> = (0..table.rows.len()).rev().collect();
    loop {
        let unknown_before = unknown.len();
        unknown.retain(|&square| {
            let first = square.checked_sub(1).map_or(0, |below| table.rows[below].1);
            let moves = &table.moves[first..table.rows[square].1];
            can_finish[square] = moves.iter().any(|&(slot, _)| can_finish[slot % table.states]);
            !can_finish[square]
        });
        if unknown.len() == unknown_before {
            return unknown.is_empty();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::diagnostic::Findings;
    use crate::solve::seeded;
    use crate::{Again, Chains, Draft, SolveOptions, Third, solve};

    #[test]
    fn rough_figures_are_close_to_proven_ones() {
        let jumps = prop::collection::btree_map(1..40i64, 0..=40i64, 0..14);
        let dice = select(&["d6", "d2", "2d6", "0:1,1:5,7:2"]);
        let again = select(&[Again::None, Again::Highest]);
        let third = select(&[Third::Allow, Third::Cancel, Third::Restart]);
        let from = prop::collection::vec(0..6i64, 2..5);
        let compared = Cell::new(0);
        proptest!(seeded(300), |(jumps in jumps, die in dice, again in again, third in third, from in from, marks: bool)| {
            let mut draft = Draft::new(40, jumps);
            draft.miss_turn = if marks { vec![9, 20] } else { Vec::new() };
            draft.rules.die = die.parse().ok();
            draft.rules.chains = Some(Chains::Single);
            draft.rules.again = Some(again);
            draft.rules.third = Some(third).filter(|_| again != Again::None);
            let game = draft.check().unwrap();
            let mut options = SolveOptions::default();
            options.seating.from = Some(from);
            let players = Players::seat(&game, &options.seating, &mut Findings::default());
            if let Some(rough) = solve_roughly(&game, &players) {
                let proven = solve(&game, &options, &Control::new()).unwrap();
                prop_assert!((rough.mean / proven.mean.unwrap() - 1.0).abs() < 2e-6);
                prop_assert_eq!(Some(rough.p90), proven.quantile(0.9));
                compared.set(compared.get() + 1);
            }
        });
        assert!(compared.get() > 200, "only {} were compared", compared.get());
    }
}
