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
    /// unit, generator or most rolls. So it is if the counts in either were changed, and do not add up.
    pub fn merge(&self, other: &Self) -> Result<Self, Error> {
        self.check_sum(other)?;
        let mut tally = self.tally();
        tally.merge(other.tally());
        tally.gave_up =
            self.warnings.iter().chain(&other.warnings).any(|w| w.code == Code::TooLong);

        let mut quantiles = Vec::new();
        for &(q, _) in self.quantiles.iter().chain(&other.quantiles).flatten() {
            if !quantiles.contains(&q) {
                quantiles.push(q);
            }
        }
        // These are made afresh from the sum.
        let mut warnings = self.warnings.clone();
        warnings.retain(|w| !matches!(w.code, Code::Trapped | Code::MaxRolls | Code::TooLong));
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
            warnings,
        };
        let lengths = self.lengths.as_deref().zip(other.lengths.as_deref());
        let sum = Self::new(run, tally, lengths.map(|(first, second)| [first, second].concat()));
        Ok(Self { seeds: self.seeds().chain(other.seeds()).collect(), ..sum })
    }

    fn check_sum(&self, other: &Self) -> Result<(), Error> {
        let mut findings = Findings::default();
        let seeds: BTreeSet<u64> = self.seeds().collect();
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
        for (differs, setting, what) in differences {
            if differs {
                let fault =
                    Diagnostic::error(Code::Conflict, format!("the simulations differ in {what}"));
                findings.push(fault.cure_by(setting, "choose the same for both"));
            }
        }
        let means = self.exact_mean.zip(other.exact_mean);
        if means.is_some_and(|(ours, theirs)| (ours / theirs - 1.0).abs() > 1e-8) {
            findings.push(Diagnostic::error(Code::Conflict, "the simulations' exact means differ"));
        }
        let games = self.games.saturating_add(other.games);
        findings.keep(limits::within(Setting::Games, "the sum of games", games, 0..=limits::GAMES));
        findings.into_warnings()?;
        for (report, which) in [(self, "first"), (other, "second")] {
            if !report.counts_add_up() {
                let message =
                    format!("the counts of games in the {which} simulation do not add up");
                let cure = "use the report as it was made, or simulate again";
                return Err(Diagnostic::error(Code::BadValue, message).cure(cure).into());
            }
        }
        Ok(())
    }

    /// A report's fields are public, and it may have been read from a file.
    fn counts_add_up(&self) -> bool {
        let finished = self.games.checked_sub(self.unfinished).map(u128::from);
        let in_histogram = self.histogram.iter().map(|&(_, games)| u128::from(games)).sum();
        let won = self.games_won().map(u128::from).sum();
        let lengths_rise = self.histogram.is_sorted_by(|a, b| a.0 < b.0);
        lengths_rise
            && finished == Some(in_histogram)
            && finished == Some(won)
            && self.trapped <= self.unfinished
    }

    /// By each seat. Below 2^50 games, two roundings cannot move the product by half a game.
    fn games_won(&self) -> impl Iterator<Item = u64> {
        self.wins.iter().map(|share| (share * self.games as f64).round() as u64)
    }

    fn seeds(&self) -> impl Iterator<Item = u64> {
        self.seed.iter().chain(&self.seeds).copied()
    }

    fn tally(&self) -> Tally {
        Tally {
            lengths: self.histogram.iter().copied().collect(),
            wins: self.games_won().collect(),
            trapped: self.trapped,
            cut_off: self.unfinished - self.trapped,
            gave_up: false,
        }
    }
}
