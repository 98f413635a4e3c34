//! What a constraint is, what it sees while it prunes, and when it runs.

mod agenda;
mod constraint;
mod context;
mod long_list;
mod parts;
mod posted;
mod reversible;
mod role;
mod selective;
mod setup;

mod watches;
mod why;
mod wording;

pub use constraint::Constraint;
pub use context::Context;
pub(crate) use long_list::{LONG, Leaf, LongList, Summary};
pub(crate) use parts::BUDGET;
pub use parts::Parts;
pub(crate) use posted::Posted;
pub use reversible::{Reversible, Word};
pub(crate) use role::Role;
pub(crate) use setup::Declared;
pub use setup::{Event, Priority, Setup};

pub(crate) use watches::{NO_WATCHES, Watcher, Watches};
pub use why::Why;
pub use wording::Names;
pub(crate) use wording::{Helpers, short_type_name};

/// The most values that are tried one by one against a constraint's `check`.
pub(crate) const MAX_FILTERED_SIZE: u64 = 10_000;
