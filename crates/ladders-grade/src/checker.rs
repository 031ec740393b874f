//! The Python checker as a running process. A line of JSON goes each way.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ladders::Control;
use serde_json::{Value, json};

use crate::assignment::{self, Reader};
use crate::{Course, Error, python};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// How students' code is run.
#[derive(Default)]
pub struct Options {
    /// The interpreter. By default, one is looked for.
    pub python: Option<PathBuf>,
    /// Whether to run the code even where it cannot be confined.
    pub trust: bool,
}

/// All that it takes to start a checker for one course.
pub(crate) struct Program<'a> {
    course: &'a Course,
    options: &'a Options,
    python: PathBuf,
    /// The package is sent as text, so that the right results are never on a disk.
    files: Value,
}

impl<'a> Program<'a> {
    pub(crate) fn new(course: &'a Course, options: &'a Options) -> Result<Self, Error> {
        let python = python::find(options.python.as_deref(), course.python)?;
        let files = BTreeMap::from_iter(assignment::checker(course, Reader::Teacher));
        Ok(Self { course, options, python, files: json!(files) })
    }

    /// Starts a checker, which has tried ruff's rules and proved the confinement.
    pub(crate) fn start(&self, control: &Control) -> Result<Checker, Error> {
        let cannot_run = |cause: &dyn std::fmt::Display| {
            Error::new(format!("cannot run the checker: {cause}"), "try another Python (--python)")
        };
        let mut checker = Checker::spawn(self.command()).map_err(|cause| cannot_run(&cause))?;
        let greeting = checker.ask(&self.files, control).ok_or_else(|| cannot_run(&"it ended"))?;
        let refusal = &greeting["refusal"];
        if let (Some(cause), Some(cure)) = (refusal[0].as_str(), refusal[1].as_str()) {
            let place = if cause.starts_with("ruff") { &self.course.ruff_place } else { "" };
            return Err(Error::new(format!("{place}{cause}"), cure));
        }
        Ok(checker)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.python);
        // A student's file must not take the place of a standard module. So `-E` ignores
        // PYTHONPATH, and the working folder is Python's own.
        command.args(["-E", "-X", "utf8", "-c", include_str!("autograder/loader.py")]);
        command.current_dir(self.python.with_file_name(""));
        command.arg("autograder.engine");
        command.args(self.options.trust.then_some("--trust"));
        if self.options.python.is_none() {
            let others = python::candidates(self.course.python).into_iter();
            command.args(others.filter(|path| path.is_file()).flat_map(std::path::absolute));
        }
        // Ctrl-C is for us alone. The checker is stopped by the end of its input.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        command
    }
}

pub(crate) struct Checker {
    process: Child,
    answers: Receiver<String>,
}

impl Checker {
    fn spawn(mut command: Command) -> io::Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let (sender, answers) = mpsc::channel();
        let pass_on =
            move || output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it));
        thread::Builder::new().spawn(pass_on)?;
        Ok(Self { process, answers })
    }

    /// There is no answer if the checker has ended, or the control is cancelled.
    pub(crate) fn ask(&mut self, question: &Value, control: &Control) -> Option<Value> {
        self.process.stdin.as_mut()?.write_all(format!("{question}\n").as_bytes()).ok()?;
        loop {
            match self.answers.recv_timeout(BETWEEN_LOOKS) {
                Ok(answer) => return serde_json::from_str(&answer).ok(),
                Err(RecvTimeoutError::Timeout) if !control.is_cancelled() => {}
                Err(_) => return None,
            }
        }
    }
}

impl Drop for Checker {
    /// `wait` first closes the checker's input, at which it tidies up and ends.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
