//! Checking values against the rules.

use std::collections::BTreeMap;

use csp_core::{Model, Var};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::arguments::expected;
use crate::choice::Valued;
use crate::errors::OrRaise;
use crate::lowering::Lowering;
use crate::solution::Solution;

/// Values to check against a model's rules, from `Model.plan`. Change it with `plan[x] = 3` and `del plan[x]`.
#[pyclass(module = "csp_core", mapping)]
pub struct Plan {
    model: Model,
    start: Option<csp_core::Solution>,
    /// By the variable's index. One without a value has been unset.
    edits: BTreeMap<usize, (Var, Option<i64>)>,
}

/// What a plan or a hint is made from: a whole solution, or the values of some variables.
#[derive(Default)]
pub struct Given {
    pub solution: Option<csp_core::Solution>,
    pub values: Vec<(Var, i64)>,
}

impl Given {
    pub fn read(object: &Bound<PyAny>) -> PyResult<Given> {
        let mut given = Given::default();
        if let Ok(solution) = object.cast::<Solution>() {
            given.solution = Some(solution.get().0.clone());
            return Ok(given);
        }
        let mapping = object
            .cast::<PyMapping>()
            .map_err(|_| expected("a solution, or {variable: value}", object))?;
        for (variable, value) in mapping.items()?.extract::<Vec<(Valued, Bound<PyAny>)>>()? {
            given.values.push(variable.encode(&value)?);
        }
        Ok(given)
    }
}

impl Plan {
    pub fn new(model: Model, values: Option<Bound<PyAny>>) -> PyResult<Plan> {
        let given = values
            .as_ref()
            .map(Given::read)
            .transpose()?
            .unwrap_or_default();
        let mut plan = Plan {
            model,
            start: given.solution,
            edits: BTreeMap::new(),
        };
        for (x, value) in given.values {
            plan.edit(x, Some(value))?;
        }
        Ok(plan)
    }

    fn edit(&mut self, x: Var, value: Option<i64>) -> PyResult<()> {
        self.model.domain(x).or_raise()?;
        self.edits.insert(x.index(), (x, value));
        Ok(())
    }
}

#[pymethods]
impl Plan {
    fn __setitem__(&mut self, variable: Valued, value: &Bound<PyAny>) -> PyResult<()> {
        let (x, number) = variable.encode(value)?;
        self.edit(x, Some(number))
    }

    fn __delitem__(&mut self, variable: Valued) -> PyResult<()> {
        self.edit(Lowering(None).var(&variable.0)?, None)
    }

    /// Every rule that the values break, also if some are missing.
    fn broken_rules(&self) -> PyResult<Vec<BrokenRule>> {
        let mut plan = self
            .start
            .as_ref()
            .map_or(Ok(self.model.plan()), |start| self.model.plan_from(start))
            .or_raise()?;
        for &(x, value) in self.edits.values() {
            match value {
                Some(value) => plan.set(x, value),
                None => plan.unset(x),
            }
            .or_raise()?;
        }
        Ok(plan.broken_rules().into_iter().map(BrokenRule).collect())
    }
}

/// A rule that a plan breaks. Print it for its name, its words and the values.
#[pyclass(module = "csp_core", frozen)]
pub struct BrokenRule(csp_core::BrokenRule);

#[pymethods]
impl BrokenRule {
    /// The name that it was given, or `None`.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<BrokenRule {}>", self.0)
    }
}
