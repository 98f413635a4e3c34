//! Lists of Sudoku puzzles against Gecode and tdoku, and the memory that a very long list takes.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::measure::Program;
use crate::row::{Evidence, Ratio, Row};
use crate::tool::{Tool, scratch_folder};

const MILLION: usize = 1_000_000;

/// A row for each of `files` and each peer, repeated to `at_least` puzzles, then a million from the first.
pub fn rows(files: &[PathBuf], at_least: NonZeroUsize, tdoku: Option<Tool>) -> Result<Vec<Row>> {
    let lists = files.iter().map(|path| List::read(path));
    let lists = lists.collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    for (position, list) in lists.iter().enumerate() {
        // Whole passes, so that every puzzle weighs the same.
        let count = at_least.get().next_multiple_of(list.puzzles.len());
        let path = list.repeat(count, &format!("list-{position}.txt"))?;
        rows.push(Row {
            name: format!("solve {}, {count} puzzles", list.name),
            ours: sudoku(&path),
            peer: Program::new(Tool::Gecode("sudoku"), "").reading(&path),
            agree_on: &[Evidence::Output],
            ratio: Ratio::Faster,
        });
        rows.extend(tdoku.map(|tdoku| Row {
            name: format!("solve {}, {count} puzzles, against tdoku", list.name),
            ours: sudoku(&path),
            peer: Program::new(tdoku, "").reading(&path),
            agree_on: &[Evidence::LastWords],
            ratio: Ratio::Slower,
        }));
    }
    if let Some(first) = lists.first() {
        rows.push(a_million(first)?);
    }
    Ok(rows)
}

fn a_million(list: &List) -> Result<Row> {
    // Holding this much output would raise our own peak, which the programs we start inherit.
    let solving = |count, name| anyhow::Ok(sudoku(&list.repeat(count, name)?).discarding_output());
    Ok(Row {
        name: "a million puzzles, against 100,000".into(),
        ours: solving(MILLION, "million.txt")?,
        peer: solving(MILLION / 10, "tenth.txt")?,
        agree_on: &[],
        ratio: Ratio::Grows,
    })
}

fn sudoku(path: &Path) -> Program {
    Program::new(Tool::Ours("sudoku"), "--format line --threads 1").reading(path)
}

struct List {
    name: String,
    puzzles: Vec<String>,
}

impl List {
    fn read(path: &Path) -> Result<List> {
        let place = path.display();
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {place}"))?;
        let mut puzzles = Vec::new();
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        for (line, number) in lines.zip(1..).filter(|(line, _)| !line.is_empty()) {
            ensure!(
                line.len() == 81 && line.bytes().all(|cell| matches!(cell, b'.' | b'0'..=b'9')),
                "{place}, line {number}: a puzzle must be 81 digits and dots"
            );
            puzzles.push(line.to_owned());
        }
        ensure!(!puzzles.is_empty(), "{place} has no puzzle");
        let name = path.file_stem().unwrap_or_default().display().to_string();
        Ok(List { name, puzzles })
    }

    /// Writes a scratch file of `count` puzzles, going round the list as often as that takes.
    fn repeat(&self, count: usize, file_name: &str) -> Result<PathBuf> {
        let path = scratch_folder("puzzles")?.join(file_name);
        let mut file = BufWriter::new(File::create(&path)?);
        for puzzle in self.puzzles.iter().cycle().take(count) {
            writeln!(file, "{puzzle}")?;
        }
        file.flush()?;
        Ok(path)
    }
}
