//! Facts as sets of values.

use csp_core::{Decision, Domain, MAX_VALUE, Relation};

pub(crate) fn allowed_by(fact: Decision) -> Domain {
    let value = fact.value();
    match fact.relation() {
        Relation::Eq => Domain::from([value]),
        Relation::Le => Domain::from(-MAX_VALUE..=value),
        Relation::Ge => Domain::from(value..=MAX_VALUE),
        _ => Domain::from_iter([
            -MAX_VALUE..=value.saturating_sub(1),
            value.saturating_add(1)..=MAX_VALUE,
        ]),
    }
}

/// Whether a fact holds of all these values.
pub(crate) fn holds_throughout(values: &Domain, fact: Decision) -> bool {
    values.intersection(&allowed_by(fact.negated())).is_empty()
}
