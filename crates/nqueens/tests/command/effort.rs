//! `--stats` against the reference figures of each strategy.

use std::collections::HashMap;

use itertools::Itertools;

use crate::run;

fn statistics(arguments: &str) -> HashMap<String, String> {
    let run = run(&format!("{arguments} --stats"));
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let pairs = run.stderr.lines().map(|line| line.split_once('=').unwrap());
    pairs
        .map(|(key, value)| (key.into(), value.into()))
        .collect()
}

#[test]
fn the_pairwise_model_gives_every_reference_figure() {
    for line in include_str!("../data/effort.tsv").lines().skip(1) {
        let mut fields = line.split('\t');
        let (strategy, order, n, solutions, nodes) = fields.next_tuple().unwrap();
        let checks = fields.find(|checks| !checks.is_empty());
        for mode in ["--count", "--format columns"] {
            let settings = format!("{n} {mode} --strategy {strategy} --order {order}");
            let found = statistics(&format!("{settings} --model pairwise"));
            assert_eq!(found["solutions"], solutions, "{line}");
            assert_eq!(found["nodes"], nodes, "{line}");
            if let Some(checks) = checks {
                assert_eq!(found["checks"], checks, "{line}");
            }
        }
    }
}

#[test]
fn the_global_model_has_the_same_trees_except_under_mac() {
    for (strategy, nodes) in [
        ("bt", "15720"),
        ("bj", "14032"),
        ("cbj", "13762"),
        ("fc", "1724"),
        ("fc-cbj", "1713"),
        ("mac", "992"),
        ("propagate", "830"),
    ] {
        let found = statistics(&format!("8 --count --strategy {strategy}"));
        assert_eq!(found["nodes"], nodes, "{strategy}");
    }
}

#[test]
fn guess_then_validate_tries_every_permutation() {
    for (n, nodes) in [(4, "164"), (8, "554248")] {
        let found = statistics(&format!("{n} --count --model permutation --strategy bt"));
        assert_eq!(found["nodes"], nodes);
    }
}

#[test]
fn checks_are_printed_only_where_they_are_defined() {
    let keys = |arguments| statistics(arguments).into_keys().sorted().join(" ");
    assert_eq!(keys("6"), "failures nodes seconds solutions");
    assert_eq!(
        keys("6 --strategy fc"),
        "checks failures nodes seconds solutions"
    );
}
