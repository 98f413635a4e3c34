//! Domains that span more than 64 values.
//!
//! Such a domain is its two bounds, less the *holes* between them. A span of up to 65,536 marks
//! its holes in a bit set; a wider one lists them. Moving a bound leaves the holes it passes where
//! they are, so a variable that only ever has its bounds moved never looks at them.

use super::{Change, Domains, Form, underlying};
use crate::base::bits;
use crate::{Decision, Relation, Var};

// The cells of a wide domain, from `Form::at`.
const MIN: usize = 0;
const MAX: usize = 1;
/// How many holes the bounds have passed.
const PASSED: usize = 2;
/// How many holes there are, passed or not.
const HOLES: usize = 3;
/// The five cells end with a copy of `Form::bits`, for the trail.
pub(super) const CELLS: usize = 5;

// Values here are those of the underlying variable, without any offset.
impl Domains<'_> {
    #[inline]
    fn cell(&self, form: Form, which: usize) -> u64 {
        // All the cells of a domain share one check of their place.
        self.trail.cells()[form.at as usize..][..CELLS][which]
    }

    #[inline]
    fn bit_word(&self, form: Form, word: usize) -> u64 {
        self.trail.get(form.bits as usize + word)
    }

    #[inline]
    pub(super) fn wide_min(&self, form: Form) -> i64 {
        self.cell(form, MIN) as i64
    }

    #[inline]
    pub(super) fn wide_max(&self, form: Form) -> i64 {
        self.cell(form, MAX) as i64
    }

    #[inline]
    fn holes_inside(&self, form: Form) -> u64 {
        self.cell(form, HOLES) - self.cell(form, PASSED)
    }

    #[inline]
    pub(super) fn wide_size(&self, form: Form) -> u64 {
        (self.wide_max(form) - self.wide_min(form)) as u64 + 1 - self.holes_inside(form)
    }

    #[inline(always)]
    pub(super) fn wide_contains(&self, index: u32, form: Form, value: i64) -> bool {
        let within = (self.wide_min(form) <= value) & (value <= self.wide_max(form));
        if form.has_bits() {
            // Reads bit 0 for a value out of bounds, rather than branch.
            let bit = value.wrapping_sub(form.base) as usize * usize::from(within);
            within & (self.bit_word(form, bit / 64) >> (bit % 64) & 1 == 1)
        } else {
            within && (self.holes_inside(form) == 0 || self.gap_around(index, value).is_none())
        }
    }

    /// Whether a wide domain was declared without a value, or has lost it from between its bounds.
    #[inline]
    pub(super) fn is_wide_hole(&self, index: u32, value: i64) -> bool {
        let form = self.forms[index as usize];
        if form.is_word() || self.cell(form, HOLES) == 0 {
            return false;
        }
        let Some((min, max)) = self.variables.domains[index as usize].bounds() else {
            return false;
        };
        if !form.has_bits() || value < min || value > max {
            return self.gap_around(index, value).is_some();
        }
        let bit = (value - form.base) as usize;
        self.bit_word(form, bit / 64) >> (bit % 64) & 1 == 0
    }

    /// A run of listed holes that includes `value`, whether declared or made.
    fn gap_around(&self, index: u32, value: i64) -> Option<(i64, i64)> {
        let declared = self.variables.domains[index as usize].gap_around(value);
        declared.or_else(|| self.holes.run_around(index, value))
    }

    /// The least value from `from` on, which must lie within the bounds.
    pub(super) fn wide_next(&self, index: u32, form: Form, mut from: i64) -> i64 {
        if form.has_bits() {
            loop {
                let bit = (from - form.base) as usize;
                match self.bit_word(form, bit / 64) >> (bit % 64) {
                    0 => from += 64 - (bit % 64) as i64,
                    word => return from + i64::from(word.trailing_zeros()),
                }
            }
        }
        while let Some((_, last)) = self.gap_around(index, from) {
            from = last + 1;
        }
        from
    }

    /// The greatest value up to `from`, which must lie within the bounds.
    pub(super) fn wide_previous(&self, index: u32, form: Form, mut from: i64) -> i64 {
        if form.has_bits() {
            loop {
                let bit = (from - form.base) as usize;
                match self.bit_word(form, bit / 64) << (63 - bit % 64) {
                    0 => from -= 1 + (bit % 64) as i64,
                    word => return from - i64::from(word.leading_zeros()),
                }
            }
        }
        while let Some((first, _)) = self.gap_around(index, from) {
            from = first - 1;
        }
        from
    }

    pub(super) fn wide_mask(&self, x: Var, first: i64) -> u64 {
        let (form, last) = (self.form(x), first.saturating_add(63));
        let (low, high) = (self.min(x).max(first), self.max(x).min(last));
        if low > high {
            return 0;
        }
        let within = (!0 >> (63 - (high - low))) << (low - first);
        if self.holes_inside(form) == 0 {
            return within;
        }
        if form.has_bits() {
            let base = form.base + x.offset;
            let (from, to) = ((low - base) as usize, (high - base) as usize);
            let two_words = u128::from(self.bit_word(form, to / 64)) << 64
                | u128::from(self.bit_word(form, from / 64));
            return within & ((two_words >> (from % 64)) as u64) << (low - first);
        }
        let values = std::iter::successors(self.next_value(x, first), |value| {
            self.next_value(x, value + 1)
        });
        values
            .take_while(|&value| value <= last)
            .fold(0, |mask, value| mask | 1 << (value - first))
    }

    #[inline(always)]
    pub(super) fn wide_narrow(&mut self, form: Form, decision: Decision) -> Change {
        let (x, value) = (decision.var(), decision.value());
        let (min, max) = (self.wide_min(form), self.wide_max(form));
        let target = underlying(x, value);
        match decision.relation() {
            Relation::Ge if value <= min + x.offset => Change::NONE,
            Relation::Ge if value > max + x.offset => Change::WIPE_OUT,
            Relation::Ge => self.raise_min(x.index, form, target),
            Relation::Le if value >= max + x.offset => Change::NONE,
            Relation::Le if value < min + x.offset => Change::WIPE_OUT,
            Relation::Le => self.lower_max(x.index, form, target),
            Relation::Eq if !self.wide_contains(x.index, form, target) => Change::WIPE_OUT,
            Relation::Eq if min == max => Change::NONE,
            Relation::Eq => self.fix(form, target),
            Relation::Ne if !self.wide_contains(x.index, form, target) => Change::NONE,
            Relation::Ne if min == max => Change::WIPE_OUT,
            Relation::Ne if target == min => self.raise_min(x.index, form, min + 1),
            Relation::Ne if target == max => self.lower_max(x.index, form, max - 1),
            Relation::Ne => self.make_hole(x.index, form, target),
        }
    }

    /// Moves both bounds at once.
    #[inline(always)]
    pub(crate) fn wide_set_bounds(&mut self, x: Var, min: i64, max: i64) -> Change {
        let form = self.form(x);
        let (had_min, had_max) = (self.wide_min(form), self.wide_max(form));
        let (min, max) = (min.max(had_min + x.offset), max.min(had_max + x.offset));
        if min > max {
            return Change::WIPE_OUT;
        }
        let (min, max) = (min - x.offset, max - x.offset);
        let mut change = Change::NONE;
        if min > had_min {
            change = self.raise_min(x.index, form, min);
        }
        if max < had_max {
            if max < self.wide_min(form) {
                return Change::WIPE_OUT;
            }
            change = change | self.lower_max(x.index, form, max);
        }
        change
    }

    #[inline(always)]
    fn raise_min(&mut self, index: u32, form: Form, mut min: i64) -> Change {
        if self.holes_inside(form) > 0 {
            min = self.pass_holes_up(index, form, min);
        }
        self.trail.set(form.at as usize + MIN, min as u64);
        Change::new(true, false, min == self.wide_max(form))
    }

    #[inline(always)]
    fn lower_max(&mut self, index: u32, form: Form, mut max: i64) -> Change {
        if self.holes_inside(form) > 0 {
            max = self.pass_holes_down(index, form, max);
        }
        self.trail.set(form.at as usize + MAX, max as u64);
        Change::new(false, true, max == self.wide_min(form))
    }

    fn fix(&mut self, form: Form, value: i64) -> Change {
        let change = Change::new(
            value > self.wide_min(form),
            value < self.wide_max(form),
            true,
        );
        let all_holes = self.cell(form, HOLES);
        for (which, word) in [
            (MIN, value as u64),
            (MAX, value as u64),
            (PASSED, all_holes),
        ] {
            if self.cell(form, which) != word {
                self.trail.set(form.at as usize + which, word);
            }
        }
        change
    }

    /// Passes the holes below the first value from `min` on, and returns that value.
    #[inline(never)]
    fn pass_holes_up(&mut self, index: u32, form: Form, min: i64) -> i64 {
        let min = self.wide_next(index, form, min);
        self.pass_holes(index, form, self.wide_min(form), min);
        min
    }

    #[inline(never)]
    fn pass_holes_down(&mut self, index: u32, form: Form, max: i64) -> i64 {
        let max = self.wide_previous(index, form, max);
        self.pass_holes(index, form, max, self.wide_max(form));
        max
    }

    /// Counts the holes between two values of the domain as passed.
    fn pass_holes(&mut self, index: u32, form: Form, low: i64, high: i64) {
        let passed = if form.has_bits() {
            let words =
                bits::masks_between((low - form.base) as usize, (high - form.base) as usize);
            words
                .map(|(word, mask)| u64::from((mask & !self.bit_word(form, word)).count_ones()))
                .sum()
        } else {
            let made = self.holes.count_between(index, low, high);
            self.variables.domains[index as usize].missing_between(low, high) + made
        };
        self.trail
            .set(form.at as usize + PASSED, self.cell(form, PASSED) + passed);
    }

    /// Removes a value from between the bounds of a bit set, with no branch on whether it is there.
    /// Otherwise it leaves the domain alone. Says whether the value is still in it.
    #[inline(always)]
    pub(crate) fn remove_if_inner(&mut self, x: Var, value: i64) -> bool {
        let form = self.form(x);
        if !form.has_bits() {
            return self.contains(x, value);
        }
        let (min, value, max) = (
            self.wide_min(form),
            underlying(x, value),
            self.wide_max(form),
        );
        let is_between = (min < value) & (value < max);
        let bit = value.wrapping_sub(form.base) as usize * usize::from(is_between);
        self.trail
            .clear_bit_if(form.at as usize + HOLES, bit, is_between);
        (value == min) | (value == max)
    }

    #[inline]
    fn make_hole(&mut self, index: u32, form: Form, value: i64) -> Change {
        if form.has_bits() {
            self.trail
                .clear_bit_if(form.at as usize + HOLES, (value - form.base) as usize, true);
        } else {
            self.list_hole(index, form, value);
        }
        Change::DOMAIN
    }

    fn list_hole(&mut self, index: u32, form: Form, value: i64) {
        self.holes.insert(index, value);
        self.trail
            .set(form.at as usize + HOLES, self.cell(form, HOLES) + 1);
        if let Some(cell) = self.layout.hole_count {
            self.trail.set(cell, self.holes.len() as u64);
        }
    }
}
