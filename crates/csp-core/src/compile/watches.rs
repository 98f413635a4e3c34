//! Which propagators each change to each variable wakes.
//!
//! Propagators are numbered into *slots*, 64 to a word and each priority in words of its own, so
//! that waking all those of one word is a single OR.

use std::sync::Arc;

use itertools::Itertools;

use super::Lists;
use crate::store::Change;
use crate::{Constraint, ConstraintId, Event, Model};

pub(crate) const PRIORITIES: usize = 3;

// A variable's four lists, in an order that makes those of most changes adjacent.
const ON_MIN: usize = 0;
const ON_DOMAIN: usize = 1;
const ON_MAX: usize = 2;
const ON_FIXED: usize = 3;

/// For searches that run no propagators.
pub(crate) static NO_WATCHES: Watches = Watches {
    slots: Vec::new(),
    words: Vec::new(),
    extra_cells: Vec::new(),
    lists: Lists::EMPTY,
};

/// A constraint that needs its propagator run.
pub(super) struct Watcher {
    pub id: ConstraintId,
    /// The event to watch on the whole scope, if the constraint named none.
    pub whole_scope: Option<Event>,
}

pub(crate) struct Slot {
    pub propagator: Arc<dyn Constraint>,
    pub id: ConstraintId,
    pub idempotent: bool,
    /// Roughly how much work a run is, for the clock.
    pub cost: u16,
}

/// Some slots of one word.
#[derive(Clone, Copy)]
pub(crate) struct Watch {
    pub word: u32,
    pub priority: u8,
    pub slots: u64,
}

pub(crate) struct Watches {
    /// `None` pads the last word of each priority.
    pub slots: Vec<Option<Slot>>,
    /// All the slots of each word.
    pub words: Vec<Watch>,
    /// What a search adds to the trail: for each word, the slots that are not entailed.
    /// Dense masks, which come with no slots, get one cell for their own use.
    pub extra_cells: Vec<u64>,
    lists: Lists<Watch>,
}

impl Watches {
    pub(super) fn new(model: &Model, watchers: &[Watcher]) -> Watches {
        let (mut slots, mut words, mut entries) = (Vec::new(), Vec::<Watch>::new(), Vec::new());
        for priority in 0..PRIORITIES as u8 {
            for watcher in watchers {
                let posted = &model.constraints[watcher.id.index()];
                if posted.declared.priority as u8 != priority {
                    continue;
                }
                let watch = Watch {
                    word: (slots.len() / 64) as u32,
                    priority,
                    slots: 1 << (slots.len() % 64),
                };
                match words.get_mut(watch.word as usize) {
                    Some(word) => word.slots |= watch.slots,
                    None => words.push(watch),
                }
                let implied = watcher
                    .whole_scope
                    .iter()
                    .flat_map(|&event| posted.scope.iter().map(move |&x| (x, event)));
                for (x, event) in posted.declared.watches.iter().copied().chain(implied) {
                    entries.extend(
                        lists_for(event)
                            .iter()
                            .map(|list| ((4 * x.index() + list) as u32, slots.len() as u32)),
                    );
                }
                slots.push(Some(Slot {
                    propagator: Arc::clone(&posted.constraint),
                    id: watcher.id,
                    idempotent: posted.declared.idempotent && !posted.has_repeats,
                    cost: (1 + (posted.scope.len() << priority) / 2)
                        .try_into()
                        .unwrap_or(u16::MAX),
                }));
            }
            slots.resize_with(slots.len().next_multiple_of(64), || None);
        }
        let alive = words.iter().map(|word| word.slots);
        let extra_cells = alive.pad_using(1, |_| 0).collect();
        let lists = merge(4 * model.domains.len(), entries, &words);
        Watches {
            slots,
            words,
            extra_cells,
            lists,
        }
    }

    /// Who watches a change, apart from those that wait for a fixed variable.
    #[inline]
    pub fn on_change(&self, index: usize, change: Change) -> &[Watch] {
        let first = if change.has(Change::MIN) {
            ON_MIN
        } else {
            ON_DOMAIN
        };
        let last = if change.has(Change::MAX) {
            ON_MAX
        } else {
            ON_DOMAIN
        };
        self.lists.span(4 * index + first, 4 * index + last)
    }

    /// The slots that any change to a variable wakes, if they are all in the first word and none
    /// cares what kind of change it is.
    pub fn on_any_change(&self, index: usize) -> Option<u64> {
        let all = self.lists.span(4 * index, 4 * index + ON_FIXED);
        match self.lists.get(4 * index + ON_DOMAIN) {
            _ if all.is_empty() => Some(0),
            [watch] if watch.word == 0 && all.len() == 1 => Some(watch.slots),
            _ => None,
        }
    }

    #[inline]
    pub fn on_fixed(&self, index: usize) -> &[Watch] {
        self.lists.get(4 * index + ON_FIXED)
    }
}

fn lists_for(event: Event) -> &'static [usize] {
    match event {
        Event::Fixed => &[ON_FIXED],
        Event::Min => &[ON_MIN],
        Event::Max => &[ON_MAX],
        Event::Bounds => &[ON_MIN, ON_MAX],
        Event::Domain => &[ON_DOMAIN],
    }
}

/// Groups (key, slot) entries into lists, with one entry for each word.
fn merge(keys: usize, entries: Vec<(u32, u32)>, words: &[Watch]) -> Lists<Watch> {
    let mut merged = Lists::EMPTY;
    if entries.is_empty() {
        return merged;
    }
    let grouped = Lists::group(
        keys,
        entries.iter().map(|&(key, slot)| (key as usize, slot)),
    );
    drop(entries);
    let watch = |&slot: &u32| Watch {
        slots: 1 << (slot % 64),
        ..words[slot as usize / 64]
    };
    for key in 0..keys {
        merged.push(grouped.get(key).iter().map(watch).coalesce(|a, b| {
            if a.word == b.word {
                Ok(Watch {
                    slots: a.slots | b.slots,
                    ..a
                })
            } else {
                Err((a, b))
            }
        }));
    }
    merged
}
