//! What can go wrong.

use std::fmt::Display;

use crate::{Conflict, Square};

/// Why a board, a text or a count was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The size is 0, or past a limit.
    #[error("n must be from 1 to {max} for {purpose}, not {size}")]
    #[non_exhaustive]
    Size {
        /// The size that was asked for.
        size: usize,
        /// The largest size allowed.
        max: usize,
        /// What the limit applies to.
        purpose: String,
    },

    /// A square lies outside the board.
    #[error("square {square} is off the board: rows and columns run from 0 to {}", size - 1)]
    #[non_exhaustive]
    OffBoard {
        /// The square.
        square: Square,
        /// The size of the board.
        size: usize,
    },

    /// A partial board has another size than the model.
    #[error("the board has size {board}, but n is {model}")]
    #[non_exhaustive]
    SizeMismatch {
        /// The size of the partial board.
        board: usize,
        /// The size of the model.
        model: usize,
    },

    /// A text is not the board, the square or the name that was expected.
    #[error("{}{reason}", line.map_or(String::new(), |line| format!("line {line}: ")))]
    #[non_exhaustive]
    Unreadable {
        /// Where the fault is, counted from 1, unless it concerns the whole text.
        line: Option<usize>,
        /// What is wrong.
        reason: String,
    },

    /// A full board breaks a rule.
    #[error("not a solution: {conflict}")]
    #[non_exhaustive]
    NotASolution {
        /// The first rule that it breaks.
        conflict: Conflict,
    },

    /// A shard's number is not below the number of shards, or there are too many.
    #[error(
        "there is no shard {shard}/{shards}: in I/K, K is from 1 to {max} and I from 0 to K - 1"
    )]
    #[non_exhaustive]
    Shard {
        /// The shard that was asked for.
        shard: u64,
        /// The number of shards.
        shards: u64,
        /// The most shards allowed.
        max: u64,
    },

    /// A text is not a stored [`Tally`](crate::Tally).
    #[error("damaged, or not a saved count: {reason}")]
    #[non_exhaustive]
    DamagedTally {
        /// What is wrong with it.
        reason: String,
    },

    /// A [`Tally`](crate::Tally) was stored by a version that this one cannot follow.
    #[error("from another version of nqueens: {reason}")]
    #[non_exhaustive]
    ForeignTally {
        /// What differs.
        reason: String,
    },

    /// Some tallies are not exactly the finished shards of one count.
    #[error("cannot merge: {}", problems.join("; "))]
    #[non_exhaustive]
    Merge {
        /// Each thing that is wrong.
        problems: Vec<String>,
    },

    /// A count cannot fit in memory.
    #[error(
        "this count needs about {} MB of memory, but only {} MB is available {limit}",
        needed.div_ceil(1_000_000),
        available / 1_000_000
    )]
    #[non_exhaustive]
    Memory {
        /// The bytes that it needs.
        needed: u64,
        /// The bytes that it may take.
        available: u64,
        /// Which limit is the tightest.
        limit: &'static str,
    },

    /// The system would not start a thread.
    #[error("the system would not start a thread to count on")]
    #[non_exhaustive]
    NoThread,

    /// The solver refused a request, such as reading another model's solution.
    #[error(transparent)]
    Model(#[from] csp_core::Error),
}

impl Error {
    pub(crate) fn unreadable(reason: impl Display) -> Error {
        let reason = reason.to_string();
        Error::Unreadable { line: None, reason }
    }

    pub(crate) fn no_board() -> Error {
        Error::unreadable("no board found: expected rows such as .Q..")
    }

    /// Places the fault at this line of a text, unless it has a line already.
    pub(crate) fn at(self, line: usize) -> Error {
        let reason = match self {
            Error::Unreadable { line: Some(_), .. } => return self,
            Error::Unreadable { reason, .. } => reason,
            other => other.to_string(),
        };
        let line = Some(line);
        Error::Unreadable { line, reason }
    }
}

pub(crate) fn check_size(size: usize, max: usize, purpose: &str) -> Result<(), Error> {
    if (1..=max).contains(&size) {
        return Ok(());
    }
    let purpose = purpose.to_owned();
    Err(Error::Size { size, max, purpose })
}
