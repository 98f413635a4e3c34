//! What the constraints over listed values and positions share.

use crate::propagation::Why;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::propagation::MAX_FILTERED_SIZE;
use crate::{Consistency, Context, Domains, Propagation, Setup, Var};

const UNLISTED: u32 = u32::MAX;

/// The distinct values that a constraint lists, numbered from 0 in ascending order.
#[derive(Default)]
pub(super) struct Listed {
    values: Vec<i64>,
    /// The number of each value from the least on, if they are close together.
    rank_at: Vec<u32>,
}

impl Listed {
    pub fn new(values: impl IntoIterator<Item = i64>) -> Listed {
        let values = values
            .into_iter()
            .collect::<FxHashSet<i64>>()
            .into_iter()
            .sorted_unstable()
            .collect_vec();
        let mut rank_at = Vec::new();
        if let [first, .., last] = values[..]
            && last.abs_diff(first) < 2 * values.len() as u64
        {
            rank_at.resize((last - first) as usize + 1, UNLISTED);
            for (rank, value) in (0..).zip(&values) {
                rank_at[(value - first) as usize] = rank;
            }
        }
        Listed { values, rank_at }
    }

    #[inline]
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// The number of a value, if it is listed.
    #[inline]
    pub fn rank(&self, value: i64) -> Option<usize> {
        if self.rank_at.is_empty() {
            return self.values.binary_search(&value).ok();
        }
        let rank = *self
            .rank_at
            .get(usize::try_from(value.checked_sub(self.values[0])?).ok()?)?;
        (rank != UNLISTED).then_some(rank as usize)
    }

    /// The numbers of the values of a list that this one was made from.
    pub fn ranks(&self, values: impl IntoIterator<Item = i64>) -> impl Iterator<Item = usize> {
        values.into_iter().filter_map(|value| self.rank(value))
    }

    /// The least value, if a mask from there covers them all.
    pub fn window(&self) -> Option<i64> {
        let (&first, &last) = (self.values.first()?, self.values.last()?);
        (last.abs_diff(first) < 64).then_some(first)
    }

    /// Appends the numbers of the listed values that `x` can take. It walks the shorter of the two.
    #[inline]
    pub fn collect_ranks(&self, domains: &Domains, x: Var, ranks: &mut Vec<usize>) {
        if domains.size(x) <= self.values.len() as u64 {
            ranks.extend(self.ranks(domains.values(x)));
        } else {
            ranks.extend(
                self.values
                    .iter()
                    .positions(|&value| domains.contains(x, value)),
            );
        }
    }

    /// Leaves `x` the listed values whose numbers `keep` accepts. Where that would mean walking a
    /// huge domain, it moves only the bounds.
    #[inline]
    pub fn retain(
        &self,
        ctx: &mut Context,
        x: Var,
        mut keep: impl FnMut(usize) -> bool,
    ) -> Propagation {
        if ctx.size(x) > self.values.len().max(64) as u64 {
            let listed = self.values.iter().copied().enumerate();
            let mut kept = listed.filter(|&(rank, value)| ctx.contains(x, value) && keep(rank));
            let Some((_, min)) = kept.next() else {
                return ctx.fail();
            };
            let max = kept.next_back().map_or(min, |(_, max)| max);
            ctx.set_min(x, min)?;
            ctx.set_max(x, max)?;
            if ctx.size(x) > MAX_FILTERED_SIZE + self.values.len() as u64 {
                return Ok(());
            }
        }
        ctx.retain(x, |_, value| self.rank(value).is_some_and(&mut keep))
    }
}

/// Leaves `x` the positions of a list of this length.
#[inline(always)]
pub(super) fn keep_positions(ctx: &mut Context, x: Var, length: usize) -> Propagation {
    let (min, max) = ctx.bounds(x);
    if min >= 0 && max < length as i64 {
        return Ok(());
    }
    ctx.set_bounds(x, 0, length as i64 - 1)
}

/// The first and last position of a list that an explanation has to go through. It blames the
/// bounds of the `index` where they spare it most of the work.
pub(super) fn blame_positions(why: &mut Why, index: Var, length: usize) -> (i64, i64) {
    let (first, last) = if why.is_supposed(index) || why.value(index).is_some() {
        why.blame_bounds(index);
        why.bounds(index)
    } else {
        why.root_bounds(index)
    };
    (first.max(0), last.min(length as i64 - 1))
}

/// `Domain` if each of these domains is small enough to filter value by value, else `Assignment`.
pub(super) fn domain_if_small(setup: &Setup, vars: &[Var]) -> Consistency {
    if vars
        .iter()
        .all(|&x| setup.domain(x).size() <= MAX_FILTERED_SIZE)
    {
        Consistency::Domain
    } else {
        Consistency::Assignment
    }
}

/// The item at a position that may be any number.
#[inline]
pub(super) fn item_at(items: &[i64], position: i64) -> Option<i64> {
    items.get(usize::try_from(position).ok()?).copied()
}
