//! How one token moves, written again as plainly as it can be, and random games to try it on. It
//! shares no code with the engine, which the tests compare with it.

use std::collections::BTreeMap;

use ladders::{Chains, Draft, Game, Overshoot};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

/// A board, a die and the basic rules.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub size: u32,
    pub jumps: BTreeMap<u32, u32>,
    /// The weight of each face, in lowest terms.
    pub die: BTreeMap<u32, u64>,
    pub overshoot: Overshoot,
    pub start: u32,
    pub chains: Chains,
}

impl Model {
    pub(crate) fn new(size: u32, jumps: &[(u32, u32)], die: &[(u32, u64)]) -> Self {
        let jumps = jumps.iter().copied().collect();
        let die = die.iter().copied().collect();
        Self { size, jumps, die, overshoot: Overshoot::Bounce, start: 0, chains: Chains::Single }
    }

    pub(crate) fn draft(&self) -> Draft {
        let jumps = self.jumps.iter().map(|(&from, &to)| (from.into(), to.into()));
        let mut draft = Draft::new(self.size.into(), jumps);
        let weights: Vec<_> = self.die.iter().map(|(face, w)| format!("{face}:{w}")).collect();
        draft.rules.die = Some(weights.join(",").parse().unwrap());
        draft.rules.overshoot = Some(self.overshoot);
        draft.rules.start = Some(self.start);
        draft.rules.chains = Some(self.chains);
        draft
    }

    pub(crate) fn game(&self) -> Game {
        self.draft().check().unwrap()
    }

    /// Where a roll takes a token, after any jumps.
    pub(crate) fn step(&self, square: u32, roll: u32) -> u32 {
        if !self.moves(square, roll) {
            return square;
        }
        let mut to = square + roll;
        if to > self.size {
            to = match self.overshoot {
                Overshoot::Win => self.size,
                _ => (2 * self.size).saturating_sub(to),
            };
        }
        while let Some(&next) = self.jumps.get(&to) {
            to = next;
            if self.chains == Chains::Single {
                break;
            }
        }
        to
    }

    /// Whether a roll takes a token along the board, even if only back to where it was.
    pub(crate) fn moves(&self, square: u32, roll: u32) -> bool {
        let blocked = self.overshoot == Overshoot::Stay && square + roll > self.size;
        square != self.size && roll > 0 && !blocked
    }

    /// The chance of finishing on each roll from 0 to `rolls`.
    pub(crate) fn distribution(&self, rolls: usize) -> Vec<f64> {
        let all_weights: u64 = self.die.values().sum();
        let mut chances = vec![0.0; self.size as usize + 1];
        chances[self.start as usize] = 1.0;
        let mut finishing = vec![0.0];
        for _ in 0..rolls {
            let mut next = vec![0.0; chances.len()];
            for (&chance, square) in chances.iter().zip(0..self.size) {
                for (&roll, &weight) in &self.die {
                    let to = self.step(square, roll) as usize;
                    next[to] += chance * weight as f64 / all_weights as f64;
                }
            }
            finishing.push(next[self.size as usize]);
            chances = next;
        }
        finishing
    }
}

/// The faces and weights of a fair die.
pub(crate) fn fair(sides: u32) -> Vec<(u32, u64)> {
    (1..=sides).map(|face| (face, 1)).collect()
}

/// Fair dice, and loaded ones whose weights add up to little, to much and to nearly the limit.
fn dice() -> impl Strategy<Value = BTreeMap<u32, u64>> {
    let loaded = |heaviest: u64| {
        btree_map(0..12u32, 1..=heaviest, 1..7).prop_map(|mut die| {
            // One weight of 1 keeps them all in lowest terms.
            *die.values_mut().next().unwrap() = 1;
            die
        })
    };
    prop_oneof![
        4 => (1..=20u32).prop_map(|sides| fair(sides).into_iter().collect()),
        2 => loaded(3),
        2 => loaded(50),
        1 => loaded(1_000),
        1 => loaded(1 << 60),
    ]
}

/// Games of up to `most` squares, with chains, traps and blank faces among them.
pub(crate) fn models(most: u32) -> impl Strategy<Value = Model> {
    let overshoot = prop::sample::select(&[Overshoot::Bounce, Overshoot::Stay, Overshoot::Win]);
    let chains = prop::sample::select(&[Chains::Single, Chains::Follow]);
    let board = (1..=most).prop_flat_map(|size| {
        let start = prop_oneof![Just(0), 0..size];
        let most_jumps = size.min(60) as usize / 2;
        let jumps = vec((0..size, 0..=size), 0..=most_jumps);
        (Just(size), jumps, start)
    });
    (board, dice(), overshoot, chains)
        .prop_map(|((size, jumps, start), die, overshoot, chains)| {
            let jumps = jumps.into_iter().filter(|&(from, to)| from != 0 && from != to).collect();
            Model { size, jumps, die, overshoot, start, chains }
        })
        .prop_filter("a loop of jumps", |model| model.draft().check().is_ok())
}
