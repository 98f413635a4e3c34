//! JSON, and the arrays of programming languages, rewritten as plain lines.
//!
//! A bracket ends a line, the key of an object is a line of its own, and an array that has one
//! cell on each line is put on one. This needs no whole document, so it streams, and it reads the
//! Python and Java that a JSON parser would refuse.

use super::cell::Cell;

/// A line, or the key that names the lines after it.
pub(super) enum Piece {
    Key(String),
    Line(usize, String),
}

#[derive(Default)]
pub(super) struct Brackets {
    depth: usize,
    /// The cells so far of an array that has one on each line, and the line of the first.
    joined: Option<(usize, String)>,
}

impl Brackets {
    /// Whether this line needs rewriting.
    pub fn concern(&self, text: &str) -> bool {
        self.depth > 0 || text.bytes().any(|byte| matches!(byte, b'[' | b'{'))
    }

    pub fn rewrite(&mut self, line: usize, text: &str) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for part in text.split_inclusive(['[', ']', '{', '}']) {
            let inside = part.trim_end_matches(['[', ']', '{', '}']);
            self.take(line, inside.trim().trim_matches(',').trim(), &mut pieces);
            match &part[inside.len()..] {
                "" => continue,
                "[" | "{" => self.depth += 1,
                _ => self.depth = self.depth.saturating_sub(1),
            }
            pieces.extend(self.flush());
        }
        pieces
    }

    pub fn flush(&mut self) -> Option<Piece> {
        self.joined
            .take()
            .map(|(line, text)| Piece::Line(line, text))
    }

    fn take(&mut self, line: usize, text: &str, pieces: &mut Vec<Piece>) {
        if text.is_empty() {
            return;
        }
        if self.depth > 0 && Cell::of_field(text).is_some() {
            match &mut self.joined {
                Some((_, joined)) => joined.extend([",", text]),
                None => self.joined = Some((line, text.to_owned())),
            }
            return;
        }
        pieces.extend(self.flush());
        // Each `":` ends a key, and what stands before the key is the value of the last one.
        let text = text
            .replace("\\n", "/")
            .replace("\\r", "")
            .replace("\\u00b7", ".");
        let mut members = text.split("\":").enumerate().peekable();
        while let Some((index, member)) = members.next() {
            let keyed = members.peek().and_then(|_| member.rsplit_once('"'));
            let value = keyed
                .map_or(member, |(value, _)| value)
                .trim()
                .trim_end_matches(',');
            // Numbers and short strings in an object are ids and ratings, never rows.
            let is_detail = index > 0 && (!value.starts_with('"') || value.len() < 18);
            if !value.is_empty() && !is_detail {
                pieces.push(Piece::Line(line, value.to_owned()));
            }
            pieces.extend(keyed.map(|(_, key)| Piece::Key(key.to_owned())));
        }
    }
}
