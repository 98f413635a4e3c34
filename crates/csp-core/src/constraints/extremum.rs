use itertools::Itertools;

use super::interval::Interval;
use crate::{Consistency, Constraint, Context, Error, Event, Priority, Propagation, Setup, Var};

/// `result` is the greatest of the variables. An empty list is refused.
///
/// Bounds consistent. A run takes time linear in the number of variables.
///
/// ```
/// # use csp_core::{Model, constraints::maximum};
/// let mut model = Model::new();
/// let dice = model.vars(2, 1..=6)?;
/// let six = model.var(6..=6)?;
/// model.add(maximum(&dice, six))?;
/// assert_eq!(model.search().count().value, 11);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn maximum(
    vars: impl IntoIterator<Item = impl Into<Var>>,
    result: impl Into<Var>,
) -> impl Constraint {
    let result = result.into();
    Extremum::<1>::new(vars, result)
}

/// `result` is the least of the variables. An empty list is refused.
///
/// Bounds consistent. A run takes time linear in the number of variables.
///
/// ```
/// # use csp_core::{Model, constraints::minimum};
/// let mut model = Model::new();
/// let dice = model.vars(2, 1..=6)?;
/// let five = model.var(5..=5)?;
/// model.add(minimum(&dice, five))?;
/// assert_eq!(model.search().count().value, 3);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn minimum(
    vars: impl IntoIterator<Item = impl Into<Var>>,
    result: impl Into<Var>,
) -> impl Constraint {
    let result = result.into();
    Extremum::<-1>::new(vars, result)
}

/// A maximum of values multiplied by `SIGN`: with -1, that is a minimum.
struct Extremum<const SIGN: i64> {
    vars: Vec<Var>,
    result: Var,
}

impl<const SIGN: i64> Extremum<SIGN> {
    fn new(vars: impl IntoIterator<Item = impl Into<Var>>, result: Var) -> Self {
        let vars = vars.into_iter().map(Into::into).unique().collect();
        Extremum { vars, result }
    }

    fn bounds(ctx: &Context, x: Var) -> Interval {
        Interval::of(ctx, x).signed(SIGN)
    }

    fn set_min(ctx: &mut Context, x: Var, min: i64) -> Propagation {
        match SIGN {
            1 => ctx.set_min(x, min),
            _ => ctx.set_max(x, -min),
        }
    }

    fn set_max(ctx: &mut Context, x: Var, max: i64) -> Propagation {
        match SIGN {
            1 => ctx.set_max(x, max),
            _ => ctx.set_min(x, -max),
        }
    }
}

impl<const SIGN: i64> Constraint for Extremum<SIGN> {
    fn scope(&self) -> Vec<Var> {
        [&[self.result], &self.vars[..]].concat()
    }

    fn check(&self, values: &[i64]) -> bool {
        let (result, values) = (values.first(), values[1..].iter());
        result == if SIGN > 0 { values.max() } else { values.min() }
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        if self.vars.is_empty() {
            return Err(setup.reject("an empty list has no minimum or maximum"));
        }
        setup.watch(self.scope(), Event::Bounds);
        if self.vars.len() <= 2 {
            setup.priority(Priority::Cheap);
        }
        setup.consistency(Consistency::Bounds);
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        let result = Self::bounds(ctx, self.result);
        let mut greatest = Interval::new(-i64::MAX, -i64::MAX);
        // The variables that can reach the result.
        let (mut candidates, mut candidate) = (0, self.result);
        for &x in &self.vars {
            let Interval { min, max } = Self::bounds(ctx, x);
            if max > result.max {
                Self::set_max(ctx, x, result.max)?;
            }
            if max >= result.min {
                (candidates, candidate) = (candidates + 1, x);
            }
            greatest = Interval::new(greatest.min.max(min), greatest.max.max(max));
        }
        Self::set_min(ctx, self.result, greatest.min)?;
        Self::set_max(ctx, self.result, greatest.max)?;
        if candidates == 1 {
            Self::set_min(ctx, candidate, result.min)?;
        }
        if greatest.min == result.max {
            return ctx.entail();
        }
        Ok(())
    }
}
