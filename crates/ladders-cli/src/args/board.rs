//! The part of every command line that names a board and its rules.

use std::path::{Path, PathBuf};

use clap::Args;
use ladders::shared::{check_rewrite, parse};
use ladders::{Changes, Control, Game, Setting, Source};

use super::rules::RuleArgs;
use super::{List, squares};
use crate::failure::Failure;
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
    #[arg(long, value_name = "N", value_parser = |text: &str| parse::square(text, Setting::Size))]
    size: Option<i64>,
    /// Add ladders and snakes, like 2:7,9:4
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, value_parser = parse::jumps)]
    jumps: Vec<List<(i64, i64)>>,
    /// Take away the jumps that begin on these squares, like 87,95
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, value_parser = squares(Setting::Remove))]
    remove: Vec<List<i64>>,
    /// Mark squares that give one more roll, like 4,12
    #[arg(long, value_name = "LIST", value_parser = squares(Setting::RollAgain))]
    roll_again: Vec<List<i64>>,
    /// Mark squares that end the turn and cost the next, like 5,20
    #[arg(long, value_name = "LIST", value_parser = squares(Setting::MissTurn))]
    miss_turn: Vec<List<i64>>,
    /// A table of words for the squares: a square and its text in each row, or only words, which fill
    /// the free squares in order; a column of answers is kept too
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// A bank of questions, for a quiz to deal as a shuffled deck: a table with answers and perhaps
    /// choices, or Aiken or GIFT
    #[arg(long, value_name = "FILE")]
    questions: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl BoardArgs {
    fn lists(&self) -> impl Iterator<Item = &PathBuf> {
        self.labels.iter().chain(&self.questions)
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.sources.iter().chain(self.lists()).any(|name| name == STANDARD_INPUT)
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
        let inputs: Vec<&PathBuf> = self.sources.iter().chain(self.lists()).collect();
        outputs.iter().try_for_each(|output| overwrite::refuse(output.as_ref(), &inputs))
    }

    /// Like `protect`, for a board file. Our own may be edited in place.
    pub(crate) fn protect_or_edit(&self, output: &Path) -> Result<(), Failure> {
        overwrite::refuse(output, &self.lists().collect::<Vec<_>>())?;
        if overwrite::is_among(output, &self.sources) {
            check_rewrite(&Source::named(output)?)?;
        }
        Ok(())
    }

    pub(crate) fn load(&self, control: &Control) -> Result<Game, Failure> {
        self.load_with(&self.changes(), control)
    }

    /// The same for a command that has its own use for some of the `changes`.
    pub(crate) fn load_with(&self, changes: &Changes, control: &Control) -> Result<Game, Failure> {
        if !self.names_a_board() && self.size.is_none() {
            let cure = "name a preset such as mini or classic, or a board file; or give --size and --jumps";
            return Err(Failure::usage("no board was named", cure));
        }
        Ok(ladders::load(&self.sources(control)?, changes)?)
    }

    pub(crate) fn sources(&self, control: &Control) -> Result<Vec<Source>, Failure> {
        let names = self.sources.clone();
        let labels = self.labels.clone();
        let questions = self.questions.clone();
        let read = move || {
            let labels = labels.iter().map(|name| source(name)?.into_labels());
            let deck = questions.iter().map(|name| source(name)?.into_questions());
            names
                .iter()
                .map(|name| source(name))
                .chain(labels)
                .chain(deck)
                .collect::<Result<_, _>>()
        };
        Ok(wait_for(control, read)??)
    }

    pub(crate) fn changes(&self) -> Changes {
        let mut changes = Changes::default();
        changes.size = self.size;
        changes.jumps = self.jumps.concat();
        changes.remove = self.remove.concat();
        changes.roll_again = self.roll_again.concat();
        changes.miss_turn = self.miss_turn.concat();
        changes.rules = self.rules.0.clone();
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
