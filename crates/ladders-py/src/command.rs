//! The `ladders` command, for the wheel's entry point.

use std::ffi::OsString;

use ladders_cli::Status;
use pyo3::prelude::*;

use crate::work::Work;

/// Runs a command line, and returns its exit status.
#[pyfunction]
pub(crate) fn run_command(py: Python, args: Vec<OsString>) -> PyResult<u8> {
    let mut work = Work::begin(|control| ladders_cli::run(args, control))?;
    // The first Ctrl-C asks for partial results, and a second does not wait for them.
    let status = work.wait(py).or_else(|_| work.wait(py));
    Ok(status.unwrap_or(Ok(Status::Interrupted))? as u8)
}
