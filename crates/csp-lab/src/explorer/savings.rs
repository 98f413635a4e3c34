//! What learning saves: the prunings and dead ends of a clause that propagation alone would not have found,
//! each with the nodes that `propagate` takes to search what it cuts off.

use csp_core::{Decision, Origin, Step, Strategy};

use crate::facts::{allowed_by, holds_throughout};
use crate::recording::{Arrival, Cause, Fate, Node};
use crate::{Error, Method, Study};

/// A larger subtree is not counted to its end.
const MAX_NODES: u64 = 10_000;
/// All the measurements of a run together may take about as long as this many nodes.
const BUDGET: u64 = 500_000;

pub(super) struct Saving {
    /// The pruning; none for a dead end.
    pub fact: Option<Decision>,
    pub nodes: u64,
    pub is_complete: bool,
}

pub(super) struct Savings<'s> {
    study: &'s Study<'s>,
    method: Method,
    /// What holds of the model's variables, from the root down.
    facts: Vec<Decision>,
    /// For each node on the way: its position, and how many of the facts hold in it.
    path: Vec<(usize, usize)>,
    /// The latest decision of each depth.
    decisions: Vec<Decision>,
    spent: u64,
}

impl<'s> Savings<'s> {
    pub fn new(study: &'s Study<'s>, method: &Method) -> Savings<'s> {
        let mut method = method.clone();
        method.strategy = Strategy::Propagate;
        Savings {
            study,
            method,
            facts: Vec::new(),
            path: Vec::new(),
            decisions: Vec::new(),
            spent: 0,
        }
    }

    /// Those of the next node of a learning search, unless the budget is spent.
    pub fn measure(&mut self, position: usize, node: &Node) -> Option<Vec<Saving>> {
        if self.spent > BUDGET {
            return None;
        }
        while self
            .path
            .pop_if(|last| Some(last.0) != node.parent)
            .is_some()
        {}
        self.facts
            .truncate(self.path.last().map_or(0, |last| last.1));
        if let Some(decision) = node.decision() {
            self.decisions.truncate(node.depth - 1);
            self.decisions.push(decision);
            self.assume(decision);
        }
        // To take back the decision that has just failed needs no clause.
        let undone = self
            .decisions
            .get(node.depth)
            .filter(|_| node.arrival == Arrival::Learning);
        let other_branch = undone.map(|decision| decision.negated());
        let is_learnt = |cause: Cause| matches!(cause.origin, Origin::Clause(_));
        let mut savings = Vec::new();
        for &(fact, cause) in &node.prunings {
            if is_learnt(cause) && Some(fact) != other_branch && self.is_of_the_model(fact) {
                savings.extend(self.saving(Some(fact)).ok()?);
            }
            self.assume(fact);
        }
        if matches!(node.fate, Fate::Failed(cause) if is_learnt(cause)) {
            savings.extend(self.saving(None).ok()?);
        }
        self.path.push((position, self.facts.len()));
        (self.spent <= BUDGET).then_some(savings)
    }

    fn assume(&mut self, fact: Decision) {
        if self.is_of_the_model(fact) {
            self.facts.push(fact);
        }
    }

    fn is_of_the_model(&self, fact: Decision) -> bool {
        fact.var().index() < self.study.model.variables().len()
    }

    fn saving(&mut self, fact: Option<Decision>) -> Result<Option<Saving>, Error> {
        if self.spent > BUDGET {
            return Ok(None);
        }
        let facts = self
            .facts
            .iter()
            .copied()
            .chain(fact.map(Decision::negated));
        let study = self.study.below(facts.collect(), MAX_NODES);
        let outcome = study.search(&self.method)?.count();
        let (model, below) = (&study.model, outcome.statistics.nodes);
        self.spent += below
            + 20
            + (self.facts.len() + model.variables().len() + model.constraints().len()) as u64 / 4;
        let is_only_learnt =
            below > 0 || fact.map_or(Ok(false), |fact| self.escapes_propagation(fact))?;
        Ok(is_only_learnt.then(|| Saving {
            fact,
            nodes: below + u64::from(fact.is_some()),
            is_complete: study.is_answered_by(&outcome),
        }))
    }

    /// Whether propagation alone neither finds the fact nor fails.
    fn escapes_propagation(&self, fact: Decision) -> Result<bool, Error> {
        let study = self.study.below(self.facts.clone(), 0);
        let (mut values, mut has_failed) = (study.model.domain(fact.var())?, false);
        let observer = |step: Step| match step {
            Step::Prune { change, .. } if change.var() == fact.var() => {
                values = values.intersection(&allowed_by(change))
            }
            Step::Fail { .. } => has_failed = true,
            _ => {}
        };
        let outcome = study.search(&self.method)?.observe(observer).count();
        Ok(outcome.value == 0 && !has_failed && !holds_throughout(&values, fact))
    }
}
