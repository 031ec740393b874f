//! Each command turns its flags into options, calls the library and presents the report.

use std::io::{self, Read};

use ladders::{Control, Event, Game, PlayOptions, Preset, Setting};
use ladders::{SimulateOptions, SolveOptions, parse};
use serde_json::json;

use crate::args::{Boards, Check, Command, Play, Simulate, Solve};
use crate::board_args::STANDARD_INPUT;
use crate::failure::{Failure, Faults};
use crate::output::{diagnose, print_data, print_json, print_text, remark};
use crate::progress::watch;
use crate::{csv, text};

pub(crate) fn run(command: Command, control: &Control) -> Result<(), Failure> {
    match command {
        Command::Play(args) => play(&args, control),
        Command::Simulate(args) => simulate(&args, control),
        Command::Solve(args) => solve(&args, control),
        Command::Check(args) => check(&args),
        Command::Boards(args) => boards(&args),
    }
}

fn play(args: &Play, control: &Control) -> Result<(), Failure> {
    let rolls = if args.rolls == STANDARD_INPUT { &piped_rolls(args)? } else { &args.rolls };
    let mut faults = Faults::default();
    let mut options = PlayOptions::default();
    options.rolls = faults.keep(parse::rolls(rolls)).unwrap_or_default();
    let game = args.board.load(faults)?;

    let replay = ladders::play(&game, &options, control)?;
    diagnose(&replay.warnings);
    if args.json {
        return print_json(&replay);
    }
    // The bare transcript has no line for the rules, so this is said beside it.
    let mut events = replay.moves.iter().flat_map(|played| &played.events);
    if game.overshoot_is_default()
        && !args.explain
        && events.any(|e| matches!(e, Event::Bounce { .. }))
    {
        remark(
            "note: a roll past the finish bounced back, which is only the default (--overshoot)",
        );
    }
    print_text(|out| text::replay(out, &game, &replay, args.explain))
}

fn piped_rolls(args: &Play) -> Result<String, Failure> {
    const MOST_MIB: u64 = 16;
    let usage = |cause, cure| Err(Failure::Usage { cause, cure });
    if args.board.reads_standard_input() {
        let cause = "the board and the rolls cannot both come from standard input";
        return usage(cause.into(), "name a board file, or list the rolls after --rolls");
    }
    let mut bytes = Vec::new();
    match io::stdin().take((MOST_MIB << 20) + 1).read_to_end(&mut bytes) {
        Ok(read) if read as u64 <= MOST_MIB << 20 => {
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        }
        Ok(_) => {
            usage(format!("the rolls are past the limit of {MOST_MIB} MiB"), "give fewer rolls")
        }
        Err(cause) => usage(format!("cannot read the rolls: {cause}"), "list them after --rolls"),
    }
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
    options.rng = faults.read(&args.rng, str::parse).unwrap_or_default();
    options.quantiles = faults.read(&args.quantiles, parse::quantiles);
    options.kernel = faults.read(&args.kernel, str::parse);
    options.lengths = args.lengths;
    let game = args.board.load(faults)?;

    let simulation = watch(control, "Playing", || ladders::simulate(&game, &options, control))?;
    diagnose(&simulation.warnings);
    if args.json {
        print_json(&simulation)
    } else if args.csv {
        // A table has no room for the seed, without which the run could not be repeated.
        remark(&text::provenance(&simulation));
        print_data(|out| csv::simulation(out, &simulation))
    } else {
        print_text(|out| text::simulation(out, &game, &options, &simulation))
    }
}

fn solve(args: &Solve, control: &Control) -> Result<(), Failure> {
    let game = args.board.load(Faults::default())?;
    let solution =
        watch(control, "Solving", || ladders::solve(&game, &SolveOptions::default(), control))?;
    diagnose(&solution.warnings);
    if args.json {
        print_json(&solution)
    } else {
        print_text(|out| text::solution(out, &game, &solution))
    }
}

fn check(args: &Check) -> Result<(), Failure> {
    let game = args.board.load(Faults::default())?;
    diagnose(game.warnings());
    if let Some(path) = &args.output {
        ladders::save(&game, path)?;
    }
    if args.json {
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
