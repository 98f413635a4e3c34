//! Which propagators each change to each variable wakes.
//!
//! Propagators are numbered into *slots*, 64 to a word and each priority in words of its own, so
//! that waking all those of one word is a single OR.

use std::sync::Arc;

use itertools::Itertools;

use super::Posted;
use super::selective::{Selective, Wish};
use super::setup::{Proviso, Trigger};
use crate::base::{Clock, Interrupted, Lists};
use crate::store::{Change, Layout};
use crate::{Constraint, ConstraintId, Event};

pub(crate) const PRIORITIES: usize = 3;

// A variable's four lists, in an order that makes those of most changes adjacent.
const ON_MIN: usize = 0;
const ON_OTHER: usize = 1;
const ON_MAX: usize = 2;
const ON_FIXED: usize = 3;

/// For searches that run no propagators.
pub(crate) static NO_WATCHES: Watches = Watches {
    slots: Vec::new(),
    words: Vec::new(),
    extra_cells: Vec::new(),
    selective: Selective::NONE,
    lists: Lists::EMPTY,
};

/// A constraint that needs its propagator run.
pub(crate) struct Watcher {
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

/// Some slots of one word, and what wakes them.
#[derive(Clone, Copy)]
pub(crate) struct Watch {
    pub word: u32,
    pub priority: u8,
    pub slots: u64,
    /// A change wakes them if it has one of these flags.
    pub flags: Change,
}

pub(crate) struct Watches {
    /// `None` pads the last word of each priority.
    pub slots: Vec<Option<Slot>>,
    /// All the slots of each word.
    pub words: Vec<Watch>,
    /// What a search adds to the trail: for each word, the slots that are not entailed.
    /// Dense masks, which come with no slots, get one cell for their own use. Gates and cliques add theirs.
    pub extra_cells: Vec<u64>,
    pub selective: Selective,
    lists: Lists<Watch>,
}

impl Watches {
    pub fn new(
        layout: &Layout,
        constraints: &[Posted],
        watchers: &[Watcher],
        clock: &mut Clock,
    ) -> Result<Watches, Interrupted> {
        let (mut slots, mut words, mut entries) = (Vec::new(), Vec::<Watch>::new(), Vec::new());
        let mut wishes = Vec::new();
        for priority in 0..PRIORITIES as u8 {
            for watcher in watchers {
                let posted = &constraints[watcher.id.index()];
                if posted.declared.priority as u8 != priority {
                    continue;
                }
                clock.spend(posted.scope.len() as u64)?;
                let watch = Watch {
                    word: (slots.len() / 64) as u32,
                    priority,
                    slots: 1 << (slots.len() % 64),
                    flags: Change::DOMAIN,
                };
                match words.get_mut(watch.word as usize) {
                    Some(word) => word.slots |= watch.slots,
                    None => words.push(watch),
                }
                let implied = watcher.whole_scope.iter().flat_map(|&event| {
                    (0..posted.scope.len()).map(move |position| Trigger::on(position, event))
                });
                for trigger in posted.declared.watches.iter().copied().chain(implied) {
                    let index = trigger.index(&posted.scope);
                    match trigger.proviso {
                        Proviso::None => {
                            entries.push(Entry::new(index, trigger.event, slots.len()))
                        }
                        proviso => wishes.push(Wish::new(index, proviso, &posted.scope, watch)),
                    }
                }
                slots.push(Some(Slot {
                    propagator: Arc::clone(&posted.constraint),
                    id: watcher.id,
                    idempotent: posted.declared.idempotent && !posted.declared.has_repeats,
                    cost: (1 + (posted.scope.len() << priority) / 2)
                        .try_into()
                        .unwrap_or(u16::MAX),
                }));
            }
            slots.resize_with(slots.len().next_multiple_of(64), || None);
        }
        let alive = words.iter().map(|word| word.slots);
        let mut extra_cells = alive.pad_using(1, |_| 0).collect();
        let lists = merge(4 * layout.forms.len(), entries, &words, clock)?;
        let rare = watchers
            .iter()
            .filter_map(|watcher| constraints[watcher.id.index()].declared.rare.as_ref());
        let followed = rare
            .flat_map(|rare| &rare.followed)
            .map(|&(index, leaf)| (index as usize, leaf));
        let selective = Selective::new(layout, wishes, followed, &mut extra_cells, clock)?;
        Ok(Watches {
            slots,
            words,
            extra_cells,
            selective,
            lists,
        })
    }

    /// The watches that a change may concern.
    #[inline]
    pub fn on_change(&self, index: usize, change: Change) -> &[Watch] {
        let first = if change.has(Change::MIN) {
            ON_MIN
        } else {
            ON_OTHER
        };
        let last = if change.has(Change::FIXED) {
            ON_FIXED
        } else if change.has(Change::MAX) {
            ON_MAX
        } else {
            ON_OTHER
        };
        self.lists.span(4 * index + first, 4 * index + last)
    }

    /// The slots that any change to a variable wakes, if they are all in the first word and none
    /// cares what kind of change it is.
    pub fn on_any_change(&self, index: usize) -> Option<u64> {
        let all = self.lists.span(4 * index, 4 * index + ON_FIXED);
        match self.lists.get(4 * index + ON_OTHER) {
            _ if self.selective.concerns(index) => None,
            _ if all.is_empty() => Some(0),
            [watch] if watch.word == 0 && watch.flags == Change::DOMAIN && all.len() == 1 => {
                Some(watch.slots)
            }
            _ => None,
        }
    }
}

/// One slot's wish to be woken.
#[derive(Clone, Copy)]
struct Entry {
    list: u32,
    slot: u32,
    flags: Change,
}

impl Entry {
    fn new(index: u32, event: Event, slot: usize) -> Entry {
        let (list, flags) = match event {
            Event::Fixed => (ON_FIXED, Change::FIXED),
            Event::Min => (ON_MIN, Change::MIN),
            Event::Max => (ON_MAX, Change::MAX),
            Event::Bounds => (ON_OTHER, Change::MIN | Change::MAX),
            Event::Domain => (ON_OTHER, Change::DOMAIN),
        };
        Entry {
            list: 4 * index + list as u32,
            slot: slot as u32,
            flags,
        }
    }
}

/// Groups entries into lists, in which those for the same word and the same changes are one.
fn merge(
    lists: usize,
    entries: Vec<Entry>,
    words: &[Watch],
    clock: &mut Clock,
) -> Result<Lists<Watch>, Interrupted> {
    let mut merged = Lists::EMPTY;
    if entries.is_empty() {
        return Ok(merged);
    }
    let grouped = Lists::group(
        lists,
        entries.iter().map(|&entry| (entry.list as usize, entry)),
    );
    drop(entries);
    let key = |watch: &Watch| (watch.word, watch.flags);
    let watch = |&Entry { slot, flags, .. }: &Entry| Watch {
        slots: 1 << (slot % 64),
        flags,
        ..words[slot as usize / 64]
    };
    for list in 0..lists {
        clock.spend(1 + grouped.get(list).len() as u64)?;
        let watches = grouped.get(list).iter().map(watch).sorted_by_key(key);
        merged.push(watches.coalesce(|a, b| {
            let slots = a.slots | b.slots;
            if key(&a) == key(&b) {
                Ok(Watch { slots, ..a })
            } else {
                Err((a, b))
            }
        }));
    }
    Ok(merged)
}
