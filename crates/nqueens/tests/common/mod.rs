//! A checker that shares no code with the model, and the published counts.

use std::collections::HashSet;

/// The number of solutions for n = 1, 2, … (OEIS A000170).
pub const COUNTS: [usize; 13] = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712];

/// Whether `rows` draws n queens on n × n squares, none of which sees another along any ray.
pub fn is_solution(n: usize, rows: &[String]) -> bool {
    let at = |row: isize, column: isize| {
        let row = rows.get(usize::try_from(row).ok()?)?;
        row.as_bytes().get(usize::try_from(column).ok()?).copied()
    };
    let sees_a_queen = |row: isize, column: isize| {
        [(0, 1), (1, -1), (1, 0), (1, 1)]
            .iter()
            .any(|(down, right)| {
                let mut ray = (1..).map_while(|step| at(row + step * down, column + step * right));
                ray.any(|square| square == b'Q')
            })
    };
    let squares = (0..n as isize).flat_map(|row| (0..n as isize).map(move |column| (row, column)));
    let queens: Vec<_> = squares
        .filter(|&(row, column)| at(row, column) == Some(b'Q'))
        .collect();
    rows.len() == n
        && rows
            .iter()
            .all(|row| row.len() == n && row.chars().all(|it| "Q.".contains(it)))
        && queens.len() == n
        && !queens
            .iter()
            .any(|&(row, column)| sees_a_queen(row, column))
}

/// Asserts that `boards` are all the solutions of size `n`, each once.
pub fn assert_all_solutions(n: usize, boards: &[Vec<String>]) {
    for board in boards {
        assert!(is_solution(n, board), "{board:?}");
    }
    assert_eq!(boards.iter().collect::<HashSet<_>>().len(), boards.len());
    assert_eq!(boards.len(), COUNTS[n - 1], "n = {n}");
}
