//! Solutions up to rotation and reflection. The eight images of a solution form a class.

mod turns;

use std::ops::ControlFlow;

use csp_core::constraints::{predicate, predicate_over};

use crate::error::check_size;
use crate::{Error, MAX_COUNT_SIZE, Queens};
use turns::Turn;

/// The number of solutions up to rotation and reflection. It takes little longer than
/// [`count`](crate::count).
///
/// ```
/// assert_eq!(nqueens::count_unique(8)?, 12);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
///
/// As [`count`](crate::count).
pub fn count_unique(n: usize) -> Result<u64, Error> {
    let classes = unique_from_total(n, crate::count(n)?, || ControlFlow::Continue(()))?;
    Ok(classes.expect("nothing stops this count"))
}

/// As [`count_unique`], given the `total` number of solutions. It calls `poll` many times a
/// second, and gives `None` if that breaks.
///
/// # Errors
///
/// If `n` is 0 or above [`MAX_COUNT_SIZE`].
pub fn unique_from_total(
    n: usize,
    total: u64,
    mut poll: impl FnMut() -> ControlFlow<()>,
) -> Result<Option<u64>, Error> {
    check_size(n, MAX_COUNT_SIZE, "a count up to symmetry")?;
    if n == 1 {
        return Ok(Some(total));
    }
    // Burnside's lemma: average, over the eight symmetries, the solutions that each leaves
    // unchanged. A reflection leaves none, since a queen would attack its own image.
    let mut unchanged = u128::from(total);
    for (turn, directions) in [(Turn::Half, 1), (Turn::Quarter, 2)] {
        match turns::count_unchanged(n, turn, &mut poll) {
            ControlFlow::Continue(boards) => unchanged += directions * u128::from(boards),
            ControlFlow::Break(()) => return Ok(None),
        }
    }
    Ok(Some((unchanged / 8) as u64))
}

impl Queens {
    /// Keeps one solution of each class of rotations and reflections: the least, in the order of
    /// [`Board`](crate::Board)s. A search stores nothing to do so.
    ///
    /// ```
    /// let mut queens = nqueens::Queens::new(8)?;
    /// queens.break_symmetry()?;
    /// assert_eq!(queens.model().search().count().value, 12);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the solver refuses a constraint.
    pub fn break_symmetry(&mut self) -> Result<(), Error> {
        let rows = self.rows().to_vec();
        let last = rows.len() as i64 - 1;
        let model = self.model_mut();
        model.add_named("least image", predicate_over(&rows, is_least_image))?;

        // The rest follows from that, but prunes long before the board is full: no queen on an
        // edge is nearer to a corner than the top row's queen is to the top left.
        let left_half = predicate([rows[0]], move |[top]| top <= last - top);
        model.add_named("row 0 in the left half", left_half)?;
        for (&var, row) in rows.iter().zip(0..).skip(1) {
            let no_nearer = predicate([rows[0], var], move |[top, column]| {
                let (down, across) = (row.min(last - row), column.min(last - column));
                down.min(across) > 0 || down.max(across) >= top
            });
            model.add_named(format!("row {row} and the corners"), no_nearer)?;
        }
        Ok(())
    }
}

/// Every symmetry is a choice of whether to transpose, to flip and to mirror.
fn is_least_image(columns: &[i64]) -> bool {
    let last = columns.len() as i64 - 1;
    let mut transposed = vec![0; columns.len()];
    for (&column, row) in columns.iter().zip(0..) {
        transposed[column as usize] = row;
    }
    let own = || columns.iter().copied();
    let mirror = |column| last - column;
    [columns, &transposed].into_iter().all(|image| {
        let image = || image.iter().copied();
        own().le(image())
            && own().le(image().rev())
            && own().le(image().map(mirror))
            && own().le(image().rev().map(mirror))
    })
}
