//! A flag for each row of the table of rules.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use ladders::shared::{Form, RULES, Rule, spelt};
use ladders::{RuleOverrides, Setting};

pub(crate) struct RuleArgs(pub RuleOverrides);

/// A setting's flag, without its dashes.
pub(crate) fn flag_name(setting: Setting) -> String {
    setting.name().replace('_', "-")
}

fn flag(rule: &Rule) -> Arg {
    let flag = Arg::new(rule.key())
        .long(flag_name(rule.setting))
        .help(format!("{} [default: {}]", rule.help, spelt(&rule.default())))
        .help_heading("Rules (these override the board's own)");
    match rule.form {
        Form::Words { words, .. } => flag.value_name(words.join("|")),
        Form::Bool { .. } => flag
            .value_name("on|off")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("on"),
        Form::SomeWords { words, .. } => flag.value_name(words.join(",")),
        Form::Chance => flag.value_name("CHANCE").allow_hyphen_values(true),
        Form::Die => flag.value_name("DIE").allow_hyphen_values(true),
        Form::Square => flag.value_name("SQUARE"),
        Form::Rolls { .. } => flag.value_name("ROLLS"),
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(RULES.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut rules = RuleOverrides::default();
        for rule in RULES {
            if let Some(text) = matches.get_one::<String>(rule.key()) {
                rule.choose(&mut rules, &text.as_str().into());
            }
        }
        Ok(Self(rules))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
