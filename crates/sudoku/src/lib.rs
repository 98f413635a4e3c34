//! Sudoku: fill a grid so that no row, column or box has a symbol twice.
//!
//! ```
//! use sudoku::{Puzzle, Rules, Sudoku};
//!
//! let puzzle: Puzzle = "..1. ..32 1.4. ..21".parse()?;
//! let sudoku = Sudoku::new(puzzle.shape(), Rules::Classic)?;
//! let solutions = sudoku.search(&puzzle)?.all_solutions().value;
//! assert_eq!(solutions.len(), 1);
//! assert_eq!(sudoku.fill(&puzzle, &solutions[0])?.to_string(), "2314413212433421");
//! # Ok::<(), sudoku::Error>(())
//! ```
//!
//! [`read`] finds the puzzles in a text, [`Sudoku`] is the constraint model, and
//! [`Sudoku::generate`] makes new puzzles. Rows and columns count from 0, and values from 1,
//! whatever symbols a puzzle is written in.

mod alphabet;
mod error;
mod generate;
mod model;
mod puzzle;
mod read;
mod shape;

pub use error::Error;
pub use model::{Rules, Sudoku};
pub use puzzle::{Given, Puzzle};
pub use read::{Reader, read};
pub use shape::Shape;
