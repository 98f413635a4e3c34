//! A place on the board.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A row and a column, counted from 0 at the top left. It is written `ROW,COL`.
///
/// ```
/// assert_eq!("2,5".parse::<nqueens::Square>()?, nqueens::Square::new(2, 5));
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: usize,
    column: usize,
}

impl Square {
    /// The square in `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Square { row, column }
    }

    /// The row, 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }

    /// Whether a queen could move from one square to the other on an empty board.
    pub(crate) fn attacks(self, other: Square) -> bool {
        let down = self.row.abs_diff(other.row);
        let across = self.column.abs_diff(other.column);
        down == 0 || across == 0 || down == across
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.row, self.column)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse =
            || Error::unreadable("expected ROW,COL, two whole numbers counted from 0, such as 0,3");
        let (row, column) = text.split_once(',').ok_or_else(refuse)?;
        let number = |text: &str| text.trim().parse().map_err(|_| refuse());
        Ok(Square::new(number(row)?, number(column)?))
    }
}
