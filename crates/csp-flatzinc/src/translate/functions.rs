//! The builtins that are functions: arithmetic, extremes and array access.

use csp_core::constraints::{abs, div, element, lookup, maximum, minimum, modulo, pow, times};
use csp_core::{Consistency, Constraint, Var};

use super::{Refusal, Translator};
use crate::program::Call;

impl Translator<'_> {
    /// Posts the call if it is one of these, and says how many arguments it takes.
    pub(super) fn post_function(&mut self, call: &Call) -> Result<Option<usize>, Refusal> {
        match call.name {
            "int_times" => self.binary(call, times, i64::checked_mul),
            "int_div" => self.binary(call, div, i64::checked_div),
            "int_mod" => self.binary(call, modulo, i64::checked_rem),
            "int_min" => self.binary(
                call,
                |x, y, result| minimum([x, y], result),
                |a, b| Some(a.min(b)),
            ),
            "int_max" => self.binary(
                call,
                |x, y, result| maximum([x, y], result),
                |a, b| Some(a.max(b)),
            ),
            "int_pow" | "int_pow_fixed" => {
                let rule = pow(
                    self.var_at(call, 0)?,
                    self.var_at(call, 1)?,
                    self.var_at(call, 2)?,
                );
                self.model.add(rule)?;
                Ok(Some(3))
            }
            "int_abs" => {
                let (x, result) = (self.var_at(call, 0)?, self.var_at(call, 1)?);
                if !(wants_domain(call)
                    && self.tabulate(&[x], result, |values| values[0].checked_abs())?)
                {
                    self.model.add(abs(x, result))?;
                }
                Ok(Some(2))
            }
            "array_int_minimum" | "array_int_maximum" => {
                let (result, vars) = (self.var_at(call, 0)?, self.vars_at(call, 1)?);
                match call.name {
                    "array_int_minimum" => self.model.add(minimum(vars, result))?,
                    _ => self.model.add(maximum(vars, result))?,
                }
                Ok(Some(2))
            }
            "array_int_element"
            | "array_bool_element"
            | "array_var_int_element"
            | "array_var_bool_element" => {
                let (index, result) = (self.var_at(call, 0)? - 1, self.var_at(call, 2)?);
                match call.get::<Vec<i64>>(1) {
                    Ok(constants) => self.model.add(lookup(index, constants, result))?,
                    Err(_) => {
                        let items = self.vars_at(call, 1)?;
                        self.model.add(element(index, items, result))?;
                    }
                }
                Ok(Some(3))
            }
            _ => Ok(None),
        }
    }

    /// Posts `result = function(x, y)`, as a table if domain consistency is asked for.
    fn binary<C: Constraint>(
        &mut self,
        call: &Call,
        constraint: fn(Var, Var, Var) -> C,
        function: fn(i64, i64) -> Option<i64>,
    ) -> Result<Option<usize>, Refusal> {
        let (x, y, result) = (
            self.var_at(call, 0)?,
            self.var_at(call, 1)?,
            self.var_at(call, 2)?,
        );
        if !(wants_domain(call)
            && self.tabulate(&[x, y], result, |values| function(values[0], values[1]))?)
        {
            self.model.add(constraint(x, y, result))?;
        }
        Ok(Some(3))
    }
}

fn wants_domain(call: &Call) -> bool {
    call.consistency == Some(Consistency::Domain)
}
