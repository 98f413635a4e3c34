//! The shortest Golomb ruler: no two pairs of its marks are the same distance apart.

use csp_core::constraints::all_different;
use csp_core::{Error, Model};

/// Ever shorter rulers with `n` marks, for `n` of 3 or more. The last is the shortest there is.
fn rulers(n: usize) -> Result<Vec<Vec<i64>>, Error> {
    let mut model = Model::new();
    let marks = model.vars(n, 0..=(n * n) as i64)?;
    model.add(marks[0].eq(0))?;
    let mut distances = Vec::new();
    for right in 1..n {
        model.add(marks[right - 1].lt(marks[right]))?;
        for left in 0..right {
            distances.push(model.define(marks[right] - marks[left])?);
        }
    }
    model.add(all_different(&distances))?;
    // Of a ruler and its mirror image, keep one.
    model.add((marks[1] - marks[0]).lt(marks[n - 1] - marks[n - 2]))?;

    // With no limit set, the search ends only when it has proved that nothing is shorter.
    let search = model.search().minimize(marks[n - 1])?;
    Ok(search.map(|found| found.values(&marks)).collect())
}

fn main() -> Result<(), Error> {
    for marks in rulers(8)? {
        let length = marks[marks.len() - 1];
        let tick = |place| if marks.contains(&place) { '┬' } else { '─' };
        let ruler: String = (0..=length).map(tick).collect();
        println!("{length}  {ruler:46}{marks:?}");
    }
    println!("The last is optimal.");
    Ok(())
}

#[test]
fn reaches_the_known_optima() -> Result<(), Error> {
    for (n, length) in [(3, 3), (4, 6), (5, 11), (6, 17), (7, 25)] {
        assert_eq!(rulers(n)?.pop().unwrap()[n - 1], length);
    }
    assert_eq!(rulers(8)?.pop().unwrap(), [0, 1, 4, 9, 15, 22, 32, 34]);
    Ok(())
}
