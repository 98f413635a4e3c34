//! Weighted sums, propagated on their bounds.

mod group;
mod learning;
mod number;
mod plus;
mod sum;
mod term;

pub(crate) use plus::Plus;
pub(crate) use sum::Sum;

use self::group::{Group, Reach};
use self::number::Number;
use self::term::{Indicator, Interest, Scaled, Term};
use super::{Reifiable, WordLiteral};
use crate::Decision;
use crate::Relation;
use crate::base::Variables;
use crate::definition::{Linear, Literal};
use crate::propagation::Summary;
use crate::propagation::{Parts, Why};
use crate::{Conflict, Consistency, Context, Definition, Propagation, Setup, Var};

/// That a weighted sum equals `limit`, or is at most `limit`.
pub(crate) struct WeightedSum<N> {
    scaled: Group<Scaled<N>, N>,
    indicators: Group<Indicator<N>, N>,
    limit: N,
    is_equation: bool,
}

impl<N: Number> WeightedSum<N> {
    pub fn new(variables: &Variables, sum: &Sum, is_equation: bool) -> WeightedSum<N> {
        let in_word = |(weight, literal): &(i128, Literal)| {
            (
                *weight,
                WordLiteral::new(literal, variables).expect("a sum's literals fit a word"),
            )
        };
        let (mut scaled, mut literals): (_, Vec<_>) =
            (Vec::new(), sum.literals.iter().map(in_word).collect());
        for &(weight, x) in &sum.terms {
            match variables.domains[x.index()].bounds() {
                Some((0, 1)) => literals.push((weight, WordLiteral::is_one(x))),
                _ => scaled.push(Scaled(N::from_wide(weight), x)),
            }
        }
        // With a negative weight, w × b is w + |w| × !b.
        let moved: i128 = literals.iter().map(|&(weight, _)| weight.min(0)).sum();
        let positive = |(weight, literal): (i128, WordLiteral)| {
            Indicator(N::from_wide(weight.abs()), literal.being(weight > 0))
        };
        WeightedSum {
            scaled: Group::new(scaled),
            indicators: Group::new(literals.into_iter().map(positive).collect()),
            limit: N::from_wide(-sum.constant - moved),
            is_equation,
        }
    }

    #[inline(always)]
    fn reach(&self, ctx: &mut Context) -> Reach<N> {
        let mut reach = Reach::NOTHING;
        self.scaled.add_to(ctx, &mut reach);
        self.indicators.add_to(ctx, &mut reach);
        reach
    }

    /// Confines each term, and says whether that may allow more.
    #[inline]
    fn confine(&self, ctx: &mut Context, rise: N, fall: N) -> Result<bool, Conflict> {
        if rise < N::ZERO || fall < N::ZERO {
            return ctx.fail();
        }
        let mut overshot = false;
        self.scaled.for_wider(
            ctx,
            rise.min(fall),
            #[inline(always)]
            |ctx, term| term.confine(ctx, rise, fall).map(|more| overshot |= more),
        )?;
        self.indicators.for_wider(
            ctx,
            rise.min(fall),
            #[inline(always)]
            |ctx, term| term.confine(ctx, rise, fall).map(|more| overshot |= more),
        )?;
        Ok(overshot)
    }

    fn make_equal(&self, ctx: &mut Context) -> Propagation {
        // Bounds may creep for very long, and then others should get a turn.
        for _ in 0..64 {
            let Reach {
                least,
                most,
                widest,
            } = self.reach(ctx);
            let (rise, fall) = (self.limit - least, most - self.limit);
            if widest <= rise.min(fall) || !self.confine(ctx, rise, fall)? {
                return Ok(());
            }
        }
        ctx.agenda.run_again();
        Ok(())
    }

    fn make_differ(&self, ctx: &mut Context) -> Propagation {
        let Reach {
            least,
            most,
            widest,
        } = self.reach(ctx);
        if least <= self.limit && self.limit <= most {
            if least == most {
                return ctx.fail();
            }
            if widest < most - least {
                // Several terms are open.
                return Ok(());
            }
            self.scaled.for_wider(ctx, N::ZERO, |ctx, term| {
                term.avoid(ctx, self.limit - least)
            })?;
            self.indicators.for_wider(ctx, N::ZERO, |ctx, term| {
                term.avoid(ctx, self.limit - least)
            })?;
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
            return ctx.entail();
        }
        if slack < widest {
            let (rise, fall) = if at_most {
                (slack, widest)
            } else {
                (widest, slack)
            };
            self.confine(ctx, rise, fall)?;
        }
        Ok(())
    }
}

impl<N: Number> Reifiable for WeightedSum<N> {
    fn scope(&self) -> Vec<Var> {
        let scaled = self.scaled.terms.iter().map(|term| term.var());
        scaled
            .chain(self.indicators.terms.iter().map(|term| term.var()))
            .collect()
    }

    fn check(&self, values: &[i64]) -> bool {
        let (first, rest) = values.split_at(self.scaled.terms.len());
        let scaled = self
            .scaled
            .terms
            .iter()
            .zip(first)
            .map(|(term, &value)| term.at(value));
        let indicators = self
            .indicators
            .terms
            .iter()
            .zip(rest)
            .map(|(term, &value)| term.at(value));
        let sum = scaled.chain(indicators).fold(N::ZERO, N::add);
        if self.is_equation {
            sum == self.limit
        } else {
            sum <= self.limit
        }
    }

    fn definition(&self) -> Definition {
        let terms = self.scaled.terms.iter().map(|term| (term.0.into(), term.1));
        let truths = self
            .indicators
            .terms
            .iter()
            .map(|term| (term.0.into(), term.1.literal()));
        Definition::Linear(Linear {
            terms: terms.collect(),
            truths: truths.collect(),
            relation: if self.is_equation {
                Relation::Eq
            } else {
                Relation::Le
            },
            constant: self.limit.into(),
        })
    }

    fn watch(&mut self, setup: &mut Setup, holds: bool) -> Consistency {
        let interest = match (self.is_equation, holds) {
            (true, true) => Interest::Both,
            (true, false) => Interest::Settling,
            (false, true) => Interest::Least,
            (false, false) => Interest::Most,
        };
        self.scaled.watch(setup, interest);
        self.indicators.watch(setup, interest);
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

    fn truth(&self, ctx: &mut Context) -> Option<bool> {
        let Reach { least, most, .. } = self.reach(ctx);
        if least > self.limit || (self.is_equation && most < self.limit) {
            Some(false)
        } else {
            (most <= self.limit && (!self.is_equation || least == most)).then_some(true)
        }
    }

    fn explain(&self, why: &mut Why, holds: bool) -> bool {
        let limit: i128 = self.limit.into();
        match (self.is_equation, holds) {
            (true, true) => self.blame_above(why, 1, limit) || self.blame_above(why, -1, -limit),
            (true, false) => {
                self.blame_above(why, 1, limit - 1) && self.blame_above(why, -1, -limit - 1)
            }
            (false, true) => self.blame_above(why, 1, limit),
            (false, false) => self.blame_above(why, -1, -limit - 1),
        }
    }

    fn decompose(&self, parts: &mut Parts, holds: bool, escape: Option<Decision>) -> bool {
        let limit: i128 = self.limit.into();
        let mut at_most = |sign, limit| self.decompose_at_most(parts, sign, limit, escape);
        match (self.is_equation, holds) {
            (true, true) => at_most(1, limit) && at_most(-1, -limit),
            (true, false) => limit == 0 && at_most(-1, -1),
            (false, true) => at_most(1, limit),
            (false, false) => at_most(-1, -limit - 1),
        }
    }
}
