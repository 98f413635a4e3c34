//! The search for `-f`, and for a model without a search annotation.

use std::sync::{Arc, PoisonError, RwLock};

use csp_core::{Error, Node, Order, Restarts, Search, Solution, Values, Var};

/// The best solution so far. A better one is most likely to be near it.
#[derive(Clone, Default)]
pub struct Incumbent(Arc<RwLock<Option<Solution>>>);

impl Incumbent {
    pub fn set(&self, solution: Solution) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = Some(solution);
    }

    /// Tries its value of a variable first, or else the least.
    fn values(&self) -> Values {
        let best = Arc::clone(&self.0);
        Values::custom(move |node: &Node, x: Var| {
            let best = best.read().unwrap_or_else(PoisonError::into_inner);
            let value = best.as_ref().map(|best| best.value(x));
            value
                .filter(|&value| node.contains(x, value))
                .unwrap_or(node.min(x))
        })
    }
}

/// Our strongest general search, over each group of variables in turn.
pub fn free_search<'m>(
    mut search: Search<'m>,
    groups: [Vec<Var>; 3],
    incumbent: Option<&Incumbent>,
    enumerates: bool,
) -> Result<Search<'m>, Error> {
    let values = incumbent.map_or(Values::Min, Incumbent::values);
    for group in groups {
        search = search.branch_on(group, Order::DomWdeg, values.clone())?;
    }
    // An enumeration has to see the whole tree, so a restart would only throw work away.
    Ok(if enumerates {
        search
    } else {
        search
            .restarts(Restarts::geometric(100, 1.5))
            .shuffle_ties()
    })
}
