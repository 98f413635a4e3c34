//! Tables, for people and in CSV.

use std::io;

use comfy_table::{CellAlignment, Table};
use itertools::Itertools;

/// No frame, and a rule under the header.
const PLAIN: &str = "     ──            ";

/// An empty table. The columns whose positions `is_number` accepts are aligned to the right.
pub(crate) fn table(style: Style, header: &[&str], is_number: impl Fn(usize) -> bool) -> Table {
    let mut table = Table::new();
    table.set_header(header).load_preset(match style {
        Style::Plain => PLAIN,
        Style::Markdown => comfy_table::presets::ASCII_MARKDOWN,
    });
    for (position, column) in table.column_iter_mut().enumerate() {
        if is_number(position) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        if style == Style::Plain {
            column.set_padding((0, 1));
        }
    }
    table
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Markdown,
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    let digits: Vec<char> = count.to_string().chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).join(",")
}

/// Writes CSV. Users' text in `rows` must have been through [`spreadsheet_text`].
///
/// [`spreadsheet_text`]: crate::escape::spreadsheet_text
pub(crate) fn write_csv(
    out: impl io::Write,
    header: &[&str],
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> io::Result<()> {
    // The `csv` crate's own conversion would hide the kind of error, such as a closed pipe.
    let with_kind = |error: csv::Error| match error.kind() {
        csv::ErrorKind::Io(source) => io::Error::new(source.kind(), error),
        _ => error.into(),
    };
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(header).map_err(with_kind)?;
    for row in rows {
        csv.write_record(row).map_err(with_kind)?;
    }
    csv.flush()
}
