//! A constraint's own state that backtracking restores.

use std::marker::PhantomData;

/// A cell in which a propagator keeps a number, restored when the search backtracks.
///
/// Get one from [`Setup::reversible`](crate::Setup::reversible), and use it with
/// [`Context::get`](crate::Context::get) and [`Context::set`](crate::Context::set). The default
/// is only a placeholder until then.
#[derive(Clone, Copy, Debug)]
pub struct Reversible<T> {
    pub(crate) index: u32,
    holds: PhantomData<T>,
}

impl<T> Reversible<T> {
    pub(crate) fn new(index: usize) -> Reversible<T> {
        Reversible {
            index: index as u32,
            holds: PhantomData,
        }
    }
}

impl<T> Default for Reversible<T> {
    fn default() -> Reversible<T> {
        Reversible::new(u32::MAX as usize)
    }
}

/// What a [`Reversible`] can hold: `i64`, `u64`, `usize` or `bool`.
pub trait Word: sealed::Bits {}

pub(crate) mod sealed {
    pub trait Bits: Copy {
        fn to_bits(self) -> u64;
        fn from_bits(bits: u64) -> Self;
    }
}

macro_rules! word {
    ($type:ty, $from_bits:expr) => {
        impl Word for $type {}

        impl sealed::Bits for $type {
            #[inline]
            fn to_bits(self) -> u64 {
                self as u64
            }

            #[inline]
            fn from_bits(bits: u64) -> $type {
                $from_bits(bits)
            }
        }
    };
}

word!(i64, |bits| bits as i64);
word!(u64, |bits| bits);
word!(usize, |bits| bits as usize);
word!(bool, |bits| bits != 0);
