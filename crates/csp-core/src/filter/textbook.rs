//! Backtracking, backjumping and forward checking, as the textbooks define them.
//!
//! These algorithms tell a variable that the search has *decided* from one that merely has one
//! value left. They use only a constraint's `check`, and see an all-different as its pairs.

use super::Filter;
use super::culprits::Culprits;
use crate::compile::{Compiled, Link, Network, Test, by_other};
use crate::constraint::MAX_FILTERED_SIZE;
use crate::{ConstraintId, Context, Decision, Domains, Model, Propagation, Relation, Var};

/// What a strategy does to the variables that are still undecided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LookAhead {
    None,
    ForwardChecking,
    ArcConsistency,
}

/// Where a strategy goes when a variable has run out of values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LookBack {
    Chronological,
    /// Gaschnig's: to the deepest culprit, but only from a variable that had no consistent value.
    Backjumping,
    /// Prosser's: to the deepest culprit, which inherits the others.
    ConflictDirected,
}

const UNDECIDED: u32 = u32::MAX;

pub(crate) struct Textbook<'m> {
    pub(super) model: &'m Model,
    pub(super) network: &'m Network,
    look_ahead: LookAhead,
    look_back: LookBack,
    /// The variable of each level.
    decided: Vec<Var>,
    level_of: Vec<u32>,
    /// The values on which constraints are checked: the decided ones, and those being tried.
    pub(super) value_of: Vec<i64>,
    /// Variables with too many values to filter. They are checked when they are decided.
    pub(super) is_huge: Vec<bool>,
    culprits: Culprits,
    pub(super) checks: u64,
    earlier_links: Vec<Link>,
    tuple: Vec<i64>,
}

impl Filter for Textbook<'_> {
    const IS_BINARY: bool = false;

    fn root(&mut self, ctx: &mut Context) -> Propagation {
        match self.look_ahead {
            LookAhead::ArcConsistency => self.make_arc_consistent(ctx, 0..self.level_of.len()),
            _ => Ok(()),
        }
    }

    fn decide(
        &mut self,
        ctx: &mut Context,
        decision: Decision,
        bound: Option<Decision>,
    ) -> Propagation {
        let (x, level) = (decision.var(), self.decided.len());
        self.decided.push(self.model.var_at(x.index()));
        self.level_of[x.index()] = level as u32;
        self.value_of[x.index()] = decision.value().wrapping_sub(x.offset);
        let allowed = ctx.domains.survives(decision);
        if !allowed || bound.is_some_and(|bound| ctx.prune(bound).is_err()) {
            self.culprits.blame_all(level);
            return ctx.fail();
        }

        if self.look_ahead == LookAhead::None || self.is_huge[x.index()] {
            self.check_backwards(ctx, x)?;
        }
        match self.look_ahead {
            LookAhead::None => {}
            LookAhead::ForwardChecking => self.check_forwards(ctx, x)?,
            LookAhead::ArcConsistency => {
                let changed = [x].into_iter().chain(bound.map(Decision::var));
                self.make_arc_consistent(ctx, changed.map(Var::index))?;
            }
        }
        if self.look_back == LookBack::Backjumping {
            self.culprits.blame_all(level);
        }
        Ok(())
    }

    #[inline]
    fn is_open(&self, _: &Domains, x: Var) -> bool {
        !self.is_decided(x.index())
    }

    fn found_solution(&mut self) {
        // Any earlier choice may lead to further solutions, so none may be jumped over.
        if let Some(last) = self.decided.len().checked_sub(1) {
            self.culprits.blame_all(last);
        }
    }

    #[inline]
    fn undo(&mut self, level: usize) {
        for x in self.decided.drain(level.min(self.decided.len())..) {
            self.level_of[x.index()] = UNDECIDED;
        }
        self.culprits.undo(level);
    }

    fn give_up(&mut self, level: usize) {
        self.culprits.forget_from(level);
    }

    fn retreat(&mut self, level: usize, x: Var, blamed: Option<&mut Vec<Var>>) -> usize {
        if self.look_back == LookBack::Chronological {
            return level;
        }
        self.culprits.blame_pruners(level, x.index());
        if let Some(blamed) = blamed {
            blamed.extend(self.culprits.of(level).map(|culprit| self.decided[culprit]));
        }
        self.culprits.jump_from(level)
    }

    fn checks(&self) -> Option<u64> {
        Some(self.checks)
    }
}

impl<'m> Textbook<'m> {
    pub fn new(
        model: &'m Model,
        compiled: &'m Compiled,
        look_ahead: LookAhead,
        look_back: LookBack,
    ) -> Textbook<'m> {
        let count = model.domains.len();
        Textbook {
            model,
            network: &compiled.network,
            look_ahead,
            look_back,
            decided: Vec::new(),
            level_of: vec![UNDECIDED; count],
            value_of: vec![0; count],
            is_huge: model
                .domains
                .iter()
                .map(|domain| domain.size() > MAX_FILTERED_SIZE)
                .collect(),
            culprits: Culprits::new(count, look_back != LookBack::Chronological),
            checks: 0,
            earlier_links: Vec::new(),
            tuple: Vec::new(),
        }
    }

    /// Tests the value of `x` against the earlier decisions, oldest first, up to the first clash.
    fn check_backwards(&mut self, ctx: &mut Context, x: Var) -> Propagation {
        let links = self.network.links(self.model, x.index());
        ctx.clock.spend(links.len() as u64)?;
        let mut earlier = std::mem::take(&mut self.earlier_links);
        earlier.clear();
        earlier.extend(
            links
                .iter()
                .filter(|link| self.is_decided(link.other as usize)),
        );
        earlier.sort_by_key(|link| self.level_of[link.other as usize]);
        let clash = earlier
            .iter()
            .find(|link| !self.link_holds(x.index(), link))
            .copied();
        self.earlier_links = earlier;
        if let Some(link) = clash {
            self.culprits
                .blame(self.level(), self.level_of[link.other as usize] as usize);
            ctx.running = Some(link.constraint);
            return ctx.fail();
        }
        for &constraint in self.network.wide_on.get(x.index()) {
            if self.undecided_in(constraint).next().is_none() {
                self.check_complete(ctx, constraint)?;
            }
        }
        Ok(())
    }

    /// Removes from each undecided variable the values that clash with the value of `x`, up to
    /// the first that has none left.
    fn check_forwards(&mut self, ctx: &mut Context, x: Var) -> Propagation {
        let links = self.network.links(self.model, x.index());
        ctx.clock.spend(links.len() as u64)?;
        for (other, links) in by_other(&links) {
            if self.is_prunable(other) {
                self.filter_by_links(ctx, x, self.model.var_at(other), links)?;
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

    /// Checks a constraint whose variables are all decided.
    fn check_complete(&mut self, ctx: &mut Context, constraint: ConstraintId) -> Propagation {
        ctx.clock.spend(self.scope(constraint).len() as u64)?;
        if self.holds(constraint) {
            return Ok(());
        }
        for x in self.scope(constraint) {
            self.culprits
                .blame(self.level(), self.level_of[x.index()] as usize);
        }
        ctx.running = Some(constraint);
        ctx.fail()
    }

    /// One check of an arc from the variable `index`, on `value_of`.
    #[inline]
    fn link_holds(&mut self, index: usize, link: &Link) -> bool {
        match link.test {
            Test::Differ(shift) => {
                self.checks += 1;
                self.value_of[link.other as usize] != self.value_of[index].wrapping_add(shift)
            }
            Test::Check => self.holds(link.constraint),
        }
    }

    /// One check of a constraint, on `value_of`.
    #[inline]
    pub(super) fn holds(&mut self, constraint: ConstraintId) -> bool {
        let posted = &self.model.constraints[constraint.index()];
        self.checks += 1;
        self.tuple.clear();
        self.tuple.extend(
            posted
                .scope
                .iter()
                .map(|x| self.value_of[x.index()] + x.offset),
        );
        posted.constraint.check(&self.tuple)
    }

    pub(super) fn scope(&self, constraint: ConstraintId) -> &'m [Var] {
        &self.model.constraints[constraint.index()].scope
    }

    fn undecided_in(&self, constraint: ConstraintId) -> impl Iterator<Item = usize> {
        self.scope(constraint)
            .iter()
            .map(|x| x.index())
            .filter(|&index| !self.is_decided(index))
    }

    /// The level of the latest decision.
    fn level(&self) -> usize {
        self.decided.len() - 1
    }

    #[inline]
    fn is_decided(&self, index: usize) -> bool {
        self.level_of[index] != UNDECIDED
    }

    #[inline]
    pub(super) fn is_prunable(&self, index: usize) -> bool {
        !self.is_decided(index) && !self.is_huge[index]
    }
}
