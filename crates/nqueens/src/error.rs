//! What can go wrong.

use itertools::Itertools;

use crate::{Conflict, Formulation, Square};

/// Why a board or a model was refused. Lines and characters of a text count from 1.
#[derive(Debug, thiserror::Error)]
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

    /// A text is not `ROW,COL`.
    #[error("expected ROW,COL, two whole numbers counted from 0, such as 0,3")]
    NotASquare,

    /// A text is not the name of a [`Formulation`].
    #[error("unknown model {0:?}: expected one of {names}", names = Formulation::ALL.iter().join(", "))]
    UnknownFormulation(String),

    /// A text has no rows of squares.
    #[error("no board found: expected rows such as .Q..")]
    NoBoard,

    /// A row has a symbol that stands for no square.
    #[error(
        "line {line}, character {position}: unknown symbol {symbol:?}; \
         use Q for a queen, . for an empty square and X for a blocked one"
    )]
    #[non_exhaustive]
    UnknownSymbol {
        /// The line of the text.
        line: usize,
        /// The place in the line.
        position: usize,
        /// The symbol.
        symbol: char,
    },

    /// A row is longer or shorter than the others.
    #[error("line {line}: this row has length {found}, but the board is {expected} wide")]
    #[non_exhaustive]
    Ragged {
        /// The line of the text.
        line: usize,
        /// The number of squares in that row.
        found: usize,
        /// The number of squares in most rows.
        expected: usize,
    },

    /// A board has more rows than columns, or fewer.
    #[error("the board must be square, but it is {columns} wide and {rows} high")]
    #[non_exhaustive]
    NotSquare {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        columns: usize,
    },

    /// One of several drawings in a text is no board.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    BadDrawing {
        /// The line on which it starts.
        line: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },

    /// A list of columns has a word that is no column of its board.
    #[error("line {line}, row {row}: expected a column from 0 to {}, not {word:?}", size - 1)]
    #[non_exhaustive]
    NotAColumn {
        /// The line of the text.
        line: usize,
        /// The row of the board, which is the place in the list, counted from 0.
        row: usize,
        /// The start of the word.
        word: String,
        /// The length of the list.
        size: usize,
    },

    /// A full board breaks a rule.
    #[error("not a solution: {0}")]
    NotASolution(Conflict),

    /// A text is too long or too wide to be a board.
    #[error("line {line}: the board passes the limit of {max} by {max}", max = crate::MAX_SIZE)]
    #[non_exhaustive]
    TooMuchText {
        /// The line at which reading stopped.
        line: usize,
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
    #[error("damaged, or not a saved count: {cause}")]
    #[non_exhaustive]
    DamagedTally {
        /// What is wrong with it.
        cause: String,
    },

    /// A [`Tally`](crate::Tally) was stored by a version that this one cannot follow.
    #[error("from another version of nqueens: its {what} is {found}, and this one's is {known}")]
    #[non_exhaustive]
    ForeignTally {
        /// What differs.
        what: &'static str,
        /// What the text has.
        found: String,
        /// What this version has.
        known: String,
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
    NoThread,

    /// The engine refused the model.
    #[error(transparent)]
    Engine(#[from] csp_core::Error),
}

pub(crate) fn check_size(size: usize, max: usize, purpose: &str) -> Result<(), Error> {
    if (1..=max).contains(&size) {
        return Ok(());
    }
    let purpose = purpose.to_owned();
    Err(Error::Size { size, max, purpose })
}
