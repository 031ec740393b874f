//! Hits a narrow target, where a change of one jump has a quick formula. Each step takes a jump
//! away, and tries every jump that could take its place.

use super::problem::{Brief, Candidate};
use super::search::Attempt;
use crate::game::Jump;
use crate::solve::Landings;

/// How many jumps an attempt tries.
const TRIES: usize = 200_000_000;
/// After this many steps the figures are worked out afresh, lest rounding build up.
const STEPS_IN_A_RUN: usize = 200;
/// How much worse the looks may get.
const LOOKS_TO_SPARE: f64 = 5.0;

/// Returns the `rough` board unless it finds a better one.
pub(super) fn polish(brief: &Brief, rough: Candidate, attempt: &mut Attempt) -> Candidate {
    let (size, mut jumps, mut best) = (brief.base.board.size, rough.jumps.clone(), rough);
    let Some(target) = brief.target.mean.filter(|_| !jumps.is_empty()) else { return best };
    let (mut spare, tries) =
        (LOOKS_TO_SPARE, if brief.slots[0].is_some() { TRIES / 50 } else { TRIES });
    for _ in 0..tries.div_ceil(STEPS_IN_A_RUN * (size as usize).pow(2).max(2_500)) {
        let landings = brief
            .trials
            .with(&jumps)
            .ok()
            .and_then(|game| Landings::new(&game, brief.trials.seating()));
        let Some(mut landings) = landings else { break };
        for _ in 0..STEPS_IN_A_RUN {
            if best.miss == 0.0 || (attempt.is_over)() {
                return best;
            }
            let slot = attempt.below(jumps.len());
            let (old, old_flaw) = (jumps[slot], brief.flaw(&jumps, slot, jumps[slot]));
            if !landings.change(Jump { to: old.from, ..old }) {
                continue;
            }
            let allowed = |new| {
                new != old
                    && brief.allows(&jumps, slot, new)
                    && brief.flaw(&jumps, slot, new) <= old_flaw + spare
            };
            let found = landings.closest(target, 1..size, allowed);
            let new = found.map_or(old, |(new, _)| new);
            if !landings.change(new) {
                break;
            }
            spare -= brief.flaw(&jumps, slot, new) - old_flaw;
            jumps[slot] = new;
            // The solver has the last word.
            if found.is_some_and(|(_, off)| {
                off < (best.mean - target).abs().max(brief.target.tolerance)
            }) {
                best = brief.judge(&jumps, best.miss).unwrap_or(best);
            }
        }
    }
    best
}
