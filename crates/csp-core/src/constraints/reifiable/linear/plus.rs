use crate::{Consistency, Constraint, Context, Error, Event, Priority, Propagation, Setup, Var};

/// `x + y = z`, which is the commonest sum by far.
pub(crate) struct Plus(pub [Var; 3]);

impl Constraint for Plus {
    fn scope(&self) -> Vec<Var> {
        self.0.to_vec()
    }

    fn check(&self, values: &[i64]) -> bool {
        values[0] + values[1] == values[2]
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.watch(self.0, Event::Bounds);
        setup.priority(Priority::Cheap);
        setup.idempotent();
        setup.consistency(Consistency::Bounds);
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        let [x, y, z] = self.0;
        loop {
            let ((x_min, x_max), (y_min, y_max), (z_min, z_max)) =
                (ctx.bounds(x), ctx.bounds(y), ctx.bounds(z));
            let mut has_jumped = false;
            let mut narrow = |var, (min, max): (i64, i64), low: i64, high: i64| {
                if low > min || high < max {
                    ctx.set_bounds(var, low, high)?;
                    has_jumped |= ctx.bounds(var) != (low.max(min), high.min(max));
                }
                Ok(())
            };
            narrow(z, (z_min, z_max), x_min + y_min, x_max + y_max)?;
            narrow(x, (x_min, x_max), z_min - y_max, z_max - y_min)?;
            narrow(y, (y_min, y_max), z_min - x_max, z_max - x_min)?;
            // One round is enough, unless a bound lands in a hole and so moves further.
            if !has_jumped {
                return Ok(());
            }
            ctx.checkpoint()?;
        }
    }
}
