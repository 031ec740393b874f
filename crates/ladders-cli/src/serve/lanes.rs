//! Where requests are worked on. Each kind of work has a lane, so that none can starve another.

use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use axum::http::StatusCode;
use ladders::Control;
use ladders_app::{BUDGET, Work};
use tokio::sync::Semaphore;

use super::{Refused, refused};

/// Twice a large class, in which each edit asks two requests.
const MOST_WAITING: usize = 256;

pub(super) struct Lanes {
    quick: Lane,
    files: Lane,
    /// This gets half of the cores at most.
    long: Lane,
}

pub(super) struct Lane {
    places: Semaphore,
    workers: Arc<Semaphore>,
    time: Duration,
}

impl Lanes {
    pub(super) fn new() -> Self {
        let cores = available_parallelism().map_or(1, usize::from);
        let lane = |workers, seconds| Lane {
            places: Semaphore::new(MOST_WAITING),
            workers: Arc::new(Semaphore::new(workers)),
            time: Duration::from_secs(seconds),
        };
        Self { quick: lane(2 * cores, 3), files: lane(1, 20), long: lane(cores.div_ceil(2), 20) }
    }

    pub(super) fn of(&self, work: Work) -> &Lane {
        match work {
            Work::Quick => &self.quick,
            Work::Files => &self.files,
            Work::Long => &self.long,
        }
    }
}

impl Lane {
    /// The job is cancelled when its time is up, and may then give what it has. It is also cancelled
    /// when its client leaves, since the server then drops this future.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Result<T, Refused> {
        let busy = || refused(StatusCode::SERVICE_UNAVAILABLE, "the server is busy", "try again");
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        let worker = self.workers.clone().acquire_owned().await.map_err(|_| busy())?;

        let watch = CancelOnDrop(Arc::new(Control::with_budget(BUDGET)));
        let control = watch.0.clone();
        let mut work = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            job(&control)
        });
        let ended = match tokio::time::timeout(self.time, &mut work).await {
            Ok(ended) => ended,
            Err(_) => {
                drop(watch);
                work.await
            }
        };
        ended.map_err(|_| {
            let cure = "please report it, with the page's address";
            refused(StatusCode::INTERNAL_SERVER_ERROR, "ladders has a bug", cure)
        })
    }
}

struct CancelOnDrop(Arc<Control>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
