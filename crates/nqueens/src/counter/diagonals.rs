//! Step 1: a partial board as one word, with a bit for each diagonal that it uses.
//!
//! The origin is the centre of the board, and `half` is ⌊n/2⌋. Only the diagonals within
//! `half − 1` of a long one cross from one quadrant to another. These *shared* diagonals take the
//! six high bits of each byte. The two low bits hold a quadrant's private diagonals while its
//! table is built.

/// The bits of the shared diagonals.
pub const SHARED: u64 = 0xfcfc_fcfc_fcfc_fcfc;

/// The diagonal x + y = `half`. On an odd board the top square of the middle column is on it, and
/// so are squares of the right quadrant; it gets a bit that the join never reads.
pub const FROM_TOP_MIDDLE: u64 = 1 << 57;

/// Coordinates here are doubled, so that they are whole on an even board too.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub half: usize,
    pub is_odd: bool,
}

impl Geometry {
    pub fn new(n: usize) -> Geometry {
        Geometry {
            half: n / 2,
            is_odd: n % 2 == 1,
        }
    }

    /// The coordinate of a row or column of one half, numbered from the centre outwards.
    pub fn coordinate(self, line: usize) -> i32 {
        2 * line as i32 + 1 + i32::from(self.is_odd)
    }

    /// The set of all the rows, or columns, of one half.
    pub fn all_lines(self) -> usize {
        (1 << self.half) - 1
    }

    /// How many bytes of a mask the shared diagonals reach into.
    pub fn shared_bytes(self) -> usize {
        (2 * self.half).saturating_sub(1).div_ceil(3)
    }

    /// The two diagonals through a square of the top half or the middle row.
    pub fn square(self, x: i32, y: i32) -> u64 {
        self.diagonal((x + y) / 2, 0) | self.diagonal((x - y) / 2, 1)
    }

    /// Sums are family 0 and differences family 1. Those with the same number are neighbours, so
    /// that turning the board upside down swaps neighbouring bits.
    fn diagonal(self, number: i32, family: i32) -> u64 {
        let half = self.half as i32;
        if number.abs() < half {
            let pair = number + half - 1;
            1 << (8 * (pair / 3) + 2 + 2 * (pair % 3) + family)
        } else if self.is_odd && number == half {
            FROM_TOP_MIDDLE
        } else {
            let private = number.abs() - half;
            1 << (8 * (private / 2) + private % 2)
        }
    }
}

/// The mask of the same queens reflected in the middle row.
#[inline(always)]
pub fn upside_down(mask: u64) -> u64 {
    const SUMS: u64 = 0x5555_5555_5555_5555;
    (mask & SUMS) << 1 | (mask >> 1) & SUMS
}
