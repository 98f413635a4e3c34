//! The files of `--checkpoint` and `--merge`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use csp_cli::{Failure, TextInput, write_file};
use nqueens::Tally;

const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// A real file has about 200 bytes.
const MAX_FILE_BYTES: usize = 64 << 10;

/// The file in which a count keeps its progress.
pub struct Checkpoint {
    path: PathBuf,
    /// What the file holds, if it exists.
    saved: Option<Tally>,
    last_attempt: Option<Instant>,
}

impl Checkpoint {
    /// Advances a new `tally` to where the file left it, if there is a file. Writes nothing.
    pub fn resume(path: &Path, tally: &mut Tally) -> Result<Checkpoint, Failure> {
        if path == Path::new("-") {
            return Err(Failure::bad_input("--checkpoint needs a file, not -"));
        }
        // If there is no telling, reading says why.
        let exists = path.try_exists().unwrap_or(true);
        let saved = exists.then(|| read(path)).transpose()?;
        if let Some(saved) = &saved {
            if (saved.size(), saved.shard()) != (tally.size(), tally.shard()) {
                return Err(Failure::bad_input(format_args!(
                    "{} holds {saved}, not {tally}",
                    path.display()
                )));
            }
            *tally = saved.clone();
        }
        Ok(Checkpoint {
            path: path.to_owned(),
            saved,
            last_attempt: None,
        })
    }

    /// Saves at the first call, which proves the file writable, and then every few seconds.
    pub fn save_if_due(&mut self, tally: &Tally) -> Option<Result<(), Failure>> {
        let is_due = (self.last_attempt).is_none_or(|last| last.elapsed() >= SAVE_INTERVAL);
        is_due.then(|| self.save(tally))
    }

    /// Saves unless the file is up to date, so a finished one may be read-only.
    pub fn save_if_new(&mut self, tally: &Tally) -> Result<(), Failure> {
        match self.saved.as_ref() == Some(tally) {
            true => Ok(()),
            false => self.save(tally),
        }
    }

    fn save(&mut self, tally: &Tally) -> Result<(), Failure> {
        let result = write_file(&self.path, &tally.to_json());
        self.last_attempt = Some(Instant::now());
        result?;
        self.saved = Some(tally.clone());
        Ok(())
    }
}

pub fn read(path: &Path) -> Result<Tally, Failure> {
    let mut input = TextInput::open(path, MAX_FILE_BYTES)?;
    let text = input.read_all(MAX_FILE_BYTES)?;
    Tally::from_json(&text)
        .map_err(|error| Failure::bad_input(format_args!("{}: {error}", input.name())))
}
