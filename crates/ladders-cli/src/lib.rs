//! The `ladders` command as a function, for any program that wants to be that command.

mod args;
mod commands;
mod csv;
mod failure;
mod input;
mod interactive;
mod output;
mod overwrite;
mod pictures;
mod progress;
mod serve;
mod text;

use std::ffi::OsString;

use clap::FromArgMatches;
use ladders::Control;

use crate::commands::Cli;

/// The command's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Status {
    /// It did what was asked.
    Done = 0,
    /// It ran, but the answer is no: a submission failed, or a design missed its target.
    No = 1,
    /// The input or the usage was wrong.
    BadInput = 2,
    /// The control was cancelled.
    Interrupted = 130,
}

/// Runs a command line, whose first word is the program's name. It prints to standard output and
/// standard error, but installs no handler and never exits.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>, control: &Control) -> Status {
    let program = commands::program();
    let typed = args::CommandLine::new(args.into_iter().map(Into::into), &program);
    let matches = program.clone().try_get_matches_from(&typed.0);
    let outcome = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => commands::run(cli.command, &typed, control),
        Err(usage) => Err(usage.into()),
    };
    let status = match outcome {
        Ok(()) => Status::Done,
        Err(failure) if failure.may_be_a_slip() => {
            args::mended(&typed, &program).unwrap_or(failure).report()
        }
        Err(failure) => failure.report(),
    };
    if control.is_cancelled() { Status::Interrupted } else { status }
}
