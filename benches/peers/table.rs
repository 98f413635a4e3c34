//! The results as a Markdown table.

use crate::row::{Comparison, Row, Target};

pub const HEADER: &str = "\
| Work | Ours, s | Peer, s | Ratio | Ours, MB | Peer, MB | Target | Result |
|---|--:|--:|--:|--:|--:|---|---|";

pub fn line(row: &Row, &Comparison { ours, peer }: &Comparison) -> String {
    let (ratio, mut target, mut result) = match row.target {
        Target::Faster { at_least, aim } => {
            let ratio = peer.seconds() / ours.seconds();
            let result = if ratio >= aim {
                "aim met"
            } else {
                verdict(ratio >= at_least)
            };
            (
                format!("{ratio:.1}× as fast"),
                format!("at least {at_least}×, aim {aim}×"),
                result,
            )
        }
        Target::Slower { at_most } => {
            let ratio = ours.seconds() / peer.seconds();
            (
                format!("{ratio:.2}× as long"),
                format!("at most {at_most}×"),
                verdict(ratio <= at_most),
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
        "| {} | {:.3} | {:.3} | {ratio} | {:.1} | {:.1} | {target} | {result} |",
        row.name,
        ours.seconds(),
        peer.seconds(),
        ours.megabytes(),
        peer.megabytes(),
    )
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}
