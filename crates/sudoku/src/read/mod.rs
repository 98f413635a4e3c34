//! Finding the puzzles in a text, in whatever way they were saved.
//!
//! Text passes through four steps: `brackets` turns JSON into plain lines, `line` cuts a line into
//! cells, `grid` puts rows together, and `symbols` works out the alphabet.

mod brackets;
mod cell;
mod grid;
mod line;
mod symbols;

use std::collections::VecDeque;
use std::fmt;

use crate::{Error, Puzzle};
use brackets::{Brackets, Piece};
use cell::Cell;
use grid::{Grids, Row};
use line::Line;

/// The puzzles of a text: one a line, a row a line, drawn, or as CSV, TSV or JSON.
///
/// A faulty puzzle is an error in its place, and reading goes on after it.
///
/// ```
/// let text = "Monday\n..1.\n..32\n1.4.\n..21\n\nTuesday\n..1.\n..32\n1.4\n..21\n";
/// let mut puzzles = sudoku::read(text);
/// assert_eq!(puzzles.next().unwrap()?.givens().count(), 7);
/// let error = puzzles.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 10: this row has 3 cells, not 4");
/// # Ok::<(), sudoku::Error>(())
/// ```
pub fn read(text: &str) -> Reader<impl Iterator<Item = &str>> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    Reader::new(lines.flat_map(|line| line.split('\r')))
}

/// An iterator of the puzzles in some lines. It holds little text at a time; see [`read`].
pub struct Reader<L> {
    lines: std::iter::Fuse<L>,
    line: usize,
    brackets: Brackets,
    grids: Grids,
    ready: VecDeque<Result<Puzzle, Error>>,
    label: Label,
    /// Whether the text has had a `[Puzzle]` section.
    has_sections: bool,
    first_ignored: Option<usize>,
}

/// What the last title, key or section name says about the grids after it.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Puzzle,
    /// A title mentions a solution: if the next grid is full, it is one.
    Solution,
    /// A key names a saved game, up to the next key.
    SavedKey,
    /// A section holds no puzzle, up to the next section.
    SavedSection,
}

impl<L: Iterator<Item: AsRef<str>>> Reader<L> {
    /// Reads from lines that come without their line breaks.
    pub fn new(lines: impl IntoIterator<IntoIter = L>) -> Reader<L> {
        Reader {
            lines: lines.into_iter().fuse(),
            line: 0,
            brackets: Brackets::default(),
            grids: Grids::default(),
            ready: VecDeque::new(),
            label: Label::Puzzle,
            has_sections: false,
            first_ignored: None,
        }
    }

    /// The line at which a solution or a saved game was first passed over, if any was so far.
    pub fn first_ignored(&self) -> Option<usize> {
        self.first_ignored
    }

    fn take_text(&mut self, text: &str) {
        if let Some(name) = section_name(text) {
            self.end_grid();
            let is_puzzle = name.starts_with("puzzle");
            self.has_sections |= is_puzzle;
            let is_saved = (self.has_sections && !is_puzzle) || name == "state";
            self.label = if is_saved {
                Label::SavedSection
            } else {
                label(&name)
            };
        } else if self.label == Label::SavedSection {
            self.ignore(self.line - 1);
        } else if self.brackets.concern(text) {
            for piece in self
                .brackets
                .rewrite(self.line, line::without_comment(text))
            {
                self.take_piece(piece);
            }
        } else {
            self.take_line(self.line, text);
        }
    }

    fn take_piece(&mut self, piece: Piece) {
        match piece {
            Piece::Line(line, text) => self.take_line(line, &text),
            Piece::Key(key) => {
                self.end_grid();
                let is_saved = key.eq_ignore_ascii_case("state");
                self.label = if is_saved {
                    Label::SavedKey
                } else {
                    label(&key)
                };
            }
        }
    }

    fn take_line(&mut self, line: usize, text: &str) {
        match line::classify(text) {
            Line::Border => {}
            Line::Gap => {
                let found = self.grids.gap();
                self.deliver(found);
            }
            Line::Title => {
                self.end_grid();
                self.label = label(text);
            }
            Line::Rows(rows) => {
                for cells in rows {
                    let found = self.grids.push(Row { line, cells });
                    self.deliver(found);
                }
            }
            Line::Puzzles(words) => {
                self.end_grid();
                self.take_puzzles(line, &words);
            }
        }
    }

    /// Sorts the long words of a line into puzzles and their solutions.
    fn take_puzzles(&mut self, line: usize, words: &[Vec<Cell>]) {
        let decode = |cells: &[Cell]| symbols::decode(cells, |_| line);
        if let [word] = words {
            return self.deliver([decode(word)]);
        }
        let longest = words.iter().map(Vec::len).max().unwrap_or(0);
        let mut found: Vec<_> = words.iter().map(|word| decode(word)).collect();
        if longest < 60 && found.iter().all(Result::is_err) {
            // These are the halves of one puzzle.
            found = vec![decode(&words.concat())];
        }
        let count = found.len();
        if !found.iter().all(is_full) {
            found.retain(|puzzle| !is_full(puzzle));
        }
        found.dedup_by(|later, earlier| match (later, earlier) {
            (Ok(later), Ok(earlier)) => continues(later, earlier),
            _ => false,
        });
        if found.len() < count {
            self.ignore(line);
        }
        self.deliver(found);
    }

    fn end_grid(&mut self) {
        let found = self.grids.end();
        self.deliver(found);
    }

    fn deliver(&mut self, found: impl IntoIterator<Item = Result<Puzzle, Error>>) {
        for puzzle in found {
            match self.label {
                Label::SavedKey => self.ignore(self.line),
                Label::Solution if is_full(&puzzle) => self.ignore(self.line),
                _ => self.ready.push_back(puzzle),
            }
            if self.label == Label::Solution {
                self.label = Label::Puzzle;
            }
        }
    }

    fn ignore(&mut self, line: usize) {
        self.first_ignored.get_or_insert(line);
    }
}

impl<L: Iterator<Item: AsRef<str>>> Iterator for Reader<L> {
    type Item = Result<Puzzle, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(text) = self.lines.next() else {
                if let Some(piece) = self.brackets.flush() {
                    self.take_piece(piece);
                }
                self.end_grid();
                break;
            };
            self.line += 1;
            self.take_text(text.as_ref());
        }
        self.ready.pop_front()
    }
}

impl<L> fmt::Debug for Reader<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("line", &self.line)
            .finish_non_exhaustive()
    }
}

/// The name, in lower case, in a line such as `[Puzzle]`.
fn section_name(text: &str) -> Option<String> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let starts_as_word = name.bytes().take(4).filter(u8::is_ascii_alphabetic).count() == 4;
    let is_name = name.len() < 30 && name.chars().all(|c| c.is_alphanumeric() || c == ' ');
    (starts_as_word && is_name).then(|| name.to_lowercase())
}

fn label(title: &str) -> Label {
    let title = title.to_lowercase();
    match ["solution", "solved", "answer"]
        .iter()
        .any(|word| title.contains(word))
    {
        true => Label::Solution,
        false => Label::Puzzle,
    }
}

fn is_full(puzzle: &Result<Puzzle, Error>) -> bool {
    puzzle
        .as_ref()
        .is_ok_and(|puzzle| !puzzle.values.contains(&0))
}

/// Whether `later` is `earlier` with more cells filled in.
fn continues(later: &Puzzle, earlier: &Puzzle) -> bool {
    let mut pairs = earlier.values.iter().zip(&later.values);
    later.shape == earlier.shape && later != earlier && pairs.all(|(&a, &b)| a == 0 || a == b)
}
