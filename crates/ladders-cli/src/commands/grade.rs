use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use ladders::Control;
use ladders_grade::Config;

use crate::failure::Failure;
use crate::output::{print_data, print_text, remark, remark_on_saving};
use crate::text::grade::{write_csv, write_feedback, write_summary};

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
    let config = match &args.config {
        Some(path) => Config::read(path)?,
        None => Config::default(),
    };
    if let Some(path) = &args.starter {
        ladders_grade::save_starter(&config, path)?;
        remark_on_saving(path);
    }
    if let Some(path) = &args.bundle {
        ladders_grade::save_bundle(&config, path)?;
        remark_on_saving(path);
    }
    if args.submissions.is_empty() {
        return Ok(());
    }

    let submissions = ladders_grade::find_submissions(&args.submissions)?;
    if args.json && submissions.len() > 1 {
        let cause = format!("--json is for one submission, but there are {}", submissions.len());
        return Err(Failure::usage(cause, "name one, or use --csv for a class"));
    }
    let bar = match submissions.len() {
        1 => ProgressBar::hidden(),
        all => ProgressBar::new(all as u64),
    };
    let python = args.python.as_deref();
    let class = ladders_grade::grade(&submissions, &config, python, control, || bar.inc(1));
    bar.finish_and_clear();
    // Ctrl-C reaches the autograder too, whose failure then means nothing.
    if control.is_cancelled() {
        return Err(Failure::Interrupted);
    }

    let class = class?;
    if args.json {
        print_data(|out| out.write_all(class[0].json.as_bytes()))?;
    } else if args.csv {
        print_data(|out| write_csv(out, &class))?;
    } else if let [only] = &class[..] {
        if only.path != args.submissions[0] {
            remark(&format!("The only submission is {:?}.", only.path));
        }
        print_text(|out| write_feedback(out, &only.results))?;
    } else {
        print_text(|out| write_summary(out, &class))?;
    }
    if class.iter().all(|graded| graded.results.passed()) { Ok(()) } else { Err(Failure::No) }
}
