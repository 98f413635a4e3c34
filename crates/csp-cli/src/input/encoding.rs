//! Telling the encodings of text apart, and text from other data.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The kind of UTF-16 that a text starting with `head` is in, if any.
///
/// Without a byte order mark it must start with two ASCII characters, so a stray zero byte further
/// on cannot change how the whole text is read.
pub(super) fn detect_utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xFF, 0xFE, ..] | [1..=127, 0] | [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=127] | [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Whether `byte` is a control character that no text file has.
pub(super) fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=8 | 0x0E..=0x19 | 0x1C..=0x1F)
}

/// Reads `line` as UTF-8 or, failing that, as Windows-1252.
pub(super) fn decode(mut line: Vec<u8>) -> String {
    // Files that were joined with `cat` have byte order marks on later lines too.
    if let Some((_, length)) = Encoding::for_bom(&line).filter(|&(kind, _)| kind == UTF_8) {
        line.drain(..length);
    }
    String::from_utf8(line).unwrap_or_else(|error| {
        let (text, _) = WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
        text.into_owned()
    })
}
