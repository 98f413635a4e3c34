//! Orders of your own: place queens from the centre of the board outwards.

use csp_core::constraints::all_different;
use csp_core::{Error, Model, Node, Order, Values, Var};

const N: usize = 22;
const CENTRE: usize = N / 2;

/// The first board, and the number of dead ends on the way to it.
fn place(order: Order, values: Values) -> Result<(Vec<i64>, u64), Error> {
    let mut model = Model::new();
    let q = model.vars(N, 0..N as i64)?;
    model.add(all_different(&q))?;
    model.add(all_different(q.iter().zip(0..).map(|(&c, r)| c + r)))?;
    model.add(all_different(q.iter().zip(0..).map(|(&c, r)| c - r)))?;

    let first = model.search().order(order).values(values).first();
    let board = first.value.expect("only sizes 2 and 3 have no board");
    Ok((board.values(&q), first.statistics.failures))
}

/// The least score wins: the row with the fewest squares left, and on a tie the most central.
fn tightest_row(node: &Node, row: Var) -> f64 {
    let off_centre = row.index().abs_diff(CENTRE);
    node.size(row) as f64 + off_centre as f64 / N as f64
}

/// If this column is gone, the search takes the nearest that is left.
fn central_column(_: &Node, _: Var) -> i64 {
    CENTRE as i64
}

fn main() -> Result<(), Error> {
    let (_, plain) = place(Order::Input, Values::Min)?;
    let (board, custom) = place(Order::custom(tightest_row), Values::custom(central_column))?;
    for column in board {
        let column = column as usize;
        println!("{}♛{}", "· ".repeat(column), " ·".repeat(N - 1 - column));
    }
    println!("\nDead ends: {custom} from the centre, {plain} from the top left.");
    Ok(())
}

#[test]
fn finds_a_board_with_far_fewer_dead_ends() -> Result<(), Error> {
    let (_, plain) = place(Order::Input, Values::Min)?;
    let (board, custom) = place(Order::custom(tightest_row), Values::custom(central_column))?;
    assert!(custom * 100 < plain, "{custom} against {plain}");
    assert_eq!(board[CENTRE], CENTRE as i64);
    for row in 0..N {
        for above in 0..row {
            let shift = board[row].abs_diff(board[above]) as usize;
            assert!(shift != 0 && shift != row - above);
        }
    }
    Ok(())
}
