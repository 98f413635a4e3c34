//! How a command ends: its exit codes, its failures, and the wrapper around `main`.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use csp_core::{Status, Stop};

use crate::{interrupt, note};

/// The exit codes of every command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// The work is done, also when there is no solution.
    Finished = 0,
    /// A check that was asked for failed, or I/O failed.
    Failed = 1,
    /// The arguments or the input are wrong.
    BadInput = 2,
    /// A limit stopped the search before it had the answer.
    Incomplete = 3,
    /// The user pressed Ctrl-C.
    Interrupted = 130,
}

impl From<Status> for Exit {
    /// A search that found as many solutions as were asked for has finished.
    fn from(status: Status) -> Self {
        match status {
            Status::Exhausted | Status::Stopped(Stop::Solutions) => Exit::Finished,
            Status::Stopped(Stop::Cancelled) => Exit::Interrupted,
            _ => Exit::Incomplete,
        }
    }
}

/// Why a command gave up. [`run`] turns it into one line and an exit code.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// Wrong arguments or input. The message names the cause and the place.
    #[error("{0}")]
    BadInput(String),
    /// Reading or writing failed.
    #[error("cannot {action}: {source}")]
    Io {
        /// What was being done, such as "read board.txt".
        action: String,
        /// What the system answered.
        source: io::Error,
    },
    /// Whoever read the output has stopped reading, as `head` does.
    #[error("the output was closed")]
    ClosedPipe,
    /// Ctrl-C came while the command was waiting for input.
    #[error("interrupted")]
    Interrupted,
}

impl Failure {
    /// Wrong arguments or input, described by `message`.
    pub fn bad_input(message: impl Display) -> Self {
        Failure::BadInput(message.to_string())
    }

    pub(crate) fn writing(source: io::Error) -> Self {
        match source.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Io {
                action: "write to standard output".to_owned(),
                source,
            },
        }
    }

    fn report(&self) -> Exit {
        let (exit, is_error) = match self {
            Failure::BadInput(_) => (Exit::BadInput, true),
            Failure::Io { .. } => (Exit::Failed, true),
            // Ctrl-C reaches every program of a pipeline, and the reader may die first.
            Failure::ClosedPipe if !interrupt::interrupted() => (Exit::Finished, false),
            Failure::ClosedPipe | Failure::Interrupted => (Exit::Interrupted, false),
        };
        if is_error {
            note(format_args!("error: {self}"));
        }
        exit
    }
}

/// The whole of a `main`: parses the arguments, catches Ctrl-C, runs `command` and reports its
/// failure, if any, as one line on standard error.
pub fn run<A: clap::Parser>(command: impl FnOnce(A) -> Result<Exit, Failure>) -> ExitCode {
    interrupt::catch_ctrl_c();
    let result = match A::try_parse() {
        Ok(arguments) => command(arguments),
        Err(error) if error.use_stderr() => Err(Failure::BadInput(one_line(&error))),
        Err(help) => help
            .print()
            .and_then(|()| io::stdout().flush())
            .map(|()| Exit::Finished)
            .map_err(Failure::writing),
    };
    ExitCode::from(result.unwrap_or_else(|failure| failure.report()) as u8)
}

/// Clap's message and its tips, without the usage text that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let paragraphs: Vec<String> = text
        .trim_start_matches("error: ")
        .split("\n\n")
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
        .map(|text| text.lines().map(str::trim).collect::<Vec<_>>().join(" "))
        .collect();
    paragraphs.join("; ")
}
