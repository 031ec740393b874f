//! The mean of a game after a change to one jump, in a few operations.
//!
//! Let m(i) be the mean from square i, and L(i, s) the number of times that a token from i is
//! expected to land on s. To make s lead to b instead of a changes the equations by a matrix of rank
//! one, so by the formula of Sherman and Morrison
//!
//! m′(i) = m(i) + L(i, s) (m(b) − m(a)) / (1 + L(a, s) − L(b, s)).
//!
//! Each column of L changes in the same way.

use super::elimination::Elimination;
use super::system::System;
use crate::chain::{State, Transitions};
use crate::diagnostic::Findings;
use crate::game::{Game, Jump};
use crate::runtime::Control;
use crate::step::{Players, Seating, Token};

/// A divisor this small has lost its digits. It is 0 if the change makes a trap.
const SINGULAR: f64 = 1e-9;

/// It takes no account of chains, so a change must neither make nor break one.
#[derive(Clone)]
pub(crate) struct Landings {
    start: usize,
    /// Where each square leads.
    track: Vec<u32>,
    means: Vec<f64>,
    /// For each s in turn, L(i, s) for each i.
    landings: Vec<f64>,
}

impl Landings {
    /// `None` unless one player's rolls are counted, a token's future rests on its square alone,
    /// every jump that it lands on is taken, and a token on any square can finish.
    pub(crate) fn new(game: &Game, seating: &Seating) -> Option<Self> {
        let (players, control, size) = (
            Players::seat(game, seating, &mut Findings::default()),
            Control::new(),
            game.board.size,
        );
        let [seat] = players.seats[..] else { return None };
        if game.needs().memory
            || !game.rules.always_take_jumps()
            || !players.every_roll_counts(game)
        {
            return None;
        }
        let transitions = Transitions::new(game, (0..size).map(Token::on), &control)
            .ok()
            .filter(|all| !all.has_traps())?;
        let system = System::live(&transitions, &control).ok()?;
        let elimination = Elimination::whole(&system, &mut control.meter(u64::MAX)).ok()?;

        let squares = size as usize + 1;
        let mut gains = vec![vec![0.0; system.len()]; squares];
        for from in 0..size {
            for outcome in transitions.outcomes() {
                let motion = game.step(transitions.token(State(from)), outcome.throw).motion;
                gains[motion.landed as usize][from as usize] +=
                    if motion.moved() { outcome.weight as f64 } else { 0.0 };
            }
        }
        let expect = |gains: &[f64]| elimination.solve(gains, &[]).into_iter().take(squares);
        let means = Vec::from_iter(expect(&system.gains(|_, _| 1.0)));
        let landings = gains.iter().flat_map(|gains| expect(gains)).collect();
        // Differences of larger means would be mostly rounding.
        means.iter().all(|&mean| mean < 1e7).then(|| Self {
            start: seat.token.square as usize,
            track: game.track.clone(),
            means,
            landings,
        })
    }

    fn column(&self, square: u32) -> &[f64] {
        &self.landings[square as usize * self.means.len()..][..self.means.len()]
    }

    pub(crate) fn mean(&self) -> f64 {
        self.means[self.start]
    }

    /// The mean if the jump were there, in place of any from the same square. A jump to its own
    /// square is none. `None` if that makes a trap, or all but.
    pub(crate) fn mean_with(&self, Jump { from, to }: Jump) -> Option<f64> {
        let (column, old, new) =
            (self.column(from), self.track[from as usize] as usize, to as usize);
        let divisor = 1.0 + column[old] - column[new];
        (divisor > SINGULAR).then(|| {
            self.mean() + column[self.start] * (self.means[new] - self.means[old]) / divisor
        })
    }

    /// Of the `allowed` jumps from the squares given, the one whose mean is closest to `target`, with
    /// how far off that is.
    pub(crate) fn closest(
        &self,
        target: f64,
        squares: impl Iterator<Item = u32>,
        mut allowed: impl FnMut(Jump) -> bool,
    ) -> Option<(Jump, f64)> {
        const LANES: usize = 8;
        let (gap, mut best, mut least) = (self.mean() - target, None, f64::MAX.sqrt());
        for from in squares {
            let (column, old) = (self.column(from), self.track[from as usize] as usize);
            let (used, old_mean, old_landings) =
                (column[self.start], self.means[old], 1.0 + column[old]);
            for (block, (landings, means)) in
                column.chunks(LANES).zip(self.means.chunks(LANES)).enumerate()
            {
                // Without the division or a branch, this test runs on vectors. Few blocks pass it.
                let is_closer = |(landings, mean): (&f64, &f64)| {
                    (gap * (old_landings - landings) + used * (mean - old_mean)).abs()
                        < least * (old_landings - landings)
                };
                if landings.iter().zip(means).map(is_closer).fold(false, |any, one| any | one) {
                    for jump in (0..landings.len())
                        .map(|lane| Jump { from, to: (block * LANES + lane) as u32 })
                    {
                        if let Some(off) = self
                            .mean_with(jump)
                            .map(|mean| (mean - target).abs())
                            .filter(|&off| off < least && allowed(jump))
                        {
                            (best, least) = (Some(jump), off);
                        }
                    }
                }
            }
        }
        best.map(|jump| (jump, least))
    }

    /// Makes the change that `mean_with` tries, and returns whether that could be done.
    pub(crate) fn change(&mut self, Jump { from, to }: Jump) -> bool {
        let (column, old, new) =
            (self.column(from).to_vec(), self.track[from as usize] as usize, to as usize);
        let divisor = 1.0 + column[old] - column[new];
        if divisor > SINGULAR {
            for figures in self.landings.chunks_mut(column.len()).chain([&mut self.means[..]]) {
                let by = (figures[new] - figures[old]) / divisor;
                figures
                    .iter_mut()
                    .zip(&column)
                    .for_each(|(figure, landings)| *figure += by * landings);
            }
            self.track[from as usize] = to;
        }
        divisor > SINGULAR
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::{Chains, Draft, SolveOptions, solve};

    #[test]
    fn incremental_means_equal_full_solves() {
        let config = Config {
            cases: 300,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let changes = prop::collection::vec((1..40u32, 0..=40u32), 1..20);
        let rules = (
            prop::sample::select(&["d6", "d2", "2d6", "0:1,1:5,7:2"]),
            prop::sample::select(&["bounce", "stay", "win"]),
            0..9i64,
            any::<bool>(),
        );
        let compared = Cell::new(0);
        proptest!(config, |(changes in changes, (die, overshoot, start, enters) in rules, target in 5.0..60f64)| {
            let game = |jumps: &BTreeMap<u32, u32>| {
                let mut draft = Draft::new(40, jumps.iter().map(|(&from, &to)| (from.into(), to.into())));
                (draft.rules.die, draft.rules.overshoot, draft.rules.start) = (die.parse().ok(), overshoot.parse().ok(), Some(start));
                (draft.rules.chains, draft.rules.enter) = (Some(Chains::Single), Some(Some(2).filter(|_| enters && die != "0:1,1:5,7:2")));
                draft.check().unwrap()
            };
            let mut jumps = BTreeMap::new();
            let Some(mut landings) = Landings::new(&game(&jumps), &Seating::default()) else { return Ok(()) };
            for (from, to) in changes {
                let all = (1..40).flat_map(|from| (0..=40).map(move |to| Jump { from, to }));
                let slowly = all.filter(|jump| jump.to % 3 > 0).filter_map(|jump| landings.mean_with(jump)).map(|mean| (mean - target).abs()).reduce(f64::min);
                let quickly = landings.closest(target, 1..40, |jump| jump.to % 3 > 0).map(|(_, off)| off);
                prop_assert!((quickly.unwrap() - slowly.unwrap()).abs() < 1e-9);

                let Some(tried) = landings.mean_with(Jump { from, to }) else { continue };
                assert!(landings.change(Jump { from, to }));
                jumps.insert(from, to);
                let solved = solve(&game(&jumps), &SolveOptions { brief: true, ..SolveOptions::default() }, &Control::new()).unwrap().mean.unwrap();
                prop_assert!([tried, landings.mean()].iter().all(|mean| (mean / solved - 1.0).abs() < 1e-9), "{tried} is not {solved}");
                compared.set(compared.get() + 1);
            }
        });
        assert!(compared.get() > 2_000, "only {} were compared", compared.get());
    }
}
