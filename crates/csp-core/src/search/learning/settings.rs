//! What a [`Search`] offers for [`Strategy::Learn`](crate::Strategy::Learn) alone.

use std::time::Instant;

use super::Learning;
use crate::base::{Atom, Clock};
use crate::compile::Compiled;
use crate::search::Settings;
use crate::{Decision, Error, Model, Observer, Search, Solution};

impl<O: Observer> Search<'_, O> {
    /// Has [`Strategy::Learn`](crate::Strategy::Learn) take turns between the order that was given and branching on
    /// conflicts. It starts with the order, and comes back to it for one run in twelve.
    ///
    /// ```
    /// use csp_core::{Model, Order, Strategy, constraints::all_different};
    ///
    /// let mut model = Model::new();
    /// let x = model.vars(4, 0..4)?;
    /// model.add(all_different(&x))?;
    /// let search = model.search().strategy(Strategy::Learn).order(Order::FirstFail);
    /// assert_eq!(search.alternate().count().value, 24);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn alternate(self) -> Self {
        self.with(|settings| settings.learning.alternates = true)
    }

    /// For this crate's tests, and no part of its API: how many clauses are kept before half are first dropped.
    #[cfg(feature = "testing")]
    #[doc(hidden)]
    pub fn clause_limit(self, clauses: usize) -> Self {
        self.with(|settings| settings.learning.clause_room = Some(clauses.max(1)))
    }

    /// For debugging a propagator's [reasons](crate::Context::infer): checks each clause that
    /// [`Strategy::Learn`](crate::Strategy::Learn) learns against a solution that is known to be right.
    ///
    /// The search then panics at the first clause that rules that solution out, and names the
    /// constraint whose reason was wrong. With an objective, the checks end once it has done as well.
    ///
    /// ```
    /// use csp_core::{Model, Strategy, constraints::all_different};
    ///
    /// let mut model = Model::new();
    /// let x = model.vars(4, 0..4)?;
    /// model.add(all_different(&x))?;
    /// let known = model.search().last().unwrap();
    /// assert_eq!(model.search().strategy(Strategy::Learn).audit(&known)?.count().value, 24);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the solution is another model's, or is older than one of its variables.
    pub fn audit(self, known: &Solution) -> Result<Self, Error> {
        let values = self
            .model()
            .variables()
            .map(|x| Ok(x.equal_to(known.try_value(x)?)));
        let values = values.collect::<Result<_, Error>>()?;
        Ok(self.with(|settings| settings.learning.audit = Some(values)))
    }

    /// Once the search has ended without any solution: some of its [assumptions](Search::assume) that
    /// cannot all hold. If there are none, the model itself has no solution.
    ///
    /// It finds them by one more search, which learns, under the same limits. If those stop it, it gives
    /// all the assumptions.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [x, y, z] = model.array(0..10)?;
    /// model.add((x + y).le(5))?;
    /// let wishes = [x.at_least(3), z.at_least(7), y.at_least(3)];
    /// let mut search = model.search().assume(wishes)?;
    /// assert_eq!(search.next(), None);
    /// assert_eq!(search.failed_assumptions(), Some(vec![wishes[0], wishes[2]]));
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn failed_assumptions(&self) -> Option<Vec<Decision>> {
        if !self.status().is_exhausted() || self.progress.solutions > 0 {
            return None;
        }
        Some(failed_assumptions(
            self.model(),
            &self.settings.assumptions,
            Clock::new(&self.settings.limits, Instant::now()),
        ))
    }
}

/// Some of these assumptions, which cannot all hold, that cannot either. If the clock stops it, all of them.
///
/// The first search made them a part of its root, which keeps clauses short. This one decides them, so that its proof names
/// those that it needs.
pub(crate) fn failed_assumptions(
    model: &Model,
    all: &[Decision],
    mut clock: Clock,
) -> Vec<Decision> {
    let core = Compiled::of(model, &mut clock).ok().and_then(|compiled| {
        let mut search = Learning::new(model, compiled, &Settings::default(), clock).ok()?;
        if search.begin(&mut ()).is_ok() {
            search.suppose(all.iter().copied().map(Atom::from));
            search.next_solution(&mut ()).err()?;
        }
        search.core
    });
    core.map_or(all.to_vec(), |core| {
        core.into_iter().map(|position| all[position]).collect()
    })
}
