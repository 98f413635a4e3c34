//! Side-by-side runs against other solvers: `cargo bench --bench peers -- queens`.
//!
//! A suite is a file that lists [`Row`]s. To add one, write that file, then give it a variant of
//! [`Suite`] and an arm in [`Suite::rows`]. The method is described in docs/performance.md.

mod counter;
mod measure;
mod queens;
mod row;
mod scaling;
mod sudoku;
mod table;
mod tool;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};

use row::Row;
use tool::Toolbox;

/// Runs our commands and their peers in turn, and prints a Markdown table of the results.
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench peers --")]
struct Arguments {
    #[command(subcommand)]
    suite: Option<Suite>,

    /// How often each side runs; the median time is reported
    #[arg(long, global = true, default_value = "9")]
    rounds: NonZeroUsize,

    /// Run only the rows whose name contains this text
    #[arg(long, global = true, value_name = "TEXT")]
    only: Option<String>,

    /// Cargo passes this flag to every benchmark.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Default, Subcommand)]
enum Suite {
    /// N-queens against Gecode, and listing boards against counting them (the default)
    #[default]
    Queens,
    /// Lists of Sudoku puzzles against Gecode, and a million puzzles in one file
    Sudoku {
        /// Lists with one uniquely solvable 9×9 puzzle a line; the first also fills the million
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,

        /// Repeat each list until it has at least this many puzzles
        #[arg(long, default_value = "2000", value_name = "N")]
        puzzles: NonZeroUsize,
    },
    /// Two threads against one, and a model against one ten times its size
    Scaling,
    /// The queens counter against the bitmask backtracker, which takes a minute a round
    Counter,
    /// The balance of the counter's shards, and its peak memory
    Shares,
}

impl Suite {
    fn rows(self) -> Result<Vec<Row>> {
        match self {
            Suite::Queens => Ok(queens::rows()),
            Suite::Sudoku { files, puzzles } => sudoku::rows(&files, puzzles),
            Suite::Scaling => Ok(scaling::rows()),
            Suite::Counter => Ok(counter::rows()),
            Suite::Shares => counter::print_shares().map(|()| Vec::new()),
        }
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut rows = arguments.suite.unwrap_or_default().rows()?;
    if rows.is_empty() {
        return Ok(());
    }
    if let Some(text) = &arguments.only {
        let names: Vec<_> = rows.iter().map(|row| row.name.as_str()).collect();
        ensure!(
            names.iter().any(|name| name.contains(text)),
            "no row's name contains {text:?}; the rows are:\n{}",
            names.join("\n")
        );
        rows.retain(|row| row.name.contains(text));
    }

    let programs = rows.iter().flat_map(|row| [&row.peer, &row.ours]);
    let toolbox = Toolbox::build(programs.map(|program| program.tool))?;

    println!("{}", table::HEADER);
    for row in &rows {
        let comparison = row
            .compare(&toolbox, arguments.rounds)
            .with_context(|| format!("in the row {:?}", row.name))?;
        println!("{}", table::line(row, &comparison));
    }
    Ok(())
}
