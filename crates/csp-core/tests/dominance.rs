//! Under a static order on binary problems, some strategies visit only nodes that others do
//! (Kondrak and van Beek, "A theoretical evaluation of selected backtracking algorithms", 1997).

mod common;

use std::collections::HashSet;

use common::{Problem, problems, seeded};
use csp_core::Strategy::{self, *};
use csp_core::{Model, Step};
use proptest::prelude::{Strategy as _, prop_assert};
use proptest::test_runner::TestRunner;

/// Each pair is a strategy, and one whose nodes include its own.
const CLAIMS: [(Strategy, Strategy); 5] = [
    (ConflictDirectedBackjumping, Backjumping),
    (Backjumping, Backtracking),
    (ArcConsistency, ForwardChecking),
    (ForwardCheckingWithBackjumping, ForwardChecking),
    (ForwardChecking, Backtracking),
];

/// Each node as the values on the way to it.
fn nodes(model: &Model, strategy: Strategy) -> HashSet<Vec<i64>> {
    let (mut nodes, mut path) = (HashSet::new(), Vec::new());
    let record = |step: Step| {
        if let Step::Decide {
            depth, decision, ..
        } = step
        {
            path.truncate(depth - 1);
            path.push(decision.value());
            nodes.insert(path.clone());
        }
    };
    assert!(
        model
            .search()
            .strategy(strategy)
            .observe(record)
            .count()
            .status
            .is_exhausted()
    );
    nodes
}

fn binary_part(mut problem: Problem) -> Problem {
    problem
        .rules
        .retain(|(_, scope)| matches!(scope[..], [(x, _), (y, _)] if x != y));
    problem
}

#[test]
fn stronger_strategies_visit_a_subset_of_the_nodes() {
    for (stronger, weaker) in CLAIMS {
        let strict_cases = std::cell::Cell::new(0);
        let result =
            TestRunner::new(seeded(500)).run(&problems().prop_map(binary_part), |problem| {
                let (model, _) = problem.model();
                let (fewer, more) = (nodes(&model, stronger), nodes(&model, weaker));
                prop_assert!(
                    fewer.is_subset(&more),
                    "{} visits a node that {} does not",
                    stronger,
                    weaker
                );
                let full = |nodes: &HashSet<Vec<i64>>| {
                    problem
                        .solutions()
                        .iter()
                        .all(|values| nodes.contains(values))
                };
                prop_assert!(full(&fewer));
                strict_cases.set(strict_cases.get() + u32::from(fewer.len() < more.len()));
                Ok(())
            });
        result.unwrap();
        assert!(
            strict_cases.get() >= 5,
            "{stronger} hardly ever beat {weaker}"
        );
    }
}
