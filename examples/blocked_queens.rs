//! Decides the published instances of blocked queens (CSPLib 80), and of queens completion and
//! excluded diagonals (CSPLib 79; Gent, Jefferson and Nightingale, 2017).

mod shared;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use csp_core::constraints::all_different;
use csp_core::{Limits, Order, Strategy};
use nqueens::{Board, PartialBoard, Queens, Square};
use shared::csplib::read;
use shared::options::{exit, print, read_file};

#[derive(Parser)]
struct Arguments {
    /// CSPLib's .param files
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// How many of a file's first diagonals to exclude; needed if it lists more than n
    #[arg(long)]
    diagonals: Option<usize>,

    /// Give up on an instance after this long
    #[arg(long, default_value_t = 5)]
    seconds: u32,

    /// Learn clauses, instead of branching where constraints have failed most
    #[arg(long)]
    learn: bool,
}

/// The verdict, and how many failures it took.
fn decide(start: &PartialBoard, learns: bool, limits: Limits) -> Result<(&'static str, u64)> {
    let mut queens = Queens::new(start.size())?;
    // Every column needs a queen too, and with so many squares blocked it often has one place left.
    let columns = all_different(queens.rows()).hidden_singles();
    queens.model_mut().add(columns)?;
    let search = queens.completions(start)?;
    let search = if learns {
        search.strategy(Strategy::Learn)
    } else {
        search.order(Order::DomWdeg)
    };
    let outcome = search.limits(limits).first();
    let verdict = match outcome.value {
        Some(solution) => {
            let board = Board::from_columns(queens.board(&solution)?.columns().to_vec())?;
            let has_queen = |square: Square| board.columns()[square.row()] == square.column();
            let fits = start.queens().all(has_queen) && !start.blocked().any(has_queen);
            ensure!(fits, "the solution does not fit the instance");
            "satisfiable"
        }
        None if outcome.status.is_exhausted() => "unsatisfiable",
        None => "undecided",
    };
    Ok((verdict, outcome.statistics.failures))
}

fn report(file: &Path, arguments: &Arguments) -> Result<()> {
    let start = read_file(file, |text| read(text, arguments.diagonals))?;
    let limits = Limits::new().time(Duration::from_secs(arguments.seconds.into()));
    let began = Instant::now();
    let (verdict, failures) =
        decide(&start, arguments.learn, limits).with_context(|| file.display().to_string())?;
    let seconds = began.elapsed().as_secs_f64();
    Ok(print(format!(
        "{}\t{verdict}\t{seconds:.3}\t{failures}",
        file.display()
    ))?)
}

fn run(arguments: Arguments) -> Result<()> {
    print("file\tverdict\tseconds\tfailures")?;
    arguments
        .files
        .iter()
        .try_for_each(|file| report(file, &arguments))
}

fn main() -> std::process::ExitCode {
    exit(run(Arguments::parse()))
}

/// The two boards of four queens have the columns 1 3 0 2 and 2 0 3 1.
#[test]
fn each_format_is_read_and_decided() -> Result<()> {
    let diagonals = "n = 4\nnumdiags = 3\ndiags = [[0, 1], [3, 0], [2, 0]]";
    for (text, count, verdict) in [
        (
            "letting n = 4\nletting blocks = [[1,2],\n]",
            None,
            "satisfiable",
        ),
        (
            "letting n = 4\nletting blocks = [[1,2],[1,3]]",
            None,
            "unsatisfiable",
        ),
        (
            "letting n = 4\nletting init = [[0, 1]]",
            None,
            "satisfiable",
        ),
        (
            "letting n = 4\nletting init = [[0, 0]]",
            None,
            "unsatisfiable",
        ),
        (
            "n = 4\ninit = [[0, 1]]\nblocks = [[2, 4]]",
            None,
            "unsatisfiable",
        ),
        (
            "Title\n$ n = 5\nletting n be 4\nletting init be [[0, 1]] $ a = b",
            None,
            "satisfiable",
        ),
        (diagonals, None, "unsatisfiable"),
        (diagonals, Some(2), "satisfiable"),
        (diagonals, Some(3), "unsatisfiable"),
    ] {
        for learns in [false, true] {
            assert_eq!(
                decide(&read(text, count)?, learns, Limits::new())?.0,
                verdict,
                "{text}"
            );
        }
    }
    Ok(())
}
