use crate::model::collect_vars;
use crate::{Consistency, Constraint, Context, Error, Event, Propagation, Setup, Var};

/// Exactly `total` of the variables take `value`.
///
/// Domain consistent. A run costs one pass over the variables.
///
/// ```
/// # use csp_core::{Model, constraints::count};
/// let mut model = Model::new();
/// let (x, two) = (model.vars(4, 0..2)?, model.var([2])?);
/// model.add(count(&x, 1, two))?;
/// assert_eq!(model.search().count().value, 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn count(
    vars: impl IntoIterator<Item = impl Into<Var>>,
    value: i64,
    total: Var,
) -> impl Constraint {
    Count {
        vars: collect_vars(vars),
        value,
        total,
    }
}

struct Count {
    vars: Vec<Var>,
    value: i64,
    total: Var,
}

impl Constraint for Count {
    fn scope(&self) -> Vec<Var> {
        [&[self.total], &self.vars[..]].concat()
    }

    fn check(&self, values: &[i64]) -> bool {
        values[1..]
            .iter()
            .filter(|&&value| value == self.value)
            .count() as i64
            == values[0]
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.watch(&self.vars, Event::Domain);
        setup.watch([self.total], Event::Bounds);
        setup.idempotent();
        setup.consistency(Consistency::Domain);
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        // Counting again after a pruning keeps this right when a variable appears twice.
        loop {
            let (mut certain, mut possible) = (0, 0);
            for &x in &self.vars {
                let has_value = ctx.contains(x, self.value);
                possible += i64::from(has_value);
                certain += i64::from(has_value & ctx.is_fixed(x));
            }
            ctx.set_min(self.total, certain)?;
            ctx.set_max(self.total, possible)?;
            if certain == possible {
                return ctx.entail();
            }
            let needs_all = ctx.min(self.total) == possible;
            if !needs_all && ctx.max(self.total) > certain {
                return Ok(());
            }
            for &x in &self.vars {
                if ctx.is_fixed(x) || !ctx.contains(x, self.value) {
                    continue;
                }
                if needs_all {
                    ctx.fix(x, self.value)?
                } else {
                    ctx.remove(x, self.value)?
                }
            }
        }
    }
}
