//! What ends a run early: the time limit, Ctrl-C and SIGTERM.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use csp_cli::cancel_flag;
use csp_core::Limits;

/// The reasons to stop. Time counts from the start of the process.
#[derive(Clone, Copy)]
pub struct Stopping {
    deadline: Option<Instant>,
}

impl Stopping {
    /// From here on, SIGTERM asks the search to stop, as Ctrl-C does.
    pub fn new(started: Instant, milliseconds: Option<u64>) -> Stopping {
        // If no handler can be installed, the signal still ends the process, only without a report.
        let _ = signal_hook::flag::register(signal_hook::consts::SIGTERM, cancel_flag());
        let time = milliseconds.map(Duration::from_millis);
        Stopping {
            deadline: time.and_then(|time| started.checked_add(time)),
        }
    }

    pub fn is_due(self) -> bool {
        cancel_flag().load(Ordering::Relaxed) || self.time_left() == Some(Duration::ZERO)
    }

    /// The limits of a search that starts now.
    pub fn limits(self) -> Limits {
        let limits = Limits::new().cancel(cancel_flag());
        self.time_left().into_iter().fold(limits, Limits::time)
    }

    fn time_left(self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }
}
