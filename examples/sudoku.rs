//! Sudoku in as few lines as it takes. The puzzle is Arto Inkala's, of 2012.

use csp_core::constraints::all_different;
use csp_core::{Error, Model};

const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn solve(puzzle: &str) -> Result<Option<Vec<i64>>, Error> {
    let mut model = Model::new();
    let cells = model.vars(81, 1..=9)?;
    for (&cell, symbol) in cells.iter().zip(puzzle.chars()) {
        if let Some(given) = symbol.to_digit(10) {
            model.add(cell.eq(i64::from(given)))?;
        }
    }
    for i in 0..9 {
        let corner = i / 3 * 27 + i % 3 * 3;
        model.add(all_different((0..9).map(|j| cells[9 * i + j])))?;
        model.add(all_different((0..9).map(|j| cells[9 * j + i])))?;
        model.add(all_different(
            (0..9).map(|j| cells[corner + j / 3 * 9 + j % 3]),
        ))?;
    }
    Ok(model.search().next().map(|found| found.values(&cells)))
}

fn main() -> Result<(), Error> {
    let digits = solve(PUZZLE)?.expect("the puzzle has a solution");
    for band in digits.chunks(27) {
        for row in band.chunks(9) {
            let boxes: Vec<_> = row
                .chunks(3)
                .map(|d| format!("{} {} {}", d[0], d[1], d[2]))
                .collect();
            println!("{}", boxes.join("   "));
        }
        println!();
    }
    Ok(())
}

#[test]
fn finds_the_published_solution() -> Result<(), Error> {
    let digits: String = solve(PUZZLE)?.unwrap().iter().map(i64::to_string).collect();
    assert_eq!(
        digits,
        "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
    );
    Ok(())
}
