//! The part of every command line that names a board and its rules.

use std::path::{Path, PathBuf};

use clap::Args;
use ladders::{Changes, Game, Setting, Source, parse};

use crate::failure::{Failure, Faults};

#[derive(Args)]
#[command(next_help_heading = "Board", allow_negative_numbers = true)]
pub(crate) struct BoardArgs {
    /// A preset (see `ladders boards`), board files in TOML or JSON, or - for standard input
    #[arg(value_name = "BOARD")]
    names: Vec<PathBuf>,
    /// The last square, which is the finish
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// Add ladders and snakes, like 2:7,9:4
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    jumps: Vec<String>,
    /// Take away the jumps that begin on these squares, like 87,95
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    remove: Vec<String>,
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
}

impl BoardArgs {
    pub(crate) fn reads_standard_input(&self) -> bool {
        self.names.iter().any(|name| name == STANDARD_INPUT)
    }

    /// The game, if neither it nor the command's other flags have `faults`.
    pub(crate) fn load(&self, mut faults: Faults) -> Result<Game, Failure> {
        if self.names.is_empty() && self.size.is_none() {
            return Err(Failure::Usage {
                cause: "no board was named".into(),
                cure: "name a preset such as mini or classic, or a board file; or give --size and --jumps",
            });
        }
        let changes = self.changes(&mut faults);
        let sources: Vec<_> = self.names.iter().map(|name| faults.keep(source(name))).collect();
        // Without its files or its size, the board would only seem to have more faults.
        let sized = changes.size.is_some() == self.size.is_some();
        let sources = sources.into_iter().collect::<Option<Vec<_>>>().filter(|_| sized);
        let game = sources.and_then(|sources| faults.keep(ladders::load(&sources, &changes)));
        faults.or(game)
    }

    fn changes(&self, faults: &mut Faults) -> Changes {
        let mut changes = Changes::default();
        changes.size = faults.read(&self.size, |text| parse::square(text, Setting::Size));
        for list in &self.jumps {
            changes.jumps.extend(faults.keep(parse::jumps(list)).unwrap_or_default());
        }
        for list in &self.remove {
            changes
                .remove
                .extend(faults.keep(parse::squares(list, Setting::Remove)).unwrap_or_default());
        }
        let (flags, rules) = (&self.rules, &mut changes.rules);
        rules.overshoot = faults.read(&flags.overshoot, str::parse);
        rules.die = faults.read(&flags.die, str::parse);
        rules.start = faults.read(&flags.start, |text| parse::square(text, Setting::Start));
        rules.chains = faults.read(&flags.chains, str::parse);
        changes
    }
}

pub(crate) const STANDARD_INPUT: &str = "-";

fn source(name: &Path) -> Result<Source, ladders::Error> {
    if name == STANDARD_INPUT {
        Source::read("standard input", std::io::stdin().lock())
    } else {
        Source::named(name)
    }
}
