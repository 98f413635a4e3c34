use super::Amount;
use crate::model::collect_vars;
use crate::{Consistency, Constraint, Context, Error, Event, Propagation, Setup, Var};

/// Exactly `total` of the variables take `value`.
///
/// Domain consistent. A run costs one pass over the variables.
///
/// ```
/// # use csp_core::{Model, constraints::count};
/// let mut model = Model::new();
/// let x = model.vars(4, 0..2)?;
/// model.add(count(&x, 1, 2))?;
/// assert_eq!(model.search().count().value, 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn count(
    vars: impl IntoIterator<Item = impl Into<Var>>,
    value: i64,
    total: impl Into<Amount>,
) -> impl Constraint {
    Count {
        vars: collect_vars(vars),
        value,
        total: total.into(),
    }
}

struct Count {
    vars: Vec<Var>,
    value: i64,
    total: Amount,
}

impl Constraint for Count {
    fn scope(&self) -> Vec<Var> {
        self.vars.iter().copied().chain(self.total.var()).collect()
    }

    fn check(&self, values: &[i64]) -> bool {
        let (values, total) = values.split_at(self.vars.len());
        let found = values.iter().filter(|&&value| value == self.value).count();
        self.total.read(&mut total.iter().copied()) == Some(found as i64)
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.watch(&self.vars, Event::Domain);
        setup.watch(self.total.var(), Event::Bounds);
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
            self.total.set_min(ctx, certain)?;
            self.total.set_max(ctx, possible)?;
            if certain == possible {
                return ctx.entail();
            }
            let needs_all = self.total.min(ctx) == possible;
            if !needs_all && self.total.max(ctx) > certain {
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
