//! Finds a Python, and runs the checker with it.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

use ladders::Control;
use ladders::wording::quoted_path;
use tempfile::TempDir;

use crate::assignment::{Reader, checker};
use crate::class::{self, Submission};
use crate::{Course, Error, Graded};

/// Set by the wheel's command to its own interpreter.
const WHEELS_OWN: &str = "LADDERS_PYTHON";

/// Grades the submissions, one on each core, and calls `on_graded` after each. With no `python`, it
/// looks for one.
pub fn grade(
    course: &Course,
    submissions: &[Submission],
    python: Option<&Path>,
    control: &Control,
    on_graded: impl Fn() + Sync,
) -> Result<Vec<Graded>, Error> {
    let mut command = Command::new(find(python, course.python)?);
    let folder = unpack(course).map_err(|cause| {
        Error::new(format!("cannot make a scratch folder: {cause}"), "set TMPDIR to another")
    })?;
    // `-E`: a student's folder on PYTHONPATH could take the place of a standard module.
    command.args(["-E", "-X", "utf8", "-m", "autograder", "--many"]);
    command.args(python.map(|_| "--this-python"));
    command
        .current_dir(&folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());

    let next = AtomicUsize::new(0);
    let work = |mut checker: Child| {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(submission) = submissions.get(index).filter(|_| !control.is_cancelled())
            else {
                return checker.wait().map(|_| done).map_err(cannot_run);
            };
            let Some(graded) = ask(&mut checker, submission) else {
                next.store(submissions.len(), Ordering::Relaxed);
                return Err(failure(checker, course, &submission.path));
            };
            done.push((index, graded));
            on_graded();
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from).min(submissions.len());
    let mut class = Vec::new();
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 0..cores {
            let checker = command.spawn().map_err(cannot_run)?;
            threads.push(
                thread::Builder::new().spawn_scoped(scope, || work(checker)).map_err(cannot_run)?,
            );
        }
        for thread in threads {
            class.extend(thread.join().expect("grading does not panic")?);
        }
        Ok::<_, Error>(())
    })?;
    class.sort_by_key(|(index, _)| *index);
    Ok(class.into_iter().map(|(_, graded)| graded).collect())
}

/// Refuses rules that ruff would refuse. A kit can be made with no Python or ruff, and they then go untried.
pub fn try_ruffs_rules(course: &Course) -> Result<(), Error> {
    if course.ruff_place.is_empty() {
        return Ok(());
    }
    let nothing = class::among_files(course, vec![(course.file.clone(), Vec::new())])?;
    match grade(course, &nothing, None, &Control::new(), || {}) {
        Err(fault) if fault.cause.starts_with(&course.ruff_place) => Err(fault),
        _ => Ok(()),
    }
}

fn cannot_run(cause: io::Error) -> Error {
    Error::new(format!("cannot run the checker: {cause}"), "try another Python (--python)")
}

/// A line of JSON goes each way.
fn ask(checker: &mut Child, submission: &Submission) -> Option<Graded> {
    let question = submission.question();
    checker.stdin.as_mut()?.write_all(format!("{question}\n").as_bytes()).ok()?;
    let mut answer = String::new();
    BufReader::new(checker.stdout.as_mut()?).read_line(&mut answer).ok()?;
    let answer = serde_json::from_str(&answer).ok()?;
    Graded::new(submission.path.clone(), submission.student.clone(), answer).ok()
}

fn failure(checker: Child, course: &Course, submission: &Path) -> Error {
    let output = match checker.wait_with_output() {
        Ok(output) => output,
        Err(cause) => return cannot_run(cause),
    };
    let errors = String::from_utf8_lossy(&output.stderr);
    if let (Some(2), Some((cause, cure))) = (output.status.code(), errors.trim().split_once('\n')) {
        let place = if cause.starts_with("ruff") { &course.ruff_place } else { "" };
        return Error::new(format!("{place}{}", cause.trim()), cure);
    }
    let cause = errors.lines().last().map_or(output.status.to_string(), String::from);
    Error::new(
        format!("the checker failed on {}: {cause}", quoted_path(submission)),
        "try another Python (--python)",
    )
}

/// The checker, in a scratch folder that no other user can read.
fn unpack(course: &Course) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("ladders-").tempdir()?;
    fs::create_dir(folder.path().join("autograder"))?;
    for (name, text) in checker(course, Reader::Teacher) {
        fs::write(folder.path().join(name), text)?;
    }
    Ok(folder)
}

/// A Python older than the course's would fail files that are right.
fn find(chosen: Option<&Path>, minor: u8) -> Result<PathBuf, Error> {
    match chosen {
        Some(chosen) => real_program(chosen, minor).ok_or_else(|| {
            let cause = format!(
                "{} cannot be run, or is not Python 3.{minor} or later",
                quoted_path(chosen)
            );
            Error::new(cause, "name another (--python)")
        }),
        None => {
            candidates(minor).iter().find_map(|path| real_program(path, minor)).ok_or_else(|| {
                let cause =
                    format!("no python3, python or py on the PATH runs, and is 3.{minor} or later");
                Error::new(cause, "install Python from python.org, or name one (--python)")
            })
        }
    }
}

/// The programs that may be Python, best first.
fn candidates(minor: u8) -> Vec<PathBuf> {
    let mut programs: Vec<PathBuf> = env::var_os(WHEELS_OWN).iter().map(PathBuf::from).collect();
    let path = env::var_os("PATH").unwrap_or_default();
    for name in ["python3", "python", "py", &format!("python3.{minor}")] {
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        programs.extend(env::split_paths(&path).map(|folder| folder.join(&file)));
    }
    programs
}

/// The interpreter behind a name, if it runs and is new enough. A launcher or a shim would be slow
/// to go through.
fn real_program(program: &Path, minor: u8) -> Option<PathBuf> {
    let code =
        format!("import sys; assert sys.version_info >= (3, {minor}); print(sys.executable)");
    let mut command = Command::new(program);
    command.args(["-I", "-X", "utf8", "-c", &code]).stdin(Stdio::null());
    let output = command.output().ok()?;
    let real = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    (output.status.success() && real.is_file()).then_some(real)
}
