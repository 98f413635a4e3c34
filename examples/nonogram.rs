//! A nonogram: each clue lists the runs of filled cells in its row or column.
//!
//! A clue is a regular expression (`2 1` is `0* 1 1 0+ 1 0*`), so a line is one `regular`.

use csp_core::constraints::regular;
use csp_core::{Constraint, Error, Model, Var};

#[rustfmt::skip]
const ROWS: [&[usize]; 8] = [&[2, 2], &[4, 4], &[2, 6], &[9], &[7], &[5], &[3], &[1]];
#[rustfmt::skip]
const COLUMNS: [&[usize]; 9] = [&[3], &[5], &[2, 3], &[6], &[6], &[6], &[6], &[5], &[3]];

/// Every picture that fits the clues.
fn solve() -> Result<Vec<Vec<String>>, Error> {
    let mut model = Model::new();
    let width = COLUMNS.len();
    let cells = model.vars(ROWS.len() * width, 0..=1)?;
    for (row, runs) in cells.chunks(width).zip(ROWS) {
        model.add(has_runs(row.to_vec(), runs))?;
    }
    for (c, runs) in COLUMNS.into_iter().enumerate() {
        model.add(has_runs(
            cells.chunks(width).map(|row| row[c]).collect(),
            runs,
        ))?;
    }

    let pictures = model.search().map(|found| {
        let draw = |cell: &Var| if found.value(cell) == 1 { '#' } else { '.' };
        cells
            .chunks(width)
            .map(|row| row.iter().map(draw).collect())
            .collect()
    });
    Ok(pictures.collect())
}

/// The automaton has a state for each cell of the shortest line that fits the clue.
fn has_runs(line: Vec<Var>, runs: &[usize]) -> impl Constraint + use<> {
    let mut state = 0;
    let mut steps = vec![(state, 0, state)];
    for &run in runs {
        for _ in 0..run {
            steps.push((state, 1, state + 1));
            state += 1;
        }
        // One blank ends the run, and any number may follow.
        steps.extend([(state, 0, state + 1), (state + 1, 0, state + 1)]);
        state += 1;
    }
    // The last run may touch the edge, with no blank after it.
    regular(line, 0, steps, [state.max(1) - 1, state])
}

fn main() -> Result<(), Error> {
    for (row, runs) in solve()?.concat().iter().zip(ROWS) {
        println!("{}  {runs:?}", row.replace('#', "██").replace('.', "  "));
    }
    Ok(())
}

#[test]
fn the_only_picture_is_a_heart() -> Result<(), Error> {
    let heart = [
        ".##...##.", //
        "####.####",
        "##.######",
        "#########",
        ".#######.",
        "..#####..",
        "...###...",
        "....#....",
    ];
    assert_eq!(solve()?, [heart]);
    Ok(())
}
