//! The `nqueens` command.

mod arguments;
mod counting;
mod formats;
mod listing;
mod start;

use std::process::ExitCode;

use csp_cli::{Exit, Failure, note};

use arguments::Arguments;

fn main() -> ExitCode {
    csp_cli::run(solve)
}

fn solve(arguments: Arguments) -> Result<Exit, Failure> {
    let (queens, start) = start::prepare(&arguments)?;
    let search = queens.completions(&start).map_err(Failure::bad_input)?;
    let search = arguments.search.apply(search).limits(arguments.limits());
    if let Some(conflict) = start.conflict() {
        note(format_args!("note: {conflict}"));
    }
    if arguments.count {
        counting::count(search, &arguments)
    } else {
        listing::list(&queens, search, &arguments)
    }
}
