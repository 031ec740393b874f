//! The part of every command line that names a board and its rules.

use std::path::{Path, PathBuf};

use clap::Args;
use ladders::{Changes, Control, Die, Game, Setting, Source, parse};

use super::rules::RuleArgs;
use crate::failure::{Failure, Faults};
use crate::input::{STANDARD_INPUT, wait_for};
use crate::overwrite;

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
    /// the free squares in order; a column of answers is kept too
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl BoardArgs {
    pub(crate) fn reads_standard_input(&self) -> bool {
        self.sources.iter().chain(&self.labels).any(|name| name == STANDARD_INPUT)
    }

    pub(crate) fn names_a_board(&self) -> bool {
        !self.sources.is_empty()
    }

    /// Takes this preset, unless there is a board or a size, and returns whether it did.
    pub(crate) fn default_to(&mut self, preset: &str) -> bool {
        let lacks_board = !self.names_a_board() && self.size.is_none();
        self.sources.extend(lacks_board.then(|| preset.into()));
        lacks_board
    }

    /// Fails if one of the `outputs` is a file that the board comes from.
    pub(crate) fn protect(&self, outputs: &[impl AsRef<Path>]) -> Result<(), Failure> {
        let inputs: Vec<&PathBuf> = self.sources.iter().chain(&self.labels).collect();
        outputs.iter().try_for_each(|output| overwrite::refuse(output.as_ref(), &inputs))
    }

    /// Like `protect`, for a board file. Our own may be edited in place.
    pub(crate) fn protect_or_edit(&self, output: &Path) -> Result<(), Failure> {
        overwrite::refuse(output, self.labels.as_slice())?;
        if overwrite::is_among(output, &self.sources) {
            Source::named(output)?.check_rewrite()?;
        }
        Ok(())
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
        faults: Faults,
        control: &Control,
    ) -> Result<Game, Failure> {
        self.load_for_dice(changes, &[], faults, control)
    }

    /// The same where these `dice`, if there are any, are rolled in place of the game's own.
    pub(crate) fn load_for_dice(
        &self,
        changes: &Changes,
        dice: &[Die],
        mut faults: Faults,
        control: &Control,
    ) -> Result<Game, Failure> {
        if !self.names_a_board() && self.size.is_none() && changes.size.is_none() {
            let cure = "name a preset such as mini or classic, or a board file; or give --size and --jumps";
            return Err(Failure::usage("no board was named", cure));
        }
        let names = self.sources.clone();
        let labels = self.labels.clone();
        let sources: Vec<_> = wait_for(control, move || {
            let labels = labels.iter().map(|name| source(name)?.into_labels());
            names.iter().map(|name| source(name)).chain(labels).collect()
        })?;
        let sources: Vec<_> = sources.into_iter().map(|source| faults.keep(source)).collect();
        // Without its files or its size, the board would only seem to have more faults.
        let sized = changes.size.is_some() || self.size.is_none();
        let sources = sources.into_iter().collect::<Option<Vec<_>>>().filter(|_| sized);
        let game = sources.and_then(|sources| faults.keep(ladders::load(&sources, changes)));
        let game = faults.or(game)?;
        let own_die = dice.is_empty().then_some(&game.rules().die);
        dice.iter().chain(own_die).try_for_each(|die| self.rules.check_against(die))?;
        Ok(game)
    }

    pub(crate) fn changes(&self, faults: &mut Faults) -> Changes {
        let mut changes = Changes::default();
        changes.size = faults.read(&self.size, |text| parse::square(text, Setting::Size));
        changes.jumps = faults.read_all(&self.jumps, parse::jumps);
        let mut squares =
            |lists, setting| faults.read_all(lists, |list| parse::squares(list, setting));
        changes.remove = squares(&self.remove, Setting::Remove);
        changes.roll_again = squares(&self.roll_again, Setting::RollAgain);
        changes.miss_turn = squares(&self.miss_turn, Setting::MissTurn);
        changes.rules = self.rules.overrides(faults);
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
