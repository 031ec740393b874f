//! What work runs under: its control, its limits, and the machine's threads, clock and entropy.

mod clock;
mod control;
mod entropy;
pub(crate) mod limits;
pub(crate) mod threads;

pub(crate) use self::clock::Countdown;
pub use self::control::{Control, Progress};
pub(crate) use self::control::{Meter, Resource, Stop};
pub(crate) use self::entropy::random_seed;
pub(crate) use self::threads::Pool;
