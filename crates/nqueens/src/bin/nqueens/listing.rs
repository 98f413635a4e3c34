//! The default mode: print each solution as it is found.

use csp_cli::{Exit, Failure, Output, Progress, counted, note};
use csp_core::{Search, Status, Stop};
use nqueens::Queens;

use crate::arguments::Arguments;
use crate::formats::Format;

pub fn list(
    queens: &Queens,
    mut search: Search<'_>,
    arguments: &Arguments,
) -> Result<Exit, Failure> {
    // Once boards appear they are the sign of life, and a spinner would garble them.
    let progress = Progress::spinner("searching");
    let first = search.next();
    drop(progress);

    let layout = arguments
        .format
        .layout(queens.rows().len(), arguments.limit);
    let output = Output::stdout();
    output.write(layout.opening())?;
    let mut text = String::new();
    let mut listed = 0;
    for solution in first.into_iter().chain(&mut search) {
        text.clear();
        let board = queens.board(&solution).map_err(Failure::bad_input)?;
        layout.board(&board, listed, &mut text);
        output.write(&text)?;
        listed += 1;
    }
    let status = search.status();
    output.write(layout.closing(listed, status))?;
    output.finish()?;

    // The last line of the default format says it already.
    if arguments.format != Format::Boards {
        note_limit(status, listed);
    }
    Ok(arguments.run.report(status, &search.statistics()))
}

/// Says on standard error if `--limit` ended the search.
pub fn note_limit(status: Status, found: u64) {
    if status == Status::Stopped(Stop::Solutions) {
        note(format_args!(
            "limit reached after {}",
            counted(found, "solution")
        ));
    }
}
