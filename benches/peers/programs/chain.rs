//! Builds and solves a chain of variables, each constrained against the next.
//!
//! The `peers` benchmark builds this file as a crate outside the workspace.

use std::env;
use std::error::Error;

use csp_core::Model;

const USAGE: &str = "usage: chain not-equal|less N";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [link, n] = arguments.as_slice() else {
        return Err(USAGE.into());
    };
    let rises = match link.as_str() {
        "not-equal" => false,
        "less" => true,
        _ => return Err(USAGE.into()),
    };
    let n: usize = n.parse()?;

    let mut model = Model::new();
    // Both domains leave slack, so that the search takes a decision for each variable.
    let x = model.vars(n, if rises { 0..2 * n as i64 } else { 0..3 })?;
    for pair in x.windows(2) {
        let (a, b) = (pair[0], pair[1]);
        model.add(if rises { a.lt(b) } else { a.ne(b) })?;
    }

    let values = model
        .search()
        .first()
        .value
        .ok_or("no solution")?
        .values(&x);
    let holds = |pair: &[i64]| pair[0] < pair[1] || (!rises && pair[0] > pair[1]);
    if !values.windows(2).all(holds) {
        return Err("the solution breaks a link".into());
    }
    println!("solved");
    Ok(())
}
