//! Boolean variables.

use crate::{Error, Model, Var};

/// A variable that is true or false. In a sum, or as a [`Var`], it is 1 or 0.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let (rain, wet) = (model.bool()?, model.bool()?);
/// model.add(rain.implies(wet))?;
/// model.add(!wet)?;
/// assert!(!model.search().next().unwrap().value(rain));
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bool(Var);

impl Model {
    /// Adds a boolean variable.
    ///
    /// # Errors
    /// As [`var`](Model::var).
    pub fn bool(&mut self) -> Result<Bool, Error> {
        self.var(0..=1).map(Bool)
    }

    /// Adds `count` boolean variables.
    ///
    /// # Errors
    /// As [`var`](Model::var).
    pub fn bools(&mut self, count: usize) -> Result<Vec<Bool>, Error> {
        Ok(self.vars(count, 0..=1)?.into_iter().map(Bool).collect())
    }
}

impl From<Bool> for Var {
    fn from(boolean: Bool) -> Var {
        boolean.0
    }
}

impl From<&Bool> for Var {
    fn from(boolean: &Bool) -> Var {
        boolean.0
    }
}
