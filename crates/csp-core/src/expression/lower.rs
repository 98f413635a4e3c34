//! Lowers a condition to the simplest form that has a propagator.

use std::ops::Not;
use std::sync::Arc;

use itertools::Itertools;

use super::condition::Test;
use super::expr::Term;
use super::post::Poster;
use crate::constraints::reifiable::{Literal, Sum};
use crate::{Condition, Constraint, Domain, Error, Expr, MAX_VALUE, Var};

/// A form, and whether it must be true or false.
pub(super) struct Lowered {
    pub form: Form,
    pub holds: bool,
}

pub(super) enum Form {
    /// With no options, this is the constant false.
    Any(Vec<Lowered>),
    Same(Box<[Lowered; 2]>),
    Literal(Literal),
    Member(Var, Domain),
    Equal(Var, Var),
    LessOrEqual(Var, Var),
    Linear {
        sum: Sum,
        is_equation: bool,
    },
    Check(Arc<dyn Constraint>),
}

impl Lowered {
    fn of(form: Form) -> Lowered {
        Lowered { form, holds: true }
    }

    fn constant(truth: bool) -> Lowered {
        Lowered {
            form: Form::Any(Vec::new()),
            holds: !truth,
        }
    }

    pub fn as_constant(&self) -> Option<bool> {
        matches!(&self.form, Form::Any(options) if options.is_empty()).then_some(!self.holds)
    }

    /// Itself, or its negation.
    pub fn being(self, truth: bool) -> Lowered {
        Lowered {
            holds: self.holds == truth,
            ..self
        }
    }
}

impl Not for Lowered {
    type Output = Lowered;

    fn not(self) -> Lowered {
        self.being(false)
    }
}

impl Poster<'_> {
    pub(super) fn lower(&mut self, condition: Condition) -> Result<Lowered, Error> {
        let lowered = match condition.test {
            Test::IsZero(expr) => self.lower_comparison(expr, true)?,
            Test::AtMostZero(expr) => self.lower_comparison(expr, false)?,
            Test::In(x, values) => self.lower_membership(self.accept(x)?, &values)?,
            Test::Any(options) => self.lower_any(options)?,
            Test::Same(sides) => {
                let [left, right] = *sides;
                let (left, right) = (self.lower(left)?, self.lower(right)?);
                match (left.as_constant(), right.as_constant()) {
                    (Some(truth), _) => right.being(truth),
                    (_, Some(truth)) => left.being(truth),
                    _ => Lowered::of(Form::Same(Box::new([left, right]))),
                }
            }
            Test::Check(checked) => Lowered::of(Form::Check(
                checked.ready(|constraint| self.validate(constraint))?,
            )),
            Test::TooDeep => return Err(self.too_deep()),
        };
        Ok(lowered.being(condition.holds))
    }

    fn lower_any(&mut self, options: Vec<Condition>) -> Result<Lowered, Error> {
        let mut open: Vec<Lowered> = options
            .into_iter()
            .map(|option| self.lower(option))
            .try_collect()?;
        if open.iter().any(|option| option.as_constant() == Some(true)) {
            return Ok(Lowered::constant(true));
        }
        open.retain(|option| option.as_constant().is_none());
        Ok(if open.len() == 1 {
            open.remove(0)
        } else {
            Lowered::of(Form::Any(open))
        })
    }

    fn lower_membership(&self, x: Var, values: &Domain) -> Result<Lowered, Error> {
        let declared = self.model.domain(x)?;
        let allowed = declared.intersection(values);
        if allowed.is_empty() || allowed == declared {
            return Ok(Lowered::constant(!allowed.is_empty()));
        }
        let literal = Literal::new(x, &declared, &allowed);
        Ok(Lowered::of(
            literal.map_or(Form::Member(x, allowed), Form::Literal),
        ))
    }

    /// Lowers `expr = 0`, or `expr ≤ 0`.
    fn lower_comparison(&mut self, expr: Expr, is_equation: bool) -> Result<Lowered, Error> {
        let sum = self.linearize(expr)?;
        self.lower_sum(sum, is_equation)
    }

    pub(super) fn lower_sum(&mut self, mut sum: Sum, is_equation: bool) -> Result<Lowered, Error> {
        let (least, most) = (sum.least, sum.most);
        if least > 0 || (is_equation && most < 0) || !sum.divide_by_gcd(is_equation) {
            return Ok(Lowered::constant(false));
        }
        if most <= 0 && (!is_equation || least == 0) {
            return Ok(Lowered::constant(true));
        }
        let constant = i64::try_from(sum.constant).ok();
        let view = |x: Var| {
            constant
                .map(|constant| x + constant)
                .filter(|&view| self.accept(view).is_ok())
        };
        Ok(match *sum.only_terms().unwrap_or_default() {
            [(sign, x)] => {
                // The coefficient is ±1 now, and the checks above keep this within the bounds of `x`.
                let edge = (-sum.constant * sign) as i64;
                let first = if is_equation || sign < 0 {
                    edge
                } else {
                    -MAX_VALUE
                };
                let last = if is_equation || sign > 0 {
                    edge
                } else {
                    MAX_VALUE
                };
                self.lower_membership(x, &(first..=last).into())?
            }
            [(1, x), (-1, y)] | [(-1, y), (1, x)] if view(x).is_some() => {
                let form = if is_equation {
                    Form::Equal
                } else {
                    Form::LessOrEqual
                };
                Lowered::of(form(view(x).unwrap_or(x), y))
            }
            _ => Lowered::of(Form::Linear { sum, is_equation }),
        })
    }

    /// Gives products, and conditions that are not literals, variables of their own, and gathers like terms.
    pub(super) fn linearize(&mut self, expr: Expr) -> Result<Sum, Error> {
        if expr.has_overflowed {
            return Err(self.overflow("a coefficient"));
        }
        let (mut terms, mut literals, mut constant) = (Vec::new(), Vec::new(), Some(expr.constant));
        for (coefficient, term) in expr.terms {
            match term {
                Term::Var(x) => terms.push((coefficient, self.accept(x)?)),
                Term::Product(factors) => terms.push((coefficient, self.product(*factors)?)),
                Term::Truth(condition) => {
                    let lowered = self.lower(*condition)?;
                    match lowered.as_constant() {
                        Some(truth) => {
                            constant = constant
                                .and_then(|sum| sum.checked_add(coefficient * i128::from(truth)))
                        }
                        None => literals.push((coefficient, self.literal(lowered)?)),
                    }
                }
            }
        }
        self.sum(terms, literals, constant)
    }

    pub(super) fn sum(
        &self,
        terms: Vec<(i128, Var)>,
        literals: Vec<(i128, Literal)>,
        constant: Option<i128>,
    ) -> Result<Sum, Error> {
        constant
            .and_then(|constant| Sum::new(self.model, terms, literals, constant))
            .ok_or_else(|| self.overflow("the terms of a sum, even as 128-bit numbers,"))
    }
}
