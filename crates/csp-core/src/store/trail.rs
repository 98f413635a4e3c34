//! The undo trail: an array of words that can be put back as it was at any open level.
//!
//! Everything that a search changes and must restore is a cell of this one array. Three private
//! ways of remembering keep that cheap:
//!
//! - an ordinary write records the cell's old word, once a level;
//! - the first few cells, the *block*, are copied whole when a level opens, so that writes to
//!   them cost nothing;
//! - clearing one bit of a long bit set records only which bit.

/// A cell's word, and the level that had last saved it, before a write.
struct Write {
    cell: u32,
    saved_at: u32,
    word: u64,
}

/// A cleared bit of the bit set that follows the cell `counter`.
struct Punch {
    counter: u32,
    bit: u32,
}

/// How long the two records were when a level opened.
struct Mark {
    writes: usize,
    punches: usize,
}

pub(crate) struct Trail {
    cells: Vec<u64>,
    /// The deepest level that has saved each cell.
    saved_at: Vec<u32>,
    writes: Vec<Write>,
    punches: Vec<Punch>,
    block: usize,
    /// The copy of the block for each open level, end to end.
    blocks: Vec<u64>,
    marks: Vec<Mark>,
}

impl Trail {
    pub fn new(cells: Vec<u64>, block: usize) -> Trail {
        let mut saved_at = vec![0; cells.len()];
        saved_at[..block].fill(u32::MAX);
        let (writes, punches, blocks, marks) = Default::default();
        Trail {
            cells,
            saved_at,
            writes,
            punches,
            block,
            blocks,
            marks,
        }
    }

    #[inline]
    pub fn get(&self, cell: usize) -> u64 {
        self.cells[cell]
    }

    #[inline]
    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    /// The cells that may be written freely.
    #[inline]
    pub fn block_mut(&mut self) -> &mut [u64] {
        &mut self.cells[..self.block]
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, word: u64) {
        if self.saved_at[cell] < self.marks.len() as u32 {
            self.save(cell);
        }
        self.cells[cell] = word;
    }

    fn save(&mut self, cell: usize) {
        let saved_at = std::mem::replace(&mut self.saved_at[cell], self.marks.len() as u32);
        self.writes.push(Write {
            cell: cell as u32,
            saved_at,
            word: self.cells[cell],
        });
    }

    /// Clears a set bit of the words after `counter`, and counts it there. Those cells must be
    /// changed in no other way.
    #[inline]
    pub fn punch(&mut self, counter: usize, bit: usize) {
        self.cells[counter] += 1;
        self.cells[counter + 1 + bit / 64] &= !(1 << (bit % 64));
        self.punches.push(Punch {
            counter: counter as u32,
            bit: bit as u32,
        });
    }

    #[inline]
    pub fn open_level(&mut self) {
        self.marks.push(Mark {
            writes: self.writes.len(),
            punches: self.punches.len(),
        });
        self.blocks.extend_from_slice(&self.cells[..self.block]);
    }

    /// Closes the deepest level, and restores every cell to what it was when that level opened.
    #[inline]
    pub fn undo_level(&mut self) {
        let Some(mark) = self.marks.pop() else { return };
        for write in self.writes[mark.writes..].iter().rev() {
            self.cells[write.cell as usize] = write.word;
            self.saved_at[write.cell as usize] = write.saved_at;
        }
        self.writes.truncate(mark.writes);
        for punch in &self.punches[mark.punches..] {
            let (counter, bit) = (punch.counter as usize, punch.bit as usize);
            self.cells[counter] -= 1;
            self.cells[counter + 1 + bit / 64] |= 1 << (bit % 64);
        }
        self.punches.truncate(mark.punches);
        let start = self.blocks.len() - self.block;
        self.cells[..self.block].copy_from_slice(&self.blocks[start..]);
        self.blocks.truncate(start);
    }
}
