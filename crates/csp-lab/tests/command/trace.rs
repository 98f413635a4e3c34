use crate::{output, run_with};

#[test]
fn the_manual_shows_how_a_trace_starts() {
    let start: Vec<_> = output("trace queens:4")
        .lines()
        .take(8)
        .map(String::from)
        .collect();
    let manual: Vec<_> = include_str!("../../../../docs/pruning.md")
        .lines()
        .collect();
    assert!(manual.windows(start.len()).any(|lines| lines == start));
}

#[test]
fn guessing_rejects_22_of_24_boards() {
    let csv = output("trace queens-permutation:4 --strategy bt --format csv");
    assert_eq!(csv.matches("solution [").count(), 2);
    assert_eq!(csv.matches("]\",rows ").count(), 22);
    assert!(csv.contains("dead end at [0, 1, 2, 3]\",rows 0 and 1"));
    assert!(csv.contains("dead end at [0, 2, 1, 3]\",rows 0 and 3"));
}

#[test]
fn the_tree_has_an_edge_for_each_node() {
    let dot = output("trace queens:4 --strategy fc --format dot");
    assert_eq!(dot.matches(" -> ").count(), 16);
    let lines = output("trace queens:4 --strategy fc --format jsonl");
    assert!(lines.starts_with(r#"{"event":"start","version":1,"#));
    assert_eq!(lines.matches(r#""event":"decide""#).count(), 16);
}

#[test]
fn a_long_trace_loses_no_node_between_its_tables() {
    let table = output("trace queens:7 --strategy bt");
    let numbers = table.lines().filter(|line| line.contains(" = "));
    let numbers = numbers.map(|line| {
        line.split_whitespace()
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap()
    });
    assert!(numbers.eq(1..=3584));
}

#[test]
fn a_limit_gives_exit_code_3() {
    let run = run_with("trace queens:8 --node-limit 5", "");
    assert!(run.stdout.contains("nodes 5;") && run.stderr.starts_with("node limit reached"));
    assert_eq!(run.code, 3);
}

#[test]
fn several_strategies_are_refused() {
    let run = run_with("trace queens:4 --strategy bt,fc", "");
    assert!(run.stderr.contains("one --strategy"));
    assert_eq!(run.code, 2);
}
