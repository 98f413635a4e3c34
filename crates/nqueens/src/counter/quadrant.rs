//! Step 2: every way to put queens in one quadrant, listed by the columns and rows that they use.

use super::diagonals::{FROM_TOP_MIDDLE, Geometry, SHARED};
use super::lanes::Processor;
use super::list::{List, Masks};
use super::watch::{Halted, Watch};

/// For each column and row of a quadrant, the square's diagonals, unless no queen may stand there.
pub type Squares = Vec<Vec<Option<u64>>>;

/// The sets of rows of one half, by how many rows they have.
pub struct RowSets {
    pub by_size: Vec<Vec<usize>>,
    /// The position of each set among those of its size.
    position: Vec<usize>,
}

impl RowSets {
    pub fn new(geometry: Geometry) -> RowSets {
        // One size more than there can be, since the middle column can make one column more.
        let mut sets = RowSets {
            by_size: vec![Vec::new(); geometry.half + 2],
            position: Vec::new(),
        };
        for rows in 0..=geometry.all_lines() {
            let same_size = &mut sets.by_size[rows.count_ones() as usize];
            sets.position.push(same_size.len());
            same_size.push(rows);
        }
        sets
    }
}

pub struct Quadrant<'a> {
    row_sets: &'a RowSets,
    /// All the lists, end to end.
    placements: List,
    /// Where each list starts, and the next one after the last.
    starts: Vec<u32>,
    /// For each set of columns, the number of its first list.
    first_list: Vec<usize>,
}

impl<'a> Quadrant<'a> {
    /// Builds each list by adding a queen in its last column to lists with one column less.
    #[inline(always)]
    pub fn new(
        cpu: impl Processor,
        geometry: Geometry,
        row_sets: &'a RowSets,
        squares: &Squares,
        watch: &Watch,
    ) -> Result<Quadrant<'a>, Halted> {
        let mut table = Quadrant {
            row_sets,
            placements: List::default(),
            starts: vec![0, 1],
            first_list: vec![0],
        };
        table.placements.extend(&[0]);
        let mut list = List::default();
        for columns in 1..1usize << squares.len() {
            watch.go_on()?;
            let last = columns.ilog2() as usize;
            table.first_list.push(table.starts.len() - 1);
            for &rows in &row_sets.by_size[columns.count_ones() as usize] {
                list.truncate(0);
                let mut rows_left = rows;
                while rows_left != 0 {
                    let row = rows_left.trailing_zeros() as usize;
                    rows_left &= rows_left - 1;
                    if let Some(queen) = squares[last][row] {
                        list.extend_with_pairs(
                            cpu,
                            &[queen],
                            table.list(columns ^ 1 << last, rows ^ 1 << row),
                        );
                    }
                }
                table.placements.extend(list.masks().as_slice());
                table.starts.push(table.placements.len() as u32);
            }
        }
        table.first_list.push(table.starts.len() - 1);
        // The two quadrants use the same bits for different private diagonals.
        let kept = if geometry.is_odd {
            SHARED | FROM_TOP_MIDDLE
        } else {
            SHARED
        };
        for mask in table.placements.as_mut_slice() {
            *mask &= kept;
        }
        Ok(table)
    }

    /// The placements on exactly these columns and rows, of which there are equally many.
    #[inline(always)]
    fn list(&self, columns: usize, rows: usize) -> Masks<'_> {
        let list = self.first_list[columns] + self.row_sets.position[rows];
        self.placements
            .masks()
            .part(self.starts[list] as usize, self.starts[list + 1] as usize)
    }

    /// The lists on these columns, with their sets of rows in ascending order.
    #[inline(always)]
    pub fn lists(&self, columns: usize) -> impl DoubleEndedIterator<Item = Masks<'_>> {
        let all = self.placements.masks();
        let starts = &self.starts[self.first_list[columns]..=self.first_list[columns + 1]];
        starts
            .windows(2)
            .map(move |ends| all.part(ends[0] as usize, ends[1] as usize))
    }

    /// How many placements there are on these columns, over all rows.
    pub fn total(&self, columns: usize) -> u64 {
        u64::from(self.starts[self.first_list[columns + 1]] - self.starts[self.first_list[columns]])
    }
}
