//! A knight visits each square of a chessboard once, and ends a move away from its start.

use csp_core::constraints::circuit;
use csp_core::{Error, Model, Order};

const SIDE: usize = 8;
const SQUARES: usize = SIDE * SIDE;

fn is_knights_move(from: usize, to: usize) -> bool {
    (from / SIDE).abs_diff(to / SIDE) * (from % SIDE).abs_diff(to % SIDE) == 2
}

/// The squares in the order of their visits.
fn tour() -> Result<Vec<usize>, Error> {
    let mut model = Model::new();
    // next[s] is the square to which the knight jumps from square s.
    let mut next = Vec::new();
    for from in 0..SQUARES {
        let targets = (0..SQUARES).filter(|&to| is_knights_move(from, to));
        next.push(model.var(targets.map(|to| to as i64).collect::<Vec<_>>())?);
    }
    model.add(circuit(&next))?;

    let found = model
        .search()
        .order(Order::DomWdeg)
        .next()
        .expect("a chessboard has a tour");
    let jump = |&square: &usize| Some(found.value(next[square]) as usize);
    Ok(std::iter::successors(Some(0), jump).take(SQUARES).collect())
}

fn main() -> Result<(), Error> {
    let mut board = [0; SQUARES];
    for (square, step) in tour()?.into_iter().zip(1..) {
        board[square] = step;
    }
    for row in board.chunks(SIDE) {
        row.iter().for_each(|step| print!("{step:4}"));
        println!();
    }
    Ok(())
}

#[test]
fn visits_each_square_once_and_returns() -> Result<(), Error> {
    let mut squares = tour()?;
    assert!((0..SQUARES).all(|i| is_knights_move(squares[i], squares[(i + 1) % SQUARES])));
    squares.sort_unstable();
    assert_eq!(squares, Vec::from_iter(0..SQUARES));
    Ok(())
}
