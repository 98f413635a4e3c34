//! A user's `check` is the meaning of their constraint, whatever built-in it wraps.

use std::sync::{Arc, Mutex};

use csp_core::constraints::*;
use csp_core::*;

/// The inner constraint holds when the switch is on, and the first variable is never `forbidden`.
struct Switched<C> {
    inner: C,
    switch: Var,
    forbidden: i64,
}

impl<C: Constraint> Constraint for Switched<C> {
    fn scope(&self) -> Vec<Var> {
        [vec![self.switch], self.inner.scope()].concat()
    }

    fn check(&self, values: &[i64]) -> bool {
        values[1] != self.forbidden && (values[0] == 0 || self.inner.check(&values[1..]))
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.watch([self.switch], Event::Fixed);
        self.inner.setup(setup)
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        if ctx.min(self.switch) == 1 {
            self.inner.propagate(ctx)?;
        }
        Ok(())
    }
}

fn every_search_agrees_with_check<C: Constraint>(make: impl Fn(&[Var]) -> C) {
    for (switch, forbidden) in [(1..=1, -1), (1..=1, 1), (0..=1, -1), (0..=1, 1)] {
        let mut model = Model::new();
        let (x, switch) = (model.vars(4, 0..5).unwrap(), model.var(switch).unwrap());
        let wrap = || Switched {
            inner: make(&x),
            switch,
            forbidden,
        };
        let scope = wrap().scope();
        let rule = wrap();
        let expected: Vec<_> = model
            .search()
            .filter(|it| rule.check(&it.values(&scope)))
            .collect();
        model.add(wrap()).unwrap();
        for &strategy in Strategy::ALL {
            let found = model.search().strategy(strategy).count().value;
            assert_eq!(found, expected.len() as u64, "{strategy}");
        }
        let local = model.search().strategy(Strategy::MinConflicts).take(5);
        assert!(local.into_iter().all(|found| expected.contains(&found)));
        let cost =
            |found: &Solution| found.values(&x).iter().sum::<i64>() - 9 * found.value(switch);
        let best = model
            .minimize(sum(&x) - 9 * switch)
            .run()
            .unwrap()
            .objective()
            .ok();
        assert_eq!(best, expected.iter().map(cost).min());
    }
}

#[test]
fn differences() {
    every_search_agrees_with_check(|x| not_equal(x[0], x[1]));
    every_search_agrees_with_check(|x| all_different(x));
    every_search_agrees_with_check(|x| all_different(x).hidden_singles());
    every_search_agrees_with_check(|x| all_different(x).consistency(Consistency::Domain));
    every_search_agrees_with_check(|x| inverse(x[..2].to_vec(), x[2..].to_vec()));
}

#[test]
fn schedules() {
    let tasks = |x: &[Var]| {
        x[..3]
            .iter()
            .map(|&start| Task::new(start, 2))
            .collect::<Vec<_>>()
    };
    every_search_agrees_with_check(|x| no_overlap(tasks(x)));
    every_search_agrees_with_check(|x| cumulative(tasks(x), 2));
}

#[test]
fn tours() {
    every_search_agrees_with_check(|x| circuit(x.to_vec()));
    every_search_agrees_with_check(|x| subcircuit(x.to_vec()));
    every_search_agrees_with_check(|x| routes(x).capacity([1; 4], 3));
}

#[test]
fn closures() {
    every_search_agrees_with_check(|x| predicate_over(x.to_vec(), |values| values.is_sorted()));
}

/// Holds always, and notes the values of a variable outside its scope that it is woken for.
struct Onlooker {
    scope: Vec<Var>,
    watched: Var,
    seen: Arc<Mutex<Vec<i64>>>,
}

impl Constraint for Onlooker {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn check(&self, _: &[i64]) -> bool {
        true
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.watch([self.watched], Event::Fixed);
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        self.seen.lock().unwrap().extend(ctx.value(self.watched));
        Ok(())
    }
}

#[test]
fn a_watch_outside_the_scope_wakes_the_propagator() -> Result<(), Error> {
    let (mut model, seen) = (Model::new(), Arc::default());
    let watched = model.var(0..3)?;
    let scope = model.vars(3, 0..2)?;
    model.add(Onlooker {
        scope,
        watched,
        seen: Arc::clone(&seen),
    })?;
    assert_eq!(model.search().count().value, 24);
    assert_eq!(*seen.lock().unwrap(), [0, 1, 2]);
    Ok(())
}
