//! Reads the model, unless the run has to stop first.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

use csp_cli::{Exit, Failure, Output, TextInput, exit_code};
use csp_flatzinc::Instance;

use crate::answer::UNKNOWN;
use crate::stopping::Stopping;

/// As much as the library takes.
const MAX_BYTES: usize = 2_000_000_000;
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// Loading cannot be interrupted, and may wait for input for ever. Since there is nothing to lose
/// yet, a watchdog answers "unknown" and ends the process if it is time to stop.
pub fn load(file: &Path, stopping: Stopping) -> Result<Instance, Failure> {
    let (loading, loaded) = mpsc::channel::<()>();
    let watchdog = thread::Builder::new().spawn(move || {
        while loaded.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if stopping.is_due() {
                let output = Output::stdout();
                let answered = output.line(UNKNOWN).and(output.finish());
                process::exit(exit_code(answered.map(|()| Exit::Finished)).into());
            }
        }
    });
    let instance = read(file);
    drop(loading);
    // Once it has ended, it cannot answer a second time.
    let _ = watchdog.map(thread::JoinHandle::join);
    instance
}

fn read(file: &Path) -> Result<Instance, Failure> {
    if file.extension().is_some_and(|extension| extension == "mzn") {
        return Err(Failure::BadInput(format!(
            "{0} is MiniZinc, not FlatZinc: run `minizinc --solver csp {0}`",
            file.display()
        )));
    }
    let mut input = TextInput::open(file, MAX_BYTES)?;
    let text = input.read_all(MAX_BYTES)?;
    text.parse::<Instance>()
        .map_err(|error| Failure::BadInput(format!("{}: {error}", input.name())))
}
