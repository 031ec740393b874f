//! What a simulation is asked for, and the plan that is made of it.

use super::kernel::{Cpu, Kernel, Portable};
use super::tally::Tally;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::Game;
use crate::game::die::{Rng, check_answers, check_seed};
use crate::game::lengths::check_quantiles;
use crate::runtime::{limits, threads};
use crate::step::{Players, Seating};

/// What [`simulate`](crate::simulate) is to play.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SimulateOptions {
    /// Who plays.
    pub seating: Seating,
    /// How many games, up to 10^15. By default, a million.
    pub games: Option<u64>,
    /// Below 2^53. By default, a random one, which the report gives.
    pub seed: Option<u64>,
    /// Where the rolls come from.
    pub rng: Rng,
    /// With [`Rng::Python`]: play and discard this many games first.
    pub skip: u64,
    /// With [`Rng::Python`]: report each game's length, in order.
    pub lengths: bool,
    /// By default, one for each core.
    pub threads: Option<u64>,
    /// A game that has not ended after this many rolls, of all players, is unfinished. By default,
    /// the larger of a million and 100 times the board's size.
    pub max_rolls: Option<u64>,
    /// Each between 0 and 1. By default 0.1, 0.25, 0.5, 0.75, 0.9 and 0.99.
    pub quantiles: Option<Vec<f64>>,
    /// Tell how many games make the 95% interval of the mean this wide to each side. It is at least 1e-6.
    pub precision: Option<f64>,
    /// For comparing kernels, and no promise. By default, the best that the CPU runs.
    #[doc(hidden)]
    pub kernel: Option<Kernel>,
}

/// Checked options, with the defaults filled in.
pub(super) struct Plan {
    pub players: Players,
    pub games: u64,
    pub seed: u64,
    pub rng: Rng,
    pub skip: u64,
    pub lengths: bool,
    pub threads: usize,
    pub max_rolls: u64,
    pub max_rolls_chosen: bool,
    pub quantiles: Vec<f64>,
    pub cpu: Cpu,
}

impl Plan {
    /// How many games show whether there is any point in going on.
    pub(super) const FIRST_GAMES: u64 = 64;

    pub(super) fn new(game: &Game, options: &SimulateOptions) -> Result<Self, Error> {
        let mut findings = Findings::default();
        let players = Players::seat(game, &options.seating, &mut findings);
        let mut within = |setting, what, value, range| {
            findings.keep(limits::within(setting, what, value, range)).unwrap_or(1)
        };
        let games = options.games.unwrap_or(1_000_000);
        let games = if options.lengths {
            within(Setting::Games, "the number of games to list", games, 1..=limits::LISTED_GAMES)
        } else {
            within(Setting::Games, "the number of games", games, 1..=limits::GAMES)
        };
        let skip =
            within(Setting::Skip, "the number of games to skip", options.skip, 0..=limits::GAMES);
        let rolls = options.max_rolls.unwrap_or((100 * u64::from(game.board.size)).max(1_000_000));
        let max_rolls =
            within(Setting::MaxRolls, "the most rolls in a game", rolls, 1..=limits::ROLLS);
        let plan = Self {
            players,
            games,
            seed: check_seed(&game.rules.die, options.rng, options.seed, &mut findings),
            rng: options.rng,
            skip,
            lengths: options.lengths,
            threads: findings.keep(threads::count(options.threads)).unwrap_or(1),
            max_rolls,
            max_rolls_chosen: options.max_rolls.is_some(),
            quantiles: check_quantiles(options.quantiles.as_deref(), &mut findings),
            cpu: findings.keep(Cpu::choose(options.kernel)).unwrap_or(Cpu::Portable(Portable)),
        };
        if let Some(precision) = options.precision.filter(|it| !(it.is_finite() && *it >= 1e-6)) {
            let fault =
                Diagnostic::error(Code::BadValue, format!("the precision cannot be {precision}"));
            findings.push(
                fault.cure_by(Setting::Precision, "choose a number from 0.000001 up, like 0.01"),
            );
        }
        findings.keep(check_answers(&game.rules, options.rng));
        for (asked, what) in [(options.skip > 0, "skipped"), (options.lengths, "listed")] {
            if asked && options.rng == Rng::Fast {
                let message =
                    format!("the fast generator plays games side by side, so none can be {what}");
                let fault = Diagnostic::error(Code::Conflict, message);
                findings
                    .push(fault.cure_by(Setting::Rng, "choose python, which plays them in order"));
            }
        }
        findings.into_warnings().map(|_| plan)
    }

    /// Whether the `first` games show that the rest would last too long to be simulated.
    pub(super) fn is_hopeless(&self, first: &Tally) -> bool {
        let none_ended =
            first.games() == Self::FIRST_GAMES && first.finished() == 0 && first.cut_off > 0;
        none_ended && !self.max_rolls_chosen && self.skip + self.games > Self::FIRST_GAMES
    }
}
