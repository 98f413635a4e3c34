//! Step 3: half boards, made of a placement from each of two quadrants.
//!
//! Only the two top quadrants have tables. A bottom half is a top half turned upside down.

use super::diagonals::{Geometry, upside_down};
use super::lanes::Processor;
use super::list::List;
use super::quadrant::{Quadrant, RowSets};

/// The columns that have their queen in one half of the board: those left of the centre, with the
/// middle column as the last of them, and those right of it.
#[derive(Clone, Copy)]
pub struct Columns {
    pub west: usize,
    pub east: usize,
}

pub struct Tables<'a> {
    pub geometry: Geometry,
    pub row_sets: &'a RowSets,
    pub west: Quadrant<'a>,
    pub east: Quadrant<'a>,
}

impl Tables<'_> {
    /// Lists every top half on these columns. `list_for` says which list a half goes to, if any,
    /// given the rows whose queen is on the west side.
    #[inline(always)]
    pub fn top_halves(
        &self,
        cpu: impl Processor,
        columns: Columns,
        lists: &mut [List; 2],
        list_for: impl Fn(usize) -> Option<usize>,
    ) {
        lists.iter_mut().for_each(|list| list.truncate(0));
        let row_sets = &self.row_sets.by_size[columns.west.count_ones() as usize];
        // The east has the rows that the west lacks, and complements come in the opposite order.
        let pairs = self
            .west
            .lists(columns.west)
            .zip(self.east.lists(columns.east).rev());
        for (&rows, (west, east)) in row_sets.iter().zip(pairs) {
            let Some(which) = list_for(rows) else {
                continue;
            };
            // The longer side goes four at a time, which wastes fewer lanes.
            let (shorter, longer) = std::hint::select_unpredictable(
                west.len() < east.len(),
                (west, east),
                (east, west),
            );
            lists[which].extend_with_pairs(cpu, shorter.as_slice(), longer);
        }
    }

    /// As [`top_halves`](Tables::top_halves), for the bottom of the board.
    #[inline(always)]
    pub fn bottom_halves(
        &self,
        cpu: impl Processor,
        columns: Columns,
        lists: &mut [List; 2],
        list_for: impl Fn(usize) -> Option<usize>,
    ) {
        self.top_halves(cpu, columns, lists, list_for);
        for list in lists {
            for mask in list.as_mut_slice() {
                *mask = upside_down(*mask);
            }
        }
    }
}
