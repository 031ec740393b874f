//! Shell completions and manual pages, made from the same definitions as `--help`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::failure::Failure;
use crate::output::print_data;

/// Print a script that lets a shell complete commands and flags
#[derive(Args)]
pub(crate) struct Completions {
    /// The shell that is to read it
    shell: Shell,
}

/// Print a manual page, for `man` to show
#[derive(Args)]
pub(crate) struct Man {
    /// Such as simulate [default: the page that lists them all]
    command: Option<String>,
}

pub(super) fn completions(args: &Completions) -> Result<(), Failure> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    let mut program = Cli::command().mut_subcommands(|command| command.mut_args(with_its_words));
    clap_complete::generate(args.shell, &mut program, "ladders", &mut script);
    print_data(|out| out.write_all(&script))
}

/// The parser leaves words to the library, and knows them only as a name like `a4|a3|letter`.
fn with_its_words(flag: Arg) -> Arg {
    let Some([name]) = flag.get_value_names() else { return flag };
    let words: Vec<String> = name.split('|').map(String::from).collect();
    if words.len() > 1 { flag.value_parser(PossibleValuesParser::new(words)) } else { flag }
}

pub(super) fn man(args: &Man) -> Result<(), Failure> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let command = match &args.command {
        None => &program,
        Some(name) => program.find_subcommand(name).ok_or_else(|| {
            Failure::usage(format!("there is no command {name:?}"), "`ladders --help` lists them")
        })?,
    };
    print_data(|out| clap_mangen::Man::new(command.clone()).render(out))
}
