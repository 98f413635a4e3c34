//! What a learning search decides next, and when it starts again.

use std::sync::Arc;

use crate::base::Atom;
use crate::compile::Compiled;
use crate::learn::Learner;
use crate::search::brancher::{Brancher, Cursor};
use crate::search::settings::{BestCost, Settings};
use crate::{Model, Relation, Restarts, Var};

/// The unit of the Luby restarts that go with branching on conflicts.
const RESTART_UNIT: u64 = 50;
/// Of so many runs that alternate, one follows the order. It finds solutions, but its clauses seldom serve a proof.
const RUNS_PER_ORDERED: u64 = 12;

/// The values to try first, for as many variables as have one. Searches share it.
pub(crate) type Guide = Arc<[Option<i64>]>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// What recent conflicts have met most. The order takes over when all of that is settled.
    Activity,
    Order,
    /// The order for the first run and for some of the later ones, and else the activity.
    Alternating,
}

pub(super) struct Branching<'m> {
    mode: Mode,
    brancher: Brancher<'m>,
    /// The brancher's place.
    cursor: Cursor,
    /// Each level's decision, and the brancher's place as it found it.
    levels: Vec<(Atom, Cursor)>,
    pub guide: Guide,
    /// Decisions whose propagation went on until it was interrupted.
    avoided: Vec<Atom>,
    /// By how much the next solution should improve on the best.
    pub stride: i64,
    restarts: Restarts,
    runs: u64,
    /// The number of conflicts at which to restart.
    restart_at: u64,
}

impl<'m> Branching<'m> {
    pub fn new(model: &'m Model, compiled: &'m Compiled, settings: &Settings) -> Branching<'m> {
        let mode = match (settings.learning.has_order, settings.learning.alternates) {
            (_, true) => Mode::Alternating,
            (true, false) => Mode::Order,
            (false, false) => Mode::Activity,
        };
        let usual = if mode == Mode::Order {
            Restarts::never()
        } else {
            Restarts::luby(RESTART_UNIT)
        };
        let restarts = settings.restarts.unwrap_or(usual);
        // These have only the model's variables. Once they are fixed, the search's own can be completed.
        let (phases, _) = Settings {
            distinct_over: None,
            ..settings.clone()
        }
        .phases(compiled);
        Branching {
            mode,
            brancher: Brancher::new(model, compiled, settings, phases),
            cursor: Cursor::default(),
            levels: Vec::new(),
            guide: Guide::default(),
            avoided: Vec::new(),
            stride: 0,
            restarts,
            runs: 0,
            restart_at: restarts.failures(0),
        }
    }

    /// The next decision, unless the model's variables are all fixed.
    pub fn choose(&mut self, learner: &mut Learner, objective: Option<&BestCost>) -> Option<Atom> {
        let follows_order = self.mode == Mode::Order
            || (self.mode == Mode::Alternating && self.runs.is_multiple_of(RUNS_PER_ORDERED));
        if !follows_order && let Some(atom) = learner.most_active() {
            let is_unwanted = self
                .wish(learner, objective, atom.var)
                .is_some_and(|value| !atom.accepts(value));
            return Some(if is_unwanted { !atom } else { atom });
        }
        let ctx = &mut learner.ctx;
        let x = self.brancher.variable(
            &ctx.domains,
            &learner.filter,
            &mut self.cursor,
            &mut ctx.clock,
        )?;
        let wished = self
            .wish(learner, objective, x.index)
            .map(|value| Atom::new(x.index, Relation::Eq, value));
        let wished = wished.filter(|&atom| !follows_order && !learner.ctx.entails(!atom));
        Some(wished.unwrap_or_else(|| {
            self.brancher
                .decision(&mut learner.ctx, x, self.cursor, true)
                .into()
        }))
    }

    /// From now on takes the opposite of the last decision first, unless it must keep to an order.
    /// An interrupted propagation teaches no clause, so only this keeps the search from repeating it.
    pub fn avoid_last_decision(&mut self) {
        if self.mode != Mode::Order
            && let Some(&(decision, _)) = self.levels.last()
        {
            self.avoided.retain(|&other| other != !decision);
            self.avoided.push(decision);
        }
    }

    /// The decision, or its opposite if it is one to avoid.
    #[inline]
    pub fn safer_branch(&self, decision: Atom) -> Atom {
        if self.avoided.contains(&decision) {
            !decision
        } else {
            decision
        }
    }

    /// The value to steer a variable to. A better solution is most likely to be near the best so far
    /// (Demirović, Chu and Stuckey, 2018).
    #[inline]
    fn wish(&self, learner: &Learner, objective: Option<&BestCost>, var: u32) -> Option<i64> {
        match objective.map(|objective| objective.goal) {
            Some(goal) if goal.var.index == var => {
                let (min, max) = learner.ctx.bounds(goal.var);
                Some(if goal.minimizes { min } else { max } - goal.var.offset)
            }
            _ => *self.guide.get(var as usize)?,
        }
    }

    /// While better solutions come easily, the first decision asks for one that is much better.
    /// Otherwise a search may gain a single unit each time.
    pub fn leap(&mut self, learner: &Learner, objective: &BestCost) -> Option<Atom> {
        if self.stride <= 1 || self.mode == Mode::Order {
            return None;
        }
        let room = objective
            .best()
            .saturating_sub(objective.goal.least(&learner.ctx));
        self.stride = self.stride.min(room / 2);
        let leap = objective
            .goal
            .at_most(objective.best() - self.stride)
            .into();
        (!learner.ctx.entails(leap)).then_some(leap)
    }

    /// The values of the solution in the domains.
    pub fn guide_to(learner: &Learner) -> Guide {
        let variables = learner
            .ctx
            .variables
            .iter()
            .take(learner.decomposed.first_spare);
        variables.map(|x| learner.ctx.value(x)).collect()
    }

    /// Steers by the solution in the domains.
    pub fn improve(&mut self, learner: &Learner) {
        self.guide = Branching::guide_to(learner);
        self.stride = self.stride.saturating_mul(2).max(1);
    }

    /// Starts the next run, if it is due after this many conflicts.
    pub fn restarts_at(&mut self, conflicts: u64) -> bool {
        if conflicts < self.restart_at {
            return false;
        }
        self.runs += 1;
        // Runs that take turns are equally long.
        let term = if self.mode == Mode::Alternating {
            self.runs / RUNS_PER_ORDERED
        } else {
            self.runs
        };
        self.restart_at = conflicts.saturating_add(self.restarts.failures(term));
        self.stride /= 4;
        self.brancher.reshuffle();
        true
    }

    /// Weighs the variables of a constraint that has failed, if an order reads the weights.
    pub fn weigh<'a>(&mut self, scope: impl FnOnce() -> Option<&'a [Var]>) {
        if self.brancher.keeps_weights() {
            self.brancher.weigh(scope().unwrap_or_default());
        }
    }

    pub fn open_level(&mut self, decision: Atom) {
        self.levels.push((decision, self.cursor));
    }

    pub fn undo_to(&mut self, level: u32) {
        self.levels.truncate(level as usize);
        self.cursor = self
            .levels
            .last()
            .map(|&(_, cursor)| cursor)
            .unwrap_or_default();
        self.brancher.forget_ranks();
    }
}
