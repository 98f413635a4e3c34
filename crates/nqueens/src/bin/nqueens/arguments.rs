//! The command line.

use std::path::PathBuf;

use csp_cli::{RunArgs, StrategyArgs, one_of};
use csp_core::Limits;
use nqueens::{Formulation, MAX_SIZE, Square};

use crate::formats::Format;

const EXAMPLES: &str = "\
The search defaults to --strategy propagate --order input --values min.
Rows and columns count from 0, at the top left.

Examples:
  nqueens 8                          print all 92 boards
  nqueens 12 --count                 print only how many there are
  nqueens 8 --place 0,3 --block 1,1  complete a position
  nqueens --from board.txt           complete a drawing: Q queen, . empty, X blocked
  nqueens 6 --format svg > six.svg   draw the boards
  nqueens 8 --count --strategy fc --stats
  nqueens 1000 --limit 1 --order first-fail --values middle --format columns

Exit codes:
  0 finished, 1 I/O failed, 2 bad arguments or input, 3 time limit, 130 Ctrl-C";

/// Put N queens on an N by N board so that no two attack each other.
#[derive(Debug, clap::Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES)]
pub struct Arguments {
    /// The size of the board; optional with --from
    #[arg(value_parser = size, allow_negative_numbers = true)]
    pub n: Option<usize>,

    /// Print only the number of solutions, whatever the format
    #[arg(long)]
    pub count: bool,

    /// Count on T threads
    #[arg(long, value_name = "T", requires = "count", value_parser = clap::value_parser!(u16).range(1..=1024), allow_negative_numbers = true)]
    pub threads: Option<u16>,

    /// Stop after K solutions
    #[arg(long, value_name = "K", value_parser = limit, allow_negative_numbers = true)]
    pub limit: Option<u64>,

    /// How to print the solutions
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    pub format: Format,

    /// Start with a queen on this square; may be repeated
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub place: Vec<Square>,

    /// Allow no queen on this square; may be repeated
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub block: Vec<Square>,

    /// Start from the board drawn in FILE, or on standard input for -
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,

    /// How to state the puzzle as constraints
    #[arg(long, value_name = "NAME", default_value_t)]
    #[arg(value_parser = one_of::<Formulation>(Formulation::ALL.iter().map(|it| it.name())))]
    pub model: Formulation,

    #[command(flatten)]
    pub search: StrategyArgs,

    #[command(flatten)]
    pub run: RunArgs,
}

impl Arguments {
    pub fn limits(&self) -> Limits {
        match self.limit {
            Some(solutions) => self.run.limits().solutions(solutions),
            None => self.run.limits(),
        }
    }
}

/// The range is checked by the model, which knows its own limit.
fn size(text: &str) -> Result<usize, String> {
    let size = text.trim().parse();
    size.map_err(|_| format!("expected a whole number from 1 to {MAX_SIZE}"))
}

fn limit(text: &str) -> Result<u64, String> {
    let limit = text.trim().parse().ok().filter(|&limit| limit > 0);
    limit.ok_or_else(|| format!("expected a whole number from 1 to {}", u64::MAX))
}
