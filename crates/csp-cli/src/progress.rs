//! Signs of life on standard error.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(500);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// A spinner or a bar. It shows only on a terminal and only once the work has lasted a moment,
/// and it is erased when dropped.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    /// The drawing thread, and the channel whose closing stops it.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// For work that cannot be measured: shows `activity` and the time spent.
    pub fn spinner(activity: &str) -> Self {
        Self::start(0, None, "{spinner} {msg} {elapsed}", activity)
    }

    /// For an unknown number of steps: shows how many `things` are done.
    pub fn counter(things: &str) -> Self {
        Self::start(0, None, "{spinner} {human_pos} {msg} {elapsed}", things)
    }

    /// For a known number of steps: shows the share that is done and the time left.
    pub fn bar(activity: &str, steps: u64) -> Self {
        Self::resumed_bar(activity, 0, steps)
    }

    /// A bar of which an earlier run has `done` some steps. They do not count towards the pace.
    pub fn resumed_bar(activity: &str, done: u64, steps: u64) -> Self {
        let template = "{msg} {wide_bar} {percent}% {elapsed}, {left}";
        Self::start(done, Some(steps), template, activity)
    }

    /// Records that `steps` more are done. Any thread may call it.
    pub fn advance(&self, steps: u64) {
        self.bar.inc(steps);
    }

    /// Erases the display while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    fn start(done: u64, steps: Option<u64>, template: &str, message: &str) -> Self {
        let left = move |state: &ProgressState, text: &mut dyn Write| {
            let to_do = steps.unwrap_or(0).saturating_sub(state.pos());
            let _ = match time_left(state.elapsed(), state.pos() - done, to_do) {
                Some(time) => write!(text, "{:#} left", HumanDuration(time)),
                None => write!(text, "time left unknown"),
            };
        };
        let style = ProgressStyle::with_template(template).expect("the templates above are valid");
        let bar = ProgressBar::with_draw_target(steps, ProgressDrawTarget::hidden())
            .with_style(style.with_key("left", left))
            .with_position(done)
            .with_message(message.to_owned());
        let on_terminal = io::stderr().is_terminal();
        let painter = on_terminal.then(|| paint(bar.clone())).flatten();
        Progress { bar, painter }
    }
}

/// At the mean pace so far. indicatif's own estimate reads "0s" until the first step is done.
fn time_left(elapsed: Duration, done: u64, to_do: u64) -> Option<Duration> {
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * to_do as f64 / done as f64).ok()
}

fn paint(bar: ProgressBar) -> Option<(Sender<()>, JoinHandle<()>)> {
    let (stop, stopped) = mpsc::channel();
    let painter = thread::Builder::new().spawn(move || {
        let running_after = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if running_after(QUIET_START) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            while running_after(REDRAW_INTERVAL) {
                bar.tick();
            }
            bar.finish_and_clear();
        }
    });
    Some((stop, painter.ok()?))
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.painter.take() {
            drop(stop);
            let _ = painter.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_mean_pace_and_is_unknown_without_one() {
        let minute = Duration::from_secs(60);
        assert_eq!(time_left(minute, 10, 30), Some(3 * minute));
        assert_eq!(time_left(minute, 0, 30), None);
    }
}
