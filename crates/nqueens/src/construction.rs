//! One solution of any size, without a search.
//!
//! The queens stand on two staircases of knight's moves: the upper half on the odd columns, the
//! lower half on the even ones. The staircases share a diagonal only when n leaves 2 or 3 on
//! division by 6, and reordering a few steps mends that.

use crate::Error;
use crate::error::check_size;

/// The largest board that [`construct`] takes.
pub const MAX_CONSTRUCT_SIZE: usize = 1_000_000_000;

/// The column of each row's queen in one solution, top row first, in constant memory. There is
/// none for n = 2 and n = 3.
///
/// ```
/// let columns = nqueens::construct(6)?.expect("6 queens fit");
/// assert!(columns.eq([1, 3, 5, 0, 2, 4]));
/// assert!(nqueens::construct(3)?.is_none());
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is 0 or above [`MAX_CONSTRUCT_SIZE`].
pub fn construct(n: usize) -> Result<Option<impl ExactSizeIterator<Item = usize>>, Error> {
    check_size(n, MAX_CONSTRUCT_SIZE, "a constructed board")?;
    let columns = (0..n).map(move |row| match row.checked_sub(n / 2) {
        None => 2 * upper_step(n, row) + 1,
        Some(row) => 2 * lower_step(n, row),
    });
    Ok((n != 2 && n != 3).then_some(columns))
}

/// Which of the odd columns this row of the upper half takes.
fn upper_step(n: usize, row: usize) -> usize {
    match n % 6 {
        3 => (row + 1) % (n / 2),
        _ => row,
    }
}

/// Which of the even columns this row of the lower half takes.
fn lower_step(n: usize, row: usize) -> usize {
    let rows = n.div_ceil(2);
    match (n % 6, row) {
        (2, 0) => 1,
        (2, 1) => 0,
        (2, _) if row == rows - 1 => 2,
        (2, _) => row + 1,
        (3, _) => (row + 2) % rows,
        _ => row,
    }
}
