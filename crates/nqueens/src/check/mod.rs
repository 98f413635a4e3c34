//! Checking the boards in a text.

mod columns;
mod rules;

use std::collections::VecDeque;
use std::iter;

use crate::drawing::{self, Drawings};
use crate::{Conflict, Error, PartialBoard};

/// Titles may fill this many lines before the first board.
const MAX_OPENING_LINES: usize = 100;
/// The first row of a drawing may come after column labels and a line of other numbers.
const TELLING_LINES: usize = 3;

/// What [`check`] found out about one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    line: usize,
    size: usize,
    conflict: Option<Conflict>,
}

impl Verdict {
    /// The line on which the board starts, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// A rule that the board breaks; `None` for a solution.
    pub fn conflict(&self) -> Option<Conflict> {
        self.conflict
    }

    fn on_drawing((line, board): (usize, PartialBoard)) -> Verdict {
        Verdict {
            line,
            size: board.size(),
            conflict: rules::in_drawing(&board),
        }
    }
}

/// Says of each board in a text whether it is a solution, in linear time, as the lines arrive.
///
/// The text holds either lists of columns such as `1 3 0 2`, one a line, or drawings as
/// [`PartialBoard`] reads them, between blank lines or in a JSON array. The iterator ends after
/// its first error, and a text without a board is an error.
///
/// ```
/// let verdicts: Vec<_> = nqueens::check(["1 3 0 2", "1 3 2 0"]).collect::<Result<_, _>>()?;
/// assert_eq!(verdicts[0].conflict(), None);
/// let conflict = verdicts[1].conflict().expect("the second is wrong");
/// assert_eq!(conflict.to_string(), "the queens at 1,3 and 2,2 attack each other");
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn check(
    lines: impl IntoIterator<Item = impl AsRef<str>>,
) -> impl Iterator<Item = Result<Verdict, Error>> {
    let mut lines = lines.into_iter().fuse();
    let (opening, is_drawn) = read_opening(&mut lines);
    let mut lines = opening.into_iter().chain(lines).zip(1..);
    let mut drawings = Drawings::default();
    let mut ready = VecDeque::new();
    let (mut has_board, mut has_ended) = (false, false);
    iter::from_fn(move || {
        while ready.is_empty() && !has_ended {
            let on_drawing = |read: Result<_, _>| read.map(Verdict::on_drawing);
            match lines.next() {
                Some((line, number)) if is_drawn => {
                    ready.extend(drawings.read(line.as_ref(), number).map(on_drawing));
                }
                Some((line, number)) => ready.extend(columns::check(line.as_ref(), number)),
                None => {
                    ready.extend(drawings.finish().map(on_drawing));
                    has_ended = true;
                }
            }
        }
        let next = ready.pop_front();
        let next = next.or_else(|| (!has_board).then(|| Err(Error::no_board())))?;
        has_board = true;
        if next.is_err() {
            ready.clear();
            has_ended = true;
        }
        Some(next)
    })
}

/// Takes enough lines to tell drawings (true) from lists of columns.
fn read_opening<L: AsRef<str>>(lines: impl Iterator<Item = L>) -> (Vec<L>, bool) {
    let mut opening = Vec::new();
    let (mut numeric, mut binary) = (0, 0);
    let mut is_drawn = false;
    for line in lines.take(MAX_OPENING_LINES) {
        let text = line.as_ref();
        if !columns::is_list(text) {
            is_drawn = drawing::is_row(text);
        } else if text.contains(|it| ('2'..='9').contains(&it)) {
            numeric += 1;
        } else if text.trim() != "0" {
            // Noughts and ones may be a row of a drawing, or all of it. A lone 0 solves n = 1.
            binary += 1;
            is_drawn = binary > 1 || text.parse::<PartialBoard>().is_ok();
        }
        opening.push(line);
        if is_drawn || numeric == TELLING_LINES {
            break;
        }
    }
    (opening, is_drawn)
}
