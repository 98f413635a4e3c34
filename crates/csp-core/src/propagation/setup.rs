//! What a constraint declares about itself when it is added to a model.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use super::Leaf;
use crate::base::{Variables, collect_vars};
use crate::{Consistency, Constraint, Definition, Domain, Error, Reversible, Var, Word};

/// A kind of change to a domain that can wake a propagator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// One value is left.
    Fixed,
    /// The least value has risen.
    Min,
    /// The greatest value has fallen.
    Max,
    /// Either of those two.
    Bounds,
    /// Any value has gone.
    Domain,
}

/// What a propagator costs to run. Cheaper ones reach their fixpoint first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Priority {
    /// A few steps.
    Cheap,
    /// About a pass over the scope.
    #[default]
    Normal,
    /// More than that.
    Expensive,
}

/// An event to wake on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Trigger {
    /// The variable's index, until the setup is finished. Then its position in the scope, so that constraints of one
    /// shape have equal triggers. All the model's variables count as following the scope.
    pub position: u32,
    pub event: Event,
    pub proviso: Proviso,
}

/// What else must be so for an event to count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Proviso {
    None,
    /// It takes the last of these bits from the variable's word.
    LosesLastOf(u64),
    /// Another variable, which is named as the trigger's own is, still has this bit in its word.
    WhileHas {
        var: u32,
        bit: u8,
    },
}

impl Trigger {
    /// The index of the variable that it watches.
    pub fn index(self, scope: &[Var]) -> u32 {
        let within = scope.get(self.position as usize);
        within.map_or_else(|| self.position - scope.len() as u32, |x| x.index)
    }

    pub fn on(position: usize, event: Event) -> Trigger {
        Trigger {
            position: position as u32,
            event,
            proviso: Proviso::None,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Declared {
    /// Copies of a model share them, and so do neighbouring constraints of one shape.
    pub watches: Arc<[Trigger]>,
    /// What few constraints have, kept apart so that the others stay small.
    pub rare: Option<Box<Rare>>,
    /// Whether it is one of the library's, and not wrapped. Only then is the engine sure that its
    /// propagator enforces all of its `check`.
    pub is_built_in: bool,
    /// Whether it has one of those inside, whose reasons would leave out why the wrapper ran it.
    pub wraps_built_in: bool,
    /// Whether it is a built-in all-different. It then needs no propagator, unless it watches something. The model reads
    /// this and the next from the definition.
    pub is_clique: bool,
    /// Whether it is such a clique, and its propagator does nothing but find hidden singles.
    pub has_hidden_singles: bool,
    /// Whether a variable with several values is in the scope twice. The model finds that out.
    pub has_repeats: bool,
    pub priority: Priority,
    pub idempotent: bool,
    pub consistency: Option<Consistency>,
}

#[derive(Clone, Default)]
pub(crate) struct Rare {
    /// Groups of variables that the constraint makes differ, among other things.
    pub cliques: Vec<Box<[Var]>>,
    /// The variables of its long lists, by index.
    pub followed: Vec<(u32, Leaf)>,
}

/// What [`Constraint::setup`](crate::Constraint::setup) talks to.
pub struct Setup<'a> {
    variables: &'a Variables,
    /// The type of the constraint that is being added. It may pass this on to others within it.
    outermost: TypeId,
    /// How many reversible cells the model has already.
    first_reversible: usize,
    place: &'a dyn Fn() -> String,
    declared: Declared,
    watches: Vec<Trigger>,
    /// The first variable that the model would not accept.
    refusal: Option<Error>,
    reversibles: Vec<u64>,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(
        variables: &'a Variables,
        outermost: TypeId,
        first_reversible: usize,
        place: &'a dyn Fn() -> String,
    ) -> Setup<'a> {
        let (declared, watches, refusal, reversibles) = Default::default();
        Setup {
            variables,
            outermost,
            first_reversible,
            place,
            declared,
            watches,
            refusal,
            reversibles,
        }
    }

    /// Runs the propagator after this event on any of these variables.
    pub fn watch(&mut self, vars: impl IntoIterator<Item = impl Into<Var>>, event: Event) {
        for var in vars {
            self.watch_provided(var.into(), event, Proviso::None);
        }
    }

    /// As [`watch`](Setup::watch), only when the event takes the last of these bits from a one-word variable.
    pub(crate) fn watch_loss(&mut self, var: Var, event: Event, values: u64) {
        self.watch_provided(var, event, Proviso::LosesLastOf(values));
    }

    /// Watches every change to each item of an array, for as long as the `index` can choose that item.
    pub(crate) fn watch_items(&mut self, array: &[Var], index: Var) {
        let (min, max) = self.bounds(index);
        for (i, &item) in (0..).zip(array).filter(|(i, _)| (min..=max).contains(i)) {
            let proviso = if max - min < 64 {
                Proviso::WhileHas {
                    var: index.index,
                    bit: (i - min) as u8,
                }
            } else {
                Proviso::None
            };
            self.watch_provided(item, Event::Domain, proviso);
        }
    }

    fn watch_provided(&mut self, var: Var, event: Event, proviso: Proviso) {
        self.accept(var);
        self.watches.push(Trigger {
            position: var.index,
            event,
            proviso,
        });
    }

    /// Has each change to a variable mark a leaf of a [`LongList`](super::LongList) as stale.
    pub(crate) fn follow(&mut self, var: Var, leaf: Leaf) {
        self.declared
            .rare
            .get_or_insert_default()
            .followed
            .push((var.index, leaf));
    }

    /// Says what the propagator costs.
    pub fn priority(&mut self, priority: Priority) {
        self.declared.priority = priority;
    }

    /// Promises that a second run straight after a first would remove nothing, so that the
    /// propagator's own changes need not wake it. Ignored if a variable with several values is in
    /// the scope twice.
    pub fn idempotent(&mut self) {
        self.declared.idempotent = true;
    }

    /// Promises a level of pruning, which the test harness then verifies.
    pub fn consistency(&mut self, consistency: Consistency) {
        self.declared.consistency = Some(consistency);
    }

    /// Whether a `C` is being set up as a part of some other constraint, whose rule may be stricter or laxer.
    pub(crate) fn wraps<C: Constraint>(&self) -> bool {
        self.outermost != TypeId::of::<C>()
    }

    /// As [`consistency`](Setup::consistency), for a `C` of the library. Its solutions need no `check`.
    pub(crate) fn guarantee<C: Constraint>(&mut self, consistency: Consistency) {
        self.consistency(consistency);
        self.declared.wraps_built_in = self.wraps::<C>();
        self.declared.is_built_in = !self.declared.wraps_built_in;
    }

    /// Says that the constraint makes these variables differ from each other. The engine then
    /// removes the value of each fixed one from the others, faster than a propagator could.
    pub fn implies_different(&mut self, vars: impl IntoIterator<Item = impl Into<Var>>) {
        let vars = collect_vars(vars);
        vars.iter().for_each(|&var| self.accept(var));
        self.declared
            .rare
            .get_or_insert_default()
            .cliques
            .push(vars.into());
    }

    /// Sets up a constraint that holds only under a condition, as if it stood alone. Returns the groups of variables that it
    /// makes differ, which the engine must then leave to the caller.
    pub(crate) fn under_condition(
        &mut self,
        inner: &mut dyn Constraint,
    ) -> Result<Vec<Box<[Var]>>, Error> {
        self.outermost = (*inner).type_id();
        inner.setup(self)?;
        self.declared.idempotent = false;
        let mut cliques = self
            .declared
            .rare
            .as_mut()
            .map_or(Vec::new(), |rare| std::mem::take(&mut rare.cliques));
        match inner.definition().filter(|_| self.declared.is_built_in) {
            Some(Definition::AllDifferent { vars, .. }) => cliques.push(vars.into()),
            _ if self.watches.is_empty() => self.watch(inner.scope(), Event::Domain),
            _ => {}
        }
        Ok(cliques)
    }

    /// Refuses to compare [`Choice`](crate::Choice)s by position if their lists differ.
    pub(crate) fn compares(&self, vars: &[Var]) -> Result<(), Error> {
        let Some((x, y)) = self.variables.unlike_choices(vars) else {
            return Ok(());
        };
        let [x, y] = [x, y].map(|var| self.variables.name(var));
        Err(self.reject(format!(
            "`{x}` and `{y}` are choices from different lists, so it would compare their positions \
             and not their values; use `same_as` or `differs_from`, or give both one list and \
             narrow each with `is_in`"
        )))
    }

    /// Reserves a cell that backtracking restores.
    pub fn reversible<T: Word>(&mut self, initial: T) -> Reversible<T> {
        self.reversibles.push(initial.to_bits());
        Reversible::new(self.first_reversible + self.reversibles.len() - 1)
    }

    /// The declared values of a variable of the scope. Never empty: a model with an empty domain
    /// is not searched, and such a variable reads as 0 here, as does another model's.
    pub fn domain(&self, var: Var) -> Domain {
        let declared = self
            .variables
            .domain(var)
            .ok()
            .filter(|domain| !domain.is_empty());
        declared.unwrap_or_else(|| (0..=0).into())
    }

    /// The least and the greatest value of [`domain`](Setup::domain).
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        self.domain(var).bounds().unwrap_or_default()
    }

    /// The error with which to refuse the constraint's arguments.
    pub fn reject(&self, reason: impl Into<String>) -> Error {
        Error::Invalid {
            place: (self.place)(),
            reason: reason.into(),
        }
    }

    fn accept(&mut self, var: Var) {
        if self.refusal.is_none() {
            self.refusal = self.variables.accept(var, self.place).err();
        }
    }

    /// What was declared, and the first words of the reversible cells. `position_of` gives a variable's position by
    /// its index. The triggers share their memory with one of the `recent` lists, if that is equal.
    pub(crate) fn finish<'r>(
        mut self,
        position_of: impl Fn(u32) -> u32,
        mut recent: impl Iterator<Item = &'r Arc<[Trigger]>>,
    ) -> Result<(Declared, Vec<u64>), Error> {
        for trigger in &mut self.watches {
            trigger.position = position_of(trigger.position);
            if let Proviso::WhileHas { var, .. } = &mut trigger.proviso {
                *var = position_of(*var);
            }
        }
        let watches = match recent.find(|other| ***other == *self.watches) {
            Some(equal) => Arc::clone(equal),
            None => self.watches.into(),
        };
        let declared = Declared {
            watches,
            ..self.declared
        };
        self.refusal.map_or(Ok((declared, self.reversibles)), Err)
    }
}

impl fmt::Debug for Setup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Setup").field(&(self.place)()).finish()
    }
}
