//! The command line. Values stay text here: the library parses them, so that every front end
//! accepts the same, and so that their faults are reported together.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::board_args::BoardArgs;
use crate::designs::{Design, WhatIf};
use crate::grade::Grade;
use crate::manual::{Completions, Man};
use crate::pictures::Draw;
use crate::player_args::PlayerArgs;
use crate::serve::Serve;

/// Snakes and Ladders: referee a game, simulate millions, or get the exact answer
#[derive(Parser)]
#[command(name = "ladders", bin_name = "ladders", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  ladders simulate mini
  ladders solve classic --players 3 --again highest
  ladders play track30 --rolls 3,5,6,4,2,6,5,3,6,6,1,4
  ladders draw classic -o board.pdf --paper a4
  ladders simulate mini --rng python --seed 1 --skip 2 --games 10000

The last gives the Python tutorial's mean of 9.5953.
For a page in your browser, run `ladders serve`.
Each command has its own help, such as `ladders simulate --help`.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Play(Play),
    Simulate(Simulate),
    Solve(Solve),
    Draw(Draw),
    WhatIf(WhatIf),
    Design(Design),
    Check(Check),
    Boards(Boards),
    Grade(Grade),
    Serve(Serve),
    Completions(Completions),
    Man(Man),
}

/// Play a game, or referee one from a list of rolls
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  ladders play classic --names Ann,Bob --again highest --capture
  ladders play track30 --rolls 3,5,6,4,2,6,5,3,6,6,1,4
  ladders play --size 10 --jumps 2:7,9:4 --rolls 6,5,3 --explain
  ladders play classic --die 2d6 --rolls 3+4,9
  echo 2 1 2 | ladders play track10 --rolls -

Without --rolls, it is a game to play on a terminal, and elsewhere it plays itself."
)]
pub(crate) struct Play {
    /// The rolls, like 3,5,6; two dice as 3+4 or as their total; - reads standard input
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub rolls: Option<String>,
    /// Without --rolls: a whole number below 2^53; the same seed rolls the same [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<String>,
    /// Without --rolls: fast, or python to roll what random.randint would [default: fast]
    #[arg(long, value_name = "NAME")]
    pub rng: Option<String>,
    /// The players' names, like Ann,Bob; this implies their number
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub names: Option<String>,
    /// Also tell each bounce, ladder, snake and house rule that acts
    #[arg(long)]
    pub explain: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub players: PlayerArgs,
    #[command(flatten)]
    pub board: BoardArgs,
}

/// Play many games, and show how long they take
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  ladders simulate mini
  ladders simulate classic --players 4 --capture
  ladders simulate classic -n 1e7 --seed 7 --csv
  ladders simulate mini -n 10000 --plot histogram.png
  ladders simulate --size 30 --jumps 3:12,17:5 --die 1:0.25,2:3/4
  ladders simulate mini --rng python --seed 1 --skip 2 --games 10000

The last gives the Python tutorial's mean of 9.5953."
)]
pub(crate) struct Simulate {
    /// How many games, like 10_000 or 1e9 [default: 1,000,000]
    #[arg(short = 'n', long, value_name = "N")]
    pub games: Option<String>,
    /// A whole number below 2^53; the same seed gives the same games [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<String>,
    /// fast, or python to draw what random.seed and random.randint draw [default: fast]
    #[arg(long, value_name = "NAME")]
    pub rng: Option<String>,
    /// With --rng python: play and discard K games first
    #[arg(long, value_name = "K")]
    pub skip: Option<String>,
    /// With --rng python: list each game's length, in order
    #[arg(long)]
    pub lengths: bool,
    /// Count a game as unfinished after N rolls [default: 10^6, or 100 × size if that is more]
    #[arg(long, value_name = "N")]
    pub max_rolls: Option<String>,
    /// How many threads; it does not change the result [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<String>,
    #[arg(long, hide = true)]
    pub kernel: Option<String>,
    #[command(flatten)]
    pub report: LengthArgs,
    #[command(flatten)]
    pub players: PlayerArgs,
    #[command(flatten)]
    pub board: BoardArgs,
}

/// Work out how long a game takes and who wins, without sampling
#[derive(Args)]
#[command(after_help = "\
Examples:
  ladders solve mini --exact
  ladders solve classic --players 3 --again highest --third cancel
  ladders solve classic --from 65,81 --plot chances.pdf
  ladders solve classic --remove 87 --jumps 79:81 --squares
  ladders solve --size 100 --die 2d6 --overshoot win --json")]
pub(crate) struct Solve {
    /// Only the mean, the standard deviation and the chance of finishing
    #[arg(long, conflicts_with_all = ["squares", "csv", "quantiles", "plot"])]
    pub brief: bool,
    /// Also the length that remains from each square, and how often squares and jumps are used
    #[arg(long)]
    pub squares: bool,
    /// Also the mean, variance and chance of finishing as fractions (one player)
    #[arg(long, conflicts_with = "csv")]
    pub exact: bool,
    /// Work out the distribution even where that takes more than a few seconds
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub report: LengthArgs,
    #[command(flatten)]
    pub players: PlayerArgs,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Args)]
pub(crate) struct LengthArgs {
    /// The quantiles to report [default: 0.1,0.25,0.5,0.75,0.9,0.99]
    #[arg(long, value_name = "LIST")]
    pub quantiles: Option<String>,
    /// How long a turn takes, for telling a game's length in minutes [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds_per_turn: Option<f64>,
    /// Also save a plot as SVG, PNG or PDF, by the file's ending
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print a table as CSV: of the lengths, or of what --lengths or --squares lists
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

pub(crate) fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= 1e6);
    seconds.ok_or("write a number above 0 and up to a million, like 10 or 7.5")
}

/// Validate a board, and show what was understood
#[derive(Args)]
#[command(after_help = "\
Examples:
  ladders check classic
  ladders check --size 30 --jumps 3:12,17:5 --overshoot stay -o mine.toml
  ladders check mine.toml --json")]
pub(crate) struct Check {
    /// Save the board as TOML, JSON or CSV, by the file's ending
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print the board file as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub board: BoardArgs,
}

/// List the built-in boards
#[derive(Args)]
pub(crate) struct Boards {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}
