//! Working through a stream of jobs on several threads, with the results in order.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::{iter, thread};

use csp_cli::{Failure, Progress, interrupted};
use rayon::prelude::*;

/// Enough jobs that threads seldom wait for the slowest, and few enough to take little memory.
const CHUNK: usize = 2048;

/// Does `work` on each job and hands the results to `deliver` in order, until Ctrl-C.
pub fn run<J: Send + 'static, R: Send>(
    jobs: impl Iterator<Item = J> + Send + 'static,
    threads: usize,
    work: impl Fn(J) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut jobs = jobs.take_while(|_| !interrupted());
    if threads == 1 {
        return jobs.try_for_each(|job| deliver(work(job)));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(Failure::no_threads)?;
    // With a thread to read, a chunk is whatever has arrived, and a slow pipe holds nothing up.
    let (sender, arrived) = mpsc::sync_channel(CHUNK);
    let reader =
        thread::Builder::new().spawn(move || jobs.try_for_each(|job| sender.send(job)).ok());
    let reader = reader.map_err(Failure::no_threads)?;
    // Chunks start small, so that the first results of slow jobs come soon.
    let mut size = threads;
    while let Ok(first) = arrived.recv() {
        let chunk: Vec<J> = iter::once(first)
            .chain(arrived.try_iter())
            .take(size)
            .collect();
        let results: Vec<R> = pool.install(|| chunk.into_par_iter().map(&work).collect());
        results.into_iter().try_for_each(&mut deliver)?;
        if interrupted() {
            return Ok(());
        }
        size = CHUNK.min(2 * size);
    }
    reader
        .join()
        .map(drop)
        .map_err(|panic| std::panic::resume_unwind(panic))
}

/// A bar of `steps`, or a count of puzzles. There is none when the results go to the terminal:
/// they show the progress themselves, and would tear a bar.
pub fn progress(activity: &str, steps: Option<u64>) -> Option<Progress> {
    (!io::stdout().is_terminal()).then(|| match steps {
        Some(steps) => Progress::bar(activity, steps),
        None => Progress::counter("puzzles"),
    })
}
