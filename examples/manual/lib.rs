//! Compiles and runs the Rust code of the README and the manual, as doctests.
