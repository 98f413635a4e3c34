//! The `csp-lab` command. Each subcommand has a file, with its `Arguments` and its `run`.

mod methods;
mod problem;

use std::process::ExitCode;

use clap::Parser;
use csp_cli::{Exit, Failure};

/// Study how pruning strategies search a constraint problem
#[derive(Parser)]
#[command(name = "csp-lab", version, after_help = problem::HELP)]
#[command(arg_required_else_help = false)]
enum Command {}

fn run(command: Command) -> Result<Exit, Failure> {
    match command {}
}

fn main() -> ExitCode {
    csp_cli::run(run)
}
