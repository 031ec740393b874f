//! Each command turns its flags into options, calls the library and presents the report.

mod boards;
mod check;
mod design;
mod draw;
mod explain;
mod grade;
mod manual;
mod play;
mod simulate;
mod solve;
mod strategy;
mod what_if;

use clap::{CommandFactory, Parser, Subcommand};
use ladders::Control;

use crate::args::{CommandLine, with_aliases};
use crate::failure::Failure;
use crate::serve;

/// Snakes and Ladders: referee a game, simulate millions, or get the exact answer
#[derive(Parser)]
#[command(name = "ladders", bin_name = "ladders", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  ladders play
  ladders simulate mini
  ladders explain mini
  ladders solve classic --players 3 --again highest
  ladders play track30 --rolls 3,5,6,4,2,6,5,3,6,6,1,4
  ladders draw classic -o board.pdf --paper a4
  ladders simulate mini --rng python --seed 1 --skip 2 --games 10000

The last gives the Python tutorial's mean of 9.5953.
For a page in your browser, run `ladders serve --open`.
Each command has its own help, such as `ladders simulate --help`.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Play(play::Play),
    Simulate(simulate::Simulate),
    Solve(solve::Solve),
    Explain(explain::Explain),
    Worksheet(explain::Worksheet),
    #[command(aliases = ["print", "show"])]
    Draw(draw::Draw),
    WhatIf(what_if::WhatIf),
    #[command(aliases = ["make", "create", "generate"])]
    Design(design::Design),
    Strategy(strategy::Strategy),
    Check(check::Check),
    Boards(boards::Boards),
    #[command(alias = "mark")]
    Grade(grade::Grade),
    #[command(aliases = ["web", "page"])]
    Serve(serve::Serve),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub(crate) fn program() -> clap::Command {
    Cli::command().mut_subcommands(with_aliases)
}

pub(crate) fn run(command: Command, typed: &CommandLine, control: &Control) -> Result<(), Failure> {
    match command {
        Command::Play(args) => play::run(args, typed.clone(), control),
        Command::Simulate(args) => simulate::run(&args, control),
        Command::Solve(args) => solve::run(&args, typed, control),
        Command::Explain(args) => explain::explain(&args, typed, control),
        Command::Worksheet(args) => explain::worksheet(&args, control),
        Command::Draw(args) => draw::run(&args, control),
        Command::WhatIf(args) => what_if::run(&args, control),
        Command::Design(args) => design::run(&args, typed, control),
        Command::Strategy(args) => strategy::run(&args, control),
        Command::Check(args) => check::run(&args, control),
        Command::Boards(args) => boards::run(&args),
        Command::Grade(args) => grade::run(&args, control),
        Command::Serve(args) => serve::run(&args, control),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::man(&args),
    }
}
