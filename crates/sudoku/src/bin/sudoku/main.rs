//! The `sudoku` command.

mod answer;
mod arguments;
mod batch;
mod formats;
mod generating;
mod input;
mod solving;

use std::process::ExitCode;

use arguments::Arguments;

fn main() -> ExitCode {
    csp_cli::run(|arguments: Arguments| match &arguments.input {
        Some(input) => solving::solve(input, &arguments),
        None => generating::generate(arguments.generate.unwrap_or(0), &arguments),
    })
}
