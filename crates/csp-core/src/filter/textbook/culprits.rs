//! The conflict sets of backjumping: for each level, the earlier levels that its failures are
//! blamed on (Prosser, "Hybrid algorithms for the constraint satisfaction problem", 1993).

use std::collections::BTreeSet;

/// A set of levels. "Every earlier level" is common, and costs nothing however deep the search.
#[derive(Default)]
struct Levels {
    all_below: usize,
    others: BTreeSet<usize>,
}

pub(super) struct Culprits {
    /// Off for chronological backtracking, which then records nothing.
    is_on: bool,
    sets: Vec<Levels>,
    /// For each variable, the levels whose decisions have removed some of its values.
    pruners: Vec<Vec<usize>>,
    /// The level at which each of those entries was made, and its variable.
    prunings: Vec<(usize, usize)>,
}

impl Culprits {
    pub fn new(variables: usize, is_on: bool) -> Culprits {
        let pruners = vec![Vec::new(); if is_on { variables } else { 0 }];
        Culprits {
            is_on,
            sets: Vec::new(),
            pruners,
            prunings: Vec::new(),
        }
    }

    pub fn blame(&mut self, level: usize, culprit: usize) {
        if self.is_on && culprit < level {
            self.set(level).others.insert(culprit);
        }
    }

    pub fn blame_all(&mut self, level: usize) {
        if self.is_on {
            *self.set(level) = Levels {
                all_below: level,
                others: BTreeSet::new(),
            };
        }
    }

    /// Blames the levels that have pruned a variable.
    pub fn blame_pruners(&mut self, level: usize, variable: usize) {
        for position in 0..self.pruners[variable].len() {
            self.blame(level, self.pruners[variable][position]);
        }
    }

    /// Records that, at `level`, the decision of `culprit` helped to prune a variable.
    pub fn pruned(&mut self, level: usize, variable: usize, culprit: usize) {
        self.pruners[variable].push(culprit);
        self.prunings.push((level, variable));
    }

    /// Forgets the prunings of `level`.
    #[inline]
    pub fn undo(&mut self, level: usize) {
        while let Some((_, variable)) = self.prunings.pop_if(|&mut (made_at, _)| made_at >= level) {
            self.pruners[variable].pop();
        }
    }

    /// Forgets the sets of `level` and deeper, whose variables are being given up.
    pub fn forget_from(&mut self, level: usize) {
        self.sets.truncate(level);
    }

    /// The culprits of a level, ascending.
    pub fn of(&mut self, level: usize) -> impl Iterator<Item = usize> {
        let set = self.set(level);
        (0..set.all_below).chain(set.others.range(set.all_below..).copied())
    }

    /// Hands the set of `level` to its deepest culprit, and returns how many levels remain.
    pub fn jump_from(&mut self, level: usize) -> usize {
        let Levels {
            all_below,
            mut others,
        } = std::mem::take(self.set(level));
        let remaining = others
            .last()
            .map_or(0, |deepest| deepest + 1)
            .max(all_below);
        self.forget_from(remaining);
        if let Some(target) = remaining.checked_sub(1) {
            others.remove(&target);
            let set = self.set(target);
            set.all_below = set.all_below.max(all_below.min(target));
            if set.others.len() < others.len() {
                std::mem::swap(&mut set.others, &mut others);
            }
            set.others.extend(others);
        }
        remaining
    }

    fn set(&mut self, level: usize) -> &mut Levels {
        if self.sets.len() <= level {
            self.sets.resize_with(level + 1, Levels::default);
        }
        &mut self.sets[level]
    }
}
