//! A set of places, in three vector registers of the kind that every 64-bit processor has.

use std::ops::{Add, BitAnd, BitOr, Not, Shr, Sub};

use wide::u64x2;

pub(super) const WORDS: usize = 6;

/// Operators act on each word by itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Places(pub [u64x2; WORDS / 2]);

impl Places {
    #[inline(always)]
    pub fn splat(word: u64) -> Places {
        Places([u64x2::splat(word); WORDS / 2])
    }

    #[inline(always)]
    pub fn has(&self, place: usize) -> bool {
        self.word_with(place) >> (place % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn word_with(&self, place: usize) -> u64 {
        bytemuck::cast_ref::<_, [u64; WORDS]>(&self.0)[place / 64]
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [low, high] = (self.0[0] | self.0[1] | self.0[2]).to_array();
        low | high == 0
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let used =
            crate::base::bits::from_flags((0..WORDS).map(|word| self.word_with(64 * word) != 0));
        let start = (used != 0).then(|| 64 * used.trailing_zeros() as usize)?;
        Some(start + self.word_with(start).trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            self.first()
                .inspect(|&place| *self.word_with_mut(place) ^= 1 << (place % 64))
        })
    }

    pub(super) fn insert(&mut self, place: usize) {
        *self.word_with_mut(place) |= 1 << (place % 64);
    }

    #[inline(always)]
    pub(super) fn word_with_mut(&mut self, place: usize) -> &mut u64 {
        &mut bytemuck::cast_mut::<_, [u64; WORDS]>(&mut self.0)[place / 64]
    }
}

/// The places in one pair of words.
#[inline(always)]
pub(crate) fn ones_of(words: u64x2, pair: usize) -> impl Iterator<Item = usize> {
    let mut bits: u128 = bytemuck::cast(words);
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| 128 * pair + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Places {
            type Output = Places;

            #[inline(always)]
            fn $method(self, other: Places) -> Places {
                Places(std::array::from_fn(|pair| self.0[pair].$method(other.0[pair])))
            }
        }
    )*};
}

word_by_word!(Add add, Sub sub, BitAnd bitand, BitOr bitor);

impl Shr<u32> for Places {
    type Output = Places;

    #[inline(always)]
    fn shr(self, distance: u32) -> Places {
        Places(std::array::from_fn(|pair| self.0[pair] >> distance))
    }
}

impl Not for Places {
    type Output = Places;

    #[inline(always)]
    fn not(self) -> Places {
        Places(std::array::from_fn(|pair| !self.0[pair]))
    }
}
