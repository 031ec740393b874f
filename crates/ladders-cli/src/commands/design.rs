//! The command `design`.

use std::io::{IsTerminal, stdout};
use std::path::PathBuf;

use clap::Args;
use ladders::draw::{self, Picture};
use ladders::shared::{load_to_design, quoted_path};
use ladders::{Control, DesignOptions, FileType, Setting};

use crate::args::{self, BoardArgs, CommandLine, LookArgs, PlayerArgs, count, seats};
use crate::failure::Failure;
use crate::output::{diagnose, print_json, print_text, remark, remark_on_saving};
use crate::progress::watch;
use crate::text::Request;
use crate::{pictures, text};

/// Make a board to order, or add to one
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  ladders design --size 30 -o board.pdf --paper a4
  ladders design --size 100 --ladders 9 --snakes 10 --mean 25 -o mine.toml -o mine.png
  ladders design --size 64 --minutes 10 --players 3 --max-p90 20
  ladders design --quiz ladders,snakes --success 70% --within 20 --players 4
  ladders design classic --any 1 --mean 42

Without a BOARD or --size, the board has 100 squares. A quiz gets a size that suits it.
For a quiz with cards, add a file of your own, as in: --questions bank.csv -o quiz.pdf"
)]
pub(crate) struct Design {
    /// How many ladders to add [default: enough to have one for every twelve squares]
    #[arg(long, value_name = "N", value_parser = count(Setting::Ladders))]
    ladders: Option<u64>,
    /// How many snakes to add [default: likewise]
    #[arg(long, value_name = "N", value_parser = count(Setting::Snakes))]
    snakes: Option<u64>,
    /// Instead, add at most N jumps of either kind, with no care for the looks
    #[arg(long, value_name = "N", value_parser = count(Setting::Any))]
    any: Option<u64>,
    /// The mean length that is wanted, in what --count counts [default: an ordinary length]
    #[arg(long, value_name = "LENGTH", value_parser = length)]
    mean: Option<f64>,
    /// Instead, the mean in minutes; --tolerance and --max-p90 are then in minutes too
    #[arg(long, value_parser = args::minutes)]
    minutes: Option<f64>,
    /// Instead, nine games in ten end within this many minutes, and use at least nine tenths of them
    #[arg(long, value_name = "MINUTES", value_parser = args::minutes)]
    within: Option<f64>,
    /// How long a turn takes [default: 10, or 30 with a deck]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    seconds_per_turn: Option<f64>,
    /// How far the mean may be from the target [default: 1% of that]
    #[arg(long, value_name = "LENGTH", value_parser = length)]
    tolerance: Option<f64>,
    /// Nine games in ten must be no longer than this
    #[arg(long, value_name = "LENGTH", value_parser = length)]
    max_p90: Option<f64>,
    /// Search for this long if need be [default: a fixed number of attempts, within a minute]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time_limit: Option<f64>,
    /// A whole number below 2^53; the same seed gives the same board [default: random]
    #[arg(long, value_name = "N", value_parser = count(Setting::Seed))]
    seed: Option<u64>,
    /// How many threads; it does not change the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count(Setting::Threads))]
    threads: Option<u64>,
    /// Save it as TOML, JSON, CSV, SVG, PNG or PDF, by the file's ending; it may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    looks: LookArgs,
    /// Print the board file as one JSON object, with its mean
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    board: BoardArgs,
}

fn length(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "write a plain number of rolls, turns or minutes, like 0.5 or 25")
}

impl Design {
    fn options(&self) -> DesignOptions {
        let mut options = DesignOptions::default();
        options.ladders = self.ladders;
        options.snakes = self.snakes;
        options.any = self.any;
        options.seed = self.seed;
        options.threads = self.threads;
        options.mean = self.mean;
        options.minutes = self.minutes;
        options.within = self.within;
        options.seconds_per_turn = self.seconds_per_turn;
        options.tolerance = self.tolerance;
        options.max_p90 = self.max_p90;
        options.time_limit = self.time_limit;
        options.seating = self.players.seating();
        options
    }
}

pub(super) fn run(args: &Design, typed: &CommandLine, control: &Control) -> Result<(), Failure> {
    let mut drawing = args.looks.options();
    let mut options = args.options();
    options.columns = drawing.columns;
    drawing.seconds_per_turn = options.seconds_per_turn;
    drawing.players = seats(&options.seating);
    let (pictures, files): (Vec<_>, Vec<_>) =
        args.output.iter().partition(|path| Picture::has_its_ending(path));
    pictures::check_paths(&pictures)?;
    for path in &files {
        if FileType::of(path).is_err() {
            let cure = "end the name with .toml, .json or .csv for a board file, \
                or .svg, .png or .pdf for a picture";
            let cause = format!("cannot write {}: its ending names no format", quoted_path(path));
            return Err(Failure::usage(cause, cure));
        }
        FileType::check_path(path)?;
    }
    args.board.protect(&pictures)?;
    files.iter().try_for_each(|path| args.board.protect_or_edit(path))?;
    let mut changes = args.board.changes();
    changes.name = args.looks.title.clone();
    let base = load_to_design(&args.board.sources(control)?, &changes, &options)?;

    let design = watch(control, "Designing", || ladders::design(&base, &options, control))?;
    diagnose(design.game.warnings());
    for path in files {
        diagnose(&ladders::save(&design.game, path)?);
        remark_on_saving(path);
    }
    if !pictures.is_empty() {
        // The best board so far is still drawn after Ctrl-C.
        let picture = draw::board(&design.game, &drawing, &Control::new())?;
        pictures::save_result(picture, &pictures, control)?;
    }
    if args.json {
        // A board file has no room for the seed.
        remark(&format!("Seed {}.", design.seed));
        print_json(&design)?;
    } else {
        let is_timed = args.seconds_per_turn.or(args.minutes).or(args.within).is_some();
        let seconds_per_turn =
            base.seconds_per_turn(args.seconds_per_turn).ok().filter(|_| is_timed);
        let request =
            Request { seating: design.seating.clone(), seconds_per_turn, quantiles: false };
        print_text(|out| text::design(out, &design, &options, &request))?;
        if args.output.is_empty() && stdout().is_terminal() {
            let seed = design.seed.to_string();
            let saving = ["--seed", &seed, "-o", "board.toml", "-o", "board.pdf"].map(String::from);
            remark(&format!("To keep it: {}", typed.rewrite("design", &["--seed="], &saving)));
        }
    }
    if design.reached { Ok(()) } else { Err(Failure::No) }
}
