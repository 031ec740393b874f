//! Simulated annealing: moves one jump at a time, towards good looks and the target together. It
//! works under any rules, since it solves each board in full.

use super::looks::most_rows;
use super::problem::{Brief, Candidate};
use super::search::Attempt;
use crate::game::Jump;

/// For each slot. Most moves are turned down for their looks alone, without a solve.
const MOVES_FOR_LOOKS: usize = 1_500;
const MOVES_FOR_ANY: usize = 40;
/// Each of these goes from its first figure to its second: how much worse the looks may get in a
/// move, and how much a miss weighs against them.
const TEMPERATURE: [f64; 2] = [1.2, 0.06];
const WEIGHT: [f64; 2] = [25.0, 1_500.0];

/// `None` if it found no way to place the jumps that leaves every game winnable.
pub(super) fn anneal(brief: &Brief, attempt: &mut Attempt) -> Option<Candidate> {
    let mut current =
        (0..50).find_map(|_| brief.judge(&scatter(brief, attempt)?, f64::INFINITY))?;
    let moves: usize = brief.slots[..current.jumps.len()]
        .iter()
        .map(|slot| slot.map_or(MOVES_FOR_ANY, |_| MOVES_FOR_LOOKS))
        .sum();
    // The flaw is counted from that of the first board.
    let (mut flaw, mut best) = (0.0, (current.clone(), 0.0));
    for step in 0..moves {
        let slot = attempt.below(current.jumps.len());
        let (old, mut jumps) = (current.jumps[slot], current.jumps.clone());
        let Some(new) = (0..20)
            .filter_map(|_| propose(brief, Some(old), attempt))
            .find(|&new| new != old && brief.allows(&jumps, slot, new))
        else {
            continue;
        };

        let [temperature, weight] = [TEMPERATURE, WEIGHT]
            .map(|[first, last]| first * (last / first).powf(step as f64 / moves as f64));
        let worse = brief.flaw(&jumps, slot, new) - brief.flaw(&jumps, slot, old);
        let room = weight * current.miss - temperature * attempt.chance().ln() - worse;
        if room <= 0.0 {
            continue;
        } else if (attempt.is_over)() {
            break;
        }
        jumps[slot] = new;
        if let Some(moved) = brief.judge(&jumps, room / weight) {
            (current, flaw) = (moved, flaw + worse);
            // An early board that happens to be close is no match for a late one that is nearly so.
            if (current.miss, flaw) < (best.0.miss, best.1) || step < moves / 2 && best.0.miss > 0.0
            {
                best = (current.clone(), flaw);
            }
        }
    }
    Some(best.0)
}

fn scatter(brief: &Brief, attempt: &mut Attempt) -> Option<Vec<Jump>> {
    // Jumps of any kind need not all be used, and on a crowded board they would leave no way to move.
    let (mut jumps, most) = (Vec::new(), brief.slots.len());
    let is_crowded = brief.slots.first().is_some_and(Option::is_none)
        && 4 * most > brief.base.board.size as usize;
    for slot in 0..if is_crowded { 1 + attempt.below(most) } else { most } {
        jumps.push(
            (0..2_000)
                .filter_map(|_| propose(brief, None, attempt))
                .find(|&jump| brief.allows(&jumps, slot, jump))?,
        );
    }
    Some(jumps)
}

/// A jump anywhere, or one that is `near` another. It may well not be allowed.
fn propose(brief: &Brief, near: Option<Jump>, attempt: &mut Attempt) -> Option<Jump> {
    let (grid, size) = (brief.grid, brief.base.board.size as usize);
    let (anywhere, choice) = ([(); 2].map(|()| 1 + attempt.below(size) as u32), attempt.below(5));
    let mut nudge = |square: u32, reach: u32| {
        let (column, row) = grid.cell(square)?;
        let [column, row] = [column, row]
            .map(|place| (place + attempt.below(2 * reach as usize + 1) as u32).checked_sub(reach));
        grid.square(column?, row?)
    };
    let (from, to) = match (near, choice) {
        (Some(Jump { from, to }), 0) => (nudge(from, 1)?, to),
        (Some(Jump { from, to }), 1) => (from, nudge(to, 1)?),
        (Some(Jump { from, to }), 2) => (nudge(from, 1)?, nudge(to, 1)?),
        _ if brief.slots[0].is_none() => anywhere.into(),
        _ => (anywhere[0], nudge(anywhere[0], most_rows(grid))?),
    };
    Some(Jump { from, to })
}
