//! The commands `explain` and `worksheet`.

use std::path::{Path, PathBuf, absolute};

use clap::Args;
use ladders::shared::{counted, quoted_path, whole_file};
use ladders::{Code, Control, Error, Setting, WorksheetOptions};

use crate::args::{BoardArgs, CommandLine, PlayerArgs, RuleArgs, count};
use crate::failure::Failure;
use crate::output::{diagnose, print_json, print_text, remark, remark_on_overshoot, save};
use crate::progress::watch;

const ENDINGS: [&str; 2] = [".html", ".md"];

/// Work out the mean of a small board step by step, in exact fractions
#[derive(Args)]
#[command(after_help = "\
Examples:
  ladders explain mini
  ladders explain --size 9 --jumps 2:7,3:5,6:1,8:4 --die d2 --overshoot stay -o working.html

It takes one token, and up to 40 squares where that can rest. For more, see `ladders solve`.")]
pub(crate) struct Explain {
    /// Save it as .html or .md, instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the matrix and the fractions as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    board: BoardArgs,
}

/// Give each student a small board of their own, with questions and a worked key
#[derive(Args)]
#[command(after_help = "\
Examples:
  ladders worksheet --count 25 --seed 1 -o sheets.html --key key.html
  ladders worksheet --count 5 --size 8 --die d4 --overshoot stay --json")]
pub(crate) struct Worksheet {
    /// How many students [default: 30]
    #[arg(long, value_name = "N", value_parser = count(Setting::Count))]
    count: Option<u64>,
    /// The last square of each board, from 5 to 39 [default: 10]
    #[arg(long, value_name = "N", value_parser = count(Setting::Size))]
    size: Option<u64>,
    /// How many ladders each board has [default: 1]
    #[arg(long, value_name = "N", value_parser = count(Setting::Ladders))]
    ladders: Option<u64>,
    /// How many snakes [default: 1]
    #[arg(long, value_name = "N", value_parser = count(Setting::Snakes))]
    snakes: Option<u64>,
    /// A whole number below 2^53; the same seed gives the same boards [default: random]
    #[arg(long, value_name = "N", value_parser = count(Setting::Seed))]
    seed: Option<u64>,
    /// Save the students' sheets, as .html or .md
    #[arg(short, long, value_name = "FILE", required_unless_present = "json")]
    output: Option<PathBuf>,
    /// Save the key, as .html or .md
    #[arg(long, value_name = "FILE", required_unless_present = "json")]
    key: Option<PathBuf>,
    /// Print the boards, each with its mean, as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

fn is_markdown(path: &Path) -> bool {
    whole_file::ending(path, &[".md"]).is_ok()
}

pub(super) fn explain(
    args: &Explain,
    typed: &CommandLine,
    control: &Control,
) -> Result<(), Failure> {
    args.output.iter().try_for_each(|path| whole_file::check(path, &ENDINGS))?;
    args.board.protect(args.output.as_slice())?;
    let game = args.board.load(control)?;
    let explained = ladders::explain(&game, &args.players.seating(), control);
    let explanation = explained.map_err(|error| suggest_solving(error, typed))?;
    diagnose(&explanation.warnings);
    if let Some(path) = &args.output {
        let text = if is_markdown(path) { explanation.markdown() } else { explanation.html(&game) };
        save(path, text.as_bytes())?;
    }
    if args.json {
        return print_json(&explanation);
    }
    remark_on_overshoot(&game);
    match args.output {
        Some(_) => Ok(()),
        None => print_text(|out| write!(out, "{}", explanation.text())),
    }
}

/// For a board that is too large, the cure is the command that gives the answer without the working.
fn suggest_solving(error: Error, typed: &CommandLine) -> Failure {
    let mut faults = error.diagnostics().to_vec();
    for fault in faults.iter_mut().filter(|it| it.code == Code::Limit && it.setting.is_none()) {
        let command = typed.rewrite("solve", &["-o=", "--output="], &["--exact".into()]);
        fault.cure = Some(format!("for the answer without the working, use: {command}"));
    }
    Failure::Faults(faults)
}

/// Where a file is or would be, by whatever path it is named.
fn place(path: &Path) -> Option<PathBuf> {
    let unborn =
        || Some(absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unborn)
}

pub(super) fn worksheet(args: &Worksheet, control: &Control) -> Result<(), Failure> {
    args.output.iter().chain(&args.key).try_for_each(|path| whole_file::check(path, &ENDINGS))?;
    if let Some((sheets, key)) = args.output.as_ref().zip(args.key.as_ref())
        && place(sheets) == place(key)
    {
        let cause = format!("{} is named for both the sheets and the key", quoted_path(key));
        return Err(Failure::usage(cause, "give each a name of its own"));
    }
    let mut options = WorksheetOptions::default();
    options.count = args.count;
    options.size = args.size;
    options.ladders = args.ladders;
    options.snakes = args.snakes;
    options.seed = args.seed;
    options.rules = args.rules.0.clone();
    let made = watch(control, "Searching", || ladders::worksheet(&options, control))?;
    diagnose(&made.warnings);
    if let Some(path) = &args.output {
        save(path, if is_markdown(path) { made.markdown() } else { made.html() }.as_bytes())?;
    }
    if let Some(path) = &args.key {
        save(
            path,
            if is_markdown(path) { made.key_markdown() } else { made.key_html() }.as_bytes(),
        )?;
    }
    if args.json {
        return print_json(&made);
    }
    remark(&format!(
        "Made {}, from seed {}.",
        counted(made.boards.len() as u64, "board"),
        made.seed
    ));
    Ok(())
}
