//! The terms of one kind. A longer list remembers which of them are settled, and skips those. A very
//! long one reads only those that have changed.

use super::Number;
use super::term::{Interest, Term};
use crate::base::bits;
use crate::propagation::{LONG, LongList, Summary};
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

impl<N: Number> Summary for Reach<N> {
    /// The low halves of the numbers, then their high halves.
    type Words = [i64; 6];
    const NOTHING: Reach<N> = Reach {
        least: N::ZERO,
        most: N::ZERO,
        widest: N::ZERO,
    };

    fn merge(self, later: Reach<N>) -> Reach<N> {
        Reach {
            least: self.least + later.least,
            most: self.most + later.most,
            widest: self.widest.max(later.widest),
        }
    }

    fn to_words(self) -> [i64; 6] {
        let numbers: [i128; 3] = [self.least, self.most, self.widest].map(N::into);
        std::array::from_fn(|word| (numbers[word % 3] >> (64 * (word / 3))) as i64)
    }

    fn from_words(words: [i64; 6]) -> Reach<N> {
        let number = |low: usize| {
            N::from_wide(i128::from(words[low + 3]) << 64 | i128::from(words[low] as u64))
        };
        Reach {
            least: number(0),
            most: number(1),
            widest: number(2),
        }
    }
}

impl<N: Number> Reach<N> {
    #[inline(always)]
    fn add(&mut self, (least, most): (N, N)) {
        (self.least, self.most) = (self.least + least, self.most + most);
        self.widest = self.widest.max(most - least);
    }
}

pub(super) struct Group<T, N> {
    pub terms: Box<[T]>,
    memory: Option<Box<Memory<N>>>,
}

enum Memory<N> {
    Settled {
        /// A bit for each term that had several values when it was last read.
        open: [Reversible<u64>; LONG / 64],
        /// The sum of the other terms.
        sum: Reversible<i64>,
    },
    Long(LongList<Reach<N>>),
}

impl<T: Term<N>, N: Number> Group<T, N> {
    pub fn new(terms: Vec<T>) -> Group<T, N> {
        Group {
            terms: terms.into(),
            memory: None,
        }
    }

    pub fn watch(&mut self, setup: &mut Setup, interest: Interest) {
        self.terms
            .iter()
            .for_each(|term| term.watch(setup, interest));
        if self.memory.is_some() || self.terms.len() <= MAX_SHORT {
            return;
        }
        if self.terms.len() > LONG {
            let list = LongList::new(setup, self.terms.iter().map(|term| [term.var()]));
            self.memory = Some(Box::new(Memory::Long(list)));
        } else if size_of::<N>() == size_of::<i64>() {
            let mut words = bits::all_below(self.terms.len());
            let open = std::array::from_fn(|_| {
                words
                    .next()
                    .map(|word| setup.reversible(word))
                    .unwrap_or_default()
            });
            self.memory = Some(Box::new(Memory::Settled {
                open,
                sum: setup.reversible(0),
            }));
        }
    }

    #[inline(always)]
    pub fn add_to(&self, ctx: &mut Context, reach: &mut Reach<N>) {
        let (open, sum) = match self.memory.as_deref() {
            None => {
                for term in &self.terms {
                    reach.add(term.range(ctx));
                }
                return;
            }
            Some(Memory::Long(list)) => return *reach = reach.merge(self.summary(ctx, list)),
            Some(Memory::Settled { open, sum }) => (open, *sum),
        };
        let mut settled = N::from(ctx.get(sum));
        reach.add((settled, settled));
        for (&cell, terms) in open.iter().zip(self.terms.chunks(64)) {
            let (was_open, mut open) = (ctx.get(cell), 0);
            for position in bits::ones(was_open) {
                let (least, most) = terms[position].range(ctx);
                reach.add((least, most));
                open |= u64::from(least < most) << position;
                settled = settled + std::hint::select_unpredictable(least < most, N::ZERO, least);
            }
            if open != was_open {
                ctx.set(cell, open);
                ctx.set(sum, settled.to_value());
            }
        }
    }

    #[inline(never)]
    fn summary(&self, ctx: &mut Context, list: &LongList<Reach<N>>) -> Reach<N> {
        list.summary(ctx, |domains, stretch| {
            let mut reach = Reach::NOTHING;
            self.terms[stretch]
                .iter()
                .for_each(|term| reach.add(term.range(domains)));
            reach
        })
    }

    /// Visits at least the terms whose least and most differ by more than `width`.
    #[inline(always)]
    pub fn for_wider(
        &self,
        ctx: &mut Context,
        width: N,
        mut visit: impl FnMut(&mut Context, &T) -> Propagation,
    ) -> Propagation {
        match self.memory.as_deref() {
            None => self.terms.iter().try_for_each(|term| visit(ctx, term)),
            Some(Memory::Settled { open, .. }) => open
                .iter()
                .zip(self.terms.chunks(64))
                .try_for_each(|(&cell, terms)| {
                    bits::ones(ctx.get(cell)).try_for_each(|position| visit(ctx, &terms[position]))
                }),
            Some(Memory::Long(list)) => list.visit(
                ctx,
                |reach| reach.widest > width,
                |ctx, stretch| {
                    self.terms[stretch]
                        .iter()
                        .try_for_each(|term| visit(ctx, term))
                },
            ),
        }
    }
}
