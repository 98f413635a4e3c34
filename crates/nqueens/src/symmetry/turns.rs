//! Counts the solutions that a turn of the board leaves unchanged, by backtracking that places
//! each queen together with its turned images.

use std::iter::successors;
use std::ops::ControlFlow;

use itertools::iproduct;

const NODES_PER_POLL: u64 = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum Turn {
    Half,
    Quarter,
}

pub(super) fn count_unchanged(
    n: usize,
    turn: Turn,
    poll: &mut dyn FnMut() -> ControlFlow<()>,
) -> ControlFlow<(), u64> {
    let orbits = iproduct!(0..n, 0..n).map(|square| orbit(n, turn, square));
    let mut search = Backtrack {
        n,
        orbits: orbits.collect(),
        nodes: 0,
        poll,
    };
    search.completions(Lines::default())
}

/// The lines on which some queens stand, one bit each.
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u64,
    columns: u64,
    rising: u64,
    falling: u64,
}

impl Lines {
    fn through(n: usize, (row, column): (usize, usize)) -> Lines {
        Lines {
            rows: 1 << row,
            columns: 1 << column,
            rising: 1 << (column + row),
            falling: 1 << (column + n - 1 - row),
        }
    }

    fn and(self, other: Lines) -> Lines {
        Lines {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }

    /// The squares of `row` that are on none of these lines.
    fn safe_columns(self, n: usize, row: usize) -> u64 {
        let attacked = self.columns | self.rising >> row | self.falling >> (n - 1 - row);
        let is_taken = self.rows >> row & 1 == 1;
        if is_taken {
            0
        } else {
            !attacked & ((1 << n) - 1)
        }
    }
}

/// The lines of a queen and its images; `None` if they attack each other.
fn orbit(n: usize, turn: Turn, first: (usize, usize)) -> Option<Lines> {
    let turned = |&(row, column): &(usize, usize)| match turn {
        Turn::Half => (n - 1 - row, n - 1 - column),
        Turn::Quarter => (column, n - 1 - row),
    };
    let next = |square: &_| Some(turned(square)).filter(|&image| image != first);
    successors(Some(first), next).try_fold(Lines::default(), |taken, (row, column)| {
        let is_safe = taken.safe_columns(n, row) >> column & 1 == 1;
        is_safe.then(|| taken.and(Lines::through(n, (row, column))))
    })
}

struct Backtrack<'p> {
    n: usize,
    /// For each square, in reading order.
    orbits: Vec<Option<Lines>>,
    nodes: u64,
    poll: &'p mut dyn FnMut() -> ControlFlow<()>,
}

impl Backtrack<'_> {
    /// `taken` is itself unchanged by the turn, so the images of a safe square are safe too.
    fn completions(&mut self, taken: Lines) -> ControlFlow<(), u64> {
        if self.nodes.is_multiple_of(NODES_PER_POLL) {
            (self.poll)()?;
        }
        self.nodes += 1;

        // The images fill the lower half. Rows near the middle prune most, so they go first.
        let upper_half = (1 << self.n.div_ceil(2)) - 1;
        let Some(row) = (upper_half & !taken.rows).checked_ilog2() else {
            return ControlFlow::Continue(1);
        };
        let row = row as usize;
        let mut safe = taken.safe_columns(self.n, row);
        let mut boards = 0;
        while safe != 0 {
            if let Some(orbit) = self.orbits[row * self.n + safe.trailing_zeros() as usize] {
                boards += self.completions(taken.and(orbit))?;
            }
            safe &= safe - 1;
        }
        ControlFlow::Continue(boards)
    }
}
