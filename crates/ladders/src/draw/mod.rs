//! Pictures of boards and of results. Each is drawn once, as SVG. With the feature `draw` it also
//! comes as PNG and PDF.
//!
//! ```
//! use ladders::{Control, Preset, draw};
//!
//! let game = Preset::named("mini").unwrap().draft().check()?;
//! let picture = draw::board(&game, &draw::BoardOptions::default(), &Control::new())?;
//! assert!(picture.svg().contains(">Mini</text>"));
//! # Ok::<(), ladders::Error>(())
//! ```

mod board;
#[cfg(feature = "draw")]
mod export;
mod fonts;
mod picture;
mod plot;
mod scale;
mod svg;
#[cfg(feature = "draw")]
mod system_fonts;
mod wrap;

pub use self::board::{BoardOptions, Heat, Paper, Theme, board};
pub use self::picture::Picture;
pub use self::plot::{distribution, histogram};
