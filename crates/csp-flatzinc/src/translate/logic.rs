//! Comparisons and connectives, as the conditions of `csp_core`.

use csp_core::constraints::predicate_over;
use csp_core::{Condition, Error, Expr};
use itertools::Itertools;

use super::Translator;
use crate::presolve::Resolved;
use crate::program::{Guard, Logic, Operand, Test};

impl Translator<'_> {
    pub(super) fn post_logic(&mut self, logic: &Logic) -> Result<(), Error> {
        if let (
            Test::Linear {
                terms,
                is_equation: true,
                constant,
            },
            Guard::Always,
        ) = (&logic.test, logic.guard)
            && logic.holds
            && logic.wants_domain
            && self.tabulate_equation(terms, *constant)?
        {
            return Ok(());
        }
        let test = self.condition(&logic.test)?;
        let wanted = if logic.holds { test } else { !test };
        let rule = match logic.guard {
            Guard::Always => wanted,
            Guard::If(guard) => self.boolean(guard, true)?.implies(wanted),
            Guard::Iff(guard) => self.boolean(guard, true)?.iff(wanted),
        };
        self.model.add(rule)
    }

    fn condition(&mut self, test: &Test) -> Result<Condition, Error> {
        Ok(match test {
            Test::Linear {
                terms,
                is_equation,
                constant,
            } => match terms[..] {
                // Between booleans, this keeps the literals that may have replaced them.
                [(1, a), (-1, b)]
                    if *is_equation
                        && *constant == 0
                        && self
                            .classes
                            .boolean(a)
                            .and(self.classes.boolean(b))
                            .is_some() =>
                {
                    self.boolean(a, true)?.iff(self.boolean(b, true)?)
                }
                _ if *is_equation => self.sum(terms)?.eq(*constant),
                _ => self.sum(terms)?.le(*constant),
            },
            Test::In(operand, values) => self.var(*operand)?.is_in((**values).clone()),
            Test::Any(options) => {
                let options: Vec<_> = options
                    .iter()
                    .map(|&(operand, truth)| self.boolean(operand, truth))
                    .try_collect()?;
                Condition::any(options)
            }
            Test::Odd(booleans) => {
                let is_odd = |values: &[i64]| values.iter().fold(0, |odd, value| odd ^ value) == 1;
                Condition::holds(predicate_over(self.vars(booleans)?, is_odd))
            }
        })
    }

    /// The literal that has replaced a boolean, if one has.
    fn literal_for(&mut self, operand: Operand) -> Result<Option<Condition>, Error> {
        match self.classes.boolean(operand) {
            Some((root, _)) if self.literals.contains_key(&root) => {
                self.takes_upper_value(root).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// That a boolean has this truth.
    fn boolean(&mut self, operand: Operand, truth: bool) -> Result<Condition, Error> {
        let is_true = match (self.classes.resolve(operand), self.literal_for(operand)?) {
            (Resolved::Int(number), _) => Condition::constant(number == 1),
            (_, Some(literal)) => literal,
            _ => self.var(operand)?.is_in([1]),
        };
        Ok(if truth { is_true } else { !is_true })
    }

    /// A weighted sum, in which booleans count as the literals that have replaced them.
    fn sum(&mut self, terms: &[(i64, Operand)]) -> Result<Expr, Error> {
        let term = |&(weight, operand): &(i64, Operand)| {
            let value: Expr = match (self.classes.resolve(operand), self.literal_for(operand)?) {
                (Resolved::Int(number), _) => number.into(),
                (_, Some(literal)) => literal.into(),
                _ => self.var(operand)?.into(),
            };
            Ok(weight * value)
        };
        terms.iter().map(term).sum()
    }
}
