//! Describes the lengths of games, whether they were counted or worked out.

use crate::diagnostic::{Code, Diagnostic, Findings, Setting};
use crate::game::Game;
use crate::game::choice::choice;

choice! {
    /// What a game's length is counted in.
    pub enum Unit for Count {
        /// All players' rolls.
        Rolls = "rolls",
        /// All players' turns, missed ones included.
        Turns = "turns",
        /// The winner's turns, missed ones included.
        Rounds = "rounds",
    }
}

impl Game {
    /// The seconds that a turn takes, where a game's length is told in minutes: those that were
    /// `chosen`, or else 10, or 30 if there are cards to read out.
    pub fn seconds_per_turn(&self, chosen: Option<f64>) -> Result<f64, Diagnostic> {
        check_seconds_per_turn(chosen.unwrap_or(if self.deals_cards() { 30.0 } else { 10.0 }))
    }
}

/// The `seconds`, if a turn can take so many.
pub fn check_seconds_per_turn(seconds: f64) -> Result<f64, Diagnostic> {
    if 0.0 < seconds && seconds <= 1e6 {
        return Ok(seconds);
    }
    let fault = Diagnostic::error(Code::BadValue, format!("a turn cannot take {seconds} seconds"));
    Err(fault.cure_by(Setting::SecondsPerTurn, "choose a number above 0, up to a million"))
}

pub(crate) const DEFAULT_QUANTILES: [f64; 6] = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99];

/// Chances this close are equal, so that rounding cannot move a quantile or the mode.
const TIE: f64 = 1e-12;

/// The quantiles to report, after noting any fault in those that were chosen.
pub(crate) fn check_quantiles(chosen: Option<&[f64]>, findings: &mut Findings) -> Vec<f64> {
    let quantiles = chosen.unwrap_or(&DEFAULT_QUANTILES);
    for q in quantiles.iter().filter(|&&q| !(0.0 < q && q < 1.0)) {
        let message = format!("the quantile {q} is not between 0 and 1");
        let cure = "write 0.9 for nine games in ten";
        findings.push(Diagnostic::error(Code::BadValue, message).cure_by(Setting::Quantiles, cure));
    }
    quantiles.to_vec()
}

/// The share of the finished games that has each length, by rising length.
pub(crate) struct Shares(Vec<(u64, f64)>);

impl Shares {
    pub(crate) fn of(weights: impl Iterator<Item = (u64, f64)>, total: f64) -> Self {
        Self(weights.map(|(length, weight)| (length, weight / total)).collect())
    }

    /// The least length that at least `q` of the games do not exceed.
    pub(crate) fn quantile(&self, q: f64) -> Option<u64> {
        let mut so_far = 0.0;
        let reached = self.0.iter().find(|(_, share)| {
            so_far += share;
            so_far >= q - TIE
        });
        reached.or(self.0.last()).map(|&(length, _)| length)
    }

    pub(crate) fn quantiles(&self, qs: &[f64]) -> Option<Vec<(f64, u64)>> {
        qs.iter().map(|&q| Some((q, self.quantile(q)?))).collect()
    }

    /// The least of the likeliest lengths.
    pub(crate) fn mode(&self) -> Option<u64> {
        let highest = self.0.iter().map(|&(_, share)| share).fold(0.0, f64::max);
        self.0.iter().find(|(_, share)| *share >= highest - TIE).map(|&(length, _)| length)
    }
}
