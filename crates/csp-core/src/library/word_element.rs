//! [`element`](super::element) where the index fits a word, and so do all the values together. It prunes what the
//! general code does, and a position costs a shift and an AND.

use crate::base::bits;
use crate::{Context, Propagation, Setup, Var};

/// A one-word variable, and how far up its word lies in the window that all the values share.
#[derive(Clone, Copy)]
struct Shifted {
    index: u32,
    shift: u32,
}

impl Shifted {
    #[inline(always)]
    fn values(self, ctx: &Context) -> u64 {
        ctx.trail.get(self.index as usize) << self.shift
    }

    #[inline(always)]
    fn keep(self, ctx: &mut Context, values: u64) -> Propagation {
        ctx.keep_bits(self.index as usize, values >> self.shift)
    }
}

pub(super) struct WordElement {
    index: Var,
    /// The bits of the index that are positions of the array.
    positions: u64,
    /// The item for each bit of the index.
    items: Box<[Shifted]>,
    result: Shifted,
}

impl WordElement {
    pub fn new(setup: &Setup, index: Var, array: &[Var], result: Var) -> Option<WordElement> {
        let (first, last) = Some(setup.bounds(index)).filter(|(first, last)| last - first < 64)?;
        let item = |i: i64| array.get(usize::try_from(i).ok()?).copied();
        let bounds = (first..=last).filter_map(item).map(|x| setup.bounds(x));
        let (min, max) = bounds.fold(setup.bounds(result), |all, one| {
            (all.0.min(one.0), all.1.max(one.1))
        });
        let shifted = |x: Var| Shifted {
            index: x.index,
            shift: (setup.bounds(x).0 - min) as u32,
        };
        (max - min < 64).then(|| WordElement {
            index,
            positions: bits::from_flags((first..=last).map(|i| item(i).is_some())),
            items: (first..=last)
                .map(|i| shifted(item(i).unwrap_or(result)))
                .collect(),
            result: shifted(result),
        })
    }

    #[inline]
    pub fn propagate(&self, ctx: &mut Context) -> Propagation {
        let (wanted, mut offered, mut kept) = (self.result.values(ctx), 0, 0);
        for bit in bits::ones(ctx.word(self.index) & self.positions) {
            let shared = self.items[bit].values(ctx) & wanted;
            offered |= shared;
            kept |= u64::from(shared != 0) << bit;
        }
        ctx.keep_bits(self.index.index(), kept)?;
        self.result.keep(ctx, offered)?;
        if !bits::at_most_one(kept) {
            return Ok(());
        }
        self.items[kept.trailing_zeros() as usize].keep(ctx, offered)?;
        if bits::at_most_one(offered) {
            ctx.entail()
        } else {
            Ok(())
        }
    }
}
