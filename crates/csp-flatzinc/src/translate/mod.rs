//! Makes the model from the presolved statements.

mod functions;
mod globals;
mod tabulate;

use std::collections::HashMap;

use csp_core::constraints::{Amount, predicate_over};
use csp_core::{Condition, Error, Expr, Model, Var};
use itertools::Itertools;

use crate::presolve::{Classes, Literal, Presolved, Resolved, presolve};
use crate::program::{Call, Fault, Variable};
use crate::statement::{Guard, Logic, Operand, Statement, Test};

pub(crate) struct Translator<'a> {
    pub model: Model,
    /// The names of the variables with a bound that is only `UNBOUNDED`.
    pub unbounded: Vec<String>,
    optimizes: bool,
    variables: &'a [Variable<'a>],
    classes: Classes,
    literals: HashMap<u32, Literal>,
    /// The model's variable for each root. One that a literal replaces has none until it is needed.
    vars: Vec<Option<Var>>,
    constants: HashMap<i64, Var>,
}

/// Why a call could not be posted.
enum Refusal {
    Fault(Fault),
    Engine(Error),
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::Fault(fault)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::Engine(error)
    }
}

impl<'a> Translator<'a> {
    /// Presolves and posts a program's statements. `place_of` says where a variable is declared.
    pub fn new(
        variables: &'a [Variable<'a>],
        statements: Vec<Statement>,
        optimizes: bool,
        place_of: impl Fn(&Variable) -> usize,
    ) -> Result<Translator<'a>, Fault> {
        let Presolved {
            classes,
            statements,
            literals,
            unbounded,
        } = presolve(variables, statements);
        let mut translator = Translator {
            model: Model::new(),
            unbounded: unbounded
                .iter()
                .map(|&root| variables[root as usize].name.into())
                .collect(),
            vars: vec![None; variables.len()],
            constants: HashMap::new(),
            optimizes,
            variables,
            classes,
            literals,
        };
        for root in translator.classes.roots() {
            if !translator.literals.contains_key(&root) {
                let (variable, declared) = (&variables[root as usize], translator.declare(root));
                declared.map_err(|error| Fault {
                    at: place_of(variable),
                    cause: format!("in `{}`: {error}", variable.name),
                })?;
            }
        }
        for statement in statements {
            match statement {
                Statement::Logic(logic) => {
                    translator.post_logic(&logic).map_err(|error| Fault {
                        at: logic.at,
                        cause: error.to_string(),
                    })?
                }
                Statement::Call(call) => translator.post_call(&call)?,
            }
        }
        Ok(translator)
    }

    /// The model's variable for an operand.
    pub fn var(&mut self, operand: Operand) -> Result<Var, Error> {
        match self.classes.resolve(operand) {
            Resolved::View(root, offset) => Ok(self.root_var(root)? + offset),
            Resolved::Int(number) => self.constant(number),
        }
    }

    fn constant(&mut self, number: i64) -> Result<Var, Error> {
        if let Some(&known) = self.constants.get(&number) {
            return Ok(known);
        }
        let constant = self.model.constant(number)?;
        self.model.name(constant, number.to_string())?;
        self.constants.insert(number, constant);
        Ok(constant)
    }

    fn root_var(&mut self, root: u32) -> Result<Var, Error> {
        if let Some(var) = self.vars[root as usize] {
            return Ok(var);
        }
        let (meaning, var) = (self.takes_upper_value(root)?, self.declare(root)?);
        let (_, upper) = self.classes.domain(root).bounds().unwrap_or_default();
        self.model.add(var.eq(upper).iff(meaning))?;
        Ok(var)
    }

    fn declare(&mut self, root: u32) -> Result<Var, Error> {
        let var = self.model.var(self.classes.domain(root).clone())?;
        self.model.name(var, self.variables[root as usize].name)?;
        self.vars[root as usize] = Some(var);
        Ok(var)
    }

    /// The literal that has replaced a root.
    fn takes_upper_value(&mut self, root: u32) -> Result<Condition, Error> {
        let Literal {
            root: subject,
            values,
        } = &self.literals[&root];
        let (subject, values) = (*subject, values.clone());
        Ok(self.root_var(subject)?.is_in(values))
    }

    /// That a boolean has this truth.
    fn boolean(&mut self, operand: Operand, truth: bool) -> Result<Condition, Error> {
        let is_true = match (self.classes.boolean(operand), self.classes.resolve(operand)) {
            (_, Resolved::Int(number)) => Condition::constant(number == 1),
            (Some((root, _)), _) if self.literals.contains_key(&root) => {
                self.takes_upper_value(root)?
            }
            _ => self.var(operand)?.is_in([1]),
        };
        Ok(if truth { is_true } else { !is_true })
    }

    fn post_logic(&mut self, logic: &Logic) -> Result<(), Error> {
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

    /// A weighted sum, in which booleans count as the literals that have replaced them.
    fn sum(&mut self, terms: &[(i64, Operand)]) -> Result<Expr, Error> {
        let term = |&(weight, operand): &(i64, Operand)| {
            let value: Expr = match (self.classes.boolean(operand), self.classes.resolve(operand)) {
                (_, Resolved::Int(number)) => number.into(),
                (Some((root, _)), _) if self.literals.contains_key(&root) => {
                    self.takes_upper_value(root)?.into()
                }
                _ => self.var(operand)?.into(),
            };
            Ok(weight * value)
        };
        terms.iter().map(term).sum()
    }

    fn amounts_at(&mut self, call: &Call, position: usize) -> Result<Vec<Amount>, Refusal> {
        let operands: Vec<Operand> = call.get(position)?;
        Ok(operands
            .into_iter()
            .map(|operand| self.amount(operand))
            .try_collect()?)
    }

    fn amount(&mut self, operand: Operand) -> Result<Amount, Error> {
        match self.classes.resolve(operand) {
            Resolved::Int(number) => Ok(number.into()),
            Resolved::View(..) => self.var(operand).map(Amount::from),
        }
    }

    fn terms(&mut self, terms: &[(i64, Operand)]) -> Result<Vec<(i64, Var)>, Error> {
        terms
            .iter()
            .map(|&(weight, operand)| Ok((weight, self.var(operand)?)))
            .collect()
    }

    fn vars(&mut self, operands: &[Operand]) -> Result<Vec<Var>, Error> {
        operands.iter().map(|&operand| self.var(operand)).collect()
    }

    fn post_call(&mut self, call: &Call) -> Result<(), Fault> {
        let arguments = match self.post_function(call) {
            Ok(None) => self.post_global(call),
            posted => posted,
        };
        match arguments {
            Ok(Some(count)) => call.expect_arguments(count),
            Ok(None) if call.name.contains("float") => Err(Fault {
                at: call.at,
                cause: format!("`{}` needs floats, which this solver lacks", call.name),
            }),
            Ok(None) => Err(Fault {
                at: call.at,
                cause: format!("unknown predicate `{}`", call.name),
            }),
            Err(Refusal::Fault(fault)) => Err(fault),
            Err(Refusal::Engine(error)) => Err(call.fault(error)),
        }
    }

    fn var_at(&mut self, call: &Call, position: usize) -> Result<Var, Refusal> {
        Ok(self.var(call.get(position)?)?)
    }

    fn vars_at(&mut self, call: &Call, position: usize) -> Result<Vec<Var>, Refusal> {
        Ok(self.vars(&call.get::<Vec<Operand>>(position)?)?)
    }
}
