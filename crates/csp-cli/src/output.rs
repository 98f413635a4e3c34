//! Standard output for results that come anywhere from once an hour to a million times a second.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::{Failure, interrupt};

const BUFFER_BYTES: usize = 64 * 1024;
const FLUSH_INTERVAL: Duration = Duration::from_millis(25);

/// Buffered standard output that never holds a result back for long.
///
/// A flood of results costs one system call per buffer. A background thread flushes the buffer
/// many times a second, so a lone result shows while the search is busy with the next. If that
/// flush fails, it raises the [`cancel_flag`](crate::cancel_flag) and the next call returns the
/// error: so call [`finish`](Self::finish) before reporting why a search stopped.
#[derive(Debug)]
pub struct Output(Arc<Mutex<Shared>>);

#[derive(Debug)]
struct Shared {
    writer: BufWriter<Stdout>,
    background_error: Option<io::Error>,
}

impl Output {
    /// Starts buffering standard output.
    pub fn stdout() -> Self {
        let shared = Arc::new(Mutex::new(Shared {
            writer: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            background_error: None,
        }));
        let weak = Arc::downgrade(&shared);
        // Without the thread, results are late but none is lost.
        let _ = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(FLUSH_INTERVAL);
                let Some(shared) = weak.upgrade() else { return };
                let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
                if let Err(error) = shared.writer.flush() {
                    shared.background_error = Some(error);
                    interrupt::cancel_searches();
                    return;
                }
            }
        });
        Output(shared)
    }

    /// Writes `bytes` as they are.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.with_writer(|writer| writer.write_all(bytes.as_ref()))
    }

    /// Writes `text` and a line break.
    pub fn line(&self, text: impl Display) -> Result<(), Failure> {
        self.with_writer(|writer| writeln!(writer, "{text}"))
    }

    /// Lends the buffer to something that writes to any [`Write`].
    pub fn stream(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.with_writer(|writer| write(writer))
    }

    /// Writes what is left in the buffer, and tells whether everything arrived.
    pub fn finish(self) -> Result<(), Failure> {
        self.with_writer(BufWriter::flush)
    }

    fn with_writer(
        &self,
        action: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let mut shared = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match shared.background_error.take() {
            Some(error) => Err(error),
            None => action(&mut shared.writer),
        }
        .map_err(Failure::writing)
    }
}

impl Drop for Output {
    /// Results that came before a failure are still delivered.
    fn drop(&mut self) {
        let _ = self.with_writer(BufWriter::flush);
    }
}
