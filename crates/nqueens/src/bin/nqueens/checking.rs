//! `--check`: whether the boards in a file are solutions.

use std::path::Path;

use csp_cli::{Exit, Failure, Output, TextInput, counted, interrupted};
use itertools::process_results;

/// Enough for a list of 25 million columns.
const MAX_LINE_BYTES: usize = 256 << 20;

pub fn check(path: &Path) -> Result<Exit, Failure> {
    let input = TextInput::open(path, MAX_LINE_BYTES)?;
    let name = input.name().to_owned();
    let output = Output::stdout();
    let (mut boards, mut wrong) = (0, 0);
    let checked = process_results(input, |lines| {
        for verdict in nqueens::check(lines) {
            if interrupted() {
                return Err(Failure::Interrupted);
            }
            let verdict =
                verdict.map_err(|error| Failure::bad_input(format_args!("{name}: {error}")))?;
            boards += 1;
            if let Some(conflict) = verdict.conflict() {
                wrong += 1;
                let line = verdict.line();
                output.line(format_args!("board {boards}, line {line}: {conflict}"))?;
            }
        }
        Ok(())
    })?;
    let reported = checked.and_then(|()| {
        let solutions = counted(boards - wrong, "solution");
        output.line(format_args!(
            "{} checked: {solutions}",
            counted(boards, "board")
        ))?;
        output.finish()
    });
    match reported {
        // A reader that leaves early must not turn a failed check into a success.
        Ok(()) | Err(Failure::ClosedPipe) if wrong > 0 => Ok(Exit::Failed),
        reported => reported.map(|()| Exit::Finished),
    }
}
