//! What is printed of a solution.

use std::fmt;

use csp_core::{Solution, Var};
use itertools::Itertools;

use crate::error::{Fault, quoted};
use crate::parse::{Expression, Form};
use crate::program::{Argument, Operand, Value};

/// A printed variable or array. Its elements are operands at first, and then the model's variables.
#[derive(Debug)]
pub(crate) struct Output<T> {
    name: String,
    is_boolean: bool,
    /// The first and last index in each dimension. A single variable has none.
    index_sets: Vec<(i64, i64)>,
    pub elements: Vec<T>,
    /// Where its annotation is in the text, in bytes.
    pub at: usize,
}

impl Output<Operand> {
    /// From a declaration with an `output_var` or `output_array` annotation.
    pub fn new(
        name: &str,
        is_boolean: bool,
        value: &Value,
        annotation: &Expression,
    ) -> Result<Self, Fault> {
        let fault = |reason| annotation.fault(format!("cannot print {}: {reason}", quoted(name)));
        let elements: Option<Vec<_>> = value.elements().iter().map(Operand::read).collect();
        let elements = elements.ok_or_else(|| fault("it is neither integer nor boolean"))?;
        let index_sets = match (value, annotation.as_call()) {
            (Value::Array(_), Some(("output_array", [index_sets]))) => read_index_sets(index_sets)
                .ok_or_else(|| fault("`output_array` takes an array of ranges"))?,
            (Value::Array(_), _) => return Err(fault("an array needs `output_array([1..n])`")),
            (_, Some(("output_var", []))) => Vec::new(),
            _ => return Err(fault("a single variable needs a plain `output_var`")),
        };
        let sizes = (index_sets.iter())
            .map(|&(first, last)| (i128::from(last) - i128::from(first) + 1).max(0));
        if sizes.fold(1, i128::saturating_mul) != elements.len() as i128 {
            return Err(fault("the index sets do not match its length"));
        }
        Ok(Output {
            name: name.into(),
            is_boolean,
            index_sets,
            elements,
            at: annotation.at,
        })
    }

    pub fn with_vars(self, elements: Vec<Var>) -> Output<Var> {
        Output {
            name: self.name,
            is_boolean: self.is_boolean,
            index_sets: self.index_sets,
            elements,
            at: self.at,
        }
    }
}

fn read_index_sets(array: &Expression) -> Option<Vec<(i64, i64)>> {
    let ends = |index_set: &Expression| match &index_set.form {
        Form::Range(first, last) => Some((*first, *last)),
        Form::Set(indices) if indices.ranges().count() <= 1 => indices.bounds().or(Some((1, 0))),
        _ => None,
    };
    match &array.form {
        Form::Array(index_sets) if !index_sets.is_empty() => index_sets.iter().map(ends).collect(),
        _ => None,
    }
}

/// A solution as MiniZinc reads it: one assignment a line.
pub(crate) struct Assignments<'a> {
    pub outputs: &'a [Output<Var>],
    pub solution: &'a Solution,
}

impl fmt::Display for Assignments<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for output in self.outputs {
            let values = output.elements.iter().format_with(", ", |&var, write| {
                match (self.solution.value(var), output.is_boolean) {
                    (value, true) => write(&(value != 0)),
                    (value, false) => write(&value),
                }
            });
            let Output {
                name, index_sets, ..
            } = output;
            if index_sets.is_empty() {
                writeln!(f, "{name} = {values};")?;
            } else {
                write!(f, "{name} = array{}d(", index_sets.len())?;
                for (first, last) in index_sets {
                    write!(f, "{first}..{last}, ")?;
                }
                writeln!(f, "[{values}]);")?;
            }
        }
        Ok(())
    }
}
