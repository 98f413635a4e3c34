//! `--merge`: the total of a count that was done in shards.

use std::path::PathBuf;

use csp_cli::{Exit, Failure};
use nqueens::Tally;

use crate::{checkpoint, counting};

pub fn merge(files: &[PathBuf]) -> Result<Exit, Failure> {
    let (mut tallies, mut refusals) = (Vec::new(), Vec::new());
    for file in files {
        match checkpoint::read(file) {
            Ok(tally) => tallies.push((file.display(), tally)),
            Err(Failure::BadInput(refusal)) => refusals.push(refusal),
            Err(failure) => return Err(failure),
        }
    }
    if !refusals.is_empty() {
        return Err(Failure::BadInput(refusals.join("; ")));
    }
    counting::print(Tally::merge(&tallies).map_err(Failure::bad_input)?)?;
    Ok(Exit::Finished)
}
