use itertools::Itertools;

use super::table;
use super::word_relation::WordRelation;
use crate::propagation::{Parts, Why};
use std::borrow::Borrow;
use std::sync::Arc;

use super::listed::{Listed, blame_positions, domain_if_small, item_at, keep_positions};
use crate::base::bits;
use crate::definition::Function;
use crate::{Constraint, Context, Definition, Error, Event, Propagation, Setup, Var};

/// `constants[index] = result`, with positions from 0. For an array of variables, use
/// [`element`](super::element).
///
/// Domain consistent. While `result` has more than 10,000 values, it may have only its bounds
/// moved. A run costs one step for each value left to either variable.
///
/// ```
/// # use csp_core::{Model, constraints::lookup};
/// let mut model = Model::new();
/// let (item, price) = (model.var(0..3)?, model.var(0..=50)?);
/// model.add(lookup(item, [30, 80, 45], price))?;
/// assert_eq!(model.search().count().value, 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn lookup(
    index: impl Into<Var>,
    constants: impl IntoIterator<Item = impl Borrow<i64>>,
    result: impl Into<Var>,
) -> Lookup {
    let (index, result) = (index.into(), result.into());
    let constants: Arc<[i64]> = constants.into_iter().map(|value| *value.borrow()).collect();
    let listed = Listed::new(constants.iter().copied());
    let ranks = listed.ranks(constants.iter().copied()).collect();
    Lookup {
        index,
        constants,
        result,
        listed,
        ranks,
        in_words: None,
    }
}

pub struct Lookup {
    index: Var,
    constants: Arc<[i64]>,
    result: Var,
    listed: Listed,
    /// The number that `listed` gives each constant.
    ranks: Vec<usize>,
    in_words: Option<WordRelation>,
}

/// Which constants a position still offers: those stamped with this run, so none need be cleared.
#[derive(Default)]
struct Offered {
    run: u64,
    stamps: Vec<u64>,
}

impl Lookup {
    /// Filters when the values of `result` all fit a mask from `first`.
    fn filter_narrow(&self, ctx: &mut Context, first: i64) -> Propagation {
        let (wanted, mut offered) = (ctx.mask(self.result, first), 0);
        ctx.retain(self.index, |_, i| {
            let shared = bits::bit(self.constants[i as usize].wrapping_sub(first)) & wanted;
            offered |= shared;
            shared != 0
        })?;
        ctx.retain_mask(self.result, first, offered)
    }

    /// Whether the constants are so far apart that they must be costs or distances, whose bounds are
    /// all that a learning search cares about.
    fn is_quantity(&self) -> bool {
        let values = self.listed.values();
        values
            .first()
            .zip(values.last())
            .is_some_and(|(min, max)| max.abs_diff(*min) > 64.max(2 * values.len() as u64))
    }

    fn filter_bounds(&self, ctx: &mut Context) -> Propagation {
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        ctx.retain(self.index, |domains, i| {
            let constant = self.constants[i as usize];
            domains
                .contains(self.result, constant)
                .then(|| (min, max) = (min.min(constant), max.max(constant)))
                .is_some()
        })?;
        ctx.set_bounds(self.result, min, max)
    }

    /// A position sets both bounds, and a bound moves on from a constant whose positions are all gone.
    fn add_bound_clauses(&self, parts: &mut Parts) -> bool {
        let (index, result) = (self.index, self.result);
        if !parts.afford(8 * self.constants.len() as u64) {
            return false;
        }
        let constant = |&i: &i64| self.constants[i as usize];
        let possible = (0..self.constants.len() as i64)
            .filter(|i| parts.may_take(index, *i) && parts.may_take(result, constant(i)));
        let by_constant = possible.sorted_by_key(constant).collect_vec();
        parts.keep_only(index, &by_constant.iter().copied().collect());
        parts.keep_only(result, &by_constant.iter().map(constant).collect());
        for positions in by_constant.chunk_by(|a, b| constant(a) == constant(b)) {
            let value = constant(&positions[0]);

            for &i in positions {
                parts.clause([index.other_than(i), result.at_least(value)]);
                parts.clause([index.other_than(i), result.at_most(value)]);
            }
            parts.clause(
                positions
                    .iter()
                    .map(|&i| index.equal_to(i))
                    .chain([result.at_most(value - 1), result.at_least(value + 1)]),
            );
        }
        true
    }

    fn filter_wide(&self, ctx: &mut Context, offered: &mut Offered) -> Propagation {
        offered.run += 1;
        offered.stamps.resize(self.listed.values().len(), 0);
        ctx.retain(self.index, |domains, i| {
            offered.stamps[self.ranks[i as usize]] = offered.run;
            domains.contains(self.result, self.constants[i as usize])
        })?;
        self.listed
            .retain(ctx, self.result, |rank| offered.stamps[rank] == offered.run)
    }
}

impl Constraint for Lookup {
    fn scope(&self) -> Vec<Var> {
        vec![self.index, self.result]
    }

    fn check(&self, values: &[i64]) -> bool {
        item_at(&self.constants, values[0]) == Some(values[1])
    }

    fn definition(&self) -> Option<Definition> {
        let (index, constants) = (self.index, Arc::clone(&self.constants));
        Some(Definition::Function(
            Function::Lookup { index, constants },
            self.result,
        ))
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.watch([self.index, self.result], Event::Domain);
        let pairs = (0..)
            .zip(&*self.constants)
            .map(|(i, &constant)| [i, constant]);
        self.in_words = WordRelation::new(setup, [self.index, self.result], pairs);
        setup.idempotent();
        setup.guarantee::<Self>(domain_if_small(setup, &[self.result]));
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        if let Some(in_words) = &self.in_words {
            return in_words.propagate(ctx);
        }
        keep_positions(ctx, self.index, self.constants.len())?;
        let (min, max) = ctx.bounds(self.result);
        if max - min < 64 {
            self.filter_narrow(ctx, min)?;
        } else if ctx.is_learning() && self.is_quantity() {
            self.filter_bounds(ctx)?;
        } else {
            ctx.with_scratch(|ctx, offered| self.filter_wide(ctx, offered))?;
        }
        if min == max { ctx.entail() } else { Ok(()) }
    }

    /// Clauses on the bounds of a quantity, or else a table of two columns.
    fn decompose(&self, parts: &mut Parts) -> bool {
        if self.is_quantity() {
            return self.add_bound_clauses(parts);
        }
        let rows = (0..)
            .zip(&*self.constants)
            .map(|(i, &constant)| [i, constant]);
        parts.could_afford(2 * self.constants.len() as u64)
            && table([self.index, self.result], rows).decompose(parts)
    }

    /// Every position is gone, or its constant is.
    fn explain(&self, why: &mut Why) -> bool {
        let (first, last) = blame_positions(why, self.index, self.constants.len());
        (first..=last).all(|i| {
            let (position, constant) = ((self.index, i), (self.result, self.constants[i as usize]));
            why.blame_any_loss([constant, position].into_iter().take(if first == last {
                1
            } else {
                2
            }))
        })
    }
}
