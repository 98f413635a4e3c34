//! The terms of one kind. A long list remembers which of them are settled, and skips those.

use super::Number;
use super::term::{Interest, Term};
use crate::store::bits;
use crate::{Context, Propagation, Reversible, Setup};

/// Up to this many terms, reading them all is cheaper than remembering.
const MAX_SHORT: usize = 8;

/// What some terms can still add up to.
#[derive(Clone, Copy)]
pub(super) struct Reach<N> {
    pub least: N,
    pub most: N,
    /// The greatest difference between one term's least and most.
    pub widest: N,
}

impl<N: Number> Reach<N> {
    pub const NOTHING: Reach<N> = Reach {
        least: N::ZERO,
        most: N::ZERO,
        widest: N::ZERO,
    };

    #[inline(always)]
    fn add(&mut self, (least, most): (N, N)) {
        (self.least, self.most) = (self.least + least, self.most + most);
        self.widest = self.widest.max(most - least);
    }
}

pub(super) struct Group<T> {
    pub terms: Box<[T]>,
    /// A bit for each term that had several values when it was last read. Empty in a short list.
    open: Box<[Reversible<u64>]>,
    /// The sum of the other terms.
    settled: Reversible<i64>,
}

impl<T> Group<T> {
    pub fn new(terms: Vec<T>) -> Group<T> {
        Group {
            terms: terms.into(),
            open: Box::default(),
            settled: Reversible::default(),
        }
    }

    pub fn watch<N: Number>(&mut self, setup: &mut Setup, interest: Interest)
    where
        T: Term<N>,
    {
        self.terms
            .iter()
            .for_each(|term| term.watch(setup, interest));
        if self.terms.len() > MAX_SHORT
            && self.open.is_empty()
            && size_of::<N>() == size_of::<i64>()
        {
            self.open = bits::all_below(self.terms.len())
                .map(|word| setup.reversible(word))
                .collect();
            self.settled = setup.reversible(0);
        }
    }

    #[inline(always)]
    pub fn add_to<N: Number>(&self, ctx: &mut Context, reach: &mut Reach<N>)
    where
        T: Term<N>,
    {
        if self.open.is_empty() {
            for term in &self.terms {
                reach.add(term.range(ctx));
            }
            return;
        }
        let mut settled = N::from(ctx.get(self.settled));
        reach.add((settled, settled));
        for (&cell, terms) in self.open.iter().zip(self.terms.chunks(64)) {
            let (was_open, mut open) = (ctx.get(cell), 0);
            for position in bits::ones(was_open) {
                let (least, most) = terms[position].range(ctx);
                reach.add((least, most));
                open |= u64::from(least < most) << position;
                settled = settled + std::hint::select_unpredictable(least < most, N::ZERO, least);
            }
            if open != was_open {
                ctx.set(cell, open);
                ctx.set(self.settled, settled.to_value());
            }
        }
    }

    /// Visits at least the terms that have several values.
    #[inline(always)]
    pub fn for_open(
        &self,
        ctx: &mut Context,
        mut visit: impl FnMut(&mut Context, &T) -> Propagation,
    ) -> Propagation {
        if self.open.is_empty() {
            return self.terms.iter().try_for_each(|term| visit(ctx, term));
        }
        for (&cell, terms) in self.open.iter().zip(self.terms.chunks(64)) {
            bits::ones(ctx.get(cell)).try_for_each(|position| visit(ctx, &terms[position]))?;
        }
        Ok(())
    }
}
