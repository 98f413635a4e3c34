//! Forward checking (Haralick and Elliott, 1980): each decision prunes the undecided variables.

use super::{LookBack, Textbook};
use crate::compile::{Link, Test, by_other};
use crate::store::bits;
use crate::{ConstraintId, Context, Decision, Propagation, Relation, Var};

impl Textbook<'_> {
    /// Removes from each undecided variable the values that clash with the value of `x`, up to
    /// the first that has none left.
    pub(super) fn check_forwards(&mut self, ctx: &mut Context, x: Var) -> Propagation {
        let links = self.network.links(self.model, x.index());
        ctx.clock.spend(links.len() as u64)?;
        let is_plain = self.look_back == LookBack::Chronological && ctx.log.is_none();
        for (other, links) in by_other(&links) {
            let y = self.model.var_at(other);
            if self.is_prunable(other) && !(is_plain && self.filter_word(ctx, x, y, links)) {
                self.filter_by_links(ctx, x, y, links)?;
            }
        }
        for &constraint in self.network.wide_on.get(x.index()) {
            let mut undecided = self.undecided_in(constraint);
            let (first, arity) = (
                undecided.next(),
                self.model.constraints[constraint.index()].arity,
            );
            let last = first.filter(|&y| undecided.all(|other| other == y));
            drop(undecided);
            match last {
                Some(y) if !self.is_huge[y] => {
                    self.filter_by_check(ctx, self.model.var_at(y), constraint)?
                }
                // No earlier decision can have filtered by a constraint on `x` alone.
                None if arity == 1 && !self.is_huge[x.index()] => {
                    self.check_complete(ctx, constraint)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Filters `y` by its arcs from the decided `x`. Each is charged a check for each value left.
    #[inline]
    fn filter_by_links(
        &mut self,
        ctx: &mut Context,
        x: Var,
        y: Var,
        links: &[Link],
    ) -> Propagation {
        let mut size = ctx.size(y);
        for link in links {
            let Test::Differ(shift) = link.test else {
                self.filter_by_check(ctx, y, link.constraint)?;
                size = ctx.size(y);
                continue;
            };
            let taken = self.value_of[x.index()].wrapping_add(shift);
            let clashes = ctx.contains(y, taken);
            self.checks += size;
            size -= u64::from(clashes);
            if self.look_back != LookBack::Chronological && clashes {
                self.record_pruning(y, &[x], size == 0);
            }
            ctx.running = Some(link.constraint);
            ctx.prune(Decision::new(y, Relation::Ne, taken))?;
        }
        Ok(())
    }

    /// A shortcut for `filter_by_links` when nobody asks which arc removed what: it works on a copy
    /// of the domain's word. It changes nothing, and says so, unless all goes smoothly.
    #[inline]
    fn filter_word(&mut self, ctx: &mut Context, x: Var, y: Var, links: &[Link]) -> bool {
        let (mut word, mut checks) = (ctx.word(y), 0);
        let position = self.value_of[x.index()].wrapping_sub(ctx.form(y).base);
        let mut size = u64::from(word.count_ones());
        for link in links {
            let Test::Differ(shift) = link.test else {
                return false;
            };
            let clash = word & bits::bit(position.wrapping_add(shift));
            checks += size;
            size -= u64::from(clash != 0);
            word ^= clash;
        }
        if word != 0 {
            ctx.domains.trail.set(y.index(), word);
            self.checks += checks;
        }
        word != 0
    }

    /// Filters `y`, the last undecided variable of a constraint.
    #[inline(never)]
    fn filter_by_check(
        &mut self,
        ctx: &mut Context,
        y: Var,
        constraint: ConstraintId,
    ) -> Propagation {
        let mut pruned = false;
        ctx.running = Some(constraint);
        let result = ctx.retain(y, |_, value| {
            self.value_of[y.index()] = value;
            let holds = self.holds(constraint);
            pruned |= !holds;
            holds
        });
        // Only `propagate` carries on through the variables that this leaves with one value.
        ctx.fixed.clear();
        if self.look_back != LookBack::Chronological && pruned {
            self.record_pruning(y, self.scope(constraint), result.is_err());
        }
        result
    }

    #[inline(never)]
    fn record_pruning(&mut self, y: Var, pruners: &[Var], wiped_out: bool) {
        let level = self.level();
        for x in pruners.iter().filter(|x| x.index != y.index) {
            self.culprits
                .pruned(level, y.index(), self.level_of[x.index()] as usize);
        }
        if wiped_out {
            self.culprits.blame_pruners(level, y.index());
        }
    }
}
