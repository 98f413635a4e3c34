//! A study of your own: does colouring the best-connected vertex first beat the built-in orders?

use csp_core::{Model, Node, Order, Strategy, Var};
use csp_lab::{Comparison, Method, Study};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Mycielski's graph of 23 vertices has no triangle, yet needs five colours. This offers it four.
fn model() -> Result<Model> {
    let (mut count, mut edges) = (2, vec![(0, 1)]);
    for _ in 0..3 {
        // Give each vertex a shadow with the same neighbours, and join the shadows to a hub.
        let shadows: Vec<_> = edges
            .iter()
            .flat_map(|&(a, b)| [(a, count + b), (b, count + a)])
            .collect();
        edges.extend(shadows);
        edges.extend((count..2 * count).map(|shadow| (shadow, 2 * count)));
        count = 2 * count + 1;
    }
    let mut model = Model::new();
    let colour = model.vars(count, 0..4)?;
    for (a, b) in edges {
        model.add(colour[a].ne(colour[b]))?;
    }
    Ok(model)
}

/// The least score wins: the fewest colours left, and on a tie the most neighbours.
fn brelaz(node: &Node, vertex: Var) -> f64 {
    node.size(vertex) as f64 - node.degree(vertex) as f64 / 100.0
}

fn compare() -> Result<Comparison> {
    let with = |order| Method::new(Strategy::ForwardChecking).order(order);
    let built_in = [Order::Input, Order::FirstFail, Order::DomWdeg].map(with);
    let mine = with(Order::custom(brelaz)).named("brelaz");
    Ok(Study::new(&model()?).compare(built_in.into_iter().chain([mine]))?)
}

fn main() -> Result<()> {
    println!("{}", compare()?);
    Ok(())
}

#[test]
fn every_order_refutes_it_and_mine_beats_the_input_order() -> Result<()> {
    let comparison = compare()?;
    let effort: Vec<_> = comparison
        .runs()
        .iter()
        .map(|row| row.statistics())
        .collect();
    assert!(effort.iter().all(|statistics| statistics.solutions == 0));
    assert!(effort[3].nodes < effort[0].nodes);
    Ok(())
}
