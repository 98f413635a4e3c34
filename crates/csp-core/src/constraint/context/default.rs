//! The propagator of a constraint that has only a `check`.

use super::{Context, Propagation};
use crate::Var;
use crate::constraint::MAX_FILTERED_SIZE;

impl Context<'_> {
    pub(crate) fn forward_check(&mut self, check: &dyn Fn(&[i64]) -> bool) -> Propagation {
        let probed = std::mem::take(&mut self.probing);
        match self.running {
            Some(constraint) if !probed => self.filter_by(
                &self.domains.model.constraints[constraint.index()].scope,
                check,
            ),
            _ => Ok(()),
        }
    }

    /// Forward checking on `scope`, which entails the running constraint once it has filtered.
    pub(crate) fn filter_by(
        &mut self,
        scope: &[Var],
        check: &dyn Fn(&[i64]) -> bool,
    ) -> Propagation {
        let mut open = scope.iter().filter(|&&x| !self.is_fixed(x));
        // With nothing left open, filtering any variable of the scope tests the one tuple.
        let Some(&last) = open.next().or(scope.first()) else {
            return if check(&[]) {
                self.entail()
            } else {
                self.fail()
            };
        };
        if open.any(|x| x.index != last.index) || self.size(last) > MAX_FILTERED_SIZE {
            return Ok(());
        }
        let mut tuple = std::mem::take(&mut self.tuple);
        tuple.clear();
        tuple.extend(scope.iter().map(|&x| self.min(x)));
        let work = self.size(last);
        let result = self.retain(last, |_, value| {
            for (slot, x) in tuple
                .iter_mut()
                .zip(scope)
                .filter(|(_, x)| x.index == last.index)
            {
                *slot = value - last.offset + x.offset;
            }
            check(&tuple)
        });
        self.tuple = tuple;
        self.clock.spend(work)?;
        result.and_then(|()| self.entail())
    }
}
