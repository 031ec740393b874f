//! Plays games one after another with the rolls that CPython's `random` module would draw.

use rand_mt::Mt;

use super::options::Plan;
use super::tally::Tally;
use crate::control::Control;
use crate::transitions::{Fate, Transitions};

/// The tally, and each game's length if the plan asks for that.
pub(super) fn play(
    transitions: &Transitions,
    plan: &Plan,
    control: &Control,
) -> (Tally, Option<Vec<Option<u64>>>) {
    let mut random = Random::seed(plan.seed);
    let (mut skipped, mut tally) = (Tally::default(), Tally::default());
    let mut lengths = plan.lengths.then(Vec::new);
    for game in 0..plan.skip + plan.games {
        let Some((fate, rolls)) = play_one(transitions, plan, &mut random, control) else { break };
        let counted = game >= plan.skip;
        let tally = if counted { &mut tally } else { &mut skipped };
        match fate {
            Fate::Finished => tally.record(rolls, 1),
            Fate::Trapped => tally.trapped += 1,
            Fate::Live | Fate::Unreached => tally.cut_off += 1,
        }
        if let Some(lengths) = lengths.as_mut().filter(|_| counted) {
            lengths.push((fate == Fate::Finished).then_some(rolls));
        }
        control.advance(1);
        if counted && plan.is_hopeless(tally) {
            break;
        }
    }
    (tally, lengths)
}

/// How a game ended and after how many rolls, unless it was interrupted.
fn play_one(
    transitions: &Transitions,
    plan: &Plan,
    random: &mut Random,
    control: &Control,
) -> Option<(Fate, u64)> {
    let sides = transitions.outcomes().len() as u32;
    let (mut state, mut rolls) = (transitions.start(), 0);
    loop {
        control.check().ok()?;
        let fate = transitions.fate(state);
        if fate != Fate::Live || rolls == plan.max_rolls {
            return Some((fate, rolls));
        }
        state = transitions.edge(state, random.below(sides) as usize).to;
        rolls += 1;
    }
}

struct Random(Mt);

impl Random {
    /// `random.seed` keys the Mersenne Twister with the seed's 32-bit words, low word first, as
    /// few as hold it.
    fn seed(seed: u64) -> Self {
        let words = [seed as u32, (seed >> 32) as u32];
        Self(Mt::new_with_key(words.into_iter().take(if words[1] == 0 { 1 } else { 2 })))
    }

    /// `random.randint(1, n) - 1`: as many top bits of a word as n has, again until they are below n.
    fn below(&mut self, n: u32) -> u32 {
        loop {
            let drawn = self.0.next_u32() >> n.leading_zeros();
            if drawn < n {
                return drawn;
            }
        }
    }
}
