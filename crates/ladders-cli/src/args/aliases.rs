//! Other names for flags.

use clap::{Arg, Command};

/// Each flag, and what else people call it. A command that has a flag of that name keeps its own.
const ALIASES: &[(&str, &[&str])] = &[
    ("--jumps", &["--ladders", "--ladder", "--snakes", "--snake", "--chutes", "--jump", "--add"]),
    ("--capture", &["--bump", "--knock", "--kick", "--hit", "--send-home", "--send-back"]),
    ("--size", &["--squares", "--board-size"]),
    ("--games", &["--trials", "--runs", "--iterations"]),
    ("--minutes", &["--time", "--duration"]),
    ("--labels", &["--words"]),
    ("--questions", &["--cards", "--bank"]),
    ("--players", &["-p", "--people"]),
    ("--output", &["--out", "--save", "--plot"]),
    ("--plot", &["-o", "--output", "--out", "--save"]),
];

pub(crate) fn with_aliases(mut command: Command) -> Command {
    for (flag, aliases) in ALIASES {
        let Some(id) = find(&command, flag).map(|flag| flag.get_id().clone()) else { continue };
        let free: Vec<_> = aliases.iter().filter(|alias| find(&command, alias).is_none()).collect();
        // Unlike `mut_arg`, this keeps the order of the help.
        command = command.mut_args(|flag| match flag.get_id() == &id {
            true => free.iter().fold(flag, |flag, alias| with_alias(flag, alias)),
            false => flag,
        });
    }
    command
}

fn with_alias(flag: Arg, alias: &'static str) -> Arg {
    match alias.strip_prefix("--") {
        Some(long) => flag.alias(long),
        None => flag.short_alias(alias.chars().last()),
    }
}

/// The flag that a word names, if the command has it.
pub(super) fn find<'a>(command: &'a Command, word: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| {
        let longs = flag.get_long().into_iter().chain(flag.get_all_aliases().unwrap_or_default());
        let shorts =
            flag.get_short().into_iter().chain(flag.get_all_short_aliases().unwrap_or_default());
        let mut names =
            longs.map(|long| format!("--{long}")).chain(shorts.map(|short| format!("-{short}")));
        names.any(|name| name == word)
    })
}
