//! What a board is to be like, and the checked form of that.

use super::candidates::Length;
use crate::diagnostic::{Code, Diagnostic, Findings, Setting};
use crate::game::Game;
use crate::game::lengths::Unit;
use crate::step::Seating;

/// What [`design`](super::design) is to make.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DesignOptions {
    /// Who plays.
    pub seating: Seating,
    /// How many ladders to add. By default, enough to have about one for every twelve squares.
    pub ladders: Option<u64>,
    /// How many snakes to add, likewise.
    pub snakes: Option<u64>,
    /// Instead of those, add at most this many jumps of either kind, with no care for the looks.
    pub any: Option<u64>,
    /// The mean length that is wanted. With no target, the game is of ordinary length.
    pub mean: Option<f64>,
    /// Instead of that, the mean in minutes. `tolerance` and `max_p90` are then in minutes too.
    pub minutes: Option<f64>,
    /// Instead of a mean, the minutes within which nine games in ten are to end. They use at least nine
    /// tenths of that time.
    pub within: Option<f64>,
    /// For `minutes` and `within`. By default 10, or 30 with a deck.
    pub seconds_per_turn: Option<f64>,
    /// How far the mean may be from the target. By default, 1% of that.
    pub tolerance: Option<f64>,
    /// Nine games in ten must be no longer than this.
    pub max_p90: Option<f64>,
    /// Search for this many seconds at most, and for as long if need be. By default, the search makes
    /// a fixed number of attempts, within a minute.
    pub time_limit: Option<f64>,
    /// Below 2^53. By default it is random.
    pub seed: Option<u64>,
    /// It does not change the result. By default, one for each core.
    pub threads: Option<u64>,
    /// The squares in a row, for the looks. By default, as [`Grid`](crate::Grid) has it.
    pub columns: Option<u64>,
}

/// What is wanted of a game's length, in the seating's unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub mean: Option<f64>,
    pub tolerance: f64,
    pub min_p90: Option<f64>,
    pub max_p90: Option<f64>,
}

/// The least share of `within` that the long games use.
const SHARE_OF_TIME: f64 = 0.9;

impl Target {
    /// How many times as long as it should be a game is, going by the middle of the target.
    pub(super) fn ratio(&self, length: Length) -> Option<f64> {
        let by_p90 = || Some(2.0 * length.p90? as f64 / (self.min_p90? + self.max_p90?));
        self.mean.map(|wanted| length.mean / wanted).or_else(by_p90)
    }

    /// Whether a game can be too short for it.
    pub(super) fn has_lower_bound(&self) -> bool {
        self.mean.is_some() || self.min_p90.is_some()
    }

    /// 0 if a game with these figures will do, and otherwise by what share they are off.
    pub(super) fn miss(&self, mean: f64, p90: Option<u64>) -> f64 {
        let mut miss = 0.0;
        if let Some(wanted) = self.mean {
            let beyond_tolerance = ((mean - wanted).abs() - self.tolerance).max(0.0);
            miss += (beyond_tolerance / mean.min(wanted)).ln_1p();
        }
        if let Some((most, p90)) = self.max_p90.zip(p90) {
            miss += (p90 as f64 / most).ln().max(0.0);
            // A length is a whole number, and there must be one that will do.
            let least = self.min_p90.unwrap_or(0.0).min(most.floor());
            miss += (least / p90 as f64).ln().max(0.0);
        }
        miss
    }

    /// A narrower target, so that a simulated board that hits it still hits this one when measured again.
    pub(super) fn allowing_for(self, std_error: Option<f64>) -> Self {
        let Some(std_error) = std_error else { return self };
        let tolerance = (self.tolerance - 3.0 * std_error).max(self.tolerance / 3.0);
        let min_p90 = self.min_p90.map(|least| 1.01 * least);
        let max_p90 = self.max_p90.map(|most| 0.99 * most);
        Self { tolerance, min_p90, max_p90, ..self }
    }
}

impl DesignOptions {
    /// The target and the seating that it is for, after noting any faults.
    pub(super) fn check(&self, game: &Game, findings: &mut Findings) -> (Target, Seating) {
        for (setting, value) in [
            (Setting::Mean, self.mean),
            (Setting::Minutes, self.minutes),
            (Setting::Within, self.within),
            (Setting::Tolerance, self.tolerance),
            (Setting::MaxP90, self.max_p90),
            (Setting::TimeLimit, self.time_limit),
        ] {
            if let Some(value) = value.filter(|&value| !(0.0 < value && value <= 1e15)) {
                let message = format!("{} cannot be {value}", setting.name());
                let fault = Diagnostic::error(Code::BadValue, message);
                findings.push(fault.cure_by(setting, "choose a number above 0, and up to 1e15"));
            }
        }
        self.check_conflicts(findings);

        let seconds = findings.keep(game.seconds_per_turn(self.seconds_per_turn)).unwrap_or(1.0);
        let mut seating = self.seating.clone();
        let mut scale = 1.0;
        if self.is_in_minutes() {
            seating.count = Some(Unit::Turns);
            scale = 60.0 / seconds;
        }
        let scaled = |length: Option<f64>| length.map(|length| scale * length);
        let mean = scaled(self.mean.or(self.minutes));
        let tolerance = scaled(self.tolerance).unwrap_or(0.01 * mean.unwrap_or(0.0));
        let min_p90 = scaled(self.within).map(|most| SHARE_OF_TIME * most);
        let max_p90 = scaled(self.max_p90.or(self.within));
        (Target { mean, tolerance, min_p90, max_p90 }, seating)
    }

    fn is_in_minutes(&self) -> bool {
        self.minutes.is_some() || self.within.is_some()
    }

    fn check_conflicts(&self, findings: &mut Findings) {
        let mut conflict = |setting, cause: &str, cure: &str| {
            findings.push(Diagnostic::error(Code::Conflict, cause).cure_by(setting, cure));
        };
        if self.mean.is_some() && self.minutes.is_some() {
            let cause = "there is a target both as a mean and in minutes";
            conflict(Setting::Minutes, cause, "keep one");
        }
        if self.within.is_some() && self.mean.or(self.minutes).or(self.max_p90).is_some() {
            let cause = "there is a time to end within, and another target too";
            conflict(Setting::Within, cause, "keep one");
        }
        if self.any.is_some() && (self.ladders.is_some() || self.snakes.is_some()) {
            let cause = "jumps of any kind do not go with numbers of ladders and snakes";
            conflict(Setting::Any, cause, "keep one or the other");
        }
        if self.tolerance.is_some() && self.mean.is_none() && self.minutes.is_none() {
            let cause = "there is a tolerance, but no mean to aim for";
            conflict(Setting::Mean, cause, "give the mean that is wanted");
        }
        if self.is_in_minutes() && self.seating.count.is_some_and(|unit| unit != Unit::Turns) {
            conflict(Setting::Count, "minutes come from counting turns", "count turns");
        }
    }
}
