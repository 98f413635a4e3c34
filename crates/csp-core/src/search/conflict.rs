//! Explaining why a model has no solution.

use std::collections::HashSet;
use std::time::Instant;

use itertools::Itertools;

use crate::compile::Compiled;
use crate::{Observer, Outcome, Search, Statistics, Status};

impl<O: Observer> Search<'_, O> {
    /// For a model without solutions: the names of some constraints that cannot all hold, though
    /// they can without any one of them.
    ///
    /// Constraints that share a name count as one. Unnamed constraints and assumptions always
    /// hold, so the list is empty if they conflict by themselves. It is `None` if there is a
    /// solution, or if a limit came before the proof that there is none. It is minimal if the
    /// status is exhausted; a limit may leave a longer list, which still conflicts.
    ///
    /// This runs many searches, with this one's settings, and the limits are for all together.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let hour = model.var(0..24)?;
    /// model.add_named("after lunch", hour.ge(14))?;
    /// model.add_named("by daylight", hour.is_in(7..19))?;
    /// model.add_named("in the morning", hour.lt(12))?;
    /// assert_eq!(model.search().conflict().value.unwrap(), ["after lunch", "in the morning"]);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn conflict(self) -> Outcome<Option<Vec<String>>> {
        let mut trials = Trials {
            search: &self,
            started: Instant::now(),
            statistics: Statistics::default(),
        };
        let mut names = self
            .model
            .constraints
            .iter()
            .filter_map(|posted| posted.name.as_deref())
            .unique()
            .collect_vec();
        let (value, status) = match trials.conflicts(&names) {
            Ok(true) => {
                let status = trials.shrink(&mut names).err().unwrap_or(Status::Exhausted);
                (Some(names.into_iter().map(String::from).collect()), status)
            }
            Ok(false) => (None, Status::Open),
            Err(status) => (None, status),
        };
        Outcome {
            value,
            status,
            statistics: trials.statistics,
        }
    }
}

/// Searches with only some of the named constraints.
struct Trials<'a, 'm, O> {
    search: &'a Search<'m, O>,
    started: Instant,
    statistics: Statistics,
}

impl<O> Trials<'_, '_, O> {
    /// Drops halves of the list, then quarters, and at last single names, as long as the rest
    /// still conflict.
    fn shrink(&mut self, names: &mut Vec<&str>) -> Result<(), Status> {
        let mut block = names.len();
        loop {
            block = block.div_ceil(2);
            let mut start = 0;
            while start < names.len() {
                let end = names.len().min(start + block);
                let rest = [&names[..start], &names[end..]].concat();
                if self.conflicts(&rest)? {
                    *names = rest
                } else {
                    start = end
                }
            }
            if block <= 1 {
                return Ok(());
            }
        }
    }

    fn conflicts(&mut self, names: &[&str]) -> Result<bool, Status> {
        let (model, names) = (
            self.search.model,
            names.iter().copied().collect::<HashSet<_>>(),
        );
        let is_active = |name: Option<&str>| name.is_none_or(|name| names.contains(name));
        let active = model
            .constraints()
            .filter(|id| is_active(model.constraints[id.index()].name.as_deref()));
        let compiled = Compiled::new(model, active.collect());

        let mut settings = self.search.settings.clone();
        settings.goal = None;
        settings.limits.solutions = None;
        settings.limits.time = settings
            .limits
            .time
            .map(|time| time.saturating_sub(self.started.elapsed()));
        settings.limits.nodes = settings
            .limits
            .nodes
            .map(|nodes| nodes.saturating_sub(self.statistics.nodes));
        let outcome = Search {
            settings,
            ..Search::new(model, Some(&compiled))
        }
        .first();
        self.statistics += outcome.statistics;
        match outcome.status {
            Status::Stopped(_) => Err(outcome.status),
            _ => Ok(outcome.value.is_none()),
        }
    }
}
