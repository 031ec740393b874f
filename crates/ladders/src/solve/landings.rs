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
use crate::chain::Transitions;
use crate::diagnostic::Findings;
use crate::game::{Game, Jump};
use crate::runtime::Control;
use crate::step::{Players, Seating, Token};

/// A divisor this small has lost its digits. It is 0 if the change makes a trap.
const SINGULAR: f64 = 1e-9;

/// The means and the expected landings of a game. It takes no account of chains, so a change must
/// neither make nor break one.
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
        let players = Players::seat(game, seating, &mut Findings::default());
        let [seat] = players.seats[..] else { return None };
        let needs = game.needs();
        let is_simple = !needs.memory && !needs.answers && game.rules.always_take_jump(1);
        if !is_simple || !players.every_roll_counts(game) {
            return None;
        }
        let size = game.board.size;
        let control = Control::new();
        let transitions = Transitions::new(game, (0..size).map(Token::on), &control).ok()?;
        if transitions.has_traps() {
            return None;
        }
        let system = System::live(&transitions, &control).ok()?;
        let elimination = Elimination::whole(&system, &mut control.meter(u64::MAX)).ok()?;

        let squares = size as usize + 1;
        let mut gains = vec![vec![0.0; system.len()]; squares];
        for from in 0..size {
            for outcome in transitions.outcomes() {
                let motion = game.step(Token::on(from), outcome.throw).motion;
                if motion.moved() {
                    gains[motion.landed as usize][from as usize] += outcome.weight as f64;
                }
            }
        }
        let expect = |gains: &[f64]| elimination.solve(gains, &[]).into_iter().take(squares);
        let means: Vec<f64> = expect(&system.gains(|_, _| 1.0)).collect();
        let landings = gains.iter().flat_map(|gains| expect(gains)).collect();
        // Differences of larger means would be mostly rounding.
        let is_accurate = means.iter().all(|&mean| mean < 1e7);
        let start = seat.token.square as usize;
        is_accurate.then(|| Self { start, track: game.track.clone(), means, landings })
    }

    /// L(i, `square`) for each i.
    fn column(&self, square: u32) -> &[f64] {
        &self.landings[square as usize * self.means.len()..][..self.means.len()]
    }

    fn mean(&self) -> f64 {
        self.means[self.start]
    }

    /// The mean if the jump were there, in place of any from the same square. A jump to its own
    /// square is none. `None` if that makes a trap, or nearly so.
    pub(crate) fn mean_with(&self, Jump { from, to }: Jump) -> Option<f64> {
        let column = self.column(from);
        let old = self.track[from as usize] as usize;
        let new = to as usize;
        let divisor = 1.0 + column[old] - column[new];
        let change = column[self.start] * (self.means[new] - self.means[old]);
        (divisor > SINGULAR).then(|| self.mean() + change / divisor)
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
        let gap = self.mean() - target;
        let mut best = None;
        let mut least = f64::MAX.sqrt();
        for from in squares {
            let column = self.column(from);
            let old = self.track[from as usize] as usize;
            let used = column[self.start];
            let old_mean = self.means[old];
            let old_landings = 1.0 + column[old];
            let blocks = column.chunks(LANES).zip(self.means.chunks(LANES));
            for (block, (landings, means)) in blocks.enumerate() {
                // Without the division or a branch, this test runs on vectors. Few blocks pass it.
                let is_closer = |(landings, mean): (&f64, &f64)| {
                    let divisor = old_landings - landings;
                    (gap * divisor + used * (mean - old_mean)).abs() < least * divisor
                };
                if !landings.iter().zip(means).map(is_closer).fold(false, |any, one| any | one) {
                    continue;
                }
                for lane in 0..landings.len() {
                    let jump = Jump { from, to: (block * LANES + lane) as u32 };
                    let Some(mean) = self.mean_with(jump) else { continue };
                    let off = (mean - target).abs();
                    if off < least && allowed(jump) {
                        best = Some(jump);
                        least = off;
                    }
                }
            }
        }
        best.map(|jump| (jump, least))
    }

    /// Makes the change that `mean_with` tries, and returns whether that could be done.
    pub(crate) fn change(&mut self, Jump { from, to }: Jump) -> bool {
        let column = self.column(from).to_vec();
        let old = self.track[from as usize] as usize;
        let new = to as usize;
        let divisor = 1.0 + column[old] - column[new];
        if divisor > SINGULAR {
            for figures in self.landings.chunks_mut(column.len()).chain([&mut self.means[..]]) {
                let by = (figures[new] - figures[old]) / divisor;
                for (figure, landings) in figures.iter_mut().zip(&column) {
                    *figure += by * landings;
                }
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
    use proptest::sample::select;

    use super::*;
    use crate::solve::seeded;
    use crate::{Chains, Draft, SolveOptions, solve};

    #[test]
    fn incremental_means_equal_full_solves() {
        let changes = prop::collection::vec((1..40u32, 0..=40u32), 1..20);
        let compared = Cell::new(0);
        proptest!(seeded(300), |(changes in changes, draft in drafts(), target in 5.0..60f64)| {
            compared.set(compared.get() + compare(&draft, changes, target));
        });
        assert!(compared.get() > 2_000, "only {} were compared", compared.get());
    }

    fn drafts() -> impl Strategy<Value = Draft> {
        let dice = select(&["d6", "d2", "2d6", "0:1,1:5,7:2"]);
        let overshoots = select(&["bounce", "stay", "win"]);
        (dice, overshoots, 0..9i64, any::<bool>()).prop_map(|(die, overshoot, start, enters)| {
            let mut draft = Draft::new(40, []);
            draft.rules.die = die.parse().ok();
            draft.rules.overshoot = overshoot.parse().ok();
            draft.rules.start = Some(start as u32);
            draft.rules.chains = Some(Chains::Single);
            draft.rules.enter = (enters && die != "0:1,1:5,7:2").then(|| vec![2]);
            draft
        })
    }

    /// Makes the changes one after another, and returns how many it could compare.
    fn compare(draft: &Draft, changes: Vec<(u32, u32)>, target: f64) -> usize {
        let game = draft.clone().check().unwrap();
        let Some(mut landings) = Landings::new(&game, &Seating::default()) else { return 0 };
        let mut jumps = BTreeMap::new();
        let mut compared = 0;
        for (from, to) in changes {
            let allowed = |jump: Jump| !jump.to.is_multiple_of(3);
            let all = (1..40).flat_map(|from| (0..=40).map(move |to| Jump { from, to }));
            let means =
                all.filter(|&jump| allowed(jump)).filter_map(|jump| landings.mean_with(jump));
            let least = means.map(|mean| (mean - target).abs()).reduce(f64::min).unwrap();
            let (_, off) = landings.closest(target, 1..40, allowed).unwrap();
            assert!((off - least).abs() < 1e-9);

            let Some(tried) = landings.mean_with(Jump { from, to }) else { continue };
            assert!(landings.change(Jump { from, to }));
            jumps.insert(i64::from(from), i64::from(to));
            let changed = Draft { jumps: jumps.clone().into_iter().collect(), ..draft.clone() };
            let options = SolveOptions { brief: true, ..SolveOptions::default() };
            let solution = solve(&changed.check().unwrap(), &options, &Control::new()).unwrap();
            let solved = solution.mean.unwrap();
            for mean in [tried, landings.mean()] {
                assert!((mean / solved - 1.0).abs() < 1e-9, "{mean} is not {solved}");
            }
            compared += 1;
        }
        compared
    }
}
