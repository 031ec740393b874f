//! What work runs under: its control, its limits, and the machine's threads, clock and entropy.

mod control;
pub(crate) mod limits;
pub(crate) mod threads;

pub use self::control::{Control, Progress};
pub(crate) use self::control::{Meter, Resource, Stop};
