//! Lists of masks, and the two ways to fill one.

use super::lanes::{Four, Processor};

/// A growing list with spare words after its end, so that it can be read and written four at a time.
#[derive(Default)]
pub struct List {
    words: Vec<u64>,
    len: usize,
}

/// A stretch of a [`List`].
#[derive(Clone, Copy)]
pub struct Masks<'a> {
    /// From the first mask to at least three words past the last.
    words: &'a [u64],
    len: usize,
}

impl<'a> Masks<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn as_slice(self) -> &'a [u64] {
        &self.words[..self.len]
    }

    #[inline(always)]
    pub fn part(self, start: usize, end: usize) -> Masks<'a> {
        Masks {
            words: &self.words[start..],
            len: end - start,
        }
    }

    /// Visits the masks in fours, each with the number of its lanes that are real.
    #[inline(always)]
    fn for_fours(self, mut visit: impl FnMut(Four, usize)) {
        let fours = self.words[..self.len.next_multiple_of(4)].as_chunks().0;
        let mut left = self.len;
        for &four in fours {
            visit(Four(four), left.min(4));
            left = left.wrapping_sub(4);
        }
    }
}

impl List {
    #[inline(always)]
    pub fn masks(&self) -> Masks<'_> {
        Masks {
            words: &self.words,
            len: self.len,
        }
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        &mut self.words[..self.len]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub fn extend(&mut self, masks: &[u64]) {
        self.room_for(masks.len())[..masks.len()].copy_from_slice(masks);
        self.len += masks.len();
    }

    /// Appends the union of every pair, one from each side, that has no diagonal in common.
    #[inline(always)]
    pub fn extend_with_pairs(&mut self, cpu: impl Processor, left: &[u64], right: Masks) {
        let (room, mut added) = (self.room_for(left.len() * right.len), 0);
        right.for_fours(
            #[inline(always)]
            |four, lanes| {
                for &mask in left {
                    let one = Four::splat(mask);
                    added += cpu.keep_clear(one | four, one & four, lanes, four_at(room, added));
                }
            },
        );
        self.len += added;
    }

    /// Appends the masks that use a diagonal, or those that do not.
    #[inline(always)]
    pub fn extend_sieved(
        &mut self,
        cpu: impl Processor,
        masks: Masks,
        diagonal: u64,
        uses_it: bool,
    ) {
        let (room, mut added) = (self.room_for(masks.len), 0);
        let (diagonal, wanted) = (
            Four::splat(diagonal),
            Four::splat(if uses_it { diagonal } else { 0 }),
        );
        let (whole, rest) = masks.as_slice().as_chunks();
        for &four in whole {
            let clashes = (Four(four) & diagonal) ^ wanted;
            added += cpu.keep_clear(Four(four), clashes, 4, four_at(room, added));
        }
        for &mask in rest {
            room[added] = mask;
            added += usize::from(mask & diagonal.0[0] == wanted.0[0]);
        }
        self.len += added;
    }

    #[inline(always)]
    fn room_for(&mut self, count: usize) -> &mut [u64] {
        let needed = self.len + count + 4;
        if self.words.len() < needed {
            self.grow(needed);
        }
        &mut self.words[self.len..]
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        // A large table must not double its memory; a small list should not grow often.
        let target = needed + needed.min(1 << 14);
        if self.words.capacity() < target {
            self.words
                .reserve_exact(target + target / 16 - self.words.len());
        }
        self.words.resize(target, 0);
    }
}

#[inline(always)]
fn four_at(words: &mut [u64], start: usize) -> &mut [u64; 4] {
    words[start..start + 4]
        .first_chunk_mut()
        .expect("four words")
}
