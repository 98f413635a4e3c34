//! Tools for studying how a [`csp_core`] search goes, on any model. Start with a [`Study`].

mod error;
mod escape;
mod method;
mod picture;
mod recording;
mod study;

pub use error::Error;
pub use method::Method;
pub use picture::Picture;
pub use study::Study;
