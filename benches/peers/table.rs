//! The results as a Markdown table.

use crate::row::{Comparison, Row, Target};

pub const HEADER: &str = "\
| Work | Ours, s | Peer, s | Ratio | Ours, MB | Peer, MB | Target | Result |
|---|--:|--:|--:|--:|--:|---|---|";

pub fn line(row: &Row, &Comparison { ours, peer }: &Comparison) -> String {
    let (our_seconds, peer_seconds) = (row.target.seconds(ours), row.target.seconds(peer));
    let (ratio, mut target, mut result) = match row.target {
        Target::Faster { at_least, aim } => {
            let ratio = peer_seconds / our_seconds;
            (
                format!("{ratio:.1}× as fast"),
                if aim > at_least {
                    format!("at least {at_least}×, aim {aim}×")
                } else {
                    format!("at least {at_least}×")
                },
                verdict_with_aim(ratio, at_least, aim),
            )
        }
        Target::Slower { at_most } => {
            let ratio = our_seconds / peer_seconds;
            (
                format!("{ratio:.2}× as long"),
                format!("at most {at_most}×"),
                verdict(ratio <= at_most),
            )
        }
        Target::Sooner { at_least } => {
            let ratio = peer_seconds / our_seconds;
            (
                format!("{ratio:.2}× as fast, by the wall clock"),
                format!("at least {at_least}×"),
                verdict(ratio >= at_least),
            )
        }
        Target::Grows { at_most } => {
            let time = our_seconds / peer_seconds;
            let memory = ours.megabytes() / peer.megabytes();
            (
                format!("{time:.1}× the time, {memory:.1}× the memory"),
                format!("at most {at_most}×"),
                verdict(time.max(memory) <= at_most),
            )
        }
    };
    if let Some(limit) = row.megabytes {
        target += &format!(", under {limit} MB");
        if ours.megabytes() >= limit {
            result = verdict(false);
        }
    }
    format!(
        "| {} | {our_seconds:.3} | {peer_seconds:.3} | {ratio} | {:.1} | {:.1} | {target} | {result} |",
        row.name,
        ours.megabytes(),
        peer.megabytes(),
    )
}

pub fn verdict_with_aim(ratio: f64, at_least: f64, aim: f64) -> &'static str {
    if ratio >= aim && aim > at_least {
        "aim met"
    } else {
        verdict(ratio >= at_least)
    }
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}
