//! Lazy clause generation (Ohrimenko, Stuckey and Codish, 2009): propagators say why they prune,
//! and each dead end becomes a clause that keeps the search from meeting it again.
//!
//! | Word | Meaning |
//! |---|---|
//! | atom | A statement about one variable, such as `x ≥ 3` |
//! | entry | One change to a domain, in the [`Implications`] |
//! | fact | An atom that holds, with the entry that it follows from |
//! | clash | Facts that cannot all hold. Its opposite is a clause. |
//! | [`Lit`](literals::Lit) | The number of an atom that some clause mentions |
//!
//! Read [`analysis`] first. [`reasons`] answers its questions, and [`clauses`] keeps what it learns.

mod activity;
mod analysis;
mod clauses;
mod cycles;
mod literals;
mod minimise;
mod propositions;
mod reasons;
mod resolutions;
mod root;
mod temporary_root;

use std::cell::Cell;

use itertools::Itertools;

use self::activity::Activity;
use self::analysis::Analysis;
use self::clauses::Clauses;
pub(crate) use self::clauses::Source;
use self::literals::{Literals, Truth};
use self::resolutions::Resolution;
pub(crate) use self::temporary_root::Precedence;
use self::temporary_root::TemporaryRoot;
use crate::base::{Atom, Clock, Filtered, Halt};
use crate::compile::Decomposed;
use crate::filter::Propagate;
use crate::filter::positive_cycles::ROUNDS_BEFORE_CYCLES;
use crate::store::{Cause, EntryId, Fact, Implications, ROOT};
use crate::{Context, Relation};

/// How many learnt clauses there may be at first, and at most. Each halving makes a little more room.
const FIRST_ROOM: usize = 8000;
const MAX_ROOM: usize = 200_000;
/// The most atoms of a clause that is worth passing on.
const MAX_SHARED: usize = 3;
/// A level with more entries than this, beside a few for each variable, is condensed.
const MAX_LEVEL_ENTRIES: usize = 1 << 18;
/// The work of making an entry, and of undoing it later.
const ENTRY_WORK: u64 = 3;
/// About the bytes of an entry, with its place in its chain, among the holes and on the trail.
const ENTRY_BYTES: usize = 128;
/// About the bytes of a variable's chain, literal, watches and activity.
const VARIABLE_BYTES: usize = 128;

/// The state of a learning search. What to decide, and when to restart, is up to its driver.
pub(crate) struct Learner<'m> {
    pub ctx: Context<'m>,
    pub filter: Propagate<'m>,
    pub decomposed: &'m Decomposed,
    literals: Literals,
    clauses: Clauses,
    activity: Activity,
    analysis: Analysis,
    /// How many learnt clauses there may be.
    pub room: usize,
    pub conflicts: u64,

    /// How many literals may be named before the unused ones are collected.
    literal_room: usize,
    /// The first entry that has yet to be counted as work.
    uncounted: EntryId,
    /// The work of reasons that has yet to be counted.
    explaining: Cell<u64>,
    temporary_root: Option<TemporaryRoot>,
    /// For a reader of the entries: the earliest that has been undone since it last reset this, and a count that
    /// changes whenever the root does.
    pub undone_from: EntryId,
    pub root_version: u64,
    /// If asked for: the short clauses that it has learnt, for other searches of the same model.
    pub short_clauses: Option<Vec<Vec<Atom>>>,
    /// If asked for: whether each constraint of the user's model has had a part in what is known.
    pub involved: Option<Vec<bool>>,
    /// If asked for: the steps of the latest analysis.
    pub resolutions: Option<Vec<Resolution>>,
}

impl<'m> Learner<'m> {
    /// It learns nothing until [`begin`](Learner::begin).
    pub fn new(decomposed: &'m Decomposed, clock: Clock) -> Learner<'m> {
        let Decomposed {
            model,
            compiled,
            enforcement,
            ..
        } = decomposed;
        Learner {
            ctx: compiled.context(model, &enforcement.watches, clock),
            filter: Propagate::new(model, compiled, enforcement),
            decomposed,
            literals: Literals::default(),
            clauses: Clauses::default(),
            activity: Activity::new(),
            analysis: Analysis::default(),
            room: FIRST_ROOM,
            conflicts: 0,

            literal_room: 0,
            uncounted: ROOT + 1,
            explaining: Cell::new(0),
            undone_from: ROOT + 1,
            root_version: 0,
            short_clauses: None,
            temporary_root: None,
            involved: None,
            resolutions: None,
        }
    }

    #[inline]
    pub fn implications(&self) -> &Implications {
        &self.ctx.journal.implications
    }

    /// How many decisions are in force.
    #[inline]
    pub fn level(&self) -> u32 {
        self.implications().level()
    }

    /// About the most bytes that it has taken, without its learnt clauses.
    #[inline]
    pub fn footprint(&self) -> usize {
        self.ctx.variables.len() * VARIABLE_BYTES
            + size_of_val(self.ctx.trail.cells())
            + self.implications().most_entries() * ENTRY_BYTES
            + self.clauses.model_footprint()
    }

    /// Opens a level, with a decision that the domains allow. It may hold already.
    pub fn decide(&mut self, atom: Atom) {
        self.open_level(Some(atom));
    }

    fn open_level(&mut self, decision: Option<Atom>) {
        self.ctx.domains.trail.open_level();
        self.ctx.journal.implications.open_level();
        let _ = decision.map(|atom| self.ctx.imply(atom, Cause::Given));
    }

    /// Runs the clauses and the propagators, cheapest first, until nothing changes.
    pub fn propagate(&mut self) -> Filtered {
        self.propagate_until(u64::MAX).map(drop)
    }

    /// As [`propagate`](Learner::propagate), and says whether it has finished. At the root, where an
    /// interruption could not be undone, a long propagation pauses once the clock has counted this much work.
    pub fn propagate_until(&mut self, work: u64) -> Result<bool, Halt> {
        let mut limit =
            self.implications().entries.len() + MAX_LEVEL_ENTRIES + 64 * self.ctx.variables.len();
        let (mut steps, mut patience) = (0, ROUNDS_BEFORE_CYCLES * self.ctx.constraints.len());
        loop {
            self.clauses.propagate(&mut self.literals, &mut self.ctx)?;
            steps += 1;
            if steps > patience + 1 {
                self.refute_cycle()?;
                patience = 2 * steps;
            } else if self.implications().entries.len() > limit {
                self.condense()?;
                if self.level() == 0 && self.ctx.clock.spent() >= work {
                    return Ok(false);
                }
                limit = limit.max(2 * self.implications().entries.len());
            } else if !self.push_precedences()? && !self.filter.step(&mut self.ctx)? {
                self.count_entries();
                return Ok(true);
            }
        }
    }

    /// Counts the new entries as work. A stop that this finds ends the search at its next step.
    #[inline]
    fn count_entries(&mut self) {
        let now = self.implications().now();
        let new = now.saturating_sub(std::mem::replace(&mut self.uncounted, now));
        let _ = self.ctx.clock.spend(ENTRY_WORK * u64::from(new));
    }

    /// Replaces the entries of the last level by their net effect. Bounds that creep towards each
    /// other, as under `x < y` and `y < x`, would otherwise fill the memory.
    #[cold]
    fn condense(&mut self) -> Filtered {
        let level = self.level();
        if level == 0 {
            self.commit();
            return Ok(());
        }
        let entries = &self.implications().entries[self.implications().start_of(level) as usize..];
        let bounds = entries
            .iter()
            .map(|entry| entry.atom.var)
            .unique()
            .flat_map(|var| {
                let (min, max) = self.ctx.bounds(self.ctx.variables.at(var as usize));
                [
                    Atom::new(var, Relation::Ge, min),
                    Atom::new(var, Relation::Le, max),
                ]
            });
        let holes = entries
            .iter()
            .map(|entry| entry.atom)
            .filter(|atom| atom.relation == Relation::Ne);
        let (first, changes) = (entries[0], bounds.chain(holes).collect_vec());
        self.backjump(level - 1);
        // A decision that held already has left no entry.
        self.open_level((first.cause == Cause::Given).then_some(first.atom));
        Ok(changes
            .into_iter()
            .try_for_each(|atom| self.ctx.imply(atom, Cause::Decisions))?)
    }

    /// Undoes every decision but the first `level`.
    pub fn backjump(&mut self, level: u32) {
        if level >= self.level() {
            return;
        }
        let first = self.implications().start_of(level + 1);
        let literals = self.literals.trail.len();
        self.temporary_root
            .iter_mut()
            .for_each(|temporary_root| temporary_root.unread = temporary_root.unread.min(first));
        self.literals.undo(first, |lit| self.activity.reopen(lit));
        self.count_entries();
        (self.uncounted, self.undone_from) = (first, self.undone_from.min(first));
        let work = 2 * (literals - self.literals.trail.len()) as u64;
        let _ = self.ctx.clock.spend(work);
        self.clauses.visited = self.clauses.visited.min(self.literals.trail.len());
        (level..self.level()).for_each(|_| self.ctx.domains.undo_level());
        self.ctx.journal.implications.undo_to(level);
        self.ctx.agenda.clear();
    }

    /// Goes back to the level of the dead end that propagation has met, and analyses it. Returns facts that
    /// cannot all hold, the latest first, or none if the root has no solution. [`learn`](Learner::learn) follows.
    pub fn analyse_conflict(&mut self) -> &[Fact] {
        let mut analysis = std::mem::take(&mut self.analysis);
        analysis.clash.clear();
        self.conflicts += 1;
        self.credit(self.failure().0);
        if self.level() > 0 {
            self.literals.catch_up(&self.ctx.journal.implications);
            self.explain_failure(&mut analysis.reason);
            self.keep_resolution(None, self.failure().0, &analysis.reason);
        }
        // A propagator may be late to see a dead end, which then lies in an earlier level.
        if let Some(latest) = analysis.reason.iter().map(|fact| fact.entry).max() {
            self.backjump(self.implications().entry(latest).level);
            self.analyse(&mut analysis);
            self.activity.end_conflict();
        }
        self.analysis = analysis;
        &self.analysis.clash
    }

    /// Keeps the clash as a clause, jumps back to where that first says something, and says it.
    /// Returns the entry of that change.
    pub fn learn(&mut self) -> EntryId {
        let clash = std::mem::take(&mut self.analysis.clash);
        let levels = clash
            .iter()
            .map(|fact| self.implications().entry(fact.entry).level);
        let (count, target) = (levels.clone().dedup().count() as u32, levels.clone().nth(1));
        let clause = clash
            .iter()
            .map(|&fact| !self.literals.name_fact(fact))
            .collect_vec();
        self.backjump(target.unwrap_or(0));
        if self.temporary_root.is_none()
            && (self.clauses.learnt >= self.room || self.clauses.is_full())
        {
            self.clauses.halve(&mut self.ctx.journal.implications);
            self.room = (self.room + self.room.div_ceil(16)).min(MAX_ROOM);
        }
        let cause = match clause.len() {
            1 => Cause::Given,
            _ => Cause::Clause(self.clauses.add(
                &clause,
                Source::Conflict {
                    levels: count,
                    number: self.conflicts as u32,
                },
            )),
        };
        if let Some(short) = self
            .short_clauses
            .as_mut()
            .filter(|_| clash.len() <= MAX_SHARED)
        {
            short.push(clash.iter().map(|fact| !fact.atom).collect());
        }
        let entry = self.implications().now();
        // The fact did not hold at this level, so its opposite can.
        let _ = self.ctx.imply(!clash[0].atom, cause);
        self.analysis.clash = clash;
        entry
    }

    /// The open atom that recent conflicts have met most, with the truth that it had last.
    pub fn most_active(&mut self) -> Option<Atom> {
        let mut candidates = std::iter::from_fn(|| self.activity.pop());
        let lit = candidates.find(|&lit| self.literals.truth(lit) == Truth::Open)?;
        Some(self.literals.atom(lit))
    }

    /// As [`bump`](Learner::bump), for a fact that is in no clause. A wide domain would get a literal for
    /// each bound that it ever had, and all would have to be kept up.
    #[inline]
    fn bump_passing(&mut self, fact: Fact) {
        if self.implications().entry(fact.entry).before.values != 0 {
            self.bump(fact);
        } else if let Some(lit) = self.literals.find(fact.atom) {
            self.activity.bump(lit);
        }
    }
    #[inline]
    fn bump(&mut self, fact: Fact) {
        self.activity.bump(self.literals.name_fact(fact));
    }

    /// Notes that a clause or a constraint has taken part in a conflict.
    #[inline]
    pub fn credit(&mut self, cause: Cause) {
        if let Cause::Clause(id) = cause {
            self.clauses.touch(id, self.conflicts as u32);
        }
        if self.involved.is_some()
            && let (Some(origin), Some(involved)) = (self.origin(cause), &mut self.involved)
        {
            involved[origin.index()] = true;
        }
    }
}
