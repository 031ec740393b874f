//! What a board is to be like, and the checked form of that.

use crate::diagnostic::{Code, Diagnostic, Findings, Setting};
use crate::game::lengths::{SECONDS_PER_TURN, Unit, seconds_per_turn};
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
    /// For `minutes`. By default, [`SECONDS_PER_TURN`].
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
    pub max_p90: Option<f64>,
}

impl Target {
    /// 0 if a game with these figures will do, and otherwise by what share they are off.
    pub(super) fn miss(&self, mean: f64, p90: Option<u64>) -> f64 {
        let off = self.mean.map_or(0.0, |target| {
            (((mean - target).abs() - self.tolerance).max(0.0) / mean.min(target)).ln_1p()
        });
        off + self.max_p90.zip(p90).map_or(0.0, |(most, p90)| (p90 as f64 / most).ln().max(0.0))
    }
}

impl DesignOptions {
    /// The target and the seating that it is for, after noting any faults.
    pub(super) fn check(&self, findings: &mut Findings) -> (Target, Seating) {
        for (setting, value) in [
            (Setting::Mean, self.mean),
            (Setting::Minutes, self.minutes),
            (Setting::Tolerance, self.tolerance),
            (Setting::MaxP90, self.max_p90),
            (Setting::TimeLimit, self.time_limit),
        ] {
            if let Some(value) = value.filter(|&value| !(0.0 < value && value <= 1e15)) {
                let fault = Diagnostic::error(
                    Code::BadValue,
                    format!("{} cannot be {value}", setting.name()),
                );
                findings.push(fault.cure_by(setting, "choose a number above 0, and up to 1e15"));
            }
        }
        let has_target = self.mean.or(self.minutes).is_some();
        let conflicts = [
            (
                self.mean.and(self.minutes).is_some(),
                Setting::Minutes,
                "there is a target both as a mean and in minutes",
                "keep one",
            ),
            (
                self.any.and(self.ladders.or(self.snakes)).is_some(),
                Setting::Any,
                "jumps of any kind do not go with numbers of ladders and snakes",
                "keep one or the other",
            ),
            (
                self.tolerance.is_some() && !has_target,
                Setting::Mean,
                "there is a tolerance, but no target",
                "give the mean that is wanted",
            ),
            (
                self.minutes.is_some()
                    && self.seating.count.is_some_and(|unit| unit != Unit::Turns),
                Setting::Count,
                "minutes come from counting turns",
                "count turns",
            ),
        ];
        for (_, setting, cause, cure) in conflicts.into_iter().filter(|conflict| conflict.0) {
            findings.push(Diagnostic::error(Code::Conflict, cause).cure_by(setting, cure));
        }

        let seconds = seconds_per_turn(self.seconds_per_turn).unwrap_or_else(|error| {
            error.0.into_iter().for_each(|fault| findings.push(fault));
            SECONDS_PER_TURN
        });
        let scale = self.minutes.map_or(1.0, |_| 60.0 / seconds);
        let mean = self.mean.or(self.minutes).map(|mean| scale * mean);
        let tolerance =
            self.tolerance.map_or(0.01 * mean.unwrap_or(0.0), |tolerance| scale * tolerance);
        let count = self.minutes.map(|_| Unit::Turns).or(self.seating.count);
        (
            Target { mean, tolerance, max_p90: self.max_p90.map(|most| scale * most) },
            Seating { count, ..self.seating.clone() },
        )
    }
}
