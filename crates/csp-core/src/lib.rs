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
//! To add a rule of your own, write a [closure](constraints::predicate) or a [`Constraint`]. To
//! study how a search goes, choose a [`Strategy`] and attach an [`Observer`].
//!
//! # What is not promised
//!
//! Later releases may change the statistics of [`Strategy::Propagate`], the order of solutions
//! under dynamic or seeded orders, and how a search splits into subproblems.

mod compile;
mod constraint;
pub mod constraints;
mod error;
mod expression;
mod filter;
mod model;
mod search;
mod store;
#[cfg(feature = "testing")]
pub mod testing;

pub use constraint::{
    Conflict, Consistency, Constraint, Context, Event, Priority, Propagation, Reversible, Setup,
    Word,
};
pub use error::Error;
pub use expression::{Condition, Expr, Rule, sum};
pub use model::{Bool, Choice, ConstraintId, Domain, MAX_VALUE, Model, Var, Variable};
#[cfg(feature = "parallel")]
pub use search::Parallel;
pub use search::{
    Decision, Diagnosis, Limits, Node, Observer, Order, Outcome, Relation, Restarts, Search,
    Solution, Statistics, Status, Step, Stop, Strategy, ValueOrder, Values, VariableOrder,
};
pub use store::Domains;
