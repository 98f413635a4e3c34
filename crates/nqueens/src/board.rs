//! A solved board.

use std::fmt;

use itertools::Itertools;

/// A solution: one queen in each row. It displays as rows of `Q` and `.`, and boards are ordered
/// by their columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    columns: Vec<usize>,
}

impl Board {
    pub(crate) fn new(columns: Vec<usize>) -> Self {
        Board { columns }
    }

    /// The number of rows, of columns and of queens.
    pub fn size(&self) -> usize {
        self.columns.len()
    }

    /// The column of each row's queen, top row first.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// Each row as a string such as `.Q..`, top row first.
    pub fn rows(&self) -> impl Iterator<Item = String> + '_ {
        self.columns.iter().map(|&queen| {
            let symbol = |column| if column == queen { 'Q' } else { '.' };
            (0..self.size()).map(symbol).collect()
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.rows().format("\n"))
    }
}
