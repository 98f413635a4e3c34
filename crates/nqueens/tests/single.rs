//! Constructing one board, completing one, and checking one.

#[allow(dead_code)]
mod common;

use itertools::{Itertools, repeat_n};
use nqueens::{Board, Conflict, Error, PartialBoard, Queens, Square, Verdict, construct};

use common::is_solution;

fn draw(columns: &[usize]) -> Vec<String> {
    let row = |&queen: &usize| {
        format!(
            "{}Q{}",
            ".".repeat(queen),
            ".".repeat(columns.len() - 1 - queen)
        )
    };
    columns.iter().map(row).collect()
}

fn check(text: &str) -> Result<Vec<Verdict>, Error> {
    nqueens::check(text.lines()).collect()
}

#[test]
fn every_constructed_board_is_a_solution() {
    for n in (1..=300).filter(|n| ![2, 3].contains(n)) {
        let columns = construct(n).unwrap().unwrap().collect_vec();
        assert!(is_solution(n, &draw(&columns)), "n = {n}");
    }
    for n in 100_000..100_006 {
        Board::from_columns(construct(n).unwrap().unwrap().collect()).unwrap();
    }
    assert!(construct(2).unwrap().is_none() && construct(3).unwrap().is_none());
    assert!(construct(0).is_err() && construct(usize::MAX).is_err());
}

#[test]
fn the_quick_search_agrees_with_the_plain_one_on_what_can_be_completed() {
    let queens = Queens::new(9).unwrap();
    for (upper, lower) in (0..9).cartesian_product(0..9) {
        let mut start = PartialBoard::new(9).unwrap();
        start.place(Square::new(2, upper)).unwrap();
        start.place(Square::new(6, lower)).unwrap();
        let board = |solution| queens.board(&solution).unwrap();
        let all = queens.completions(&start).unwrap().map(board).collect_vec();
        match queens.quick_completion(&start).unwrap().next() {
            Some(solution) => assert!(all.contains(&board(solution))),
            None => assert!(all.is_empty()),
        }
    }
}

#[test]
fn every_small_board_gets_the_right_verdict_in_both_forms() {
    for n in 1..=5 {
        for columns in repeat_n(0..n, n).multi_cartesian_product() {
            let listed = check(&columns.iter().join(" ")).unwrap();
            assert_eq!(listed, check(&draw(&columns).join("\n")).unwrap());
            assert_eq!(
                listed[0].conflict().is_none(),
                is_solution(n, &draw(&columns))
            );
            if let Some(Conflict::Attack(a, b)) = listed[0].conflict() {
                assert_eq!(
                    [columns[a.row()], columns[b.row()]],
                    [a.column(), b.column()]
                );
                let across = a.column().abs_diff(b.column());
                assert!(a != b && [0, b.row() - a.row()].contains(&across));
            }
        }
    }
}

#[test]
fn boards_are_read_as_people_write_them() {
    for text in [
        "4 queens\n\n1, 3, 0, 2\n2;0;3;1\n2 solutions",
        "Run 2021-01-10\n```\n1 3 0 2\n2 0 3 1\n```",
        "Report,,,\n,,,\n1,3,0,2\n2,0,3,1",
        "[[1,3,0,2],[2,0,3,1]]",
        ".Q../...Q/Q.../..Q.\n..Q./Q.../...Q/.Q..",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n1",
        "0 1 2 3\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n\nQ",
        ".Q..\n\n...Q\n\nQ...\n\n..Q.\n\nQ",
        "Board 1\n.Q..\n...Q\nQ...\n..Q.\nBoard 2\nQ",
        ",Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\nQ",
        "[\n[\n\".Q..\",\n\"...Q\",\n\"Q...\",\n\"..Q.\"\n],\n[\n\"Q\"\n]\n]",
    ] {
        let verdicts = check(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let conflicts = verdicts.iter().map(Verdict::conflict).collect_vec();
        assert_eq!(conflicts, [None, None], "{text}");
    }
}

#[test]
fn no_bad_board_is_passed_over() {
    for (text, message) in [
        ("", "no board found"),
        ("0\n2 4 1 3", "line 2: row 1 needs a column from 0 to 3"),
        ("1 3 x 2\n1 3 0 2", "line 1: row 2 needs a column"),
        ("0\nnext: 1 3 0 2", "line 2: row 0 needs a column"),
        (
            "Q\n\n.Q..\n...Q\nQ..\n..Q.",
            "line 5: this row has length 3",
        ),
        ("Q\n\n.Q..\n...Q\n", "line 3: the board must be square"),
        (
            "Q\n\noQoo\noooQ\nQooo\nooQo",
            "line 3: unknown symbol 'o' at character 1",
        ),
        ("Q\n\n2 2 3 3", "line 3"),
    ] {
        let error = check(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}
