//! `--count`: the number of solutions.

use csp_cli::{Exit, Failure, Output, Progress};
use csp_core::Search;

use crate::arguments::Arguments;
use crate::listing::note_limit;

pub fn count(search: Search<'_>, arguments: &Arguments) -> Result<Exit, Failure> {
    let progress = Progress::spinner("counting");
    let outcome = match arguments.threads {
        None | Some(1) => search.count(),
        Some(threads) => search.parallel(threads.into()).count(),
    };
    drop(progress);

    // A count that was cut short must not pass for the answer.
    if Exit::from(outcome.status) == Exit::Finished {
        let output = Output::stdout();
        output.line(outcome.value)?;
        output.finish()?;
    }
    note_limit(outcome.status, outcome.value);
    Ok(arguments.run.report(outcome.status, &outcome.statistics))
}
