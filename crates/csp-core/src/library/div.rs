use super::interval::blame_bounds;
use super::interval::{Interval, narrow_by_signs};
use crate::definition::Function;
use crate::propagation::Why;
use crate::{
    Consistency, Constraint, Context, Definition, Error, Event, Priority, Propagation, Setup, Var,
};

/// `x / y = result`, rounded towards zero as in Rust and MiniZinc. `y = 0` has no solution.
///
/// Each bound is narrowed to what the other two variables' bounds allow, sign by sign, which
/// promises [`Consistency::Assignment`]. A run takes constant time.
///
/// ```
/// # use csp_core::{Model, constraints::div};
/// let mut model = Model::new();
/// let (x, y, quotient) = (model.var(-9..=9)?, model.var(3..=3)?, model.var(-2..=-2)?);
/// model.add(div(x, y, quotient))?;
/// let found: Vec<i64> = model.search().map(|solution| solution.value(x)).collect();
/// assert_eq!(found, [-8, -7, -6]);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn div(x: impl Into<Var>, y: impl Into<Var>, result: impl Into<Var>) -> Div {
    Div {
        vars: [x.into(), y.into(), result.into()],
        divisor: None,
    }
}

pub struct Div {
    vars: [Var; 3],
    /// The second variable, if it is a positive constant and the first is never negative.
    divisor: Option<i64>,
}

impl Constraint for Div {
    fn scope(&self) -> Vec<Var> {
        self.vars.to_vec()
    }

    fn check(&self, values: &[i64]) -> bool {
        values[0].checked_div(values[1]) == Some(values[2])
    }

    fn definition(&self) -> Option<Definition> {
        let [x, y, result] = self.vars;
        Some(Definition::Function(Function::Div(x, y), result))
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        let [x, y, _] = self
            .vars
            .map(|x| setup.domain(x).bounds().unwrap_or_default());
        if x.0 >= 0 && y.0 > 0 && y.0 == y.1 {
            self.divisor = Some(y.0);
            setup.idempotent();
        }
        setup.watch(self.vars, Event::Bounds);
        setup.priority(Priority::Cheap);
        setup.guarantee::<Self>(Consistency::Assignment);
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        let [x, y, result] = self.vars;
        if let Some(divisor) = self.divisor {
            return divide_by_constant(ctx, x, divisor, result);
        }
        divide(ctx, [x, y, result])
    }

    fn explain(&self, why: &mut Why) -> bool {
        blame_bounds(why, &self.vars)
    }
}

#[inline(never)]
fn divide(ctx: &mut Context, vars: [Var; 3]) -> Propagation {
    ctx.remove(vars[1], 0)?;
    narrow_by_signs(ctx, vars, |x_sign, y_sign| x_sign * y_sign, quotient)
}

fn divide_by_constant(ctx: &mut Context, x: Var, divisor: i64, result: Var) -> Propagation {
    loop {
        let (min, max) = ctx.bounds(x);
        let wanted = (min / divisor, max / divisor);
        if ctx.bounds(result) == wanted {
            return Ok(());
        }
        ctx.set_bounds(result, wanted.0, wanted.1)?;
        let (least, most) = ctx.bounds(result);
        ctx.set_bounds(x, least * divisor, (most + 1) * divisor - 1)?;
        ctx.checkpoint()?;
    }
}

/// For magnitudes, `result × y ≤ x < (result + 1) × y`.
#[inline]
fn quotient(x: Interval, y: Interval, result: Interval) -> Option<[Interval; 3]> {
    let y = y.at_least(1)?;
    let result = result.within(x.min / y.max, x.max / y.min)?;
    let x = x.within(
        result.min.saturating_mul(y.min),
        (result.max + 1).saturating_mul(y.max) - 1,
    )?;
    let y = y.within(
        x.min / (result.max + 1) + 1,
        x.max.checked_div(result.min).unwrap_or(y.max),
    )?;
    Some([x, y, result])
}
