//! Counts n-queens boards as a newcomer would: one closure for each pair of rows.
//!
//! The `peers` benchmark builds this file as a crate outside the workspace.

use std::env;
use std::error::Error;

use csp_core::constraints::predicate;
use csp_core::{Model, Order};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [n, order] = arguments.as_slice() else {
        return Err("usage: queens_closures N input|first-fail".into());
    };
    let n: usize = n.parse()?;
    let order: Order = order.parse()?;

    let mut model = Model::new();
    let q = model.vars(n, 0..n as i64)?;
    for upper in 0..n {
        for lower in upper + 1..n {
            let gap = (lower - upper) as i64;
            model.add(predicate([q[upper], q[lower]], move |[a, b]| {
                a != b && (a - b).abs() != gap
            }))?;
        }
    }

    let outcome = model.search().order(order).count();
    println!("{}", outcome.value);
    eprintln!("failures={}", outcome.statistics.failures);
    Ok(())
}
