//! The names and limits of the three models.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::{Error, MAX_SIZE};

/// A way to state the puzzle as constraints. All have one variable a row, whose value is the
/// column of that row's queen, and all have the same solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Formulation {
    /// Three all-different constraints: on the columns, and on each direction of diagonal.
    #[default]
    Global,
    /// One closure for each pair of rows.
    Pairwise,
    /// Guess, then validate: an all-different on the columns, and diagonal tests that wait for
    /// the whole board.
    Permutation,
}

impl Formulation {
    /// Every formulation, the default first.
    pub const ALL: &[Self] = &[Self::Global, Self::Pairwise, Self::Permutation];

    /// The name that [`FromStr`] reads and [`Display`](fmt::Display) writes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Pairwise => "pairwise",
            Self::Permutation => "permutation",
        }
    }

    /// The largest board that it takes. The limits differ because the models grow as n, n² and n³.
    pub const fn max_size(self) -> usize {
        match self {
            Self::Global => MAX_SIZE,
            Self::Pairwise => 500,
            Self::Permutation => 100,
        }
    }
}

impl fmt::Display for Formulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Formulation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().copied().find(|it| it.name() == name);
        found.ok_or_else(|| {
            let names = Self::ALL.iter().join(", ");
            Error::unreadable(format!("unknown model {name:?}: expected one of {names}"))
        })
    }
}
