//! How a constraint enters a model.

use std::sync::Arc;

use smallvec::SmallVec;

use super::names::Label;
use crate::base::check_room;
use crate::library::any_pair_differs;
use crate::propagation::{Declared, Posted};
use crate::{Consistency, Constraint, Definition, Error, Model, Setup, Var};

/// How many of the latest constraints a new one may share its triggers with.
const RECENT: usize = 4;

impl Model {
    pub(crate) fn post<C: Constraint>(
        &mut self,
        constraint: C,
        name: Option<Arc<str>>,
    ) -> Result<(), Error> {
        self.post_as(Box::new(constraint), name, std::any::type_name::<C>())
    }

    /// Adds a constraint that, unless it is named, is called after `type_name`.
    pub(crate) fn post_as(
        &mut self,
        mut constraint: Box<dyn Constraint>,
        name: Option<Arc<str>>,
        type_name: &'static str,
    ) -> Result<(), Error> {
        check_room("constraints", self.constraints.len(), 1)?;
        let label = Label { name, type_name };
        let place = || format!("constraint `{}`", label.text(self.constraints.len()));
        let scope = SmallVec::from_slice(&constraint.scope());
        scope
            .iter()
            .try_for_each(|&var| self.variables.accept(var, place))?;

        let mut setup = Setup::new(
            &self.variables,
            (*constraint).type_id(),
            self.reversibles.len(),
            &place,
        );
        constraint.setup(&mut setup)?;
        let positions = positions_by_index(scope.iter());
        let position_of = |index| {
            let found = positions.binary_search_by_key(&index, |&(index, _)| index);
            found.map_or(scope.len() as u32 + index, |found| positions[found].1)
        };
        let recent = self.constraints.iter().rev().take(RECENT);
        let (mut declared, reversibles) =
            setup.finish(position_of, recent.map(|posted| &posted.declared.watches))?;
        if declared.is_built_in
            && let Some(Definition::AllDifferent {
                consistency,
                hidden_singles,
                ..
            }) = constraint.definition()
        {
            declared.is_clique = true;
            declared.has_hidden_singles = hidden_singles && consistency == Consistency::Value;
        }

        self.cache.take();
        self.helpers.take();
        self.reversibles.extend(reversibles);
        let open = scope.iter().filter(|x| {
            self.variables.domains[x.index()]
                .bounds()
                .is_some_and(|(min, max)| min < max)
        });

        let arity = positions.len() as u32;
        if self.labels.last() != Some(&label) {
            self.labels.push(label);
        }
        let has_repeats =
            (arity as usize) < scope.len() && positions_by_index(open.clone()).len() < open.count();
        let mut posted = Posted {
            constraint: Arc::from(constraint),
            scope,
            arity,
            declared: Declared {
                has_repeats,
                ..declared
            },
            label: self.labels.len() as u32 - 1,
        };
        if posted.is_plain_pair() {
            posted.constraint = any_pair_differs();
        }
        self.constraints.push(posted);
        Ok(())
    }

    /// Makes several changes, and takes them all back if one fails.
    pub(crate) fn all_or_nothing<T>(
        &mut self,
        change: impl FnOnce(&mut Model) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (variables, constraints, reversibles) = (
            self.variables.domains.len(),
            self.constraints.len(),
            self.reversibles.len(),
        );
        change(self).inspect_err(|_| {
            self.variables.truncate(variables);
            self.constraints.truncate(constraints);
            self.reversibles.truncate(reversibles);
        })
    }
}

/// The index of each different variable, ascending, with its first position.
fn positions_by_index<'a>(vars: impl Iterator<Item = &'a Var>) -> Vec<(u32, u32)> {
    let mut positions: Vec<(u32, u32)> = vars.map(|var| var.index).zip(0..).collect();
    positions.sort_unstable();
    positions.dedup_by_key(|&mut (index, _)| index);
    positions
}
