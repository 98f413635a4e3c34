//! SEND + MORE = MONEY, where each letter is a different digit (Henry Dudeney, 1924).

use csp_core::constraints::all_different;
use csp_core::{Error, Model};

/// Every solution, as the three numbers.
fn solve() -> Result<Vec<Vec<i64>>, Error> {
    let mut model = Model::new();
    let letters = model.array(0..=9)?;
    let [s, e, n, d, m, o, r, y] = letters;
    model.add(all_different(letters))?;
    model.add(s.ne(0) & m.ne(0))?;

    let send = model.define(1000 * s + 100 * e + 10 * n + d)?;
    let more = model.define(1000 * m + 100 * o + 10 * r + e)?;
    let money = model.define(10_000 * m + 1000 * o + 100 * n + 10 * e + y)?;
    model.add((send + more).eq(money))?;

    Ok(model
        .search()
        .map(|found| found.values([send, more, money]))
        .collect())
}

fn main() -> Result<(), Error> {
    for numbers in solve()? {
        println!("   SEND     {:5}", numbers[0]);
        println!("+  MORE   + {:5}", numbers[1]);
        println!("-------   -------");
        println!("  MONEY     {:5}", numbers[2]);
    }
    Ok(())
}

#[test]
fn has_one_solution() -> Result<(), Error> {
    assert_eq!(solve()?, [[9567, 1085, 10652]]);
    Ok(())
}
