//! Domain consistency for arithmetic, by listing its solutions in a table.

use csp_core::constraints::table;
use csp_core::{Error, Var};
use itertools::Itertools;

use super::Translator;
use crate::program::Operand;

/// A constraint with more combinations of inputs than this keeps to bounds.
const MAX_ROWS: u64 = 20_000;

impl Translator<'_> {
    /// Posts `result = function(inputs)` as a table, unless that would be too large.
    pub(super) fn tabulate(
        &mut self,
        inputs: &[Var],
        result: Var,
        function: impl Fn(&[i64]) -> Option<i64>,
    ) -> Result<bool, Error> {
        let domains: Vec<_> = inputs.iter().map(|x| self.model.domain(x)).try_collect()?;
        if domains.iter().fold(1, |rows: u64, domain| {
            rows.saturating_mul(domain.size().max(1))
        }) > MAX_ROWS
        {
            return Ok(false);
        }
        let results = self.model.domain(result)?;
        let combinations = domains
            .iter()
            .map(|domain| domain.values().collect_vec())
            .multi_cartesian_product();
        let rows = combinations.filter_map(|mut row| {
            row.push(function(&row).filter(|&value| results.contains(value))?);
            Some(row)
        });
        self.model
            .add(table(inputs.iter().chain([&result]), rows))?;
        Ok(true)
    }

    /// Tabulates a linear equation, solved for the variable with the most values.
    pub(super) fn tabulate_equation(
        &mut self,
        terms: &[(i64, Operand)],
        constant: i64,
    ) -> Result<bool, Error> {
        let term = |&(weight, operand)| Ok::<_, Error>((weight, self.var(operand)?));
        let mut terms: Vec<(i64, Var)> = terms.iter().map(term).try_collect()?;
        terms.retain(|&(weight, _)| weight != 0);
        terms.sort_by_cached_key(|(_, x)| self.model.domain(x).map_or(0, |domain| domain.size()));
        let Some((divisor, result)) = terms.pop() else {
            return Ok(false);
        };
        let (weights, inputs): (Vec<i64>, Vec<Var>) = terms.into_iter().unzip();
        // Large weights could overflow the sum below, and are left to the engine's own check.
        if weights
            .iter()
            .any(|weight| weight.unsigned_abs() > u32::MAX.into())
        {
            return Ok(false);
        }
        self.tabulate(&inputs, result, |values| {
            let known: i128 = weights
                .iter()
                .zip(values)
                .map(|(&weight, &value)| i128::from(weight) * i128::from(value))
                .sum();
            let (rest, divisor) = (i128::from(constant) - known, i128::from(divisor));
            (rest % divisor == 0).then(|| (rest / divisor).try_into().ok())?
        })
    }
}
