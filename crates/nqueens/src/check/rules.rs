//! The first rule that a full board breaks.

use crate::error::check_size;
use crate::{Board, Conflict, Error, MAX_CONSTRUCT_SIZE, PartialBoard, Square};

impl Board {
    /// The solution whose queens stand in these columns, top row first. It takes linear time.
    ///
    /// ```
    /// assert_eq!(nqueens::Board::from_columns(vec![1, 3, 0, 2])?.size(), 4);
    /// assert!(nqueens::Board::from_columns(vec![0, 1]).is_err());
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are no columns or more than [`MAX_CONSTRUCT_SIZE`], if one is off the board, or
    /// if two queens attack each other.
    pub fn from_columns(columns: Vec<usize>) -> Result<Board, Error> {
        let size = columns.len();
        check_size(size, MAX_CONSTRUCT_SIZE, "a board")?;
        if let Some(square) = queens(&columns).find(|queen| queen.column() >= size) {
            return Err(Error::OffBoard { square, size });
        }
        match in_columns(&columns) {
            Some(conflict) => Err(Error::NotASolution { conflict }),
            None => Ok(Board::new(columns)),
        }
    }
}

fn queens(columns: &[usize]) -> impl Iterator<Item = Square> {
    let square = |(row, &column)| Square::new(row, column);
    columns.iter().enumerate().map(square)
}

/// Marks the three lines of each queen, and looks for the attacker only once a line is taken.
pub(super) fn in_columns(columns: &[usize]) -> Option<Conflict> {
    let n = columns.len();
    let mut taken = [n, 2 * n, 2 * n].map(|lines| vec![false; lines]);
    let attacked = queens(columns).find(|queen| {
        let (row, column) = (queen.row(), queen.column());
        let mut lines = taken
            .iter_mut()
            .zip([column, column + row, column + n - row]);
        lines.any(|(taken, line)| std::mem::replace(&mut taken[line], true))
    })?;
    let attacker = queens(columns).find(|queen| queen.attacks(attacked))?;
    Some(Conflict::Attack(attacker, attacked))
}

/// Among n + 1 queens two share a row, so this compares no more pairs than there are squares.
pub(super) fn in_drawing(board: &PartialBoard) -> Option<Conflict> {
    board.conflict().or_else(|| {
        let mut rows = board.queens().map(Square::row);
        let empty = (0..board.size()).find(|&row| rows.next() != Some(row));
        empty.map(Conflict::EmptyRow)
    })
}
