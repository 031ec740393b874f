//! The command `solve`.

use clap::Args;
use ladders::{Code, Control, Seating, SolveOptions, draw, parse};

use crate::args::{BoardArgs, CommandLine, LengthArgs, PlayerArgs};
use crate::failure::{Failure, Faults};
use crate::output::{diagnose, print_data, print_json, print_text, remark_on_overshoot};
use crate::progress::watch;
use crate::{csv, pictures, text};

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
    brief: bool,
    /// Also the length that remains from each square, and how often squares and jumps are used
    #[arg(long)]
    squares: bool,
    /// Also the mean, variance and chance of finishing as fractions (one player)
    #[arg(long, conflicts_with = "csv")]
    exact: bool,
    /// Work out the distribution even where that takes more than a few seconds
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    report: LengthArgs,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(args: &Solve, typed: &CommandLine, control: &Control) -> Result<(), Failure> {
    let mut faults = Faults::default();
    let mut options = SolveOptions::default();
    options.seating = args.players.seating(&mut faults);
    options.quantiles = faults.read(&args.report.quantiles, parse::quantiles);
    (options.brief, options.squares) = (args.brief, args.squares);
    (options.exact, options.force) = (args.exact, args.force);
    pictures::check_paths(args.report.plot.as_slice(), &mut faults);
    let game = args.board.load(faults, control)?;

    let solution = watch(control, "Solving", || ladders::solve(&game, &options, control)).map_err(
        |error| {
            let mut faults = error.diagnostics().to_vec();
            for fault in faults
                .iter_mut()
                .filter(|fault| matches!(fault.code, Code::NeedsSimulation | Code::TooCostly))
            {
                let simulate =
                    typed.rewrite("simulate", &["--brief", "--squares", "--exact", "--force"], &[]);
                let can_force = fault.code == Code::TooCostly
                    && !args.force
                    && options.seating != Seating::default();
                let force = if can_force { "allow minutes of work with --force, or " } else { "" };
                fault.cure = Some(format!("{force}simulate it instead: {simulate}"));
            }
            Failure::Faults(faults)
        },
    )?;
    diagnose(&solution.warnings);
    let plotted = args.report.plot(|| draw::distribution(&game, &options.seating, &solution));
    let printed = if args.report.json {
        print_json(&solution)
    } else if args.report.csv {
        remark_on_overshoot(&game);
        print_data(|out| csv::solution(out, &solution))
    } else {
        print_text(|out| {
            text::solution(out, &game, &solution, &args.report.wishes(options.seating))
        })
    };
    plotted.and(printed)
}
