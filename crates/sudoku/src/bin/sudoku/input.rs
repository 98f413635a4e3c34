//! Where the puzzles come from: a file, standard input, or the argument itself.

use std::iter;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};

use csp_cli::{Failure, TextInput};
use sudoku::{Puzzle, Reader};

/// Room for some 12,000 puzzles in one line of JSON.
const MAX_LINE_BYTES: usize = 1 << 20;

type Lines = Box<dyn Iterator<Item = Result<String, Failure>> + Send>;

pub struct Input {
    pub name: String,
    /// The length, if it is a plain file.
    pub bytes: Option<u64>,
    lines: Lines,
}

/// One step through the input. `P` is a puzzle, and later what became of it.
pub enum Entry<P> {
    /// A puzzle, and how many bytes were read to reach it.
    Puzzle(P, u64),
    /// Something that is not a puzzle was passed over, first at this line.
    Ignored(usize),
    Failed(Failure),
}

impl Input {
    pub fn open(argument: &Path) -> Result<Input, Failure> {
        if let Some(text) = argument.to_str().filter(|text| is_puzzle(text)) {
            let lines: Vec<_> = text.lines().map(|line| Ok(line.to_owned())).collect();
            let lines = Box::new(lines.into_iter());
            return Ok(Input {
                name: "the argument".into(),
                bytes: None,
                lines,
            });
        }
        let text = TextInput::open(argument, MAX_LINE_BYTES)?;
        Ok(Input {
            name: text.name().to_owned(),
            bytes: text.length(),
            lines: Box::new(text),
        })
    }

    pub fn entries(self) -> impl Iterator<Item = Entry<Result<Puzzle, sudoku::Error>>> + Send {
        // The reader owns the lines, so their length and their failure come out by the side.
        let bytes = Arc::new(AtomicU64::new(0));
        let (counted, (fail, failed)) = (Arc::clone(&bytes), mpsc::channel());
        let lines = self.lines.map_while(move |line| {
            let line = line.map_err(|failure| fail.send(failure)).ok()?;
            counted.fetch_add(line.len() as u64 + 1, Ordering::Relaxed);
            Some(line)
        });
        let mut reader = Reader::new(lines);
        let mut has_told = false;
        iter::from_fn(move || {
            let puzzle = reader.next();
            let ignored = reader.first_ignored().filter(|_| !has_told);
            has_told |= ignored.is_some();
            let next = match puzzle {
                Some(puzzle) => Some(Entry::Puzzle(puzzle, bytes.swap(0, Ordering::Relaxed))),
                None => failed.try_recv().ok().map(Entry::Failed),
            };
            let entries = [ignored.map(Entry::Ignored), next];
            entries.iter().any(Option::is_some).then_some(entries)
        })
        .flatten()
        .flatten()
    }
}

/// Whether an argument that names no file was meant as a puzzle, and is not a mistyped path.
fn is_puzzle(text: &str) -> bool {
    let letters = text.matches(|c: char| c.is_lowercase() && c != 'x').count();
    let could_be_path = letters >= 3 && text.len() < 80;
    let first = sudoku::read(text).next();
    !Path::new(text).exists() && first.is_some_and(|first| first.is_ok() || !could_be_path)
}
