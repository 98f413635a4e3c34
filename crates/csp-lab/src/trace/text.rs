//! A trace as a table, printed or in CSV.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::{fmt, io};

use comfy_table::{ColumnConstraint, Width};
use csp_core::{ConstraintId, Decision, Domain, Relation};
use itertools::Itertools;

use super::Trace;
use super::replay::{Replay, Totals};
use crate::escape::{printable_text, spreadsheet_text};
use crate::recording::{Fate, Jump, Node};
use crate::table::{Style, grouped, table, write_csv};

const COLUMNS: [&str; 5] = ["node", "depth", "decision", "effect", "constraint"];
const DECISION_COLUMN: usize = 2;
const EFFECT_COLUMN: usize = 3;
const EFFECT_WIDTH: u16 = 56;

/// A longer trace is laid out in several tables, so that it is never all in memory.
const ROWS_PER_TABLE: usize = 2000;
/// Deeper decisions are indented no further.
const MAX_INDENT: usize = 16;
/// A rejected assignment is spelled out up to this many variables.
const MAX_REJECTED_VALUES: usize = 16;
/// How many constraints the summary ranks.
const MAX_RANKED: usize = 10;

type Row = [String; COLUMNS.len()];

/// What happened, and the constraint that did it.
type Effect = (String, Option<ConstraintId>);

impl fmt::Display for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut replay = Replay::new(self.model);
        let nodes = self.recording.nodes.iter().enumerate();
        let rows = nodes.flat_map(|(number, node)| self.printed_rows(number, node, &mut replay));
        for rows in &rows.chunks(ROWS_PER_TABLE) {
            let mut page = table(Style::Plain, &COLUMNS, |column| column < 2);
            if let Some(effects) = page.column_mut(EFFECT_COLUMN) {
                effects.set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(EFFECT_WIDTH)));
            }
            writeln!(f, "{}\n", page.add_rows(rows).trim_fmt())?;
        }
        self.write_dead_ends(f)?;
        let Totals {
            nodes,
            failures,
            solutions,
        } = replay.totals;
        let [nodes, failures, solutions] = [nodes, failures, solutions].map(grouped);
        let method = printable_text(&self.method.to_string());
        write!(
            f,
            "{method}: nodes {nodes}; failures {failures}; solutions {solutions}"
        )?;
        if self.is_cut_off() {
            f.write_str("; cut off here, with the search unfinished")?;
        }
        Ok(())
    }
}

impl Trace<'_> {
    /// Writes the table as CSV, with the columns `node,depth,decision,effect,constraint`. Every
    /// row names its node. A trace that is cut off ends in a row whose effect is `cut off`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut replay = Replay::new(self.model);
        let nodes = self.recording.nodes.iter().enumerate();
        let rows = nodes.flat_map(|(number, node)| self.rows(number, node, &mut replay));
        let rows = rows.map(|row| row.map(|cell| spreadsheet_text(&cell).into_owned()));
        let mark = self
            .is_cut_off()
            .then(|| ["", "", "", "cut off", ""].map(String::from));
        write_csv(out, &COLUMNS, rows.chain(mark))
    }

    /// The rows of a node as people read them: only the first says which node it is.
    fn printed_rows(&self, number: usize, node: &Node, replay: &mut Replay) -> Vec<Row> {
        let mut rows = self.rows(number, node, replay);
        let indent = " ".repeat(node.depth.saturating_sub(1).min(MAX_INDENT));
        rows[0][DECISION_COLUMN].insert_str(0, &indent);
        for row in &mut rows[1..] {
            row[..EFFECT_COLUMN].fill(String::new());
        }
        for cell in rows.as_flattened_mut() {
            *cell = printable_text(cell);
        }
        rows
    }

    /// A row for each effect of a node, and at least one.
    fn rows(&self, number: usize, node: &Node, replay: &mut Replay) -> Vec<Row> {
        replay.enter(number, node);
        let mut effects = self.prunings(node, replay);
        effects.extend(fate(node, replay));
        effects.extend(
            node.jumps
                .iter()
                .map(|jump| (self.jump(jump, replay), None)),
        );
        if effects.is_empty() {
            effects.push(Effect::default());
        }
        let decision = self.label(node);
        let rows = effects.into_iter().map(|(effect, constraint)| {
            let constraint = constraint.map(|id| self.model.constraint_name(id));
            [
                number.to_string(),
                node.depth.to_string(),
                decision.clone(),
                effect,
                constraint.unwrap_or_default(),
            ]
        });
        rows.collect()
    }

    /// Values that one constraint removes from one variable, one after another, share a line.
    fn prunings(&self, node: &Node, replay: &mut Replay) -> Vec<Effect> {
        let removes = |change: Decision| change.relation() == Relation::Ne;
        let runs = node.prunings.chunk_by(|&(a, by_a), &(b, by_b)| {
            removes(a) && removes(b) && a.var() == b.var() && by_a == by_b
        });
        let effects = runs.map(|run| {
            let (first, constraint) = run[0];
            let mut effect = self.statement(first);
            replay.apply(first);
            for &(change, _) in &run[1..] {
                effect += &format!(", {}", change.value());
                replay.apply(change);
            }
            let left = replay.domain(first.var());
            if left.is_empty() {
                effect += ", leaving nothing";
            } else if first.relation() != Relation::Eq {
                effect += &format!(", leaving {}", set(left));
            }
            if constraint.is_none() && node.branch.is_none() {
                effect.insert_str(0, "given: ");
            }
            (effect, constraint)
        });
        effects.collect()
    }

    fn jump(&self, jump: &Jump, replay: &Replay) -> String {
        let decided_at = |depth: usize| {
            let (_, decision) = self.recording.nodes[replay.path[depth]].branch?;
            Some(self.model.variable_name(decision.var()))
        };
        let [from, to] =
            [jump.from, jump.to].map(|depth| decided_at(depth).unwrap_or("the root".into()));
        let mut culprits = jump
            .culprits
            .iter()
            .map(|&var| self.model.variable_name(var));
        format!(
            "jump from {from} to {to}; conflict set {{{}}}",
            culprits.join(", ")
        )
    }

    /// The constraints that ended most branches.
    fn write_dead_ends(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = BTreeMap::new();
        for node in &self.recording.nodes {
            if let Fate::Failed(Some(constraint)) = node.fate {
                *counts.entry(constraint).or_insert(0) += 1;
            }
        }
        if counts.is_empty() {
            return Ok(());
        }
        let mut ranking = table(Style::Plain, &["dead ends", "constraint"], |column| {
            column == 0
        });
        let mut ranked = counts
            .into_iter()
            .sorted_by_key(|&(_, count)| Reverse(count));
        for (constraint, count) in ranked.by_ref().take(MAX_RANKED) {
            let name = printable_text(&self.model.constraint_name(constraint));
            ranking.add_row([grouped(count), name]);
        }
        let others: u64 = ranked.map(|(_, count)| count).sum();
        if others > 0 {
            ranking.add_row([grouped(others), "(all others)".to_owned()]);
        }
        writeln!(f, "{}\n", ranking.trim_fmt())
    }
}

fn fate(node: &Node, replay: &Replay) -> Option<Effect> {
    match node.fate {
        Fate::Passed => None,
        Fate::Solution => {
            let values = replay.assignment().unwrap_or_default();
            Some((format!("solution {values:?}"), None))
        }
        Fate::Failed(constraint) => match replay.assignment() {
            Some(values) if values.len() <= MAX_REJECTED_VALUES => {
                Some((format!("dead end at {values:?}"), constraint))
            }
            _ => Some(("dead end".to_owned(), constraint)),
        },
    }
}

/// Such as `{0, 2, 3, 5–9}`.
fn set(domain: &Domain) -> String {
    let mut runs = domain
        .ranges()
        .map(|mut run| match run.end().abs_diff(*run.start()) {
            0..=2 => run.join(", "),
            _ if *run.start() < 0 => format!("{} to {}", run.start(), run.end()),
            _ => format!("{}–{}", run.start(), run.end()),
        });
    format!("{{{}}}", runs.join(", "))
}
