//! The `grade` command. The engine supplies the calls and their results, and a Python program, which
//! Gradescope can run without us, tries a student's file on them.

mod cases;
mod class;
mod config;
mod files;
mod mistakes;
mod python;
mod report;

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use ladders::Control;
use rayon::prelude::*;

use self::config::Config;
use self::python::Python;
use self::report::Results;
use crate::failure::Failure;
use crate::output::{print_data, print_text, remark, remark_on_saving};

/// Check students' solutions to the referee exercise, or make an autograder for Gradescope
#[derive(Args)]
#[command(after_help = r#"Examples:
  ladders grade --starter
  ladders grade chutes.py
  ladders grade . --csv
  ladders grade --bundle autograder.zip

Students' code runs with limits, but this is not a sandbox.

A --config file may change any of these:
  seed = 1
  seconds = 5
  [points]
  make_track = 20
  move = 25
  play = 25
  docstring = 10
  play_calls_move = 10
  ruff = 10
  [bans]
  constructs = ["while", "in", "slice", "list_comprehension"]
  calls = ["copy", "list", "count", "index", "extend", "sum", "max", "min"]
  [ruff]
  select = ["E4", "E7", "E9", "F"]"#)]
pub(crate) struct Grade {
    /// A chutes.py; or for a class summary, several of them or a folder to search in depth
    #[arg(value_name = "FILE", required_unless_present_any = ["bundle", "starter"])]
    submissions: Vec<PathBuf>,
    /// A TOML file that sets points, bans and ruff's rules
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The interpreter, 3.10 or later [default: the wheel's own, or the first on the PATH]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// Print Gradescope's results.json, for one submission
    #[arg(long)]
    json: bool,
    /// Print a row for each student as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Instead, save an autograder to upload to Gradescope
    #[arg(long, value_name = "FILE.zip", conflicts_with_all = GRADING)]
    bundle: Option<PathBuf>,
    /// Instead, save the file that students begin with [default: chutes.py]
    #[arg(long, value_name = "FILE", conflicts_with_all = GRADING)]
    #[arg(num_args = 0..=1, default_missing_value = "chutes.py")]
    starter: Option<PathBuf>,
}

const GRADING: [&str; 4] = ["submissions", "python", "json", "csv"];

pub(crate) fn run(args: &Grade, control: &Control) -> Result<(), Failure> {
    let config = args.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    if let Some(path) = &args.starter {
        files::starter(&config, path).inspect(|()| remark_on_saving(path))?;
    }
    if let Some(path) = &args.bundle {
        files::bundle(&config, path).inspect(|()| remark_on_saving(path))?;
    }
    if args.submissions.is_empty() {
        return Ok(());
    }

    let submissions = class::submissions(&args.submissions)?;
    if args.json && submissions.len() > 1 {
        let cause = format!("--json is for one submission, but there are {}", submissions.len());
        return Err(Failure::usage(cause, "name one, or use --csv for a class"));
    }
    let printed = run_autograder(&submissions, args, &config, control)?;
    let read = |text: &String| {
        let cure = "try another Python (--python)";
        serde_json::from_str(text)
            .map_err(|_| Failure::usage("the autograder gave no results", cure))
    };
    let results: Vec<Results> = printed.iter().map(read).collect::<Result<_, _>>()?;
    let class = Vec::from_iter(submissions.into_iter().zip(results));
    match &class[..] {
        _ if args.json => print_data(|out| out.write_all(printed[0].as_bytes()))?,
        _ if args.csv => print_data(|out| report::write_csv(out, &class))?,
        [(path, results)] => {
            if *path != args.submissions[0] {
                remark(&format!("The only submission is {path:?}."));
            }
            print_text(|out| report::write_feedback(out, results))?;
        }
        _ => print_text(|out| report::write_summary(out, &class))?,
    }
    if class.iter().all(|(_, results)| results.passed()) { Ok(()) } else { Err(Failure::No) }
}

/// What it prints for each submission. One runs on each core.
fn run_autograder(
    submissions: &[PathBuf],
    args: &Grade,
    config: &Config,
    control: &Control,
) -> Result<Vec<String>, Failure> {
    let (python, folder) = (Python::find(args.python.as_deref())?, files::unpack(config)?);
    let progress = match submissions.len() {
        1 => ProgressBar::hidden(),
        all => ProgressBar::new(all as u64),
    };
    let grade = |submission: &PathBuf| {
        let printed = (!control.is_cancelled()).then(|| python.grade(folder.path(), submission));
        progress.inc(1);
        // Ctrl-C reaches the autograder too, whose failure then means nothing.
        printed.filter(|_| !control.is_cancelled()).unwrap_or(Err(Failure::Interrupted))
    };
    let printed = match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(|| submissions.par_iter().with_max_len(1).map(grade).collect()),
        Err(_) => submissions.iter().map(grade).collect(),
    };
    progress.finish_and_clear();
    printed
}
