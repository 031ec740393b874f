//! Reads and writes files.

#[cfg(feature = "formats")]
mod common;
#[cfg(feature = "formats")]
pub(crate) mod encoding;
#[cfg(feature = "formats")]
mod import;
#[cfg(feature = "formats")]
mod labels;
#[cfg(feature = "formats")]
pub(crate) mod load;
#[cfg(feature = "formats")]
mod native;
#[cfg(feature = "formats")]
pub(crate) mod save;
pub mod whole_file;
