//! The classic backtracker for counting queens, with no solver behind it.
//!
//! The attacked lines of the next row are three bitmasks. Moving down a row shifts the two sets of
//! diagonals by one column, so finding every safe square is a single expression.
//!
//! `cargo run --release --example queens_bitmask -- 14 --mirror`

use std::process::ExitCode;

/// Keeps every shifted mask within a `u32`.
const MAX_SIZE: u32 = 31;

/// The ways to fill the rows that are left. Bit `c` of each mask stands for column `c` of the
/// next row: `sums` are the attacked lines r + c, and `differences` the lines r − c.
fn completions(all: u32, columns: u32, sums: u32, differences: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut safe, mut count) = (all & !(columns | sums | differences), 0);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        count += completions(
            all,
            columns | queen,
            (sums | queen) >> 1,
            (differences | queen) << 1,
        );
    }
    count
}

fn count(n: u32, mirror: bool) -> u64 {
    let from = |column: u32| completions((1 << n) - 1, 1 << column, 1 << column >> 1, 2 << column);
    if !mirror {
        return (0..n).map(from).sum();
    }
    // A board whose first queen is in the left half has a twin with it in the right half.
    let middle = if n % 2 == 1 { from(n / 2) } else { 0 };
    2 * (0..n / 2).map(from).sum::<u64>() + middle
}

fn main() -> ExitCode {
    let (mirror, sizes): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|argument| argument == "--mirror");
    let n = match &sizes[..] {
        [] => Some(8),
        [n] => n.parse().ok().filter(|n| (1..=MAX_SIZE).contains(n)),
        _ => None,
    };
    let Some(n) = n else {
        eprintln!("usage: queens_bitmask [N] [--mirror], with N from 1 to {MAX_SIZE}");
        return ExitCode::from(2);
    };
    println!("{}", count(n, !mirror.is_empty()));
    ExitCode::SUCCESS
}

#[test]
fn counts_are_the_published_ones() {
    for (n, expected) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724]) {
        assert_eq!((count(n, false), count(n, true)), (expected, expected));
    }
}
