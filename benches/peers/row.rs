//! One comparison: two programs, what they must agree on, and how their costs are compared.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::measure::{Cost, Program, Run};
use crate::tool::Toolbox;

pub struct Row {
    pub name: String,
    pub ours: Program,
    pub peer: Program,
    pub agree_on: &'static [Evidence],
    pub ratio: Ratio,
}

/// Something that shows that both sides did the same work.
pub enum Evidence {
    /// Standard output, byte for byte.
    Output,
    /// The last word of each line that we print. The peer may word the rest otherwise, and print more lines.
    LastWords,
    /// The `key=value` line with this key on standard error.
    Statistic(&'static str),
}

#[derive(Clone, Copy)]
pub enum Ratio {
    /// The peer's time divided by ours.
    Faster,
    /// Our time divided by the peer's.
    Slower,
    /// The peer's wall-clock time divided by ours.
    Sooner,
    /// Our time divided by the peer's, and the same for memory.
    Grows,
}

impl Ratio {
    /// The time that this ratio is about.
    pub fn seconds(self, cost: Cost) -> f64 {
        match self {
            Ratio::Sooner => cost.wall_time.as_secs_f64(),
            _ => cost.cpu_time.as_secs_f64(),
        }
    }
}

pub struct Comparison {
    pub ours: Cost,
    pub peer: Cost,
}

/// The rows whose name contains `only`, of which there must be one.
pub fn select<R>(mut rows: Vec<R>, name: fn(&R) -> &str, only: Option<&str>) -> Result<Vec<R>> {
    let text = only.unwrap_or_default();
    let names: Vec<_> = rows.iter().map(name).collect();
    ensure!(
        names.iter().any(|name| name.contains(text)),
        "no row's name contains {text:?}; the rows are:\n{}",
        names.join("\n")
    );
    rows.retain(|row| name(row).contains(text));
    Ok(rows)
}

impl Row {
    /// Runs the two sides in turn, so that a change in the machine's speed affects both.
    pub fn compare(&self, toolbox: &Toolbox, rounds: NonZeroUsize) -> Result<Comparison> {
        let (mut our_costs, mut peer_costs) = (Vec::new(), Vec::new());
        for _ in 0..rounds.get() {
            let peer = self.peer.run(toolbox)?;
            let ours = self.ours.run(toolbox)?;
            for evidence in self.agree_on {
                evidence.check(&ours, &peer)?;
            }
            our_costs.push(ours.cost);
            peer_costs.push(peer.cost);
        }
        Ok(Comparison {
            ours: Cost::summarise(&our_costs),
            peer: Cost::summarise(&peer_costs),
        })
    }
}

impl Evidence {
    fn check(&self, ours: &Run, peer: &Run) -> Result<()> {
        let (what, ours, peer) = match *self {
            Evidence::Output => ("the output", ours.output.clone(), peer.output.clone()),
            Evidence::LastWords => {
                let lines = ours.output.lines().count();
                let last_words = |run: &Run| {
                    let lines = run.output.lines().take(lines);
                    lines
                        .filter_map(|line| line.split_whitespace().last())
                        .join(" ")
                };
                ("the answers", last_words(ours), last_words(peer))
            }
            Evidence::Statistic(key) => (
                key,
                ours.statistic(key)?.into(),
                peer.statistic(key)?.into(),
            ),
        };
        ensure!(
            ours == peer,
            "the two sides disagree on {what}\nours: {ours:.200}\npeer: {peer:.200}"
        );
        Ok(())
    }
}
