//! Variables over the user's own values.

use std::sync::Arc;

use itertools::Itertools;

use crate::{Condition, Domain, Error, Model, Var};

/// A variable that takes one of a list of your own values.
///
/// As a [`Var`], `&choice` is the position of its value in that list. So choices over the same
/// list can go straight into [`all_different`](crate::constraints::all_different).
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let door = model.choice(["red", "green"])?;
/// let wall = model.choice(["white", "green", "red"])?;
/// model.add(door.same_as(&wall) & wall.is_not("red"))?;
/// assert_eq!(model.search().next().unwrap().value(&door), "green");
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Choice<T> {
    position: Var,
    pub(crate) options: Arc<[T]>,
}

impl Model {
    /// Adds a variable that takes one of these values. A repeated value counts once.
    ///
    /// # Errors
    /// As [`var`](Model::var).
    pub fn choice<T: PartialEq>(
        &mut self,
        options: impl IntoIterator<Item = T>,
    ) -> Result<Choice<T>, Error> {
        let options = without_repeats(options);
        Ok(Choice {
            position: self.var(0..options.len() as i64)?,
            options,
        })
    }

    /// Adds `count` variables that each take one of these values.
    ///
    /// # Errors
    /// As [`var`](Model::var).
    pub fn choices<T: PartialEq>(
        &mut self,
        count: usize,
        options: impl IntoIterator<Item = T>,
    ) -> Result<Vec<Choice<T>>, Error> {
        let options = without_repeats(options);
        let positions = self.vars(count, 0..options.len() as i64)?.into_iter();
        Ok(positions
            .map(|position| Choice {
                position,
                options: Arc::clone(&options),
            })
            .collect())
    }
}

fn without_repeats<T: PartialEq>(options: impl IntoIterator<Item = T>) -> Arc<[T]> {
    let mut distinct = Vec::new();
    for option in options {
        if !distinct.contains(&option) {
            distinct.push(option);
        }
    }
    distinct.into()
}

impl<T: PartialEq> Choice<T> {
    /// That it takes this value. False if the value is not among its options.
    pub fn is(&self, value: T) -> Condition {
        self.has(&value)
    }

    /// That it does not take this value.
    pub fn is_not(&self, value: T) -> Condition {
        !self.is(value)
    }

    /// That it takes one of these values.
    pub fn is_in(&self, values: impl IntoIterator<Item = T>) -> Condition {
        let values = values.into_iter().collect_vec();
        self.is_such(|option| values.contains(option))
    }

    /// That the two take the same value. Their options may differ.
    pub fn same_as(&self, other: &Choice<T>) -> Condition {
        if self.options == other.options {
            return self.position.eq(other.position);
        }
        Condition::any(
            self.options
                .iter()
                .map(|value| self.has(value) & other.has(value)),
        )
    }

    /// That the two take different values.
    pub fn differs_from(&self, other: &Choice<T>) -> Condition {
        !self.same_as(other)
    }

    fn has(&self, value: &T) -> Condition {
        self.is_such(|option| option == value)
    }

    fn is_such(&self, is_wanted: impl FnMut(&T) -> bool) -> Condition {
        let positions = self.options.iter().positions(is_wanted);
        self.position.is_in(
            positions
                .map(|position| position as i64)
                .collect::<Domain>(),
        )
    }
}

impl<T> From<&Choice<T>> for Var {
    fn from(choice: &Choice<T>) -> Var {
        choice.position
    }
}
