//! A small, fast solver for constraint problems over finite domains.
//!
//! State a [`Model`] of variables and [`constraints`], then [`Search`] it.
//!
//! ```
//! use csp_core::Model;
//! use csp_core::constraints::all_different;
//!
//! let mut model = Model::new();
//! let q = model.vars(8, 0..8)?; // q[r] is the column of row r's queen
//! model.add(all_different(&q))?;
//! model.add(all_different(q.iter().zip(0..).map(|(&c, r)| c + r)))?;
//! model.add(all_different(q.iter().zip(0..).map(|(&c, r)| c - r)))?;
//! assert_eq!(model.search().count().value, 92);
//! # Ok::<(), csp_core::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | make variables | [`Var`], [`Bool`], [`Choice`] |
//! | state rules | [`Expr`], [`Condition`], [`constraints`] |
//! | optimise | [`Model::minimize`], [`Solve`], [`Report`] |
//! | check values against the rules | [`Plan`], [`Solution::evaluate`] |
//! | learn why there is no solution | [`Search::diagnose`] |
//! | steer or stop a search | [`Order`], [`Values`], [`Restarts`], [`Limits`] |
//! | add a rule of your own | [`constraints::predicate`], [`Constraint`] |
//! | read what a model says | [`Model::definition`], [`definition`] |
//! | study how a search goes | [`Strategy`], [`Observer`], [`LookAhead`] |
//!
//! Without `--release`, Cargo leaves the solver unoptimised and many times slower, unless your
//! `Cargo.toml` says:
//!
//! ```toml
//! [profile.dev.package.csp-core]
//! opt-level = 3
//! ```
//!
//! # Features
//!
//! - `portfolio`, which alone is on by default, adds [`Solve`] and [`Presolve`].
//! - `parallel` adds `Search::parallel`, which searches on several threads.
//! - `serde` saves and reads a [`Model`] with its variables, expressions and solutions. Read only what it has written.
//! - `testing` adds the `testing` module, which tests a constraint against its own `check`.
//!
//! # What is not promised
//!
//! Later releases may change the statistics of any strategy but the textbook ones, the order of solutions
//! under dynamic or seeded orders, how a search splits into subproblems, and the path and timing
//! of a learning search or a portfolio.

// The lower layers have some items that only the portfolio uses.
#![cfg_attr(not(feature = "portfolio"), allow(dead_code, unused_imports))]

// The layers, from the bottom up. A file imports only from its own layer and those before it.
mod base;

pub mod definition;

mod store;

mod propagation;

mod library;

mod expression;
mod model;
mod posting;

mod compile;

mod filter;

mod learn;

mod search;

mod inspect;
#[cfg(feature = "portfolio")]
mod presolve;
#[cfg(feature = "portfolio")]
mod relaxation;
#[cfg(feature = "portfolio")]
mod solve;

#[cfg(feature = "testing")]
pub mod testing;

pub mod constraints;

pub use base::{
    Conflict, ConstraintId, Decision, Domain, Error, Limits, MAX_VALUE, Propagation, Relation,
    Stop, Var,
};
pub use definition::{Consistency, Definition};
pub use expression::{Bool, Condition, Expr, Objective, sum};
pub use filter::{Edge, LookAhead, Outlook};
pub use inspect::{BrokenRule, Plan};
pub use model::{Choice, Model, Variable};
pub use posting::{Alternatives, Rule};
#[cfg(feature = "portfolio")]
pub use presolve::{Postsolve, Presolve, Refusal};
pub use propagation::{
    Constraint, Context, Event, Names, Parts, Priority, Reversible, Setup, Why, Word,
};
#[cfg(feature = "parallel")]
pub use search::Parallel;
pub use search::{
    Diagnosis, Node, Observer, Order, Origin, Outcome, Restarts, Search, Solution, Statistics,
    Status, Step, Strategy, ValueOrder, Values, VariableOrder,
};
#[cfg(feature = "portfolio")]
pub use solve::{Report, Score, Solve, Verdict};
pub use store::Domains;
