//! Threads for one operation.

use crate::diagnostic::{Code, Diagnostic, Setting};
use crate::runtime::limits;

/// The number that was chosen, or else one for each core.
pub(crate) fn count(chosen: Option<u64>) -> Result<usize, Diagnostic> {
    let cores = || {
        std::thread::available_parallelism()
            .map_or(1, |cores| cores.get() as u64)
            .min(limits::THREADS)
    };
    limits::within(
        Setting::Threads,
        "the number of threads",
        chosen.unwrap_or_else(cores),
        1..=limits::THREADS,
    )
    .map(|threads| threads as usize)
}

/// Each operation has its own pool: a global one hangs in a child process after `fork`, and would
/// let one long operation starve the others.
pub(crate) fn pool(threads: usize) -> Result<rayon::ThreadPool, Diagnostic> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
        Diagnostic::error(Code::Limit, format!("cannot start {threads} threads: {cause}"))
            .cure_by(Setting::Threads, "ask for fewer")
    })
}
