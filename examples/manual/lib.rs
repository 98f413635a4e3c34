//! Compiles and runs the Rust code of the README and the manual, as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../crates/csp-core/README.md")]
struct PackagedReadme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/modelling.md")]
struct Modelling;

#[cfg(doctest)]
#[doc = include_str!("../../docs/lab.md")]
struct Lab;

#[cfg(doctest)]
#[doc = include_str!("../../docs/explorer.md")]
struct Explorer;

#[cfg(doctest)]
#[doc = include_str!("../../docs/planning.md")]
struct Planning;
