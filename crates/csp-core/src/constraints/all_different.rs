use itertools::Itertools;

use crate::model::collect_vars;
use crate::{Consistency, Constraint, Error, Setup, Var};

/// No two of the variables take the same value.
///
/// Value consistent: the value of a fixed variable is removed from the others, in one pass.
///
/// ```
/// # use csp_core::{Model, constraints::all_different};
/// let mut model = Model::new();
/// let x = model.vars(4, 0..4)?;
/// model.add(all_different(&x))?;
/// assert_eq!(model.search().count().value, 24);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn all_different(vars: impl IntoIterator<Item = impl Into<Var>>) -> AllDifferent {
    AllDifferent {
        vars: collect_vars(vars),
    }
}

/// The constraint that [`all_different`] makes.
#[derive(Clone, Debug)]
pub struct AllDifferent {
    vars: Vec<Var>,
}

impl Constraint for AllDifferent {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn check(&self, values: &[i64]) -> bool {
        values.iter().all_unique()
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.means_different(&self.vars);
        setup.consistency(Consistency::Value);
        Ok(())
    }
}
