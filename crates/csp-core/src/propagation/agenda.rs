//! The work that is waiting: variables that have become fixed, and propagators to run.
//!
//! A waiting propagator is a bit in a word. Each priority keeps a queue of the words that have
//! such bits, and serves a word from its lowest bit to its highest before it moves on.

use std::hint::select_unpredictable;

use super::watches::{PRIORITIES, Watch, Watches};
use crate::store::{Change, Trail};

#[derive(Clone, Copy, Default)]
struct Waiting {
    slots: u64,
    is_queued: bool,
    /// The word after it in its queue.
    next: Link,
}

/// The number of a word. The default is past every word, and ends a queue.
#[derive(Clone, Copy)]
struct Link(u32);

impl Default for Link {
    fn default() -> Link {
        Link(u32::MAX)
    }
}

/// A list that is linked through the words themselves, so that joining it never allocates.
#[derive(Default)]
struct Queue {
    front: Link,
    back: Link,
    /// The bits of the front word that this turn has gone past.
    passed: u64,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, word: u32, waiting: &mut [Waiting]) {
        match waiting.get_mut(self.back.0 as usize) {
            Some(last) => last.next = Link(word),
            None => self.front = Link(word),
        }
        self.back = Link(word);
    }
}

pub(crate) struct Agenda<'m> {
    pub watches: &'m Watches,
    /// Variables that have become fixed, and whose masks and cliques have yet to be applied.
    pub fixed: Vec<u32>,
    waiting: Vec<Waiting>,
    queues: [Queue; PRIORITIES],
    /// The cell of the trail from which the words of slots that are not entailed begin.
    first_alive: usize,
    current: usize,
    /// The bit of the current slot, or 0 if its propagator has stopped short of its own fixpoint.
    settled_bit: u64,
}

impl<'m> Agenda<'m> {
    pub fn new(watches: &'m Watches, first_alive: usize) -> Agenda<'m> {
        let waiting = vec![Waiting::default(); watches.words.len()];
        Agenda {
            watches,
            waiting,
            queues: Default::default(),
            first_alive,
            current: 0,
            fixed: Vec::new(),
            settled_bit: 0,
        }
    }

    #[inline]
    pub fn has_propagators(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Wakes the propagators that watch this kind of change to a variable.
    #[inline(always)]
    pub fn wake(&mut self, index: usize, change: Change, trail: &Trail) {
        for watch in self.watches.on_change(index, change) {
            let slots = select_unpredictable(change.has(watch.flags), watch.slots, 0);
            self.wake_slots(watch, slots, trail);
        }
    }

    pub fn wake_all(&mut self, trail: &Trail) {
        for word in &self.watches.words {
            self.wake_slots(word, word.slots, trail);
        }
    }

    #[inline]
    pub fn wake_in_first_word(&mut self, slots: u64, trail: &Trail) {
        if let Some(word) = self.watches.words.first() {
            self.wake_slots(word, slots, trail);
        }
    }

    /// Wakes these slots of a watch's word, but for those that are entailed.
    #[inline(always)]
    pub fn wake_slots(&mut self, &Watch { word, priority, .. }: &Watch, slots: u64, trail: &Trail) {
        let woken = slots & trail.get(self.first_alive + word as usize);
        let waiting = &mut self.waiting[word as usize];
        waiting.slots |= woken;
        if !waiting.is_queued & (woken != 0) {
            waiting.is_queued = true;
            self.queues[usize::from(priority)].push(word, &mut self.waiting);
        }
    }

    /// Takes the slot of the next propagator to run.
    #[inline(always)]
    pub fn next(&mut self) -> Option<usize> {
        for queue in &mut self.queues {
            while let Some(waiting) = self.waiting.get_mut(queue.front.0 as usize) {
                let (word, ahead) = (queue.front.0, waiting.slots & !queue.passed);
                if ahead != 0 {
                    self.settled_bit = ahead & ahead.wrapping_neg();
                    waiting.slots ^= self.settled_bit;
                    queue.passed = ahead ^ (ahead - 1);
                    self.current = 64 * word as usize + ahead.trailing_zeros() as usize;
                    return Some(self.current);
                }
                (queue.front, queue.passed) = (std::mem::take(&mut waiting.next), 0);
                if queue.back.0 == word {
                    queue.back = Link::default();
                }
                waiting.is_queued = waiting.slots != 0;
                if waiting.is_queued {
                    queue.push(word, &mut self.waiting);
                }
            }
        }
        None
    }

    /// Takes this slot out of turn, if it is waiting.
    pub fn take(&mut self, slot: usize) -> bool {
        let was_waiting = self.waiting[slot / 64].slots >> (slot % 64) & 1 == 1;
        (self.current, self.settled_bit) = (slot, 1 << (slot % 64));
        self.dismiss();
        was_waiting
    }

    /// The slot that was taken last.
    #[inline]
    pub fn current(&self) -> usize {
        self.current
    }

    /// Lets the current propagator's own changes wake it, for once, though it is idempotent.
    pub fn run_again(&mut self) {
        self.settled_bit = 0;
    }

    /// Ends the run of the current propagator.
    #[inline]
    pub fn finish(&mut self, is_idempotent: bool) {
        if is_idempotent {
            self.waiting[self.current / 64].slots &= !self.settled_bit;
        }
    }

    /// Forgets that the current propagator has woken itself.
    #[inline]
    fn dismiss(&mut self) {
        self.waiting[self.current / 64].slots &= !(1 << (self.current % 64));
    }

    /// Keeps the current propagator asleep until the search backtracks.
    #[inline]
    pub fn retire(&mut self, trail: &mut Trail) {
        if self.has_propagators() {
            self.dismiss();
            let cell = self.first_alive + self.current / 64;
            trail.set(cell, trail.get(cell) & !(1 << (self.current % 64)));
        }
    }

    /// Takes back a [`retire`](Agenda::retire).
    pub fn revive(&mut self, trail: &mut Trail) {
        if self.has_propagators() {
            let cell = self.first_alive + self.current / 64;
            trail.set(cell, trail.get(cell) | 1 << (self.current % 64));
        }
    }

    /// Drops the work that a dead end has made pointless.
    #[inline]
    pub fn clear(&mut self) {
        self.fixed.clear();
        if self.has_propagators() {
            self.clear_queues();
        }
    }

    fn clear_queues(&mut self) {
        for queue in &mut self.queues {
            let mut word = std::mem::take(queue).front;
            while let Some(waiting) = self.waiting.get_mut(word.0 as usize) {
                word = std::mem::take(waiting).next;
            }
        }
    }
}
