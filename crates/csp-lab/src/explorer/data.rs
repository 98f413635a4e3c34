//! The recordings as the JSON that page/recording.js reads.
//!
//! Writing a node takes far longer than searching it. So each is written as soon as it ends, under
//! the search's limits, and all that is left to do after a stop is to join the pieces.

use csp_core::{Decision, Status, Stop, Strategy, Var};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::glossary::{Glossary, Lexicon, NONE};
use super::json::List;
use super::savings::Savings;

use crate::recording::{Arrival, Fate, MAX_NODES, MAX_PRUNINGS, Node};
use crate::words::Words;
use crate::{Error, Method, Picture, Study};

const FORMAT_VERSION: u32 = 3;
/// In place of a decision, for a node that the search comes back to.
const AFTER_LEARNING: i64 = -2;
const AFTER_RESTART: i64 = -3;

#[derive(Clone, Debug)]
pub(super) struct Data {
    pub title: String,
    /// The direction of the objective, and its name.
    pub goal: Option<(&'static str, String)>,
    pub picture: Picture,
    /// A user's own picture: the index of a variable, and its two coordinates.
    pub places: Vec<(usize, i32, i32)>,
    pub glossary: Glossary,
    pub runs: Vec<Run>,
}

/// An array for each property of a node, which is far shorter than an object for each node.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Run {
    name: String,
    strategy: String,
    order: String,
    pub is_cut: bool,
    ending: &'static str,
    parents: Vec<i64>,
    decisions: Vec<i64>,
    fates: Vec<u8>,
    blamed: Vec<i64>,
    prunings: List,
    jumps: List,
    lessons: List,
    savings: List,
    /// How many nodes, from the first on, have had their savings measured.
    measured: usize,
    /// The objective of each solution, if there is one.
    objectives: List,
}

impl Run {
    /// Searches.
    pub fn record(study: &Study, method: &Method, lexicon: &mut Lexicon) -> Result<Run, Error> {
        let mut run = Run::default();
        let mut savings = (method.strategy == Strategy::Learn).then(|| Savings::new(study, method));
        let recording = study.stream(method, &[], |node, words| {
            let position = run.parents.len();
            run.add(&node, lexicon, words);
            if let Some(found) = savings.as_mut().and_then(|it| it.measure(position, &node)) {
                run.measured = position + 1;
                for saving in found {
                    let fact = saving.fact.map_or(NONE, |fact| lexicon.fact(fact, words));
                    run.savings
                        .push((position, fact, saving.nodes, saving.is_complete));
                }
            }
        })?;
        let ending = match recording.status {
            _ if recording.is_full => "full",
            Status::Exhausted => "exhausted",
            _ if !recording.is_cut => "first",
            Status::Stopped(Stop::Nodes) => "nodes",
            Status::Stopped(Stop::Time) => "time",
            _ => "stopped",
        };
        Ok(Run {
            name: method.to_string(),
            strategy: method.strategy_name().into(),
            order: format!("{}, {}", method.order_name(), method.values.name()),
            is_cut: recording.is_cut,
            ending,
            ..run
        })
    }

    fn add(&mut self, node: &Node, lexicon: &mut Lexicon, words: Words) {
        let position = self.parents.len() as i64;
        self.parents
            .push(node.parent.map_or(NONE, |parent| parent as i64));
        self.decisions.push(match node.arrival {
            Arrival::Start => NONE,
            Arrival::Decision(decision) => lexicon.fact(decision, words),
            Arrival::Learning => AFTER_LEARNING,
            Arrival::Restart => AFTER_RESTART,
        });
        let mut prunings = Vec::new();
        for &(fact, cause) in &node.prunings {
            prunings.push(lexicon.fact(fact, words));
            prunings.push(lexicon.cause(cause));
        }
        self.prunings.push(prunings);
        let (fate, blamed) = match node.fate {
            Fate::Passed => (0, NONE),
            Fate::Failed(cause) => (1, lexicon.cause(cause)),
            Fate::Solution { .. } => (2, NONE),
        };
        self.fates.push(fate);
        self.blamed.push(blamed);
        if let Fate::Solution {
            objective: Some(value),
        } = node.fate
        {
            self.objectives.push(value.to_string());
        }
        let indices = |vars: &[Var]| vars.iter().map(|var| var.index()).collect_vec();
        for jump in node
            .jumps
            .iter()
            .merge_by(&node.retreats, |a, b| a.from > b.from)
        {
            let (culprits, inherits) = (
                indices(&jump.culprits),
                jump.inherits.as_deref().map(indices),
            );
            self.jumps
                .push((position, jump.from, jump.to, culprits, inherits));
        }
        if !node.explanations.is_empty() {
            self.lessons.push(lesson(position, node, lexicon, words));
        }
    }
}

/// How the dead end of a node becomes a clause, or ends the proof.
fn lesson(position: i64, node: &Node, lexicon: &mut Lexicon, words: Words) -> Value {
    let causes = node
        .explanations
        .iter()
        .map(|step| lexicon.cause(step.cause))
        .collect_vec();
    let mut number = |fact: Decision| lexicon.fact(fact, words);
    let steps = node.explanations.iter().zip(causes).map(|(step, cause)| {
        let because = step
            .because
            .iter()
            .map(|&(fact, depth)| (number(fact), depth))
            .collect_vec();
        let root = step.root.iter().map(|&fact| number(fact)).collect_vec();
        json!([step.fact.map_or(NONE, &mut number), cause, because, root])
    });
    let steps = steps.collect_vec();
    let literals = node.clause.iter().flat_map(|clause| &clause.literals);
    let (clause, clash): (Vec<_>, Vec<_>) = literals
        .map(|&it| (number(it), number(it.negated())))
        .unzip();
    let to = node.clause.as_ref().map_or(0, |clause| clause.to);
    json!({ "node": position, "steps": steps, "clause": clause, "clash": clash, "to": to })
}

#[derive(Serialize)]
struct Page<'d> {
    version: u32,
    title: &'d str,
    goal: &'d Option<(&'d str, String)>,
    picture: Value,
    limits: Value,
    #[serde(flatten)]
    glossary: &'d Glossary,
    runs: &'d [Run],
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let picture = match self.picture {
            _ if !self.places.is_empty() => json!({ "kind": "own", "places": self.places }),
            Picture::Chessboard => json!({ "kind": "chessboard" }),
            Picture::Sudoku {
                box_rows,
                box_columns,
            } => json!({ "kind": "sudoku", "boxRows": box_rows, "boxColumns": box_columns }),
            Picture::Table => json!({ "kind": "table" }),
            Picture::Graph => json!({ "kind": "graph" }),
        };
        let page = Page {
            version: FORMAT_VERSION,
            title: &self.title,
            goal: &self.goal,
            picture,
            limits: json!({ "nodes": MAX_NODES, "prunings": MAX_PRUNINGS }),
            glossary: &self.glossary,
            runs: &self.runs,
        };
        page.serialize(serializer)
    }
}
