//! The command `simulate`.

use clap::Args;
use ladders::shared::Kernel;
use ladders::{Control, Rng, Setting, SimulateOptions, draw};

use crate::args::{BoardArgs, LengthArgs, PlayerArgs, count};
use crate::failure::Failure;
use crate::output::{diagnose, print_data, print_json, print_text, remark, remark_on_overshoot};
use crate::progress::watch;
use crate::{csv, pictures, text};

/// Play many games, and show how long they take
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  ladders simulate mini
  ladders simulate mini -n 100 --precision 0.01
  ladders simulate classic --players 4 --capture
  ladders simulate classic -n 1e7 --seed 7 --csv
  ladders simulate mini -n 10000 --plot histogram.png
  ladders simulate --size 30 --jumps 3:12,17:5 --die 1:0.25,2:3/4
  ladders simulate mini --rng python --seed 1 --skip 2 --games 10000

The last gives the Python tutorial's mean of 9.5953."
)]
pub(crate) struct Simulate {
    /// How many games, like 10_000 or 1e9 [default: 1,000,000]
    #[arg(short = 'n', long, value_name = "N", value_parser = count(Setting::Games))]
    games: Option<u64>,
    /// A whole number below 2^53; the same seed gives the same games [default: random]
    #[arg(long, value_name = "N", value_parser = count(Setting::Seed))]
    seed: Option<u64>,
    /// fast, or python to draw what random.seed and random.randint draw [default: fast]
    #[arg(long, value_name = Rng::NAMES.join("|"))]
    rng: Option<Rng>,
    /// With --rng python: play and discard K games first
    #[arg(long, value_name = "K", value_parser = count(Setting::Skip))]
    skip: Option<u64>,
    /// With --rng python: list each game's length, in order
    #[arg(long)]
    lengths: bool,
    /// Count a game as unfinished after N rolls [default: 10^6, or 100 × size if that is more]
    #[arg(long, value_name = "N", value_parser = count(Setting::MaxRolls))]
    max_rolls: Option<u64>,
    /// Tell how many games make the mean's 95% interval ±X, like 0.01
    #[arg(long, value_name = "X", conflicts_with = "csv", value_parser = precision)]
    precision: Option<f64>,
    /// How many threads; it does not change the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(Setting::Threads))]
    threads: Option<u64>,
    #[arg(long, hide = true)]
    kernel: Option<Kernel>,
    #[command(flatten)]
    report: LengthArgs,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    board: BoardArgs,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    text.trim_start_matches('±').parse().map_err(|_| "write a plain number, like 0.01")
}

pub(super) fn run(args: &Simulate, control: &Control) -> Result<(), Failure> {
    let mut options = SimulateOptions::default();
    options.games = args.games;
    options.seed = args.seed;
    options.skip = args.skip.unwrap_or(0);
    options.threads = args.threads;
    options.max_rolls = args.max_rolls;
    options.seating = args.players.seating();
    options.rng = args.rng.unwrap_or_default();
    options.quantiles = args.report.quantiles.clone();
    options.kernel = args.kernel;
    options.lengths = args.lengths;
    options.precision = args.precision;
    pictures::check_paths(args.report.plot.as_slice())?;
    args.board.protect(args.report.plot.as_slice())?;
    let game = args.board.load(control)?;

    let simulation = watch(control, "Playing", || ladders::simulate(&game, &options, control))?;
    diagnose(&simulation.warnings);
    let plotted = args
        .report
        .plot(control, || Ok(draw::histogram(&game, &options.seating, &simulation, control)));
    let printed = if args.report.json {
        print_json(&simulation)
    } else if args.report.csv {
        remark_on_overshoot(&game);
        // A table has no room for the seed, without which the run could not be repeated.
        remark(&text::provenance(&simulation));
        print_data(|out| csv::simulation(out, &simulation))
    } else {
        let request = args.report.request(options.seating);
        print_text(|out| text::simulation(out, &game, &simulation, args.precision, &request))
    };
    plotted.and(printed)
}
