//! Telling the encodings of text apart, and text from other data.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The kind of UTF-16 that a text starting with `head` is in, if any.
pub(super) fn detect_utf16(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return (encoding != UTF_8).then_some(encoding);
    }
    // White space is the better evidence: with its bytes swapped, '─' is the ASCII '%'.
    let evidence = |unit: fn([u8; 2]) -> u16| {
        let (pairs, _) = head.as_chunks();
        let ascii = pairs
            .iter()
            .filter_map(|&pair| u8::try_from(unit(pair)).ok());
        (
            ascii.clone().filter(u8::is_ascii_whitespace).count(),
            ascii.count(),
        )
    };
    match (evidence(u16::from_le_bytes), evidence(u16::from_be_bytes)) {
        ((_, 0), (_, 0)) => None,
        // In UTF-16 no line break lacks its zero byte; this is other text with a stray one.
        ((0, _), (0, _)) if head.contains(&b'\n') => None,
        (little, big) if little >= big => Some(UTF_16LE),
        _ => Some(UTF_16BE),
    }
}

/// Whether `line` has a control character that no text file has.
pub(super) fn is_binary(line: &[u8]) -> bool {
    line.iter()
        .any(|&byte| matches!(byte, 0..=8 | 0x0E..=0x19 | 0x1C..=0x1F))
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
