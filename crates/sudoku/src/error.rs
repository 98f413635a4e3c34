//! What can go wrong.

use std::fmt::Display;

/// Why a puzzle could not be read or modelled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A text is not the puzzle that it looks like, or not the one puzzle that was expected.
    #[error("{}{reason}", line.map_or(String::new(), |line| format!("line {line}: ")))]
    #[non_exhaustive]
    Unreadable {
        /// Where the fault is, counted from 1, unless it concerns the whole text.
        line: Option<usize>,
        /// What is wrong.
        reason: String,
    },
    /// No grid has this size.
    #[error("the size must be 4, 6, 9, 12, 16 or 25, not {size}")]
    #[non_exhaustive]
    Size {
        /// The size that was asked for.
        size: usize,
    },
    /// A puzzle was given to the model of another size.
    #[error("the puzzle has size {puzzle}, but the model has size {model}")]
    #[non_exhaustive]
    SizeMismatch {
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
    pub(crate) fn at(line: usize, reason: impl Display) -> Error {
        let (line, reason) = (Some(line), reason.to_string());
        Error::Unreadable { line, reason }
    }
}
