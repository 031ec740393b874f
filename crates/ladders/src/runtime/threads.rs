//! Threads for one operation.

use rayon::prelude::*;

use super::limits;
use crate::diagnostic::{Code, Diagnostic, Setting};

/// The number that was chosen, or else one for each core.
pub(crate) fn count(chosen: Option<u64>) -> Result<usize, Diagnostic> {
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let threads = chosen.unwrap_or_else(|| cores().min(limits::THREADS));
    limits::within(Setting::Threads, "the number of threads", threads, 1..=limits::THREADS)?;
    Ok(threads as usize)
}

/// Each operation has its own pool: a global one hangs in a child process after `fork`, and would
/// let one long operation starve the others. A pool of one is the calling thread, and starts none.
#[derive(Default)]
pub(crate) struct Pool(Option<rayon::ThreadPool>);

impl Pool {
    pub(crate) fn new(threads: usize) -> Result<Self, Diagnostic> {
        if threads <= 1 {
            return Ok(Self(None));
        }
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
                Diagnostic::error(Code::Limit, format!("cannot start {threads} threads: {cause}"))
                    .cure_by(Setting::Threads, "ask for fewer")
            })?;
        Ok(Self(Some(pool)))
    }

    /// For work that nobody chooses threads for. If none can be started, the calling thread does it all.
    pub(crate) fn on_all_cores_if(is_worth_it: bool) -> Self {
        let pool = is_worth_it.then(|| count(None).and_then(Self::new).ok());
        pool.flatten().unwrap_or_default()
    }

    pub(crate) fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Shares the items out among the threads.
    pub(crate) fn for_each<T: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) + Sync + Send,
    ) {
        match &self.0 {
            Some(pool) => {
                let items: Vec<T> = items.collect();
                pool.install(|| items.into_par_iter().for_each(work));
            }
            None => items.for_each(work),
        }
    }

    /// Does the `work` once on each thread.
    pub(crate) fn on_each_thread<T: Send>(&self, work: impl Fn() -> T + Sync) -> Vec<T> {
        match &self.0 {
            Some(pool) => pool.broadcast(|_| work()),
            None => vec![work()],
        }
    }

    /// Shares the items out among the threads. The results keep their order.
    pub(crate) fn filter_map<T: Send, U: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> Option<U> + Sync + Send,
    ) -> Vec<U> {
        match &self.0 {
            Some(pool) => pool.install(|| items.into_par_iter().filter_map(work).collect()),
            None => items.into_iter().filter_map(work).collect(),
        }
    }
}
