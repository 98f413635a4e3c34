//! One narrowing of one domain, as plain data.

use std::fmt;

use crate::Var;

/// How a [`Decision`] compares its variable with its value: the four ways to narrow a domain.
///
/// For `x < 5`, say `x ≤ 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Relation {
    /// `=`
    Eq,
    /// `≠`
    Ne,
    /// `≤`
    Le,
    /// `≥`
    Ge,
}

impl Relation {
    /// Whether `left` stands in this relation to `right`.
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Relation::Eq => left == right,
            Relation::Ne => left != right,
            Relation::Le => left <= right,
            Relation::Ge => left >= right,
        }
    }

    /// What holds when this relation to `value` does not.
    #[inline]
    pub(crate) fn opposite(self, value: i64) -> (Relation, i64) {
        match self {
            Relation::Eq => (Relation::Ne, value),
            Relation::Ne => (Relation::Eq, value),
            Relation::Le => (Relation::Ge, value.saturating_add(1)),
            Relation::Ge => (Relation::Le, value.saturating_sub(1)),
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Relation::Eq => "=",
            Relation::Ne => "≠",
            Relation::Le => "≤",
            Relation::Ge => "≥",
        })
    }
}

/// A statement such as `x = 3` or `x ≤ 5`. Branches, assumptions, prunings and their reasons all
/// take this form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Decision {
    var: Var,
    relation: Relation,
    value: i64,
}

impl Decision {
    /// The statement `var relation value`.
    #[inline]
    pub fn new(var: impl Into<Var>, relation: Relation, value: i64) -> Decision {
        Decision {
            var: var.into(),
            relation,
            value,
        }
    }

    /// The variable.
    #[inline]
    pub fn var(self) -> Var {
        self.var
    }

    /// The relation.
    #[inline]
    pub fn relation(self) -> Relation {
        self.relation
    }

    /// The value.
    #[inline]
    pub fn value(self) -> i64 {
        self.value
    }

    /// The other branch: `x ≠ 3` for `x = 3`, and `x ≥ 4` for `x ≤ 3`.
    #[inline]
    pub fn negated(self) -> Decision {
        let (relation, value) = self.relation.opposite(self.value);
        Decision {
            relation,
            value,
            ..self
        }
    }

    /// The same statement about the variable without its offset.
    pub(crate) fn without_offset(self) -> Decision {
        let var = Var {
            offset: 0,
            ..self.var
        };
        Decision {
            var,
            value: self.value.saturating_sub(self.var.offset),
            ..self
        }
    }
}

impl Var {
    /// The [`Decision`] `self ≥ value`.
    ///
    /// Decisions are for assumptions and [reasons](crate::Context::infer). For a rule of the model,
    /// use [`ge`](Var::ge) and its like.
    ///
    /// ```
    /// let mut model = csp_core::Model::new();
    /// let [x, y] = model.array(0..10)?;
    /// let wishes = [x.at_least(3), x.at_most(6), x.other_than(5), y.equal_to(0)];
    /// assert_eq!(model.search().assume(wishes)?.count().value, 3);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    #[inline]
    pub fn at_least(self, value: i64) -> Decision {
        Decision::new(self, Relation::Ge, value)
    }

    /// The [`Decision`] `self ≤ value`. See [`at_least`](Var::at_least).
    #[inline]
    pub fn at_most(self, value: i64) -> Decision {
        Decision::new(self, Relation::Le, value)
    }

    /// The [`Decision`] `self = value`. See [`at_least`](Var::at_least).
    #[inline]
    pub fn equal_to(self, value: i64) -> Decision {
        Decision::new(self, Relation::Eq, value)
    }

    /// The [`Decision`] `self ≠ value`. See [`at_least`](Var::at_least).
    #[inline]
    pub fn other_than(self, value: i64) -> Decision {
        Decision::new(self, Relation::Ne, value)
    }
}
