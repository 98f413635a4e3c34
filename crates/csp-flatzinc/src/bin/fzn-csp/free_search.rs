//! The search for `-f`, and for a model without a search annotation.

use csp_core::{Error, Order, Restarts, Search, Values};

use crate::plan::Undecided;

/// Our strongest general search, over the variables that are `undecided`.
pub fn free_search<'m>(
    search: Search<'m>,
    undecided: Undecided,
    enumerates: bool,
) -> Result<Search<'m>, Error> {
    let search = search
        .branch_on(undecided.outputs, Order::DomWdeg, Values::Min)?
        .branch_on(undecided.others, Order::DomWdeg, Values::Min)?;
    // An enumeration has to see the whole tree, so a restart would only throw work away.
    Ok(if enumerates {
        search
    } else {
        search
            .restarts(Restarts::geometric(100, 1.5))
            .shuffle_ties()
    })
}
