//! The n-queens puzzle.
