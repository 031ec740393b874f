//! The command `solve`.

use clap::Args;
use ladders::shared::parse;
use ladders::{Code, Control, Error, Game, Seating, Setting, SolveOptions, draw};

use crate::args::{BoardArgs, CommandLine, LengthArgs, PlayerArgs, count};
use crate::failure::Failure;
use crate::output::{diagnose, print_data, print_json, print_text, remark_on_overshoot};
use crate::progress::watch;
use crate::{csv, pictures, text};

/// Work out how long a game takes and who wins, without sampling
#[derive(Args)]
#[command(after_help = "\
Examples:
  ladders solve mini --exact
  ladders solve classic --players 3 --again highest --third cancel
  ladders solve classic --players 2 --capture
  ladders solve classic --from 65,81 --plot chances.pdf
  ladders solve classic --remove 87 --jumps 79:81 --squares
  ladders solve classic --brief --reach 44 --after 20
  ladders solve --size 100 --die 2d6 --overshoot win --json")]
pub(crate) struct Solve {
    /// Only the mean, the standard deviation and the chance of finishing
    #[arg(long, conflicts_with_all = ["squares", "csv", "quantiles", "plot"])]
    brief: bool,
    /// Also the length that remains from each square, and how often squares and jumps are used
    #[arg(long)]
    squares: bool,
    /// Also give fractions (one player)
    #[arg(long, conflicts_with = "csv")]
    exact: bool,
    /// Also where one token is after N rolls
    #[arg(long, value_name = "N", conflicts_with = "csv", value_parser = count(Setting::After))]
    after: Option<u64>,
    /// Also the chance that one token ever reaches this square, by landing on it or by a jump
    #[arg(long, value_name = "SQUARE", conflicts_with = "csv", value_parser = |text: &str| parse::square(text, Setting::Reach))]
    reach: Option<i64>,
    /// With --reach: the chance that it does so before it reaches this square
    #[arg(long, value_name = "SQUARE", requires = "reach", value_parser = |text: &str| parse::square(text, Setting::Before))]
    before: Option<i64>,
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
    let mut options = SolveOptions::default();
    options.seating = args.players.seating();
    options.quantiles = args.report.quantiles.clone();
    options.brief = args.brief;
    options.squares = args.squares;
    options.exact = args.exact;
    options.force = args.force;
    options.after = args.after;
    options.reach = args.reach;
    options.before = args.before;
    pictures::check_paths(args.report.plot.as_slice())?;
    args.board.protect(args.report.plot.as_slice())?;
    let game = args.board.load(control)?;

    let solved = watch(control, "Solving", || ladders::solve(&game, &options, control));
    let solution =
        solved.map_err(|error| suggest_simulating(error, &game, &options, typed, control))?;
    diagnose(&solution.warnings);
    let plotted =
        args.report.plot(control, || draw::distribution(&game, &options.seating, &solution));
    let printed = if args.report.json {
        print_json(&solution)
    } else if args.report.csv {
        remark_on_overshoot(&game);
        print_data(|out| csv::solution(out, &solution))
    } else {
        let request = args.report.request(options.seating.clone());
        print_text(|out| text::solution(out, &game, &solution, &options, &request))
    };
    plotted.and(printed)
}

/// Where the solver gave up, the cure is the command that would simulate the same game.
fn suggest_simulating(
    error: Error,
    game: &Game,
    options: &SolveOptions,
    typed: &CommandLine,
    control: &Control,
) -> Failure {
    if !error.has(Code::TooCostly) && !error.has(Code::NeedsSimulation) {
        return error.into();
    }
    let (advice, games) = match ladders::shared::games_in_seconds(game, &options.seating, control) {
        Ok(None) => ("these games may go on for days, as a short simulation shows", Some(100)),
        Ok(Some(games @ ..1_000_000)) => ("simulate fewer games than usual instead", Some(games)),
        _ => ("simulate it instead", None),
    };
    let fewer = games.map_or(Vec::new(), |games| vec!["--games".into(), games.to_string()]);
    let only_solved =
        ["--brief", "--squares", "--exact", "--force", "--after=", "--reach=", "--before="];
    let command = typed.rewrite("simulate", &only_solved, &fewer);
    let simulate = format!("{advice}: {command}");
    let force = format!("allow minutes of work with --force, or {simulate}");
    let can_force = !options.force && options.seating != Seating::default();
    let mut faults = error.diagnostics().to_vec();
    for fault in &mut faults {
        fault.cure = Some(match fault.code {
            Code::TooCostly if can_force => force.clone(),
            Code::NeedsSimulation if !options.force && fault.setting.is_some() => force.clone(),
            Code::TooCostly | Code::NeedsSimulation => simulate.clone(),
            _ => continue,
        });
        fault.setting = None;
    }
    Failure::Faults(faults)
}
