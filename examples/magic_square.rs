//! Arranges 1 to n² so that each row, column and diagonal has the same sum.

use csp_core::constraints::all_different;
use csp_core::{Error, Model, Order, Var, sum};

fn magic_square(n: usize) -> Result<(Model, Vec<Var>), Error> {
    let last = (n * n) as i64;
    let total = n as i64 * (last + 1) / 2;

    let mut model = Model::new();
    let cells = model.vars(n * n, 1..=last)?;
    let at = |row: usize, column: usize| cells[n * row + column];
    model.add(all_different(&cells))?;
    for i in 0..n {
        model.add(sum((0..n).map(|j| at(i, j))).eq(total))?;
        model.add(sum((0..n).map(|j| at(j, i))).eq(total))?;
    }
    model.add(sum((0..n).map(|i| at(i, i))).eq(total))?;
    model.add(sum((0..n).map(|i| at(i, n - 1 - i))).eq(total))?;

    // Of a square's eight rotations and reflections, keep one.
    model.add(at(0, 0).lt(at(0, n - 1)))?;
    model.add(at(0, 0).lt(at(n - 1, n - 1)))?;
    model.add(at(0, n - 1).lt(at(n - 1, 0)))?;
    Ok((model, cells))
}

fn main() -> Result<(), Error> {
    let n = 4;
    let (model, cells) = magic_square(n)?;
    let found = model.search().next().expect("only size 2 has no square");
    for row in found.values(&cells).chunks(n) {
        row.iter().for_each(|number| print!("{number:4}"));
        println!();
    }
    let count = model.search().order(Order::FirstFail).count().value;
    println!("\nThat is one of {count}, not counting rotations and reflections.");
    Ok(())
}

#[test]
fn counts_the_known_squares() -> Result<(), Error> {
    for (n, known) in [(2, 0), (3, 1), (4, 880)] {
        let (model, _) = magic_square(n)?;
        assert_eq!(model.search().order(Order::FirstFail).count().value, known);
    }
    Ok(())
}
