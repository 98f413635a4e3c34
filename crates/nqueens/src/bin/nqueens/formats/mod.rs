//! The ways to print a list of boards. Each writes a board without knowing how many will follow.

mod svg;
mod text;

use csp_cli::{counted, stop_reason};
use csp_core::Status;
use nqueens::Board;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    // Rows of `Q` and `.`, then the number of solutions.
    #[default]
    Boards,
    // An array of boards, each an array of rows.
    Json,
    // One line a board, with the column of each row's queen.
    Columns,
    // One picture of all boards.
    Svg,
}

impl Format {
    /// The layout for boards of size `n`, of which there will be at most `limit`.
    pub fn layout(self, n: usize, limit: Option<u64>) -> Box<dyn Layout> {
        match self {
            Format::Boards => Box::new(text::Boards::new(n)),
            Format::Json => Box::new(text::Json::new(n)),
            Format::Columns => Box::new(text::Columns::new(n)),
            Format::Svg => Box::new(svg::Svg::new(n, limit)),
        }
    }
}

pub trait Layout {
    /// What comes before the first board.
    fn opening(&self) -> String {
        String::new()
    }

    /// Appends to `text` the board that has `index` boards before it.
    fn board(&self, board: &Board, index: u64, text: &mut String);

    /// What comes after the last board, however the search ended.
    fn closing(&self, _boards: u64, _status: Status) -> String {
        String::new()
    }
}

/// How many boards there are, and the reason if there may be more.
fn summary(boards: u64, status: Status) -> String {
    let found = counted(boards, "solution");
    match stop_reason(status) {
        Some(reason) => format!("{found} ({reason})"),
        None => found,
    }
}
