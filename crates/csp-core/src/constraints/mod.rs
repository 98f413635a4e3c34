//! The built-in constraints. Each function here makes one, for [`Model::add`](crate::Model::add).

mod all_different;
mod not_equal;
mod predicate;

pub use all_different::{AllDifferent, all_different};
pub use not_equal::not_equal;
pub use predicate::{predicate, predicate_over};
