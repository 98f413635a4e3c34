//! The order in which the root runs its propagators.
//!
//! Along a chain such as `x < y < z < …`, a queue moves a bound one link a round, which takes
//! quadratic time. Run from end to end, the chain takes one pass for the minima and one, backwards,
//! for the maxima. So the slots are sorted topologically, as far as cycles allow: minima flow from
//! a variable to the propagators that watch its minimum, and on to those whose maximum they watch.

use crate::base::bits;
use crate::base::{Clock, Interrupted};
use crate::propagation::Watches;
use crate::store::Change;
use crate::{Event, Model, Priority};

/// A step of a depth-first search.
#[derive(Clone, Copy)]
enum Visit {
    Variable(u32),
    Slot(u32),
    Finished(u32),
}

/// The slots that are not expensive, or none if they are too few for their order to matter.
pub(super) fn order(
    model: &Model,
    watches: &Watches,
    clock: &mut Clock,
) -> Result<Vec<u32>, Interrupted> {
    let words = watches
        .words
        .partition_point(|word| word.priority < Priority::Expensive as u8);
    let count = if words > 2 { 64 * words } else { 0 };
    let mut has_seen_slot = vec![false; count];
    let mut has_seen_variable = vec![false; model.variables.len()];
    let (mut order, mut stack) = (Vec::with_capacity(count), Vec::new());
    for root in (0..count as u32).rev() {
        stack.push(Visit::Slot(root));
        while let Some(visit) = stack.pop() {
            clock.spend(1)?;
            match visit {
                Visit::Finished(slot) => order.push(slot),
                Visit::Slot(slot)
                    if (slot as usize) < count && is_new(&mut has_seen_slot, slot) =>
                {
                    let Some(found) = &watches.slots[slot as usize] else {
                        continue;
                    };
                    let posted = &model.constraints[found.id.index()];
                    let triggers = posted.declared.watches.iter();
                    let pushed = triggers.filter(|trigger| trigger.event != Event::Min);
                    stack.push(Visit::Finished(slot));
                    stack.extend(
                        pushed.map(|trigger| Visit::Variable(trigger.index(&posted.scope))),
                    );
                }
                Visit::Variable(index) if is_new(&mut has_seen_variable, index) => {
                    for watch in watches.on_change(index as usize, Change::MIN) {
                        stack.extend(
                            bits::ones(watch.slots)
                                .map(|bit| Visit::Slot(64 * watch.word + bit as u32)),
                        );
                    }
                }
                _ => {}
            }
        }
    }
    order.reverse();
    Ok(order)
}

fn is_new(has_seen: &mut [bool], item: u32) -> bool {
    !std::mem::replace(&mut has_seen[item as usize], true)
}
