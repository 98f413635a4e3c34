//! The built-in constraints. Each function here makes one, for [`Model::add`](crate::Model::add).

mod abs;
mod all_different;
mod div;
mod extremum;
mod interval;
mod modulo;
mod not_equal;
mod pow;
mod predicate;
mod times;

pub use abs::abs;
pub use all_different::{AllDifferent, all_different};
pub use div::div;
pub use extremum::{maximum, minimum};
pub use modulo::modulo;
pub use not_equal::not_equal;
pub use pow::pow;
pub use predicate::{predicate, predicate_over};
pub use times::times;
