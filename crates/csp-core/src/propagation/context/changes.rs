//! What happens to a change to a domain: it is made, noted in the journal, and announced.

use super::Context;

use crate::base::bits;
use crate::base::{Filtered, Halt};
use crate::store::Change;
use crate::{Conflict, Decision, Propagation, Relation, Var};

impl Context<'_> {
    #[inline(always)]
    pub(crate) fn narrow(&mut self, decision: Decision) -> Propagation {
        if self.journal.is_on {
            return self.narrow_noted(decision);
        }
        self.narrow_unnoted(decision)
    }

    #[inline(always)]
    pub(crate) fn narrow_unnoted(&mut self, decision: Decision) -> Propagation {
        let old = self.word(decision.var());
        let change = self.domains.narrow(decision);
        if change == Change::NONE {
            return Ok(());
        }
        self.announce(decision.var().index(), old, change)
    }

    #[inline(never)]
    fn narrow_noted(&mut self, decision: Decision) -> Propagation {
        if self.entails(decision.into()) {
            return Ok(());
        }
        if self.journal.implications.is_on() {
            return self.imply(decision.into(), self.journal.cause);
        }
        self.journal.note(decision);
        self.narrow_unnoted(decision)
    }

    /// The journal has an entry for each bound.
    pub(super) fn set_noted_bounds(&mut self, x: Var, min: i64, max: i64) -> Propagation {
        self.narrow_noted(x.at_least(min))?;
        self.narrow_noted(x.at_most(max))
    }

    /// Moves both bounds of a wide domain, and announces that as one change.
    pub(super) fn set_wide_bounds(&mut self, x: Var, min: i64, max: i64) -> Propagation {
        let change = self.domains.wide_set_bounds(x, min, max);
        self.announce_wide(x, change)
    }

    /// Removes one of many values from a wide domain, and returns what the caller has yet to announce.
    #[inline(always)]
    pub(super) fn remove_unannounced(&mut self, x: Var, value: i64) -> Result<Change, Conflict> {
        if self.journal.is_on {
            return self
                .narrow_noted(x.other_than(value))
                .map(|()| Change::NONE);
        }
        Ok(self.domains.narrow(x.other_than(value)))
    }

    /// Announces several changes to a wide domain at once.
    #[inline]
    pub(super) fn announce_wide(&mut self, x: Var, change: Change) -> Propagation {
        match change {
            Change::NONE => Ok(()),
            _ if change.has(Change::WIPE_OUT) => self.fail(),
            _ => self.announce(x.index(), 0, change),
        }
    }

    /// Narrows a domain where there is no propagator to wake.
    #[inline(always)]
    pub(crate) fn prune(&mut self, pruning: Decision) -> Filtered {
        let survives = if self.journal.is_on {
            self.prune_observed(pruning)
        } else {
            self.domains.survives(pruning)
        };
        if survives { Ok(()) } else { Err(Halt::DeadEnd) }
    }

    #[inline]
    fn prune_observed(&mut self, pruning: Decision) -> bool {
        let change = self.domains.narrow(pruning);
        if change != Change::NONE {
            self.journal.note(pruning);
        }
        change != Change::WIPE_OUT
    }

    /// Narrows the one-word domain of a variable to the bits of `keep`.
    #[inline]
    pub(crate) fn keep_bits(&mut self, index: usize, keep: u64) -> Propagation {
        let old = self.trail.get(index);
        let removed = old & !keep;
        if removed == 0 {
            return Ok(());
        }
        if self.journal.is_on {
            if self.journal.implications.is_on() {
                return self.imply_bits(index, keep);
            }
            self.note_removed(index, removed);
        }
        let change = self.domains.keep_bits(index, keep);
        self.announce(index, old, change)
    }

    /// Passes on a change, to a variable whose word was `old`, to whatever must act on it.
    #[inline(always)]
    pub(crate) fn announce(&mut self, index: usize, old: u64, change: Change) -> Propagation {
        if change == Change::WIPE_OUT {
            return self.fail();
        }
        if change.has(Change::FIXED) {
            self.agenda.fixed.push(index as u32);
        }
        if self.agenda.has_propagators() {
            self.wake(index, old, change);
        }
        Ok(())
    }

    pub(crate) fn wake(&mut self, index: usize, old: u64, change: Change) {
        self.agenda.wake(index, change, &self.domains.trail);
        if self.agenda.watches.selective.concerns(index) {
            self.wake_selectively(index, old);
        }
    }

    #[inline(never)]
    fn wake_selectively(&mut self, index: usize, old: u64) {
        let (selective, trail) = (&self.agenda.watches.selective, &mut self.domains.trail);
        selective.for_woken(
            index,
            old,
            trail,
            #[inline(always)]
            |watch, slots, trail| self.agenda.wake_slots(watch, slots, trail),
        );
        for leaf in selective.leaves(index) {
            leaf.mark_stale(
                &mut self.domains.trail,
                self.domains.layout.first_reversible,
            );
        }
    }

    #[cold]
    fn note_removed(&mut self, index: usize, removed: u64) {
        let x = self.variables.at(index);
        for bit in bits::ones(removed) {
            self.journal.note(Decision::new(
                x,
                Relation::Ne,
                self.form(x).base + bit as i64,
            ));
        }
    }
}
