//! What can go wrong.

use std::fmt::Display;

/// Why a puzzle could not be read or modelled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Some text looks like a puzzle, but is not one.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// Where the fault is, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A text that should hold one puzzle holds this many.
    #[error("expected one puzzle, found {0}")]
    NotOnePuzzle(usize),
    /// No grid has this size.
    #[error("the size must be 4, 6, 9, 12, 16 or 25, not {0}")]
    Size(usize),
    /// A puzzle was given to the model of another size.
    #[error("the puzzle has size {puzzle}, but the model has size {model}")]
    #[non_exhaustive]
    OtherSize {
        /// The size of the puzzle.
        puzzle: usize,
        /// The size of the model.
        model: usize,
    },
    /// The solver refused a request, such as reading another model's solution.
    #[error(transparent)]
    Model(#[from] csp_core::Error),
}

impl Error {
    pub(crate) fn at(line: usize, cause: impl Display) -> Error {
        let cause = cause.to_string();
        Error::Unreadable { line, cause }
    }
}
