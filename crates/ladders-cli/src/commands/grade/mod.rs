//! The command `grade`.

mod feedback;
mod kit;
mod marking;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use ladders::Control;
use ladders::shared::{quoted_path, whole_file};
use ladders_grade::Course;

use crate::failure::Failure;
use crate::output::diagnose;

/// Check students' Python, or make an assignment: handout, starter, self-check and autograder
#[derive(Args)]
#[command(group = ArgGroup::new("kit").multiple(true).conflicts_with_all(GRADING))]
#[command(after_help = r#"Examples:
  ladders grade --handout handout.html --starter --self-check check.py --bundle autograder.zip
  ladders grade chutes.py
  ladders grade submissions.zip -o grades.csv --feedback feedback
  ladders grade submissions.zip --gradebook export.csv --column PA1 --upload upload.csv

Students' code is confined: it gets none of your files, and no network. Where that cannot be
done, as on Windows, it is run only with --trust.

A --config file may change any of these:
  seed = 1
  seconds = 5            # of CPU time, for each function
  hidden = []            # tests shown only once grades are published
  partial = false        # share a function's points among its behaviours
  hints = true           # or show the failing call only
  [handout]              # also takes a title, due and introduction
  words = "chutes"       # or "snakes"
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
    /// A student's file; or for a class, several, or the folder or zip that holds them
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
    /// Where a class's layout is in doubt: the students are the folders so many levels down
    #[arg(long, value_name = "DEPTH", value_parser = clap::value_parser!(u8).range(1..))]
    students_at: Option<u8>,
    /// The gradebook, as Canvas, Blackboard or Brightspace exports it, or Moodle's offline worksheet
    #[arg(long, value_name = "FILE", requires = "upload", conflicts_with = "json")]
    gradebook: Option<PathBuf>,
    /// The heading of the column to fill in, or its start [default: the only one]
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    column: Option<String>,
    /// Save a copy of the gradebook with that column filled in
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    upload: Option<PathBuf>,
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

const GRADING: [&str; 9] = [
    "submissions",
    "python",
    "trust",
    "json",
    "csv",
    "output",
    "feedback",
    "students_at",
    "gradebook",
];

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
        marking::mark(args, &course, control)
    }
}

/// The files that the command line names, and the board that the settings do.
fn inputs(args: &Grade, course: &Course) -> Vec<PathBuf> {
    let board = args.config.iter().map(|config| config.with_file_name(&course.board));
    args.submissions
        .iter()
        .chain(&args.config)
        .chain(&args.gradebook)
        .cloned()
        .chain(board)
        .collect()
}
