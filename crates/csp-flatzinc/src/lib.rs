//! Reads FlatZinc, which is what MiniZinc hands to a solver, into a [`csp_core`] model.
//!
//! The text is parsed into a program, whose calls become statements; the presolve simplifies
//! those; and what is left is translated into constraints.

mod arguments;
mod builtins;
mod presolve;
mod program;
mod statement;
mod translate;
