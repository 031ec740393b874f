//! The command `grade`.

mod feedback;
mod kit;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use indicatif::ProgressBar;
use ladders::Control;
use ladders::shared::{quoted_path, whole_file};
use ladders_grade::class::{Submission, find_submissions};
use ladders_grade::{Course, Graded, Options, report};

use crate::failure::Failure;
use crate::output::{diagnose, print_data, print_text, remark, remark_on_saving};
use crate::overwrite;
use crate::text::grade::{write_feedback, write_summary};

/// Check students' Python, or make an assignment: handout, starter, self-check and autograder
#[derive(Args)]
#[command(group = ArgGroup::new("kit").multiple(true).conflicts_with_all(GRADING))]
#[command(after_help = r#"Examples:
  ladders grade --handout handout.html --starter --self-check check.py --bundle autograder.zip
  ladders grade chutes.py
  ladders grade . -o grades.csv --feedback feedback

Students' code is confined: it gets none of your files, and no network. Where that cannot be
done, as on Windows, it is run only with --trust.

A --config file may change any of these:
  seed = 1
  seconds = 5            # of CPU time, for each function
  hidden = []            # tests shown only once grades are published
  [exercise]
  kind = "referee"       # or "simulation", with board = "mini"
  file = "chutes.py"
  overshoot = "bounce"   # or "stay", "win"
  python = "3.10"        # the oldest version that must run a submission
  [exercise.names]
  make_track = "make_track"
  move = "move"
  play = "play"
  [points]
  make_track = 20
  move = 25
  play = 25
  docstring = 10
  play_calls_move = 10
  ruff = 10
  [bans]                 # with penalty = 20, they cost that and not all points
  constructs = ["while", "in", "slice", "list_comprehension"]
  calls = ["copy", "list", "count", "index", "extend", "sum", "max", "min"]
  [ruff]
  select = ["E4", "E7", "E9", "F"]"#)]
pub(crate) struct Grade {
    /// A student's file; or for a class, several, or a folder or zip to search in depth
    #[arg(value_name = "FILE", required_unless_present = "kit")]
    submissions: Vec<PathBuf>,
    /// A TOML file that sets the exercise, its names, points and bans
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The interpreter, 3.10 or later [default: the wheel's own, or the first on the PATH]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// Run students' code even where it cannot be confined
    #[arg(long)]
    trust: bool,
    /// Print Gradescope's results.json, for one submission
    #[arg(long)]
    json: bool,
    /// Print a row for each student as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Save those rows, for a spreadsheet
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    /// Save a file of feedback for each student in this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Instead, save the assignment's text, as .md or .html
    #[arg(long, value_name = "FILE", group = "kit")]
    handout: Option<PathBuf>,
    /// Instead, save the file that students begin with [default: the course's name for it]
    #[arg(long, value_name = "FILE", group = "kit")]
    starter: Option<Option<PathBuf>>,
    /// Instead, save one file that students run to check their own
    #[arg(long, value_name = "FILE.py", group = "kit")]
    self_check: Option<PathBuf>,
    /// Instead, save an autograder to upload to Gradescope
    #[arg(long, value_name = "FILE.zip", group = "kit")]
    bundle: Option<PathBuf>,
}

const AS_SIMULATION: &str = "This looks like the simulation exercise. To check it as that, \
    save these two lines as course.toml, and add --config course.toml:\n  \
    [exercise]\n  kind = \"simulation\"";

const GRADING: [&str; 7] = ["submissions", "python", "trust", "json", "csv", "output", "feedback"];

pub(crate) fn run(args: &Grade, control: &Control) -> Result<(), Failure> {
    let (course, warnings) = match &args.config {
        Some(path) => Course::read(path)?,
        None => (Course::default(), Vec::new()),
    };
    diagnose(&warnings);
    let is_settings = |path: &&PathBuf| whole_file::ending(path, &[".toml"]).is_ok();
    if let Some(path) = args.submissions.iter().find(is_settings) {
        let cause = format!("{} is no submission", quoted_path(path));
        return Err(Failure::usage(cause, "put --config before a course's settings"));
    }
    if args.submissions.is_empty() {
        kit::save_kit(args, &course)
    } else {
        grade(args, &course, control)
    }
}

fn grade(args: &Grade, course: &Course, control: &Control) -> Result<(), Failure> {
    let submissions = find_submissions(course, &args.submissions, args.feedback.as_deref())?;
    if args.json && submissions.len() > 1 {
        let cause = format!("--json is for one submission, but there are {}", submissions.len());
        return Err(Failure::usage(cause, "name one, or use --csv for a class"));
    }
    // A path that cannot be written is refused before the work.
    let mut inputs = inputs(args, course);
    for Submission { path, .. } in &submissions {
        inputs.extend([path.clone(), path.join(&course.file)]);
    }
    if let Some(folder) = &args.feedback {
        feedback::prepare(folder, &submissions, &inputs)?;
    }
    if let Some(path) = &args.output {
        whole_file::check(path, &[".csv"])?;
        overwrite::refuse(path, &inputs)?;
    }

    let bar = match submissions.len() {
        1 => ProgressBar::hidden(),
        all => ProgressBar::new(all as u64),
    };
    let options = Options { python: args.python.clone(), trust: args.trust };
    let class = ladders_grade::grade(course, &submissions, &options, control, || bar.inc(1));
    bar.finish_and_clear();
    let has_rows = class.as_ref().is_ok_and(|class| class.iter().any(Graded::was_reached));
    if control.is_cancelled() && !has_rows {
        return Err(Failure::Interrupted);
    }
    let class = class?;

    // Each of these is worth having, even if another fails.
    let table = args
        .output
        .as_ref()
        .map_or(Ok(()), |path| save(path, report::csv_file(course, &class).as_bytes()));
    let feedback = args.feedback.as_ref().map_or(Ok(()), |folder| feedback::save(folder, &class));
    let printed = print_results(args, course, &submissions, &class);
    table.and(feedback).and(printed)?;
    match &class[..] {
        [only] if only.marks().is_none() => Err(Failure::NotMarked(only.note())),
        _ if class.iter().all(Graded::passed) => Ok(()),
        _ => Err(Failure::No),
    }
}

fn print_results(
    args: &Grade,
    course: &Course,
    submissions: &[Submission],
    class: &[Graded],
) -> Result<(), Failure> {
    if args.json {
        print_data(|out| writeln!(out, "{}", class[0].json()))?;
    } else if args.csv {
        print_data(|out| writeln!(out, "{}", report::csv_rows(course, class).join("\n")))?;
    } else if let [only] = class {
        if only.path != args.submissions[0] {
            remark(&format!("The only submission is {}.", quoted_path(&only.path)));
        }
        if let Some(marks) = only.marks() {
            print_text(|out| write_feedback(out, &marks.feedback))?;
        }
        if args.config.is_none() && submissions[0].is_a_simulation() {
            remark(AS_SIMULATION);
        }
    } else {
        print_text(|out| write_summary(out, class))?;
        if args.feedback.is_none() {
            remark("--feedback DIR saves each student's feedback.");
        }
    }
    Ok(())
}

/// The files that the command line names, and the board that the settings do.
fn inputs(args: &Grade, course: &Course) -> Vec<PathBuf> {
    let board = args.config.iter().map(|config| config.with_file_name(&course.board));
    args.submissions.iter().chain(&args.config).cloned().chain(board).collect()
}

fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    diagnose(whole_file::write(path, bytes)?.as_slice());
    remark_on_saving(path);
    Ok(())
}
