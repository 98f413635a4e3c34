//! Tools for studying how a [`csp_core`] search goes, on any model. Start with a [`Study`].

mod compare;
mod error;
mod escape;
mod estimate;
mod explorer;
mod method;
mod picture;
mod recording;
mod study;
mod sweep;
mod table;
mod trace;

pub use compare::{Comparison, Effort, Level};
pub use error::Error;
pub use estimate::{Estimate, Quantity};
pub use explorer::Explorer;
pub use method::Method;
pub use picture::Picture;
pub use study::Study;
pub use sweep::{Curves, Measure, Sweep};
pub use trace::Trace;

/// Runs the Rust code of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/lab.md")]
struct Manual;
