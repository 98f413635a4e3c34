//! Steps 6 and 7: the tasks, and the symmetries that leave only an eighth of them to do.
//!
//! A *task* fixes which columns have their queen in the top half, and counts those boards. A
//! *stage* is the tasks that share a pair of quadrant tables. An even board has one stage. An odd
//! board has one for each place of the middle row's queen.
//!
//! Any change to which boards a task counts, or to the order of tasks, needs a new
//! [`SCHEME`](super::SCHEME).

use std::cmp::{Ordering, Reverse};

use itertools::Itertools;

use super::diagonals::Geometry;
use super::halves::{Columns, Tables};
use super::lanes::Processor;
use super::list::List;
use super::quadrant::Squares;
use super::sieve::Sieve;
use super::watch::{Halted, Watch};

#[derive(Clone, Copy)]
pub enum Stage {
    /// An even board, or an odd one with a queen in the centre.
    ///
    /// Four sets describe a board: the west and the east columns of its top half, and the top and
    /// the bottom rows of its west half. The board's eight symmetries make each of these, or its
    /// complement, the first. Sets are ranked up to complement, and a board is counted only if its
    /// first set has the least rank and lacks the outermost line. If `m` of its sets tie for that
    /// rank, `m` of its eight images are counted, so each is worth 8/`m`.
    Symmetric,
    /// The middle row's queen is in this east column, and the middle column's queen is in the top
    /// half, further from the centre. Exactly one image of a board is like that, so it is worth 8.
    Beside(usize),
}

impl Stage {
    pub fn all(geometry: Geometry) -> impl Iterator<Item = Stage> {
        let columns = if geometry.is_odd {
            geometry.half.saturating_sub(1)
        } else {
            0
        };
        (0..columns).map(Stage::Beside).chain([Stage::Symmetric])
    }

    /// The squares of the west and of the east quadrant.
    pub fn squares(self, geometry: Geometry) -> [Squares; 2] {
        let lines = || (0..geometry.half).map(|line| geometry.coordinate(line));
        let queen_x = match self {
            Stage::Symmetric => geometry.is_odd.then_some(0),
            Stage::Beside(column) => Some(geometry.coordinate(column)),
        };
        let attacked = queen_x.map_or(0, |x| geometry.square(x, 0));
        let column = |x: i32| {
            let is_open = |y: i32| Some(x) != queen_x && (x != 0 || Some(y) > queen_x);
            lines()
                .map(|y| {
                    Some(geometry.square(x, y)).filter(|mask| is_open(y) && mask & attacked == 0)
                })
                .collect()
        };
        let middle = matches!(self, Stage::Beside(_)).then_some(0);
        [
            lines().map(|x| -x).chain(middle).map(column).collect(),
            lines().map(column).collect(),
        ]
    }

    /// The top half's columns in each task, scrambled so that any stretch is a fair sample.
    pub fn tasks(self, geometry: Geometry) -> Vec<u32> {
        let half = geometry.half;
        let (queens, barred) = match self {
            Stage::Symmetric => (half, geometry.all_lines() ^ geometry.all_lines() >> 1),
            Stage::Beside(column) => (half - 1, 1 << (half + column)),
        };
        // Both steps are one-to-one on numbers of this many bits.
        let all = (1u32 << (2 * half)) - 1;
        let mix = |number: u32| (number ^ number >> half).wrapping_mul(0x9e37_79b1) & all;
        let sets = (0..=all).map(|number| mix(mix(number)));
        sets.filter(|&set| set & barred as u32 == 0 && set.count_ones() as usize == queens)
            .collect()
    }

    /// Roughly what one of its tasks costs, against those of other stages. The further out the
    /// middle row's queen stands, the fewer places the middle column's has.
    pub fn cost(self, geometry: Geometry) -> f64 {
        match self {
            Stage::Symmetric => geometry.half.max(1) as f64,
            Stage::Beside(column) => (2 * geometry.half - column) as f64,
        }
    }

    /// The length of any stage's [`tasks`](Stage::tasks).
    pub fn task_count(geometry: Geometry) -> u64 {
        // Either kind takes `half` or `half − 1` out of all the columns but one.
        let half = geometry.half as u64;
        (1..half).fold(1, |ways, taken| ways * (2 * half - taken) / taken)
    }
}

/// The rank of each set of lines, the same for its complement. Those with the longest lists come
/// first, since later tasks skip the sets before their own.
pub fn ranks(tables: &Tables) -> Vec<usize> {
    let all = tables.geometry.all_lines();
    let length = |set: usize| tables.west.total(set) + tables.west.total(set ^ all);
    let mut ranks = vec![0; all + 1];
    for (rank, set) in (0..=all / 2)
        .sorted_by_key(|&set| Reverse(length(set)))
        .enumerate()
    {
        (ranks[set], ranks[set ^ all]) = (rank, rank);
    }
    ranks
}

/// What one thread needs to do tasks. Each side has its other halves, then its tied ones.
#[derive(Default)]
pub struct Worker {
    tops: [List; 2],
    bottoms: [List; 2],
    sieve: Sieve,
}

impl Worker {
    /// Three times the number of boards that a task stands for, which makes 8/3 a whole number.
    pub fn thirds(
        &mut self,
        cpu: impl Processor,
        stage: Stage,
        tables: &Tables,
        ranks: &[usize],
        task: u32,
        watch: &Watch,
    ) -> Result<u64, Halted> {
        let (half, all) = (tables.geometry.half, tables.geometry.all_lines());
        let mut top = Columns {
            west: task as usize & all,
            east: task as usize >> half,
        };
        let mut bottom = Columns {
            west: top.west ^ all,
            east: top.east ^ all,
        };
        let first = top.west;
        let ties_with_first = |set: usize| match (stage, ranks[set].cmp(&ranks[first])) {
            (Stage::Beside(_), _) | (_, Ordering::Greater) => Some(0),
            (_, Ordering::Equal) => Some(1),
            (_, Ordering::Less) => None,
        };
        let Some(east_ties) = ties_with_first(top.east) else {
            return Ok(0);
        };
        if let Stage::Beside(column) = stage {
            top.west |= 1 << half;
            bottom.east ^= 1 << column;
        }
        cpu.run(
            #[inline(always)]
            || tables.top_halves(cpu, top, &mut self.tops, ties_with_first),
        );
        if self.tops.iter().all(|tops| tops.len() == 0) {
            return Ok(0);
        }
        cpu.run(
            #[inline(always)]
            || tables.bottom_halves(cpu, bottom, &mut self.bottoms, ties_with_first),
        );

        // With no lines at all, a set is its own complement, and the board has half the images.
        let images = if half == 0 { 4 } else { 8 };
        let mut thirds = 0;
        for (top_ties, tops) in self.tops.iter().enumerate() {
            for (bottom_ties, bottoms) in self.bottoms.iter().enumerate() {
                let boards = self.sieve.count_pairs(
                    cpu,
                    tables.geometry.shared_bytes(),
                    tops.masks(),
                    bottoms.masks(),
                    watch,
                )?;
                thirds += boards * (3 * images / (1 + east_ties + top_ties + bottom_ties) as u64);
            }
        }
        Ok(thirds)
    }
}
