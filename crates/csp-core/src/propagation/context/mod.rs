//! What a propagator reads and prunes through.

mod changes;
mod forward_check;
mod inference;

use std::any::Any;
use std::fmt;
use std::ops::Deref;

use super::agenda::Agenda;
use super::{Posted, Watches};
use crate::base::{Clock, Halt, Variables, bits};
use crate::store::{Cause, Change, Journal, Layout, kept_bits};
use crate::{
    Conflict, ConstraintId, Decision, Domains, Propagation, Relation, Reversible, Var, Word,
};

/// A propagator's view of the search: it reads as the current [`Domains`], and narrows them.
///
/// Each narrowing method returns a [`Conflict`] rather than leave a domain empty. Pass it on at
/// once, and read and narrow only the variables of the constraint's scope.
pub struct Context<'m> {
    pub(crate) domains: Domains<'m>,
    pub(crate) agenda: Agenda<'m>,
    pub(crate) journal: Journal,
    pub(crate) clock: Clock,
    pub(crate) constraints: &'m [Posted],
    /// What each slot's propagator keeps from run to run.
    scratch: Vec<Option<Box<dyn Any + Send>>>,
}

impl<'m> Deref for Context<'m> {
    type Target = Domains<'m>;

    #[inline]
    fn deref(&self) -> &Domains<'m> {
        &self.domains
    }
}

impl Context<'_> {
    /// Leaves `x` only this value.
    #[inline]
    pub fn fix(&mut self, x: Var, value: i64) -> Propagation {
        self.narrow(Decision::new(x, Relation::Eq, value))
    }

    /// Removes one value.
    #[inline]
    pub fn remove(&mut self, x: Var, value: i64) -> Propagation {
        self.narrow(Decision::new(x, Relation::Ne, value))
    }

    /// Removes the values below `min`.
    #[inline]
    pub fn set_min(&mut self, x: Var, min: i64) -> Propagation {
        self.narrow(Decision::new(x, Relation::Ge, min))
    }

    /// Removes the values above `max`.
    #[inline]
    pub fn set_max(&mut self, x: Var, max: i64) -> Propagation {
        self.narrow(Decision::new(x, Relation::Le, max))
    }

    /// Removes the values below `min` and those above `max`.
    #[inline]
    pub fn set_bounds(&mut self, x: Var, min: i64, max: i64) -> Propagation {
        let form = self.form(x);
        if self.journal.is_on {
            return self.set_noted_bounds(x, min, max);
        }
        if !form.is_word() {
            return self.set_wide_bounds(x, min, max);
        }
        let kept = |relation, value| kept_bits(form, Decision::new(x, relation, value));
        self.keep_bits(x.index(), kept(Relation::Ge, min) & kept(Relation::Le, max))
    }

    /// Removes the values that `keep` rejects. It tries each one, so look at the size first.
    #[inline]
    pub fn retain(&mut self, x: Var, mut keep: impl FnMut(&Domains, i64) -> bool) -> Propagation {
        let form = self.form(x);
        if form.is_word() {
            let first = form.base + x.offset;
            let kept = bits::ones(self.word(x)).filter(|&bit| keep(self, first + bit as i64));
            return self.keep_bits(x.index(), kept.fold(0, |word, bit| word | 1 << bit));
        }
        let (mut next, mut changes) = (Some(self.min(x)), Change::NONE);
        while let Some(first) = next {
            let stretch;
            (stretch, next) = self.wide_stretch(x, first);
            let mut rejected = 0;
            for bit in bits::ones(stretch) {
                rejected |= u64::from(!keep(self, first + bit as i64)) << bit;
            }
            for bit in bits::ones(rejected) {
                changes = changes | self.remove_unannounced(x, first + bit as i64)?;
            }
            if let Err(stop) = self.clock.spend(stretch.count_ones().into()) {
                self.announce_wide(x, changes)?;
                return Err(stop.into());
            }
        }
        self.announce_wide(x, changes)
    }

    /// Keeps only the values `first + i` for which bit `i` of `mask` is set.
    #[inline]
    pub fn retain_mask(&mut self, x: Var, first: i64, mask: u64) -> Propagation {
        let form = self.form(x);
        if form.is_word() {
            return self.keep_bits(
                x.index(),
                bits::shift(mask, first.saturating_sub(form.base + x.offset)),
            );
        }
        self.set_min(x, first)?;
        self.set_max(x, first.saturating_add(63))?;
        bits::ones(self.mask(x, first) & !mask)
            .try_for_each(|bit| self.remove(x, first + bit as i64))
    }

    /// Reports that the constraint cannot hold.
    #[inline]
    pub fn fail<T>(&self) -> Result<T, Conflict> {
        Err(Conflict(Halt::DeadEnd))
    }

    /// Reports that the constraint holds whatever values are chosen from here on, so that it need
    /// not run again in this branch.
    #[inline]
    pub fn entail(&mut self) -> Propagation {
        self.agenda.retire(&mut self.domains.trail);
        Ok(())
    }

    /// Lets a time limit or a cancel flag stop the search. Call it in a loop that may run long.
    #[inline]
    pub fn checkpoint(&mut self) -> Propagation {
        self.spend(16)
    }

    /// As [`checkpoint`](Context::checkpoint), and counts this much work, where a unit is about one look at a variable.
    /// The portfolio shares out its turns by that count. A pass over the scope is counted already.
    #[inline]
    pub fn spend(&mut self, work: u64) -> Propagation {
        Ok(self.clock.spend(work)?)
    }

    /// Reads a reversible cell.
    ///
    /// # Panics
    /// If it is still the default placeholder.
    #[inline]
    pub fn get<T: Word>(&self, cell: Reversible<T>) -> T {
        T::from_bits(
            self.trail
                .get(self.layout.first_reversible + cell.index as usize),
        )
    }

    /// Writes a reversible cell.
    ///
    /// # Panics
    /// If it is still the default placeholder.
    #[inline]
    pub fn set<T: Word>(&mut self, cell: Reversible<T>, value: T) {
        let cell = self.layout.first_reversible + cell.index as usize;
        self.domains.trail.set(cell, value.to_bits());
    }

    /// Lends the propagator its scratch space, such as buffers or a matching to start from.
    ///
    /// It lasts from run to run of one search, and backtracking does not restore it. A propagator
    /// has one slot: asking for another type starts it afresh.
    #[inline]
    pub fn with_scratch<S: Default + Send + 'static, R>(
        &mut self,
        work: impl FnOnce(&mut Context, &mut S) -> R,
    ) -> R {
        let slot = self.agenda.current();
        if self.scratch.len() <= slot {
            self.scratch.resize_with(slot + 1, || None);
        }
        let kept = self.scratch[slot]
            .take()
            .and_then(|kept| kept.downcast::<S>().ok());
        let mut scratch = kept.unwrap_or_default();
        let result = work(self, &mut scratch);
        self.scratch[slot] = Some(scratch);
        result
    }
}

impl<'m> Context<'m> {
    /// Runs one propagator once, outside any agenda, with scratch space of its own.
    pub(crate) fn run_alone(&mut self, id: ConstraintId) -> Propagation {
        self.scratch.clear();
        self.journal.cause = Cause::Constraint(id);
        let result = self.constraints[id.index()].constraint.propagate(self);
        self.agenda.clear();
        result
    }

    pub(crate) fn new(
        variables: &'m Variables,
        constraints: &'m [Posted],
        layout: &'m Layout,
        watches: &'m Watches,
        clock: Clock,
    ) -> Context<'m> {
        Context {
            domains: Domains::new(variables, layout, &watches.extra_cells),
            agenda: Agenda::new(watches, layout.cells.len()),
            journal: Journal::new(),
            clock,
            constraints,
            scratch: Vec::new(),
        }
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Context").field(&self.domains).finish()
    }
}
