//! What a simulation is asked for, and the plan that is made of it.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;

use super::kernel::{Cpu, Kernel, Portable};
use super::tally::Tally;
use crate::choice::choice;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::Game;
use crate::lengths::{DEFAULT_QUANTILES, check_quantiles};
use crate::limits;
use crate::words::{grouped, quoted};

choice! {
    /// Where a simulation's rolls come from.
    #[derive(Default)]
    pub enum Rng for Rng {
        /// The program's own stream, made for speed.
        #[default]
        Fast = "fast",
        /// What CPython draws from `random.seed(seed)` and `random.randint(1, N)`.
        Python = "python",
    }
}

/// What [`simulate`](crate::simulate) is to play.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SimulateOptions {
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
    /// A game that has not ended after this many rolls is unfinished. By default, the larger of
    /// a million and 100 times the board's size.
    pub max_rolls: Option<u64>,
    /// Each between 0 and 1. By default 0.1, 0.25, 0.5, 0.75, 0.9 and 0.99.
    pub quantiles: Option<Vec<f64>>,
    /// For comparing kernels, and no promise. By default, the best that the CPU runs.
    #[doc(hidden)]
    pub kernel: Option<Kernel>,
}

/// Checked options, with the defaults filled in.
pub(super) struct Plan {
    pub games: u64,
    pub seed: u64,
    pub rng: Rng,
    pub skip: u64,
    pub lengths: bool,
    pub threads: usize,
    pub max_rolls: u64,
    max_rolls_chosen: bool,
    pub quantiles: Vec<f64>,
    pub cpu: Cpu,
}

impl Plan {
    /// How many games show whether there is any point in going on.
    pub(super) const FIRST_GAMES: u64 = 64;

    pub(super) fn new(game: &Game, options: &SimulateOptions) -> Result<Self, Error> {
        let mut findings = Findings::default();
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get) as u64;
        let random_seed = || RandomState::new().hash_one(0) % limits::SEED;
        let default_max_rolls = (100 * u64::from(game.board.size)).max(1_000_000);
        let most_games = if options.lengths { limits::LISTED_GAMES } else { limits::GAMES };

        let mut within = |setting, what, value, least, most| {
            findings.keep(within(setting, what, value, least, most)).unwrap_or(least)
        };
        let games =
            if options.lengths { "the number of games to list" } else { "the number of games" };
        let games =
            within(Setting::Games, games, options.games.unwrap_or(1_000_000), 1, most_games);
        let seed = options.seed.unwrap_or_else(random_seed);
        let seed = within(Setting::Seed, "the seed", seed, 0, limits::SEED - 1);
        let skip =
            within(Setting::Skip, "the number of games to skip", options.skip, 0, limits::GAMES);
        let threads = options.threads.unwrap_or_else(|| cores().min(limits::THREADS));
        let threads =
            within(Setting::Threads, "the number of threads", threads, 1, limits::THREADS);
        let max_rolls = options.max_rolls.unwrap_or(default_max_rolls);
        let max_rolls =
            within(Setting::MaxRolls, "the most rolls in a game", max_rolls, 1, limits::ROLLS);

        let quantiles = options.quantiles.clone().unwrap_or_else(|| DEFAULT_QUANTILES.to_vec());
        check_quantiles(&quantiles, &mut findings);
        check_rng(game, options, &mut findings);
        let cpu = findings.keep(Cpu::choose(options.kernel)).unwrap_or(Cpu::Portable(Portable));
        findings.into_warnings()?;
        Ok(Self {
            games,
            seed,
            rng: options.rng,
            skip,
            lengths: options.lengths,
            threads: threads as usize,
            max_rolls,
            max_rolls_chosen: options.max_rolls.is_some(),
            quantiles,
            cpu,
        })
    }

    /// Whether these are the first games, and show that games last too long to be simulated.
    pub(super) fn is_hopeless(&self, tally: &Tally) -> bool {
        let none_ended = tally.lengths.is_empty() && tally.cut_off > 0;
        !self.max_rolls_chosen && none_ended && tally.games() == self.games.min(Self::FIRST_GAMES)
    }
}

fn within(
    setting: Setting,
    what: &str,
    value: u64,
    least: u64,
    most: u64,
) -> Result<u64, Diagnostic> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    let message = format!("{what}, {}, is outside the limits", grouped(value));
    let cure = format!("choose from {least} to {}", grouped(most));
    Err(Diagnostic::error(Code::Limit, message).cure_by(setting, cure))
}

fn check_rng(game: &Game, options: &SimulateOptions, findings: &mut Findings) {
    let mut conflict = |message: String, setting, cure| {
        findings.push(Diagnostic::error(Code::Conflict, message).cure_by(setting, cure));
    };
    match options.rng {
        Rng::Python if game.rules.die.sides().is_none() => {
            let die = quoted(&game.rules.die.to_string());
            let message = format!("Python's randint rolls one fair die, and {die} is not one");
            conflict(message, Setting::Die, "choose a die like d6, or the fast generator");
        }
        Rng::Python => {}
        Rng::Fast => {
            for (asked, what) in [(options.skip > 0, "skipped"), (options.lengths, "listed")] {
                if asked {
                    let message = format!(
                        "the fast generator plays games side by side, so none can be {what}"
                    );
                    conflict(message, Setting::Rng, "choose python, which plays them in order");
                }
            }
        }
    }
}
