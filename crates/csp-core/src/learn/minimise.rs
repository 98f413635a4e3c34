//! Shortening a clash, by dropping the facts that follow from its others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Learner;
use super::analysis::{Analysis, Mark};
use crate::Relation;
use crate::base::Atom;
use crate::store::{Cause, Entry, EntryId, Fact};

/// How many reasons deep to look.
const MAX_DEPTH: u32 = 64;
/// A short search keeps the clauses that a textbook would learn.
const CONFLICTS_BEFORE_SHRINKING: u64 = 1000;

impl Learner<'_> {
    /// Shortens the clash, puts it in order, and clears the marks.
    pub(super) fn minimise(&self, analysis: &mut Analysis) {
        let mut clash = std::mem::take(&mut analysis.clash);
        let level_of = |fact: &Fact| self.implications().entry(fact.entry).level as usize;
        analysis.has_level.resize(
            analysis.has_level.len().max(self.level() as usize + 1),
            false,
        );
        clash
            .iter()
            .for_each(|fact| analysis.has_level[level_of(fact)] = true);
        let last_level = self.level() as usize;
        clash.retain(|fact| {
            level_of(fact) == last_level || !self.has_redundant_reason(*fact, analysis, 0)
        });
        if self.conflicts > CONFLICTS_BEFORE_SHRINKING {
            clash = self.shrink(clash, analysis);
        }
        analysis.has_level[last_level] = false;
        for entry in analysis.marked.drain(..) {
            analysis.marks[entry as usize] = Mark::Unseen;
            analysis.has_level[self.implications().entry(entry).level as usize] = false;
        }
        self.merge_by_meaning(&mut clash);
        clash.sort_unstable_by_key(|fact| Reverse(fact.entry));
        analysis.clash = clash;
    }

    /// Replaces the facts of each level by a single one, where that brings in nothing new from lower levels
    /// (Fleury and Biere, 2021).
    fn shrink(&self, mut clash: Vec<Fact>, analysis: &mut Analysis) -> Vec<Fact> {
        let level_of = |fact: &Fact| self.implications().entry(fact.entry).level;
        clash.sort_unstable_by_key(|fact| fact.entry);
        let mut shrunk = Vec::with_capacity(clash.len());
        for facts in clash.chunk_by(|a, b| level_of(a) == level_of(b)) {
            match self.implication_point(facts, analysis) {
                Some(fact) => shrunk.push(fact),
                None => shrunk.extend(facts),
            }
        }
        shrunk
    }

    /// One fact that implies several of one level, given the rest of the clash.
    fn implication_point(&self, facts: &[Fact], analysis: &mut Analysis) -> Option<Fact> {
        if facts.len() < 2 {
            return None;
        }
        let implications = self.implications();
        let level_start = implications.start_of(implications.entry(facts[0].entry).level);
        let mut open: BinaryHeap<EntryId> = facts.iter().map(|fact| fact.entry).collect();
        loop {
            let entry = open.pop()?;
            while open.peek() == Some(&entry) {
                open.pop();
            }
            let Entry { atom, cause, .. } = *implications.entry(entry);
            if open.is_empty() {
                return Some(Fact { entry, atom });
            }
            if !self.is_quick(cause) {
                return None;
            }
            let first = analysis.reason.len();
            self.explain(Fact { entry, atom }, &mut analysis.reason);
            let stays_in_level =
                (first..analysis.reason.len()).all(|at| match analysis.reason[at] {
                    fact if fact.entry >= level_start => {
                        open.push(fact.entry);
                        true
                    }
                    fact => self.is_redundant(fact, analysis, 0),
                });
            analysis.reason.truncate(first);
            if !stays_in_level {
                return None;
            }
        }
    }

    /// Whether the whole reason of a fact follows from the clash (Sörensson and Biere, 2009).
    fn has_redundant_reason(&self, fact: Fact, analysis: &mut Analysis, depth: u32) -> bool {
        let entry = self.implications().entry(fact.entry);
        // Whatever follows at some level needs a fact of that level.
        if depth > MAX_DEPTH
            || !analysis.has_level[entry.level as usize]
            || !self.is_quick(entry.cause)
        {
            return false;
        }
        if let Cause::Clause(id) = entry.cause {
            // One of the first few facts usually decides it, so a long clause is not read to its end.
            return self
                .clause_facts(id)
                .all(|fact| self.is_redundant(fact, analysis, depth));
        }
        let first = analysis.reason.len();
        self.explain(fact, &mut analysis.reason);
        let mut reason = first..analysis.reason.len();
        let is_redundant = reason.all(|at| self.is_redundant(analysis.reason[at], analysis, depth));
        analysis.reason.truncate(first);
        is_redundant
    }

    #[inline]
    fn is_redundant(&self, fact: Fact, analysis: &mut Analysis, depth: u32) -> bool {
        let (id, entry) = (fact.entry as usize, self.implications().entry(fact.entry));
        if analysis.marks[id] == Mark::Unseen {
            let whole = Fact {
                atom: entry.atom,
                ..fact
            };
            let is_redundant = self.has_redundant_reason(whole, analysis, depth + 1);
            analysis.marks[id] = if is_redundant {
                Mark::Redundant
            } else {
                Mark::Essential
            };
            analysis.marked.push(fact.entry);
        }
        match analysis.marks[id] {
            Mark::Needed => entry.is_boolean || analysis.needs[id].implies(fact.atom),
            mark => mark == Mark::Redundant,
        }
    }

    /// Joins the facts on one variable where one atom says as much: `x ≥ 3` and `x ≠ 3` are `x ≥ 4`.
    fn merge_by_meaning(&self, clash: &mut Vec<Fact>) {
        let rank = |relation| match relation {
            Relation::Ge => 0,
            Relation::Le => 2,
            _ => 1,
        };
        clash.sort_unstable_by_key(|fact| {
            (fact.atom.var, fact.atom.value, rank(fact.atom.relation))
        });
        let mut kept = 0;
        for next in 0..clash.len() {
            let mut fact = clash[next];
            while let Some(atom) = clash[..kept]
                .last()
                .and_then(|last| conjunction(last.atom, fact.atom))
            {
                fact = Fact {
                    entry: self.implications().first_held(&self.ctx, atom),
                    atom,
                };
                kept -= 1;
            }
            clash[kept] = fact;
            kept += 1;
        }
        clash.truncate(kept);
    }
}

/// The atom that says the same as two together, given in the order of their values.
#[inline]
fn conjunction(a: Atom, b: Atom) -> Option<Atom> {
    let (relation, value) = match (a.relation, b.relation) {
        _ if a.var != b.var => return None,
        _ if a.implies(b) => return Some(a),
        _ if b.implies(a) => return Some(b),
        _ if a.value != b.value => return None,
        (Relation::Ge, Relation::Ne) => (Relation::Ge, a.value + 1),
        (Relation::Ne, Relation::Le) => (Relation::Le, a.value - 1),
        (Relation::Ge, Relation::Le) => (Relation::Eq, a.value),
        _ => return None,
    };
    Some(Atom::new(a.var, relation, value))
}
