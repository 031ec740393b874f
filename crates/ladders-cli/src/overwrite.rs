//! Keeps a command from writing over a file that it reads, by whatever path.

use std::path::Path;

use ladders::shared::quoted_path;
use same_file::Handle;

use crate::failure::Failure;
use crate::input::STANDARD_INPUT;

/// Fails if `output` is one of the `inputs`.
pub(crate) fn refuse(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<(), Failure> {
    if !is_among(output, inputs) {
        return Ok(());
    }
    let cause = format!("{} is read by this command, and would be lost", quoted_path(output));
    Err(Failure::usage(cause, "save under another name"))
}

pub(crate) fn is_among(output: &Path, inputs: &[impl AsRef<Path>]) -> bool {
    let Some(output) = open(output) else { return false };
    inputs.iter().any(|input| {
        let input = input.as_ref();
        let input = if input == STANDARD_INPUT { Handle::stdin().ok() } else { open(input) };
        input.as_ref() == Some(&output)
    })
}

/// To open a pipe would wait for its writer, or take its data.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
