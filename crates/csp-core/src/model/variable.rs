//! The kinds of variable that a solution can be asked about.

use crate::{Bool, Choice, Var};

/// A [`Var`], a [`Bool`] or a [`&Choice`](Choice), with the type of its value.
pub trait Variable: Into<Var> + Copy + sealed::Sealed {
    /// `i64`, `bool`, or the choice's own type.
    type Value;

    #[doc(hidden)]
    fn decode(self, number: i64) -> Self::Value;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! variable {
    ([$($generics:tt)*] $type:ty => $value:ty, |$this:pat_param, $number:ident| $decode:expr) => {
        impl<$($generics)*> sealed::Sealed for $type {}

        impl<$($generics)*> Variable for $type {
            type Value = $value;

            #[inline]
            fn decode(self, $number: i64) -> $value {
                let $this = self;
                $decode
            }
        }
    };
}

variable!([] Var => i64, |_, number| number);
variable!([] &Var => i64, |_, number| number);
variable!([] Bool => bool, |_, number| number != 0);
variable!([] &Bool => bool, |_, number| number != 0);
variable!([T: Clone] &Choice<T> => T, |choice, number| choice.options[number as usize].clone());
