//! Side-by-side runs against other solvers: `cargo bench --bench peers -- queens`.
//!
//! benches/README.md has the method, and says how to add a suite.

mod challenge;
mod counter;
mod cp_sat;
mod everyday;
mod flatzinc;
mod large;
mod measure;
mod pentominoes;
mod queens;
mod row;
mod scaling;
mod sudoku;
mod table;
mod tool;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use tool::{Tool, Toolbox};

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

        /// Also run this build of programs/tdoku.cpp
        #[arg(long, value_name = "FILE")]
        tdoku: Option<String>,
    },
    /// MiniZinc models against fzn-gecode, which takes a minute a round
    Flatzinc {
        /// A checkout of MiniZinc/minizinc-benchmarks
        checkout: PathBuf,
    },
    /// Problems of the MiniZinc Challenge against other solvers, in one round whatever --rounds says
    Challenge(challenge::Arguments),
    /// Assignments, knapsacks, tours and plans, in the same way
    Everyday(challenge::Arguments),
    /// All tilings by pentominoes, against a bitmask program
    Pentominoes,
    /// Rosters, job shops, routes and projects against CP-SAT, in one round whatever --rounds says
    CpSat(cp_sat::Arguments),
    /// Two threads against one, and a model against one ten times its size
    Scaling,
    /// Large, easy models against a tenth of their size
    Large {
        /// Compare with fzn-gecode instead, which gets a minute for each
        #[arg(long)]
        gecode: bool,
    },
    /// The queens counter against the bitmask backtracker, which takes a minute a round
    Counter {
        /// Also run this build of Kluev's counter for N queens; repeat it for each N
        #[arg(long, value_name = "N=FILE")]
        kluev: Vec<counter::Kluev>,
    },
    /// The balance of the counter's shards, and its peak memory
    Shares,
}

fn main() -> Result<()> {
    // Cargo runs a benchmark in its package's folder, but the paths that users give start at the workspace.
    std::env::set_current_dir(tool::WORKSPACE)?;
    let arguments = Arguments::parse();
    let (rounds, only) = (arguments.rounds, arguments.only.as_deref());
    let rows = match arguments.suite.unwrap_or_default() {
        Suite::Queens => queens::rows(),
        Suite::Sudoku {
            files,
            puzzles,
            tdoku,
        } => sudoku::rows(&files, puzzles, tdoku.as_deref().map(Tool::at))?,
        Suite::Pentominoes => pentominoes::rows(),
        Suite::Scaling => scaling::rows(),
        Suite::Large { gecode } => large::rows(gecode)?,
        Suite::Counter { kluev } => counter::rows(&kluev),
        Suite::Flatzinc { checkout } => return flatzinc::print(&checkout, rounds, only),
        Suite::Challenge(arguments) => return challenge::print(&arguments, only),
        Suite::Everyday(arguments) => return everyday::print(&arguments, only),
        Suite::CpSat(arguments) => return cp_sat::print(&arguments, only),
        Suite::Shares => return counter::print_shares(),
    };
    let rows = row::select(rows, |row| &row.name, only)?;

    let programs = rows.iter().flat_map(|row| [&row.peer, &row.ours]);
    let toolbox = Toolbox::build(programs.map(|program| program.tool))?;

    println!("{}", table::HEADER);
    for row in &rows {
        let comparison = row
            .compare(&toolbox, rounds)
            .with_context(|| format!("in the row {:?}", row.name))?;
        println!("{}", table::line(row, &comparison));
    }
    Ok(())
}
