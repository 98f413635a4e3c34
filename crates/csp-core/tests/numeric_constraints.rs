//! Arithmetic, scheduling and the levels of all-different: each against its own `check`, and each
//! `check` against known counts.

use std::ops::RangeInclusive;

use csp_core::constraints::{abs, div, maximum, minimum, modulo, pow, times};
use csp_core::testing::Harness;
use csp_core::{Constraint, MAX_VALUE, Model, Var};

const ANY: RangeInclusive<i64> = -MAX_VALUE..=MAX_VALUE;

fn count<const N: usize, C: Constraint>(
    domains: [RangeInclusive<i64>; N],
    build: impl FnOnce([Var; N]) -> C,
) -> u64 {
    let mut model = Model::new();
    let vars = domains.map(|domain| model.var(domain).unwrap());
    model.add(build(vars)).unwrap();
    model.search().count().value
}

fn verify_operation<C: Constraint>(operation: fn(Var, Var, Var) -> C) {
    Harness::new().run(|case| operation(case.var(), case.var(), case.var()));
    Harness::new().run(|case| {
        let x = case.var_near(-20..=20);
        operation(x, case.var(), case.var_near(-9..=9))
    });
    let edges = [i64::MIN, -MAX_VALUE, -1, 0, 2, MAX_VALUE, i64::MAX];
    let x = Model::new().var(0..1).unwrap();
    for (a, b) in itertools::iproduct!(edges, edges) {
        assert!(!operation(x, x, x).check(&[a, b, 12_345]));
    }
}

#[test]
fn times_agrees_with_its_check() {
    verify_operation(times);
    Harness::new().run(|case| {
        let x = case.var();
        times(x, x, case.var_near(-2..=16))
    });
}

#[test]
fn div_agrees_with_its_check() {
    verify_operation(div);
}

#[test]
fn modulo_agrees_with_its_check() {
    verify_operation(modulo);
}

#[test]
fn pow_agrees_with_its_check() {
    verify_operation(pow);
}

#[test]
fn abs_agrees_with_its_check() {
    Harness::new().run(|case| abs(case.var(), case.var()));
}

#[test]
fn extrema_agree_with_their_checks() {
    Harness::new().run(|case| maximum(case.vars(0..=4), case.var()));
    Harness::new().run(|case| minimum(case.vars(0..=4), case.var()));
}

#[test]
fn arithmetic_has_the_known_counts() {
    assert_eq!(count([-2..=2, -2..=2], |[p, q]| times(p, q, p)), 9);
    assert_eq!(count([-3..=3, -9..=9], |[x, r]| abs(x, r)), 7);
    assert_eq!(
        count([-8..=8, -3..=-3, -2..=-2], |[x, y, r]| div(x, y, r)),
        3
    );
    assert_eq!(
        count([-8..=6, -4..=-4, -1..=-1], |[x, y, r]| modulo(x, y, r)),
        2
    );
    assert_eq!(
        count([-1..=2, -2..=0, -1..=1], |[b, e, r]| pow(b, e, r)),
        10
    );
    assert_eq!(count([ANY, 0..=0, ANY], |[x, y, r]| div(x, y, r)), 0);
    assert_eq!(count([ANY, 0..=0, ANY], |[x, y, r]| modulo(x, y, r)), 0);
}

#[test]
fn arithmetic_solves_over_the_widest_domains() {
    assert_eq!(count([ANY, 0..=100], |[x, r]| times(x, x, r)), 21);
    assert_eq!(count([ANY, ANY, 12..=12], |[x, y, r]| times(x, y, r)), 12);
    assert_eq!(count([ANY, ANY, 64..=64], |[b, e, r]| pow(b, e, r)), 6);
    assert_eq!(
        count([2..=2, 0..=MAX_VALUE, ANY], |[b, e, r]| pow(b, e, r)),
        62
    );
    assert_eq!(count([ANY, ANY], |[x, y]| modulo(x, y, y)), 0);
}

#[test]
fn the_extremum_of_nothing_is_refused() {
    let mut model = Model::new();
    let result = model.var(0..3).unwrap();
    let error = model.add(maximum([result; 0], result)).unwrap_err();
    assert!(error.to_string().contains("empty list"), "{error}");
}
