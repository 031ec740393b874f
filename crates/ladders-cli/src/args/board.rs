//! The part of every command line that names a board and its rules.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::BoolishValueParser;
use ladders::{Changes, Control, Game, Setting, Source, parse};

use crate::failure::{Failure, Faults};
use crate::input::{STANDARD_INPUT, wait_for};

#[derive(Args)]
#[command(next_help_heading = "Board", allow_negative_numbers = true)]
pub(crate) struct BoardArgs {
    /// A preset (see `ladders boards`), files that make one board (text, CSV, xlsx, JSON, TOML, YAML or
    /// pasted code), or - for standard input
    #[arg(value_name = "BOARD")]
    sources: Vec<PathBuf>,
    /// The last square, which is the finish
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// Add ladders and snakes, like 2:7,9:4
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    jumps: Vec<String>,
    /// Take away the jumps that begin on these squares, like 87,95
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    remove: Vec<String>,
    /// Mark squares that give one more roll, like 4,12
    #[arg(long, value_name = "LIST")]
    roll_again: Vec<String>,
    /// Mark squares that end the turn and cost the next, like 5,20
    #[arg(long, value_name = "LIST")]
    miss_turn: Vec<String>,
    /// A table of words for the squares: a square and its text in each row, or only words, which fill
    /// the free squares in order
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Rules (these override the board's own)")]
struct RuleArgs {
    /// Past the finish: bounce back, stay put, or win [default: bounce]
    #[arg(long, value_name = "bounce|stay|win")]
    overshoot: Option<String>,
    /// Like d6, 2d6, the faces 1,1,2,3 or the weights 1:0.25,2:3/4 [default: d6]
    #[arg(long, allow_hyphen_values = true)]
    die: Option<String>,
    /// The square where tokens begin [default: 0]
    #[arg(long, value_name = "SQUARE")]
    start: Option<String>,
    /// When a jump ends where another begins: stop there, or go on [default: single]
    #[arg(long, value_name = "single|follow")]
    chains: Option<String>,
    /// Roll again after the die's highest total, or after doubles [default: none]
    #[arg(long, value_name = "none|highest|doubles")]
    again: Option<String>,
    /// The third such roll in a row: is nothing special, ends the turn, cancels the turn, or sends
    /// the token back to the start [default: allow]
    #[arg(long, value_name = "allow|end|cancel|restart")]
    third: Option<String>,
    /// Leave the start only on this roll [default: none]
    #[arg(long, value_name = "ROLL")]
    enter: Option<String>,
    /// Landing on other tokens sends them back to the start [default: off]
    #[arg(long, value_name = "on|off", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "on", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    capture: Option<bool>,
}

impl BoardArgs {
    pub(crate) fn reads_standard_input(&self) -> bool {
        self.sources.iter().chain(&self.labels).any(|name| name == STANDARD_INPUT)
    }

    pub(crate) fn names_a_board(&self) -> bool {
        !self.sources.is_empty()
    }

    /// The game, if neither it nor the command's other flags have `faults`.
    pub(crate) fn load(&self, mut faults: Faults, control: &Control) -> Result<Game, Failure> {
        let changes = self.changes(&mut faults);
        self.load_with(&changes, faults, control)
    }

    /// The same for a command that has its own use for some of the `changes`.
    pub(crate) fn load_with(
        &self,
        changes: &Changes,
        mut faults: Faults,
        control: &Control,
    ) -> Result<Game, Failure> {
        if !self.names_a_board() && self.size.is_none() && changes.size.is_none() {
            let cure = "name a preset such as mini or classic, or a board file; or give --size and --jumps";
            return Err(Failure::usage("no board was named", cure));
        }
        let (names, labels) = (self.sources.clone(), self.labels.clone());
        let sources = wait_for(control, move || {
            let labels = labels.iter().map(|name| source(name)?.into_labels());
            Vec::from_iter(names.iter().map(|name| source(name)).chain(labels))
        })?;
        let sources: Vec<_> = sources.into_iter().map(|source| faults.keep(source)).collect();
        // Without its files or its size, the board would only seem to have more faults.
        let sized = changes.size.is_some() || self.size.is_none();
        let sources = sources.into_iter().collect::<Option<Vec<_>>>().filter(|_| sized);
        let game = sources.and_then(|sources| faults.keep(ladders::load(&sources, changes)));
        faults.or(game)
    }

    pub(crate) fn changes(&self, faults: &mut Faults) -> Changes {
        let mut changes = Changes::default();
        changes.size = faults.read(&self.size, |text| parse::square(text, Setting::Size));
        changes.jumps = faults.read_all(&self.jumps, parse::jumps);
        changes.remove =
            faults.read_all(&self.remove, |list| parse::squares(list, Setting::Remove));
        changes.roll_again =
            faults.read_all(&self.roll_again, |list| parse::squares(list, Setting::RollAgain));
        changes.miss_turn =
            faults.read_all(&self.miss_turn, |list| parse::squares(list, Setting::MissTurn));
        let (flags, rules) = (&self.rules, &mut changes.rules);
        rules.overshoot = faults.read(&flags.overshoot, str::parse);
        rules.die = faults.read(&flags.die, str::parse);
        rules.start = faults.read(&flags.start, |text| parse::square(text, Setting::Start));
        rules.chains = faults.read(&flags.chains, str::parse);
        rules.again = faults.read(&flags.again, str::parse);
        rules.third = faults.read(&flags.third, str::parse);
        rules.enter = faults.read(&flags.enter, parse::enter);
        rules.capture = flags.capture;
        changes
    }
}

fn source(name: &Path) -> Result<Source, ladders::Error> {
    if name == STANDARD_INPUT {
        Source::read("standard input", std::io::stdin().lock())
    } else {
        Source::named(name)
    }
}
