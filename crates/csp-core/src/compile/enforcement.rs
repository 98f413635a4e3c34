//! Chooses, for each constraint, the fastest way that `propagate` has to enforce it: masks, then
//! cliques, then a propagator.

use super::{Cliques, Compiled, Masks, Packing, Permutations};
use crate::base::{Clock, Interrupted};
use crate::propagation::{NO_WATCHES, Watcher, Watches};
use crate::store::Layout;
use crate::{ConstraintId, Event, Model};

pub(crate) struct Enforcement {
    pub masks: Masks,
    pub cliques: Cliques,
    /// Whether there are any masks or cliques.
    pub checks_forwards: bool,
    pub watches: Watches,
    /// The order in which to run the slots at the root.
    pub sweep: Vec<u32>,
    /// What a change to each variable wakes, if the model is so small and uniform that masks can
    /// be applied in place.
    pub wakes: Option<Vec<u64>>,
    /// If the model is a few permutations, and no more.
    pub permutations: Option<Box<Permutations>>,
    /// If the model is masks alone, and fits one vector.
    pub packing: Option<Box<Packing>>,
    /// Constraints whose propagators may let a wrong tuple pass, and which are checked at each solution.
    pub unconfirmed: Vec<ConstraintId>,
}

impl Enforcement {
    /// Masks change domains in bulk, so a search that must explain each change has none.
    pub fn new(
        model: &Model,
        compiled: &Compiled,
        uses_masks: bool,
        clock: &mut Clock,
    ) -> Result<Enforcement, Interrupted> {
        let mut probe = compiled.context(model, &NO_WATCHES, clock.clone());
        let mut budget = Masks::budget();
        let mut is_masked = vec![false; model.constraints.len()];
        let (mut watchers, mut unconfirmed) = (Vec::new(), Vec::new());

        // Constraints may count on no domain being empty, and such a model fails without them.
        let active: &[ConstraintId] = if compiled.has_empty_domain {
            &[]
        } else {
            &compiled.active
        };
        for &id in active {
            clock.spend(4)?;
            let posted = &model.constraints[id.index()];
            let declared = &posted.declared;
            let watches_nothing = declared.watches.is_empty();
            let has_only_check = !declared.is_clique && watches_nothing && probe.has_only_check(id);
            if uses_masks && (declared.is_clique || (has_only_check && posted.arity == 2)) {
                is_masked[id.index()] = budget.admit(model, &compiled.layout, posted);
            }
            if watches_nothing && (declared.is_clique || is_masked[id.index()]) {
                continue;
            }
            let fallback = if has_only_check {
                Event::Fixed
            } else {
                Event::Domain
            };
            watchers.push(Watcher {
                id,
                whole_scope: watches_nothing.then_some(fallback),
            });
            if !declared.is_built_in {
                unconfirmed.push(id);
            }
        }

        let mut watches = Watches::new(&compiled.layout, &model.constraints, &watchers, clock)?;
        let unmasked = active.iter().copied().filter(|id| !is_masked[id.index()]);
        let cliques = Cliques::new(
            model,
            unmasked,
            compiled.layout.cells.len(),
            &mut watches.extra_cells,
            clock,
        )?;
        let masks_alone = uses_masks && watchers.is_empty() && cliques.is_empty();
        let masks = Masks::new(model, compiled, is_masked, masks_alone, clock)?;
        let next_cell = compiled.layout.cells.len() + watches.extra_cells.len();
        let permutations = uses_masks
            .then(|| Permutations::new(model, compiled, next_cell))
            .flatten()
            .map(Box::new);
        let packing = Packing::new(&masks, &compiled.layout, next_cell).map(Box::new);
        if permutations.is_some() || packing.is_some() {
            watches.extra_cells.push(0);
        }
        let wakes = in_place_wakes(&compiled.layout, &masks, &watches);
        Ok(Enforcement {
            checks_forwards: !masks.neighbours.is_empty() || !cliques.is_empty(),
            sweep: super::sweep::order(model, &watches, clock)?,
            masks,
            cliques,
            watches,
            wakes,
            permutations,
            packing,
            unconfirmed,
        })
    }
}

fn in_place_wakes(layout: &Layout, masks: &Masks, watches: &Watches) -> Option<Vec<u64>> {
    let count = layout.forms.len();
    let wakes = |index| match masks.neighbours.get(index).len() {
        1..=64 => watches.on_any_change(index),
        _ => None,
    };
    (layout.block(watches.extra_cells.len()) >= count).then(|| (0..count).map(wakes).collect())?
}
