//! Turns the cause of a change, or of a dead end, into the facts that imply it.

use super::Learner;
use super::clauses::ClauseId;
use super::literals::Truth;
use crate::base::Atom;
use crate::propagation::Why;
use crate::store::{Cause, EntryId, Fact, ROOT};
use crate::{ConstraintId, Relation};

/// A constraint on more variables than this is too slow to ask while a clause is minimised.
const MAX_QUICK_ARITY: u32 = 4;

impl Learner<'_> {
    /// Appends facts that cannot all hold, which have led to the dead end.
    pub(crate) fn explain_failure(&self, facts: &mut Vec<Fact>) {
        let implications = &self.ctx.journal.implications;
        let (cause, refused) = self.failure();
        self.explain_cause(cause, implications.now(), None, facts);
        // A constraint that is asked sees what clashed with its change, but may not look for holes.
        if let Some(refused) = refused
            && (matches!(
                cause,
                Cause::Stated(..) | Cause::Derived(_) | Cause::Pair(..)
            ) || refused.relation == Relation::Eq)
        {
            Why::new(&self.ctx, implications.now(), None, facts).blame_past(!refused);
        }
    }

    /// The cause of the dead end, and the change that would have emptied a domain.
    pub(crate) fn failure(&self) -> (Cause, Option<Atom>) {
        self.ctx
            .journal
            .implications
            .failure
            .unwrap_or((self.ctx.journal.cause, None))
    }

    /// Appends earlier facts that imply this one, which must not be a decision.
    #[inline]
    pub(crate) fn explain(&self, fact: Fact, facts: &mut Vec<Fact>) {
        match self.ctx.journal.implications.entry(fact.entry).cause {
            Cause::Implied => self.explain_implied(fact, facts),
            cause => self.explain_cause(cause, fact.entry, Some(!fact.atom), facts),
        }
    }

    #[inline]
    pub(super) fn explain_cause(
        &self,
        cause: Cause,
        time: EntryId,
        supposed: Option<Atom>,
        facts: &mut Vec<Fact>,
    ) {
        let implications = &self.ctx.journal.implications;
        match cause {
            Cause::Clause(id) => facts.extend(self.clause_facts(id)),
            Cause::Pair(_, var) => {
                let value = self.ctx.min(self.ctx.variables.at(var as usize));
                Why::new(&self.ctx, time, None, facts).blame_past(Atom::new(
                    var,
                    Relation::Eq,
                    value,
                ));
            }
            Cause::Stated(_, number) | Cause::Derived(number) => {
                let mut why = Why::new(&self.ctx, time, None, facts);
                implications
                    .stated
                    .get(number as usize)
                    .iter()
                    .for_each(|&atom| why.blame_past(atom));
            }
            Cause::Constraint(id) | Cause::Masks(id) => self.ask(id, time, supposed, facts),
            Cause::Precedence(number) => {
                self.explain_precedence(number, &mut Why::new(&self.ctx, time, supposed, facts))
            }
            // Whatever holds follows from the decisions, though only the first of these is ever asked.
            Cause::Decisions | Cause::Given | Cause::Unit(_) | Cause::Implied | Cause::Trial(_) => {
                facts.extend(
                    implications
                        .decisions()
                        .take_while(|decision| decision.entry < time),
                )
            }
        }
    }

    /// What has made the literals of a clause false, since the root.
    #[inline]
    pub(super) fn clause_facts(&self, id: ClauseId) -> impl Iterator<Item = Fact> {
        self.clauses.literals(id).filter_map(|lit| {
            let entry = self.literals.entry(lit);
            (entry != ROOT && self.literals.truth(lit) == Truth::False).then(|| Fact {
                entry,
                atom: self.literals.atom(!lit),
            })
        })
    }

    /// Has a constraint explain itself. If it cannot, all the domains of its scope are to blame.
    fn ask(&self, id: ConstraintId, time: EntryId, supposed: Option<Atom>, facts: &mut Vec<Fact>) {
        let (posted, before) = (&self.ctx.constraints[id.index()], facts.len());
        let mut why = Why::new(&self.ctx, time, supposed, facts);
        let is_explained = posted.constraint.explain(&mut why);
        self.explaining.set(self.explaining.get() + why.work);
        if !is_explained {
            facts.truncate(before);

            let mut why = Why::new(&self.ctx, time, supposed, facts);
            posted.scope.iter().for_each(|&x| why.blame_domain(x));
        }
    }

    /// Explains two bounds that have met, or one that has skipped some holes.
    fn explain_implied(&self, Fact { entry: id, atom }: Fact, facts: &mut Vec<Fact>) {
        let implications = &self.ctx.journal.implications;
        let (entry, mut why) = (implications.entry(id), Why::new(&self.ctx, id, None, facts));
        let (low, high) = implications.entry(id - 1).atom.bounds();
        let (low, high) = (low.max(entry.before.min), high.min(entry.before.max));
        let bound = |relation, value| Atom::new(atom.var, relation, value);
        match atom.relation {
            Relation::Ge => {
                why.blame_past(bound(Relation::Ge, low));
                why.blame_gap(atom.var, (low, atom.value - 1));
            }
            Relation::Le => {
                why.blame_past(bound(Relation::Le, high));
                why.blame_gap(atom.var, (atom.value + 1, high));
            }
            _ => {
                why.blame_past(bound(Relation::Ge, atom.value));
                why.blame_past(bound(Relation::Le, atom.value));
            }
        }
    }

    /// Whether a cause is cheap enough to explain on the mere chance of a shorter clause.
    #[inline]
    pub(super) fn is_quick(&self, cause: Cause) -> bool {
        match cause {
            Cause::Constraint(id) => self.ctx.constraints[id.index()].arity <= MAX_QUICK_ARITY,
            Cause::Given | Cause::Decisions | Cause::Derived(_) => false,
            _ => true,
        }
    }

    /// How many conflicts came before the one that taught the clause of this cause.
    pub(crate) fn conflict_number(&self, cause: Cause) -> Option<u64> {
        match cause {
            Cause::Clause(id) => self
                .clauses
                .birth(id)
                .map(|conflict| u64::from(conflict.wrapping_sub(1))),
            _ => None,
        }
    }

    /// The constraint of the user's model behind a cause.
    pub(crate) fn origin(&self, cause: Cause) -> Option<ConstraintId> {
        match cause {
            Cause::Clause(id) => self.clauses.origin(id),
            Cause::Unit(origin) => Some(origin),
            _ => cause
                .constraint()
                .map(|id| self.decomposed.origins[id.index()]),
        }
    }
}
