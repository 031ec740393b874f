//! Each command turns its flags into options, calls the library and presents the report.

use std::io::{self, IsTerminal};

use ladders::{Code, Control, Event, Game, PlayOptions, Preset, Seating, Setting};
use ladders::{SimulateOptions, SolveOptions, draw, parse};
use serde_json::json;

use crate::args::{Boards, Check, Command, LengthArgs, Play, Simulate, Solve};
use crate::command_line::CommandLine;
use crate::failure::{Failure, Faults};
use crate::input::{self, STANDARD_INPUT};
use crate::names::Names;
use crate::output::{diagnose, print_data, print_json, print_text, remark};
use crate::progress::watch;
use crate::text::{Narrator, Wishes};
use crate::{csv, designs, grade, interactive, manual, pictures, serve, text};

pub(crate) fn run(command: Command, typed: &CommandLine, control: &Control) -> Result<(), Failure> {
    match command {
        Command::Play(args) => play(&args, typed, control),
        Command::Simulate(args) => simulate(&args, control),
        Command::Solve(args) => solve(&args, typed, control),
        Command::Draw(args) => pictures::draw(&args, control),
        Command::WhatIf(args) => designs::what_if(&args, control),
        Command::Design(args) => designs::design(&args, control),
        Command::Check(args) => check(&args, control),
        Command::Boards(args) => boards(&args),
        Command::Grade(args) => grade::grade(&args, control),
        Command::Serve(args) => serve::serve(&args, control),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::man(&args),
    }
}

fn play(args: &Play, typed: &CommandLine, control: &Control) -> Result<(), Failure> {
    let rolls = match args.rolls.as_deref() {
        Some(STANDARD_INPUT) if args.board.reads_standard_input() => {
            let cause = "the board and the rolls cannot both come from standard input";
            return Err(Failure::usage(
                cause,
                "name a board file, or list the rolls after --rolls",
            ));
        }
        Some(STANDARD_INPUT) => Some(input::rolls(control)?),
        _ => args.rolls.clone(),
    };
    let mut faults = Faults::default();
    let mut options = PlayOptions::default();
    options.seating = args.players.seating(&mut faults);
    options.rolls = faults.read(&rolls, parse::rolls);
    options.seed = faults.read(&args.seed, |text| parse::count(text, Setting::Seed));
    options.rng = faults.read(&args.rng, str::parse);
    let game = args.board.load(faults, control)?;
    let names = args.names.as_deref().map(|list| Names::seat(list, &mut options.seating));
    let cure = "give each player a name of their own (--names)";
    let names = names.transpose().map_err(|cause| Failure::usage(cause, cure))?;
    if rolls.is_none() && !args.json && io::stdin().is_terminal() && io::stdout().is_terminal() {
        return interactive::play(&game, options, names, typed, control);
    }

    let replay = ladders::play(&game, &options, control)?;
    diagnose(&replay.warnings);
    if args.json {
        return print_json(&replay);
    }
    let explain = args.explain || rolls.is_none();
    let mut events = replay.moves.iter().flat_map(|played| &played.events);
    if !explain && events.any(|event| matches!(event, Event::Bounce { .. })) {
        remark_on_overshoot(&game);
    }
    let names = names.unwrap_or_default();
    let narrator = Narrator::new(&game, &names, replay.final_squares.len());
    print_text(|out| {
        if explain {
            text::write_heading(out, &game, &options.seating)?;
        }
        narrator.write_replay(out, &replay, explain)
    })
}

fn simulate(args: &Simulate, control: &Control) -> Result<(), Failure> {
    let mut faults = Faults::default();
    let mut count = |flag, setting| faults.read(flag, |text| parse::count(text, setting));
    let mut options = SimulateOptions::default();
    options.games = count(&args.games, Setting::Games);
    options.seed = count(&args.seed, Setting::Seed);
    options.skip = count(&args.skip, Setting::Skip).unwrap_or(0);
    options.threads = count(&args.threads, Setting::Threads);
    options.max_rolls = count(&args.max_rolls, Setting::MaxRolls);
    options.seating = args.players.seating(&mut faults);
    options.rng = faults.read(&args.rng, str::parse).unwrap_or_default();
    options.quantiles = faults.read(&args.report.quantiles, parse::quantiles);
    options.kernel = faults.read(&args.kernel, str::parse);
    options.lengths = args.lengths;
    pictures::check_paths(args.report.plot.as_slice(), &mut faults);
    let game = args.board.load(faults, control)?;

    let simulation = watch(control, "Playing", || ladders::simulate(&game, &options, control))?;
    diagnose(&simulation.warnings);
    let plotted =
        plot(&args.report, || Ok(draw::histogram(&game, &options.seating, &simulation, control)));
    let printed = if args.report.json {
        print_json(&simulation)
    } else if args.report.csv {
        remark_on_overshoot(&game);
        // A table has no room for the seed, without which the run could not be repeated.
        remark(&text::provenance(&simulation));
        print_data(|out| csv::simulation(out, &simulation))
    } else {
        print_text(|out| {
            text::simulation(out, &game, &simulation, &wishes(&args.report, options.seating))
        })
    };
    plotted.and(printed)
}

fn solve(args: &Solve, typed: &CommandLine, control: &Control) -> Result<(), Failure> {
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
    let plotted = plot(&args.report, || draw::distribution(&game, &options.seating, &solution));
    let printed = if args.report.json {
        print_json(&solution)
    } else if args.report.csv {
        remark_on_overshoot(&game);
        print_data(|out| csv::solution(out, &solution))
    } else {
        print_text(|out| {
            text::solution(out, &game, &solution, &wishes(&args.report, options.seating))
        })
    };
    plotted.and(printed)
}

/// It comes before the report, whose reader may leave early; but its failure must not cost the report.
fn plot(
    args: &LengthArgs,
    picture: impl FnOnce() -> Result<draw::Picture, ladders::Error>,
) -> Result<(), Failure> {
    args.plot.as_ref().map_or(Ok(()), |path| pictures::save(&picture()?, &[path]))
}

fn check(args: &Check, control: &Control) -> Result<(), Failure> {
    let mut game = args.board.load(Faults::default(), control)?;
    game.inspect(control)?;
    diagnose(game.warnings());
    let lost = args
        .output
        .as_ref()
        .map(|path| ladders::save(&game, path))
        .transpose()?
        .unwrap_or_default();
    diagnose(&lost);
    if args.json && !lost.is_empty() {
        let mut report = json!(game);
        report["warnings"] = json!([game.warnings(), &lost].concat());
        print_json(&report)
    } else if args.json {
        print_json(&game)
    } else {
        print_text(|out| text::board(out, &game, args.output.as_deref()))
    }
}

fn boards(args: &Boards) -> Result<(), Failure> {
    let check = |&preset: &Preset| Ok((preset, preset.draft().check()?));
    let presets: Vec<(Preset, Game)> =
        Preset::ALL.iter().map(check).collect::<Result<_, Failure>>()?;
    if !args.json {
        return print_text(|out| text::presets(out, &presets));
    }
    let entry = |(preset, game): &(Preset, Game)| json!({"name": preset.name, "about": preset.about, "board": game});
    print_json(&json!({"boards": presets.iter().map(entry).collect::<Vec<_>>(), "warnings": []}))
}

fn wishes(args: &LengthArgs, seating: Seating) -> Wishes {
    Wishes { seating, seconds_per_turn: args.seconds_per_turn, quantiles: args.quantiles.is_some() }
}

/// For output that has no line for the rules.
fn remark_on_overshoot(game: &Game) {
    if game.overshoot_is_default() {
        remark(
            "note: a roll past the finish bounces back, which is only the default (--overshoot)",
        );
    }
}
