//! Adds up simulations that were played apart.

use std::collections::BTreeSet;

use super::Simulation;
use super::report::Run;
use super::tally::Tally;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::lengths::DEFAULT_QUANTILES;
use crate::runtime::limits;

impl Simulation {
    /// The games of both, with the quantiles of either, and with `lengths` if both have them. They
    /// must be of the same game, played from the same squares. A report does not record that, so
    /// only exact means that differ can show otherwise.
    ///
    /// It is an error if they share a seed, and so their games, or if they differ in their players,
    /// unit, generator or most rolls.
    pub fn merge(&self, other: &Self) -> Result<Self, Error> {
        self.check_sum(other)?;
        let mut tally = self.tally();
        tally.merge(other.tally());
        tally.gave_up =
            self.warnings.iter().chain(&other.warnings).any(|w| w.code == Code::TooLong);

        let asked = [self, other].into_iter().flat_map(|part| part.quantiles.iter().flatten());
        let mut quantiles = Vec::new();
        for &(q, _) in asked {
            quantiles.extend(Some(q).filter(|q| !quantiles.contains(q)));
        }
        let is_of_the_games = |warning: &&Diagnostic| {
            matches!(warning.code, Code::Trapped | Code::MaxRolls | Code::TooLong)
        };
        let run = Run {
            unit: self.unit,
            players: self.wins.len(),
            seed: None,
            rng: self.rng,
            max_rolls: self.max_rolls,
            quantiles: if quantiles.is_empty() { &DEFAULT_QUANTILES } else { &quantiles },
            partial: self.partial || other.partial,
            exact_mean: self.exact_mean,
            exact_distribution: self.exact_distribution.clone(),
            warnings: self.warnings.iter().filter(|w| !is_of_the_games(w)).cloned().collect(),
        };
        let lengths = self.lengths.as_deref().zip(other.lengths.as_deref());
        let sum = Self::new(run, tally, lengths.map(|(first, second)| [first, second].concat()));
        Ok(Self { seeds: self.seeds().chain(other.seeds()).collect(), ..sum })
    }

    fn check_sum(&self, other: &Self) -> Result<(), Error> {
        let mut findings = Findings::default();
        let seeds = BTreeSet::from_iter(self.seeds());
        for seed in other.seeds().filter(|seed| seeds.contains(seed)) {
            let message = format!("both simulations hold the games of seed {seed}");
            let cure = "give each a seed of its own";
            findings.push(Diagnostic::error(Code::Conflict, message).cure_by(Setting::Seed, cure));
        }
        let differences = [
            (self.wins.len() != other.wins.len(), Setting::Players, "their number of players"),
            (self.unit != other.unit, Setting::Count, "what they count"),
            (self.rng != other.rng, Setting::Rng, "their generator"),
            (self.max_rolls != other.max_rolls, Setting::MaxRolls, "the most rolls in a game"),
        ];
        for (_, setting, what) in differences.into_iter().filter(|difference| difference.0) {
            let message = format!("the simulations differ in {what}");
            let cure = "choose the same for both";
            findings.push(Diagnostic::error(Code::Conflict, message).cure_by(setting, cure));
        }
        let means = self.exact_mean.zip(other.exact_mean);
        if means.is_some_and(|(ours, theirs)| (ours / theirs - 1.0).abs() > 1e-8) {
            findings.push(Diagnostic::error(Code::Conflict, "the simulations' exact means differ"));
        }
        let games = self.games.saturating_add(other.games);
        findings.keep(limits::within(Setting::Games, "the sum of games", games, 0..=limits::GAMES));
        findings.into_warnings().map(drop)
    }

    fn seeds(&self) -> impl Iterator<Item = u64> {
        self.seed.iter().chain(&self.seeds).copied()
    }

    fn tally(&self) -> Tally {
        Tally {
            lengths: self.histogram.iter().copied().collect(),
            // Below 2^50 games, two roundings cannot move the product by half a game.
            wins: self
                .wins
                .iter()
                .map(|share| (share * self.games as f64).round() as u64)
                .collect(),
            trapped: self.trapped,
            cut_off: self.unfinished.saturating_sub(self.trapped),
            gave_up: false,
        }
    }
}
