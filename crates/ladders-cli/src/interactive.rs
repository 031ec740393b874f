//! A real game on a terminal, line by line.

use ladders::{
    Control, Game, PlayOptions, Referee, Roll, Roller, Seating, SimulateOptions, SolveOptions,
};

use crate::command_line::CommandLine;
use crate::failure::Failure;
use crate::input;
use crate::names::Names;
use crate::output::{BOLD, complain, diagnose, print_text};
use crate::text::{self, Narrator, Usual};

/// Without `names`, it asks for them.
pub(crate) fn play(
    game: &Game,
    options: PlayOptions,
    names: Option<Names>,
    typed: &CommandLine,
    control: &Control,
) -> Result<(), Failure> {
    let mut roller = Roller::new(&game.rules().die, options.rng.unwrap_or_default(), options.seed)?;
    let mut seating = options.seating;
    // Faults in the flags come before any question.
    Referee::new(game, &seating, control)?;
    diagnose(game.warnings());
    print_text(|out| text::write_heading(out, game, &seating))?;
    let names = match names {
        Some(names) => names,
        None => match ask_names(&mut seating, control)? {
            Some(names) => names,
            None => return print_text(|out| writeln!(out)),
        },
    };

    let mut referee = Referee::new(game, &seating, control)?;
    let players = referee.squares().len();
    let narrator = Narrator::new(game, &names, players);
    print_text(|out| narrator.write_welcome(out, players, roller.seed()))?;
    let mut rolls = Vec::new();
    while referee.winner().is_none() {
        // On a board too large to survey, the game goes on without the check.
        if referee.is_stalemate(control) == Ok(true) {
            print_text(|out| {
                writeln!(
                    out,
                    "\n{BOLD}Nobody can win: no token can reach the finish any more.{BOLD:#}"
                )
            })?;
            break;
        }
        let (player, squares) = (referee.player(), referee.squares());
        print_text(|out| {
            write!(out, "\n{BOLD}{}{BOLD:#}, on square {}> ", names.of(player), squares[player - 1])
        })?;
        let roll = match answer(control).as_deref() {
            None => break,
            Some("") => Ok(roller.roll()),
            Some(shown) => shown.parse::<Roll>(),
        };
        match roll.and_then(|roll| referee.roll(&roll)) {
            Ok(played) => {
                let racing = players > 1 && referee.winner().is_none();
                let chances = racing.then(|| referee.chances(control).ok()).flatten();
                print_text(|out| narrator.write_live_move(out, &played, chances.as_deref()))?;
                rolls.push(played.dice.to_string());
            }
            Err(error) => {
                for fault in error.diagnostics() {
                    // A flag is no cure in the middle of a game.
                    let cure = fault.cure.as_deref().filter(|_| fault.setting.is_none());
                    let cure = format!(
                        "{}; or press Enter to roll, or type q to quit",
                        cure.unwrap_or("type what the die showed")
                    );
                    complain(fault.severity, &fault.message, None, Some(&cure));
                }
            }
        }
    }

    if let (Some(winner), Some(length)) = (referee.winner(), referee.length()) {
        print_text(|out| writeln!(out, "\n{BOLD}{} wins!{BOLD:#}", names.of(winner)))?;
        let usual = usual_lengths(game, seating, rolls.len() as u64, control);
        print_text(|out| text::write_comparison(out, length, referee.unit(), usual.as_ref()))?;
    }
    let (rolls, names) = (rolls.join(","), names.list());
    let added = names.iter().flat_map(|names| ["--names", names]).chain(["--rolls", &rolls]);
    let replay = typed.rewrite("play", &["--seed=", "--rng=", "--names="], &Vec::from_iter(added));
    print_text(|out| writeln!(out, "\nTo replay this game:\n  {replay}"))
}

/// `None` if the user quits.
fn answer(control: &Control) -> Option<String> {
    input::line(control)
        .filter(|line| !["q", "quit", "exit"].contains(&line.to_lowercase().as_str()))
}

fn ask_names(seating: &mut Seating, control: &Control) -> Result<Option<Names>, Failure> {
    print_text(|out| {
        write!(out, "Who is playing? Type names with commas between them, or just Enter> ")
    })?;
    while let Some(list) = answer(control) {
        match Names::seat(&list, seating) {
            Ok(names) => return Ok(Some(names)),
            Err(fault) => print_text(|out| {
                write!(out, "Sorry, {fault}. Type the names again, or just Enter> ")
            })?,
        }
    }
    Ok(None)
}

/// How long such a game takes: solved if it can be, or else estimated. `rolls` is the number that
/// this game took, and bounds the work of an estimate.
fn usual_lengths(game: &Game, seating: Seating, rolls: u64, control: &Control) -> Option<Usual> {
    let mut solve = SolveOptions::default();
    solve.seating = seating.clone();
    let solved = ladders::solve(game, &solve, control).ok().and_then(|solution| {
        let details = solution.details?;
        Some(Usual {
            median: details.median?,
            weights: details.distribution?,
            all_finish: solution.mean.is_some(),
        })
    });
    solved.or_else(|| {
        let mut simulate = SimulateOptions::default();
        (simulate.seating, simulate.games, simulate.seed) = (seating, Some(5_000), Some(0));
        simulate.max_rolls = Some((20 * rolls).max(10_000));
        let simulation = ladders::simulate(game, &simulate, control).ok().filter(|s| !s.partial)?;
        let weights =
            simulation.histogram.iter().map(|&(length, games)| (length, games as f64)).collect();
        Some(Usual { median: simulation.median?, weights, all_finish: simulation.unfinished == 0 })
    })
}
