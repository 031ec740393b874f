//! Long work, on a thread of its own. Meanwhile other Python threads run, and this one hears Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use ladders::Control;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::diagnostics::Raised;

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// Cancelled work has this long to tidy up. A read from a pipe, for one, never notices.
const GRACE: Duration = Duration::from_millis(500);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What `job` returns, or the exception of a signal's handler once the job has been cancelled.
pub(crate) fn run<T: Send + 'static>(
    py: Python,
    job: impl FnOnce(&Control) -> Result<T, ladders::Error> + Send + 'static,
) -> Result<T, Raised> {
    let mut work = Work::begin(job)?;
    let result = work.wait(py).inspect_err(|_| drop(work.result_within(py, GRACE)))?;
    Ok(result??)
}

pub(crate) struct Work<T> {
    control: Arc<Control>,
    result: Receiver<thread::Result<T>>,
}

impl<T: Send + 'static> Work<T> {
    pub(crate) fn begin(job: impl FnOnce(&Control) -> T + Send + 'static) -> PyResult<Self> {
        let control = Arc::new(Control::new());
        let (sender, result) = mpsc::channel();
        let shared = control.clone();
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || sender.send(catch_unwind(AssertUnwindSafe(|| job(&shared)))).ok())?;
        Ok(Self { control, result })
    }

    /// The outer error comes from a signal's handler, and cancels the work.
    pub(crate) fn wait(&mut self, py: Python) -> PyResult<PyResult<T>> {
        loop {
            if let Some(result) = self.result_within(py, BETWEEN_LOOKS) {
                let bug = "ladders has a bug, which standard error describes; please report it";
                return Ok(result.map_err(|_| PyRuntimeError::new_err(bug)));
            }
            py.check_signals().inspect_err(|_| self.control.cancel())?;
        }
    }

    fn result_within(&mut self, py: Python, time: Duration) -> Option<thread::Result<T>> {
        let result = &mut self.result;
        py.detach(move || result.recv_timeout(time).ok())
    }
}
