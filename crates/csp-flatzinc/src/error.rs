//! Why a text was refused, and where.

/// Why a FlatZinc text cannot be solved. It prints as `line 3, column 12: reason`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {reason}")]
pub struct Error {
    line: usize,
    column: usize,
    reason: String,
}

impl Error {
    pub(crate) fn new(text: &str, fault: Fault) -> Error {
        let before = text[..fault.at].chars().rev();
        Error {
            line: 1 + line_ends(&text[..fault.at]),
            column: 1 + before.take_while(|c| !matches!(c, '\n' | '\r')).count(),
            reason: fault.reason,
        }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// Why a program cannot be solved, and where in the text, in bytes.
#[derive(Debug)]
pub(crate) struct Fault {
    pub at: usize,
    pub reason: String,
}

impl Fault {
    pub fn new(at: usize, reason: impl Into<String>) -> Fault {
        let reason = reason.into();
        Fault { at, reason }
    }
}

/// How many lines end in a text, whether with LF, CRLF or CR.
pub(crate) fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

/// A piece of the text for a message, cut short if it would flood the screen.
pub(crate) fn quoted(piece: &str) -> String {
    match piece.char_indices().nth(80) {
        Some((end, _)) => format!("`{}…`", &piece[..end]),
        None => format!("`{piece}`"),
    }
}
