//! Arc consistency on two one-word variables, with a mask of supports for each value (Lecoutre and Vion, 2008).
//! A [`lookup`](super::lookup) or a [`table`](super::table) of that size prunes the same by it, with no branch on a value.

use crate::base::bits;
use crate::{Context, Propagation, Setup, Var};

pub(super) struct WordRelation {
    /// A run goes through the values of the first, which has the smaller span.
    vars: [Var; 2],
    /// For each bit of the first, the bits of the second that go with it.
    supports: Box<[u64]>,
}

impl WordRelation {
    /// The relation that allows these pairs, if the variables are two, and each fits a word.
    pub fn new(
        setup: &Setup,
        vars: [Var; 2],
        pairs: impl Iterator<Item = [i64; 2]>,
    ) -> Option<WordRelation> {
        let bounds = vars.map(|x| setup.bounds(x));
        let spans = bounds.map(|(min, max)| max - min + 1);
        let (first, second) = if spans[0] <= spans[1] { (0, 1) } else { (1, 0) };
        if spans[second] > 64 || vars[0].index == vars[1].index {
            return None;
        }
        let mut supports = vec![0; spans[first] as usize];
        for pair in pairs {
            let bit = |side: usize| pair[side].saturating_sub(bounds[side].0);
            if (0..spans[first]).contains(&bit(first)) {
                supports[bit(first) as usize] |= bits::bit(bit(second));
            }
        }
        Some(WordRelation {
            vars: [vars[first], vars[second]],
            supports: supports.into(),
        })
    }

    #[inline]
    pub fn propagate(&self, ctx: &mut Context) -> Propagation {
        let [x, y] = self.vars;
        let (of_y, mut kept_x, mut kept_y) = (ctx.word(y), 0, 0);
        for bit in bits::ones(ctx.word(x)) {
            let supports = self.supports[bit] & of_y;
            kept_x |= u64::from(supports != 0) << bit;
            kept_y |= supports;
        }
        ctx.keep_bits(x.index(), kept_x)?;
        ctx.keep_bits(y.index(), kept_y)?;
        if bits::at_most_one(kept_x) | bits::at_most_one(kept_y) {
            ctx.entail()
        } else {
            Ok(())
        }
    }
}
