//! Watches that ask more of a change than its kind, so that fewer propagators run in vain.
//!
//! | A propagator that reads | Wakes when |
//! |---|---|
//! | A literal, such as `x ≤ 5` | The last value that keeps it open goes |
//! | `x = v`, on a variable with many such | The same, but only the lists of the values that went are read |
//! | The item `i` of an array | The item changes, and the index can still be `i` |
//! | A long list | It always does, but the change also marks its leaf |

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::Leaf;
use super::setup::Proviso;
use super::watches::Watch;
use crate::Var;
use crate::base::{Clock, Interrupted, Lists, bits};
use crate::store::{Layout, Trail};

/// A variable with more literal watches than this lists them by value.
const MAX_SCANNED: usize = 6;

/// One slot's wish to be woken. A position in its proviso has become the index of that variable.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    index: u32,
    proviso: Proviso,
    watch: Watch,
}

impl Wish {
    pub fn new(index: u32, mut proviso: Proviso, scope: &[Var], watch: Watch) -> Wish {
        if let Proviso::WhileHas { var, .. } = &mut proviso {
            *var = scope[*var as usize].index;
        }
        Wish {
            index,
            proviso,
            watch,
        }
    }
}

/// Which kinds of watch a variable has.
#[derive(Clone, Copy, Default, PartialEq)]
struct Kinds {
    /// The values that have lists, and the key of the first list.
    listed: u64,
    first_list: u32,
    has_literals: bool,
    has_gates: bool,
    /// Whether it has one of those, or is in a long list.
    has_any: bool,
}

/// Lets a slot wake while a one-word variable has a value.
#[derive(Clone, Copy)]
struct Gate {
    var: u32,
    bit: u8,
    slot_in_word: u8,
}

pub(crate) struct Selective {
    /// Empty if no variable has any.
    kinds: Vec<Kinds>,
    /// For each variable: watches, each with the values whose last must go.
    literals: Lists<(u64, Watch)>,
    /// Two lists for each listed value: who waits for it to go, and who for it to be the only one.
    by_value: Lists<Watch>,
    /// For each variable: words of slots, each with the key of its gates.
    gated: Lists<(Watch, u32)>,
    gates: Lists<Gate>,
    /// From this cell of the trail on, a word for each list of gates has those not yet found closed.
    first_open: usize,
    /// The leaves of long lists that each variable is in.
    followed: Lists<Leaf>,
}

impl Selective {
    pub const NONE: Selective = Selective {
        kinds: Vec::new(),
        literals: Lists::EMPTY,
        by_value: Lists::EMPTY,
        gated: Lists::EMPTY,
        gates: Lists::EMPTY,
        first_open: 0,
        followed: Lists::EMPTY,
    };

    pub(super) fn new(
        layout: &Layout,
        wishes: Vec<Wish>,
        followed: impl Iterator<Item = (usize, Leaf)> + Clone,
        extra_cells: &mut Vec<u64>,
        clock: &mut Clock,
    ) -> Result<Selective, Interrupted> {
        let count = layout.forms.len();
        let wishes = Lists::group(
            count,
            wishes.iter().map(|&wish| (wish.index as usize, wish)),
        );
        let mut selective = Selective {
            followed: Lists::group(count, followed),
            first_open: layout.cells.len() + extra_cells.len(),
            ..Selective::NONE
        };
        if !wishes.is_empty() || !selective.followed.is_empty() {
            for index in 0..count {
                clock.spend(1 + wishes.get(index).len() as u64)?;
                selective.add_variable(wishes.get(index), layout.cells[index]);
            }
        }
        let lists = selective.gates.iter();
        extra_cells.extend(lists.flat_map(|gates| bits::all_below(gates.len())));
        Ok(selective)
    }

    fn add_variable(&mut self, wishes: &[Wish], declared: u64) {
        let (index, first_list) = (self.kinds.len(), self.by_value.len() as u32);
        let (mut literals, mut gates) = (Vec::new(), Vec::new());
        for &Wish { proviso, watch, .. } in wishes {
            match proviso {
                Proviso::LosesLastOf(values) => literals.push((values, watch)),
                Proviso::WhileHas { var, bit } => gates.push((watch, var, bit)),
                Proviso::None => {}
            }
        }
        literals.sort_by_key(|&(values, watch)| (values, watch.word));
        let mut literals = merged(literals);
        let listed = if literals.len() > MAX_SCANNED {
            self.list_by_value(&mut literals, declared)
        } else {
            0
        };
        self.kinds.push(Kinds {
            listed,
            first_list,
            has_literals: !literals.is_empty(),
            has_gates: !gates.is_empty(),
            has_any: !wishes.is_empty() || !self.followed.get(index).is_empty(),
        });
        self.literals.push(literals);
        let words = gates.chunk_by(|a, b| a.0.word == b.0.word);
        self.gated
            .push(words.flat_map(|gates| gates.chunks(64)).map(|gates| {
                self.gates.push(gates.iter().map(|&(watch, var, bit)| Gate {
                    var,
                    bit,
                    slot_in_word: watch.slots.trailing_zeros() as u8,
                }));
                (gates[0].0, self.gates.len() as u32 - 1)
            }));
    }

    /// Moves the watches that depend on one value to its lists, and returns those values.
    fn list_by_value(&mut self, literals: &mut Vec<(u64, Watch)>, declared: u64) -> u64 {
        let key = |values: u64| match (values, declared & !values) {
            (gone, _) if gone.is_power_of_two() => Some(2 * gone.ilog2() as usize),
            (_, only) if only.is_power_of_two() => Some(2 * only.ilog2() as usize + 1),
            _ => None,
        };
        let keyed = literals
            .iter()
            .filter_map(|&(values, watch)| Some((key(values)?, watch)));
        let listed = keyed.clone().fold(0, |all, (key, _)| all | 1 << (key / 2));
        let keys = 2 * (bits::highest(listed) as usize + 1);
        let lists = Lists::group(keys, keyed);
        (0..keys).for_each(|key| self.by_value.push(lists.get(key).iter().copied()));
        literals.retain(|&(values, _)| key(values).is_none());
        listed
    }

    #[inline]
    pub fn concerns(&self, index: usize) -> bool {
        self.kinds.get(index).is_some_and(|kinds| kinds.has_any)
    }

    /// Shows `wake` the slots that a change concerns, to a variable whose word was `old`.
    #[inline(always)]
    pub fn for_woken(
        &self,
        index: usize,
        old: u64,
        trail: &mut Trail,
        mut wake: impl FnMut(&Watch, u64, &Trail),
    ) {
        let (kinds, new) = (self.kinds[index], trail.get(index));
        if kinds.has_literals {
            for (values, watch) in self.literals.get(index) {
                let is_settled = (old & values != 0) & (new & values == 0);
                wake(
                    watch,
                    select_unpredictable(is_settled, watch.slots, 0),
                    trail,
                );
            }
        }
        if kinds.listed != 0 {
            let only = select_unpredictable(bits::at_most_one(new), new, 0);
            for bit in bits::ones(((old ^ new) | only) & kinds.listed) {
                let key = kinds.first_list as usize + 2 * bit + (only >> bit & 1) as usize;
                for watch in self.by_value.get(key) {
                    wake(watch, watch.slots, trail);
                }
            }
        }
        if kinds.has_gates {
            for (watch, key) in self.gated.get(index) {
                let slots = self.open_slots(*key as usize, trail);
                wake(watch, slots, trail);
            }
        }
    }

    /// The slots behind the open gates of a list. A gate that is found closed stays so until the search backtracks.
    #[inline(always)]
    fn open_slots(&self, key: usize, trail: &mut Trail) -> u64 {
        let (gates, cell) = (self.gates.get(key), self.first_open + key);
        let (were_open, mut open, mut slots) = (trail.get(cell), 0, 0);
        for position in bits::ones(were_open) {
            let gate = gates[position];
            let is_open = trail.get(gate.var as usize) >> gate.bit & 1;
            open |= is_open << position;
            slots |= is_open << gate.slot_in_word;
        }
        if open != were_open {
            trail.set(cell, open);
        }
        slots
    }

    /// The leaves of long lists that a variable is in.
    #[inline]
    pub fn leaves(&self, index: usize) -> &[Leaf] {
        self.followed.get(index)
    }
}

/// Makes one watch of the neighbours that are for the same values and the same word.
fn merged(literals: Vec<(u64, Watch)>) -> Vec<(u64, Watch)> {
    let merge = |a: (u64, Watch), b: (u64, Watch)| {
        if (a.0, a.1.word) != (b.0, b.1.word) {
            return Err((a, b));
        }
        let slots = a.1.slots | b.1.slots;
        Ok((a.0, Watch { slots, ..a.1 }))
    };
    literals.into_iter().coalesce(merge).collect()
}
