use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use super::{Reifiable, Sum};
use crate::{Consistency, Context, Domains, Event, Propagation, Setup, Var};

/// What a sum is computed in: `i64` where that cannot overflow, else `i128`.
pub(crate) trait Number:
    Copy
    + Ord
    + From<i64>
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    fn from_wide(number: i128) -> Self;

    /// For numbers that are known to fit.
    fn to_value(self) -> i64;
}

macro_rules! number {
    ($type:ty) => {
        impl Number for $type {
            const ZERO: $type = 0;
            const ONE: $type = 1;

            fn from_wide(number: i128) -> $type {
                number as $type
            }

            #[inline]
            fn to_value(self) -> i64 {
                self as i64
            }
        }
    };
}

number!(i64);
number!(i128);

/// That a weighted sum equals `limit`, or is at most `limit`.
pub(crate) struct Linear<N> {
    terms: Box<[(N, Var)]>,
    limit: N,
    is_equation: bool,
}

/// What the terms can still add up to.
struct Reach<N> {
    least: N,
    most: N,
    /// The greatest difference between one term's least and most.
    widest: N,
}

impl<N: Number> Linear<N> {
    pub fn new(sum: &Sum, is_equation: bool) -> Linear<N> {
        let terms = sum
            .terms
            .iter()
            .map(|&(weight, x)| (N::from_wide(weight), x))
            .collect();
        Linear {
            terms,
            limit: N::from_wide(-sum.constant),
            is_equation,
        }
    }

    #[inline]
    fn reach(&self, domains: &Domains) -> Reach<N> {
        let mut reach = Reach {
            least: N::ZERO,
            most: N::ZERO,
            widest: N::ZERO,
        };
        for &(weight, x) in &self.terms {
            let (min, max) = domains.bounds(x);
            let (a, b) = (weight * min.into(), weight * max.into());
            let (least, most) = (a.min(b), a.max(b));
            reach = Reach {
                least: reach.least + least,
                most: reach.most + most,
                widest: reach.widest.max(most - least),
            };
        }
        reach
    }

    /// Lets no term be more than `rise` above its least, or `fall` below its most.
    #[inline]
    fn confine(&self, ctx: &mut Context, rise: N, fall: N) -> Propagation {
        if rise < N::ZERO || fall < N::ZERO {
            return ctx.fail();
        }
        for &(weight, x) in &self.terms {
            let (size, up, down) = if weight > N::ZERO {
                (weight, rise, fall)
            } else {
                (-weight, fall, rise)
            };
            let steps = |slack: N| if size == N::ONE { slack } else { slack / size }.to_value();
            let (min, max) = ctx.bounds(x);
            let width = size * (max - min).into();
            if width > up {
                ctx.set_max(x, min + steps(up))?;
            }
            if width > down {
                ctx.set_min(x, max - steps(down))?;
            }
        }
        Ok(())
    }

    fn make_equal(&self, ctx: &mut Context) -> Propagation {
        loop {
            let Reach {
                least,
                most,
                widest,
            } = self.reach(ctx);
            let (rise, fall) = (self.limit - least, most - self.limit);
            if widest <= rise.min(fall) {
                return Ok(());
            }
            self.confine(ctx, rise, fall)?;
            ctx.checkpoint()?;
        }
    }

    fn make_differ(&self, ctx: &mut Context) -> Propagation {
        let (mut missing, mut open) = (self.limit, None);
        for &(weight, x) in &self.terms {
            match ctx.value(x) {
                Some(value) => missing = missing - weight * value.into(),
                None if open.replace((weight, x)).is_some() => return Ok(()),
                None => {}
            }
        }
        match open {
            None if missing == N::ZERO => return ctx.fail(),
            Some((weight, x)) if missing % weight == N::ZERO => {
                let (value, (min, max)) = (missing / weight, ctx.bounds(x));
                if N::from(min) <= value && value <= max.into() {
                    ctx.remove(x, value.to_value())?;
                }
            }
            _ => {}
        }
        ctx.entail()
    }

    fn make_at_most_or_above(&self, ctx: &mut Context, at_most: bool) -> Propagation {
        let Reach {
            least,
            most,
            widest,
        } = self.reach(ctx);
        let slack = if at_most {
            self.limit - least
        } else {
            most - self.limit - N::ONE
        };
        if slack >= most - least {
            ctx.entail()
        } else if slack >= widest {
            Ok(())
        } else if at_most {
            self.confine(ctx, slack, widest)
        } else {
            self.confine(ctx, widest, slack)
        }
    }
}

impl<N: Number> Reifiable for Linear<N> {
    fn scope(&self) -> Vec<Var> {
        self.terms.iter().map(|&(_, x)| x).collect()
    }

    fn check(&self, values: &[i64]) -> bool {
        let terms = self
            .terms
            .iter()
            .zip(values)
            .map(|(&(weight, _), &value)| weight * value.into());
        let sum = terms.fold(N::ZERO, Add::add);
        if self.is_equation {
            sum == self.limit
        } else {
            sum <= self.limit
        }
    }

    fn watch(&mut self, setup: &mut Setup, holds: bool) -> Consistency {
        for &(weight, x) in &self.terms {
            let event = match (self.is_equation, holds) {
                (true, true) => Event::Bounds,
                (true, false) => Event::Fixed,
                _ if (weight > N::ZERO) == holds => Event::Min,
                _ => Event::Max,
            };
            setup.watch([x], event);
        }
        if self.is_equation {
            Consistency::Value
        } else {
            Consistency::Domain
        }
    }

    fn enforce(&self, ctx: &mut Context, holds: bool) -> Propagation {
        match (self.is_equation, holds) {
            (true, true) => self.make_equal(ctx),
            (true, false) => self.make_differ(ctx),
            (false, _) => self.make_at_most_or_above(ctx, holds),
        }
    }

    fn truth(&self, domains: &Domains) -> Option<bool> {
        let Reach { least, most, .. } = self.reach(domains);
        if least > self.limit || (self.is_equation && most < self.limit) {
            Some(false)
        } else {
            (most <= self.limit && (!self.is_equation || least == most)).then_some(true)
        }
    }
}
