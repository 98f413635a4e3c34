//! The fast counter, on both of its paths, against the general engine and the published counts.

use std::ops::ControlFlow;

use nqueens::{Counter, MAX_COUNT_SIZE, Queens, Tally};

/// OEIS A000170, from n = 1.
const COUNTS: [u64; 17] = [
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512,
    95_815_104,
];

/// The processor's best path, which is AVX2 where it can be, and the portable one.
fn paths() -> [Counter; 2] {
    [Counter::new(), Counter::new().portable()]
}

fn finish(counter: &Counter, mut tally: Tally) -> Option<u64> {
    counter
        .run(&mut tally, |_| ControlFlow::Continue(()))
        .unwrap();
    tally.solutions()
}

#[test]
fn both_paths_give_the_published_counts() {
    assert_eq!(Counter::new().portable().instruction_set(), "portable");
    for counter in paths() {
        for (n, expected) in (1..).zip(COUNTS) {
            assert_eq!(
                finish(&counter, Tally::new(n).unwrap()),
                Some(expected),
                "n = {n}"
            );
        }
    }
}

#[test]
fn both_paths_agree_with_the_engine_on_any_number_of_threads() {
    for n in 1..=11 {
        let expected = Queens::new(n).unwrap().model().search().count().value;
        for counter in paths() {
            for threads in [1, 3, 64] {
                assert_eq!(
                    finish(&counter.clone().threads(threads), Tally::new(n).unwrap()),
                    Some(expected)
                );
            }
        }
    }
}

#[test]
fn a_stopped_count_has_no_answer_and_resumes_on_the_other_path() {
    let [best, portable] = paths();
    let mut tally = Tally::new(17).unwrap();
    let stop_once_begun = |so_far: &Tally| {
        if so_far.progress() > 0.0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    portable
        .threads(1)
        .run(&mut tally, stop_once_begun)
        .unwrap();
    assert!(tally.progress() > 0.0);
    assert_eq!(tally.solutions().is_some(), tally.progress() == 1.0);
    assert_eq!(finish(&best, tally), Some(COUNTS[16]));
}

#[test]
fn memory_is_estimated_and_sizes_past_the_limit_are_refused() {
    // Two tables of the 7.5 million placements on a 10 × 10 quadrant, at 8 bytes each.
    let needed = Counter::new()
        .threads(1)
        .memory_needed(&Tally::new(20).unwrap());
    assert!((120_000_000..170_000_000).contains(&needed), "{needed}");
    assert!(Tally::new(0).is_err());
    assert!(
        nqueens::count(MAX_COUNT_SIZE + 1)
            .unwrap_err()
            .to_string()
            .contains("must fit one word")
    );
}
