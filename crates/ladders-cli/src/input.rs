//! Waits for input without going deaf to Ctrl-C.

use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ladders::Control;

use crate::failure::Failure;

/// The name that stands for standard input.
pub(crate) const STANDARD_INPUT: &str = "-";

/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What `work` returns, unless the control is cancelled first. It is for what cannot be broken off,
/// such as a read, and is done on a thread that may be left behind.
pub(crate) fn wait_for<T: Send + 'static>(
    control: &Control,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let (sender, receiver) = mpsc::channel();
    let thread = thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || sender.send(work()).ok()).expect("the system can start a thread");
    loop {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Ok(value) => return Ok(value),
            Err(RecvTimeoutError::Timeout) if !control.is_cancelled() => {}
            Err(_) => return Err(Failure::Interrupted),
        }
    }
}

/// The next line, or `None` if the user has had enough: at the end of input, or on Ctrl-C.
pub(crate) fn line(control: &Control) -> Option<String> {
    let read = || io::BufRead::split(io::stdin().lock(), b'\n').next();
    let bytes = wait_for(control, read).ok()??.ok()?;
    Some(String::from_utf8_lossy(&bytes).trim().to_owned())
}

/// All of standard input, as a list of rolls.
pub(crate) fn rolls(control: &Control) -> Result<String, Failure> {
    const MOST_MIB: usize = 16;
    let read = || {
        let mut bytes = Vec::new();
        io::stdin().take((MOST_MIB << 20) as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = wait_for(control, read)?.map_err(|cause| {
        Failure::usage(format!("cannot read the rolls: {cause}"), "list them after --rolls")
    })?;
    if bytes.len() > MOST_MIB << 20 {
        let cause = format!("the rolls are past the limit of {MOST_MIB} MiB");
        return Err(Failure::usage(cause, "give fewer rolls"));
    }
    Ok(ladders::shared::decode("standard input", &bytes)?.into_owned())
}
