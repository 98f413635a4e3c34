//! Four masks at a time. This is the only file that knows about processors.
//!
//! The other steps are plain code on [`Four`], which the compiler turns into vector instructions.
//! They are marked `#[inline(always)]` so that they end up inside [`Processor::run`], where it
//! may use AVX2. Without that the counts stay right, and the speed drops many times.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Four words, or one row of 256 bits.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Four(pub [u64; 4]);

impl Four {
    #[inline(always)]
    pub fn splat(word: u64) -> Four {
        Four([word; 4])
    }

    /// The first four of these words.
    #[inline(always)]
    pub fn load(words: &[u64]) -> Four {
        let mut four = [0; 4];
        four.copy_from_slice(&words[..4]);
        Four(four)
    }

    #[inline(always)]
    pub fn count_ones(self) -> u64 {
        let [a, b, c, d] = self.0;
        u64::from(a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones())
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident<$right:ty> $method:ident |$other:ident, $lane:pat_param| $operand:expr;)*) => {$(
        impl $trait<$right> for Four {
            type Output = Four;

            #[inline(always)]
            fn $method(mut self, $other: $right) -> Four {
                for (word, $lane) in self.0.iter_mut().zip(0..4) {
                    *word = word.$method($operand);
                }
                self
            }
        }
    )*};
}

lane_by_lane! {
    Add<Four> add |other, lane| other.0[lane];
    BitAnd<Four> bitand |other, lane| other.0[lane];
    BitOr<Four> bitor |other, lane| other.0[lane];
    BitXor<Four> bitxor |other, lane| other.0[lane];
    Shl<usize> shl |distance, _| distance;
    Shr<usize> shr |distance, _| distance;
}

impl Not for Four {
    type Output = Four;

    #[inline(always)]
    fn not(self) -> Four {
        self ^ Four::splat(!0)
    }
}

pub trait Processor: Copy + Send + Sync {
    /// Runs `work` with this processor's instructions enabled.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Of the first `lanes` masks, writes those whose `clashes` are 0 to the start of `out`, and
    /// returns how many they are. It may write all four places.
    fn keep_clear(self, masks: Four, clashes: Four, lanes: usize, out: &mut [u64; 4]) -> usize;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Processor for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn keep_clear(self, masks: Four, clashes: Four, lanes: usize, out: &mut [u64; 4]) -> usize {
        let mut kept = 0;
        for lane in 0..4 {
            out[kept] = masks.0[lane];
            kept += usize::from((clashes.0[lane] == 0) & (lane < lanes));
        }
        kept
    }
}

#[cfg(target_arch = "x86_64")]
pub use pulp::x86::V3 as Avx2;

#[cfg(target_arch = "x86_64")]
impl Processor for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn keep_clear(self, masks: Four, clashes: Four, lanes: usize, out: &mut [u64; 4]) -> usize {
        use pulp::cast;

        /// For each set of lanes, the order of 32-bit halves that moves those lanes to the front.
        const TO_FRONT: [[u32; 8]; 16] = {
            let (mut orders, mut set) = ([[0; 8]; 16], 0);
            while set < 16 {
                let (mut left, mut place) = (set as u32, 0);
                while left != 0 {
                    orders[set][place] = 2 * left.trailing_zeros();
                    orders[set][place + 1] = 2 * left.trailing_zeros() + 1;
                    (left, place) = (left & (left - 1), place + 2);
                }
                set += 1;
            }
            orders
        };

        let is_clear = self
            .avx2
            ._mm256_cmpeq_epi64(cast(clashes.0), cast([0u64; 4]));
        let kept = self.avx._mm256_movemask_pd(cast(is_clear)) as usize & ((1 << lanes) - 1) & 15;
        *out = cast(
            self.avx2
                ._mm256_permutevar8x32_epi32(cast(masks.0), cast(TO_FRONT[kept])),
        );
        kept.count_ones() as usize
    }
}
