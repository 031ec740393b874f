//! The shortest game, and rolls that achieve it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cost;
use crate::chain::{Edge, State, Transitions};
use crate::game::die::Roll;
use crate::game::lengths::Unit;
use crate::runtime::{Meter, Stop};
use crate::step::{AfterRoll, Players, Position};

pub(super) struct Shortest {
    pub length: u64,
    /// All players' rolls, in the order of play.
    pub rolls: Vec<Roll>,
}

/// `None` if no game ends.
pub(super) fn game(
    transitions: &Transitions,
    players: &Players,
    meter: &mut Meter,
) -> Result<Option<Shortest>, Stop> {
    let (game, roots) = (transitions.game, transitions.roots());
    let mut best: Option<(u32, usize, Vec<usize>)> = None;
    for (seat, &root) in
        roots.iter().enumerate().filter(|&(seat, root)| !roots[..seat].contains(root))
    {
        let path =
            path(transitions, root, players.unit, |edge| edge.to == transitions.finish(), meter)?;
        best = best.into_iter().chain(path.map(|(steps, outcomes)| (steps, seat, outcomes))).min();
    }
    let Some((_, winner, outcomes)) = best else { return Ok(None) };

    // Nobody can finish sooner, so the other seats need only get their turns over with.
    let (mut position, mut outcomes, mut rolls) =
        (Position::new(&players.seats), outcomes.into_iter(), Vec::new());
    loop {
        if let Some(win) = position.win {
            return Ok(Some(Shortest { length: players.length(win.turn, win.roll), rolls }));
        }
        let turn = match position.roller == winner {
            true => Vec::from_iter(outcomes.next()),
            false => end_turn(
                transitions,
                transitions.state(position.seats[position.roller].token),
                meter,
            )?,
        };
        for throw in turn.into_iter().map(|outcome| transitions.outcomes()[outcome].throw) {
            position.play(game, throw, |_| {});
            let doubles_matter = game.needs().doubles;
            rolls.push(if doubles_matter {
                game.rules.die.faces_of(throw)
            } else {
                throw.total.into()
            });
        }
    }
}

/// Outcomes that end a turn.
fn end_turn(transitions: &Transitions, from: State, meter: &mut Meter) -> Result<Vec<usize>, Stop> {
    let ends = |edge: Edge| edge.after_roll != AfterRoll::RollAgain;
    match transitions.edges(from).position(ends) {
        Some(outcome) => Ok(vec![outcome]),
        None => Ok(path(transitions, from, Unit::Rolls, ends, meter)?
            .expect("endless turns were refused")
            .1),
    }
}

/// The least cost of a path that ends with a `goal` edge, and the fewest outcomes at that cost, by
/// Dijkstra's method.
fn path(
    transitions: &Transitions,
    from: State,
    unit: Unit,
    goal: impl Fn(Edge) -> bool,
    meter: &mut Meter,
) -> Result<Option<(u32, Vec<usize>)>, Stop> {
    /// The best way to a state that is known so far.
    #[derive(Clone, Copy)]
    struct Way {
        cost_and_rolls: (u32, u32),
        before: State,
        outcome: u16,
    }
    meter.spend(transitions.len())?;
    // One more state stands for having taken a goal edge.
    let end = State(transitions.len() as u32);
    let mut ways =
        vec![Way { cost_and_rolls: (u32::MAX, 0), before: from, outcome: 0 }; end.index() + 1];
    ways[from.index()].cost_and_rolls = (0, 0);
    let mut frontier = BinaryHeap::from([Reverse(((0, 0), from))]);
    while let Some(Reverse(((so_far, rolls), state))) = frontier.pop() {
        if state == end {
            let back = std::iter::successors(Some(ways[end.index()]), |way| {
                Some(ways[way.before.index()])
            });
            let mut outcomes: Vec<usize> =
                back.take(rolls as usize).map(|way| way.outcome.into()).collect();
            outcomes.reverse();
            return Ok(Some((so_far, outcomes)));
        }
        if ways[state.index()].cost_and_rolls < (so_far, rolls) {
            continue;
        }
        meter.spend(transitions.outcomes().len())?;
        for (edge, outcome) in transitions.edges(state).zip(0..) {
            let (to, cost_and_rolls) = (
                if goal(edge) { end } else { edge.to },
                (so_far + cost(unit, edge.after_roll), rolls + 1),
            );
            if cost_and_rolls < ways[to.index()].cost_and_rolls {
                ways[to.index()] = Way { cost_and_rolls, before: state, outcome };
                frontier.push(Reverse((cost_and_rolls, to)));
            }
        }
    }
    Ok(None)
}
