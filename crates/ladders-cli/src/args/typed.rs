//! The words that the user typed, and commands made from them to be typed next.

use std::ffi::OsString;

use clap::{Arg, Command};

use super::aliases::find;
use crate::text::printable;

#[derive(Clone)]
pub(crate) struct CommandLine(pub Vec<OsString>);

impl CommandLine {
    /// A switch such as `--capture` may stand alone, so the parser takes its value only after `=`.
    /// This lets `--capture off` through as well, like the value of any other rule.
    pub(crate) fn new(args: impl IntoIterator<Item = OsString>, program: &Command) -> Self {
        let is_switch = |word: &str| {
            let mut flags = program.get_subcommands().filter_map(|command| find(command, word));
            flags.any(Arg::is_require_equals_set)
        };
        let mut words: Vec<OsString> = Vec::new();
        for word in args {
            let is_state = ["on", "off", "true", "false"].iter().any(|&state| word == state);
            match words.last_mut() {
                Some(flag) if is_state && is_switch(&flag.to_string_lossy()) => {
                    flag.extend([OsString::from("="), word]);
                }
                _ => words.push(word),
            }
        }
        Self(words)
    }

    /// The same line for a shell, with another `command`, without some flags, and with more words.
    /// A flag that is `dropped` ends with `=` if it takes a value.
    pub(crate) fn rewrite(&self, command: &str, dropped: &[&str], added: &[String]) -> String {
        let mut line = vec!["ladders".to_owned(), command.to_owned()];
        let mut words = self.0.iter().skip(2).map(|word| word.to_string_lossy());
        let mut kept = Vec::new();
        while let Some(word) = words.next() {
            if dropped.iter().any(|flag| flag.strip_suffix('=') == Some(&word)) {
                words.next();
            } else if !dropped.iter().any(|flag| word.starts_with(flag)) {
                kept.push(quote(&word));
            }
        }
        // After `--`, no word would be taken as a flag.
        let end_of_flags = kept.iter().position(|word| word == "--").unwrap_or(kept.len());
        kept.splice(end_of_flags..end_of_flags, added.iter().map(|word| quote(word)));
        line.extend(kept);
        line.join(" ")
    }
}

/// The crate shell-words would leave `{Ann,Bob}` and `!` to the shell, and has no form for Windows.
fn quote(word: &str) -> String {
    let plain =
        |c: char| c.is_alphanumeric() || "-_.,:/+=".contains(c) || cfg!(windows) && c == '\\';
    match printable(word) {
        word if !word.is_empty() && word.chars().all(plain) => word,
        word if cfg!(windows) => format!("\"{}\"", word.replace('"', "\"\"")),
        word => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_rewritten_line_is_fit_for_a_shell() {
        let typed = "l play --seed 1 --rng=fast --capture on --explain --".split(' ');
        let line = CommandLine::new(
            typed.chain(["Tom's board"]).map(OsString::from),
            &crate::commands::program(),
        );
        assert_eq!(
            line.rewrite(
                "play",
                &["--seed=", "--rng=", "--explain"],
                &["--rolls".into(), String::new()]
            ),
            r"ladders play --capture=on --rolls '' -- 'Tom'\''s board'"
        );
    }
}
