//! A rule of your own, twice: as a closure, then as a propagator that prunes sooner.
//!
//! Five radio masts need channels at least three apart.

use csp_core::constraints::predicate;
use csp_core::{
    Consistency, Constraint, Context, Error, Event, Model, Outcome, Propagation, Setup, Var,
};

const GAP: i64 = 3;

/// The one-line version. It is all that most rules need.
fn apart_by_closure(x: Var, y: Var) -> impl Constraint {
    predicate([x, y], |[a, b]| (a - b).abs() >= GAP)
}

/// The same rule, which also prunes while both variables are open.
struct Apart(Var, Var);

impl Constraint for Apart {
    fn scope(&self) -> Vec<Var> {
        vec![self.0, self.1]
    }

    fn check(&self, values: &[i64]) -> bool {
        (values[0] - values[1]).abs() >= GAP
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.watch([self.0, self.1], Event::Bounds);
        setup.consistency(Consistency::Domain);
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        for (x, y) in [(self.0, self.1), (self.1, self.0)] {
            // A value that is too near both ends of x is too near all of it.
            let (min, max) = ctx.bounds(x);
            for value in max - GAP + 1..min + GAP {
                ctx.remove(y, value)?;
            }
        }
        Ok(())
    }
}

fn count_plans<C: Constraint>(apart: impl Fn(Var, Var) -> C) -> Result<Outcome<u64>, Error> {
    let mut model = Model::new();
    let channels = model.vars(5, 1..=14)?;
    for (i, &x) in channels.iter().enumerate() {
        for &y in &channels[..i] {
            model.add(apart(x, y))?;
        }
    }
    Ok(model.search().count())
}

fn main() -> Result<(), Error> {
    let closure = count_plans(apart_by_closure)?;
    let propagator = count_plans(Apart)?;
    for (name, plans) in [("closure", closure), ("propagator", propagator)] {
        let failures = plans.statistics.failures;
        println!("{name:12}{} plans, {failures} dead ends", plans.value);
    }
    Ok(())
}

#[test]
fn both_find_every_plan() -> Result<(), Error> {
    // The one spare channel goes in any of 6 places, and the masts come in 120 orders.
    assert_eq!(count_plans(apart_by_closure)?.value, 6 * 120);
    assert_eq!(count_plans(Apart)?.value, 6 * 120);
    Ok(())
}

/// The harness, from the `testing` feature, compares `propagate` with `check` on awkward domains.
#[test]
fn the_propagator_keeps_its_promises() {
    csp_core::testing::Harness::new().run(|case| Apart(case.var(), case.var()));
}
