//! Step 4: counts the pairs of half boards that have no diagonal in common, 256 at a time.
//!
//! A *block* of 256 masks from one side is turned into tables: for each value of each byte of a
//! mask, the 256 bits that say which of the block it leaves compatible. A *probe* from the other
//! side then meets the whole block with one look-up and one AND for each of its bytes.

use super::lanes::Four;

pub const BLOCK: usize = 256;

/// The 64 rows of one byte, at four words each. A byte's two low bits are 0, so its value is the
/// position of its row; the three spare words let the compiler see that any byte is in bounds.
#[repr(align(64))]
struct ByteTable([u64; 256 + 3]);

pub struct Block {
    tables: [ByteTable; 8],
}

impl Default for Block {
    fn default() -> Block {
        Block {
            tables: std::array::from_fn(|_| ByteTable([0; 259])),
        }
    }
}

impl Block {
    /// The number of compatible pairs of at most 256 `masks` and any number of `probes`, which
    /// both have their shared diagonals in the first `BYTES` bytes.
    #[inline(always)]
    pub fn join<const BYTES: usize>(&mut self, masks: &[u64], probes: &[u64]) -> u64 {
        self.fill::<BYTES>(masks);
        // Counting bits is slow, so rows are first added bit by bit into these three, whose bits
        // are worth 1, 2 and 4 (Harley and Seal's method). Only the carry out of them is counted.
        let (mut ones, mut twos, mut fours, mut eights) =
            (Four::default(), Four::default(), Four::default(), 0);
        let (groups, rest) = probes.as_chunks::<8>();
        for p in groups {
            let a = add(
                &mut ones,
                self.compatible::<BYTES>(&p[0]),
                self.compatible::<BYTES>(&p[1]),
            );
            let b = add(
                &mut ones,
                self.compatible::<BYTES>(&p[2]),
                self.compatible::<BYTES>(&p[3]),
            );
            let first = add(&mut twos, a, b);
            let a = add(
                &mut ones,
                self.compatible::<BYTES>(&p[4]),
                self.compatible::<BYTES>(&p[5]),
            );
            let b = add(
                &mut ones,
                self.compatible::<BYTES>(&p[6]),
                self.compatible::<BYTES>(&p[7]),
            );
            let second = add(&mut twos, a, b);
            eights += add(&mut fours, first, second).count_ones();
        }
        let mut count =
            8 * eights + 4 * fours.count_ones() + 2 * twos.count_ones() + ones.count_ones();
        for probe in rest {
            count += self.compatible::<BYTES>(probe).count_ones();
        }
        count
    }

    #[inline(always)]
    fn compatible<const BYTES: usize>(&self, probe: &u64) -> Four {
        let mut row = Four::splat(!0);
        for (table, byte) in self.tables.iter().zip(probe.to_le_bytes()).take(BYTES) {
            row = row & Four::load(&table.0[usize::from(byte)..]);
        }
        row
    }

    #[inline(always)]
    fn fill<const BYTES: usize>(&mut self, masks: &[u64]) {
        // Bit 0 is no diagonal, and here marks the places that have no mask.
        let mut padded = [1; BLOCK];
        padded[..masks.len()].copy_from_slice(masks);
        let mut planes = [Four::default(); 64];
        for (plane, &four) in planes.iter_mut().zip(padded.as_chunks().0) {
            *plane = Four(four);
        }
        transpose(&mut planes);
        for byte in 0..BYTES {
            let users = &planes[8 * byte + 2..][..6];
            let (low, high) = (
                avoiding(!planes[0], &users[..3]),
                avoiding(Four::splat(!0), &users[3..]),
            );
            let rows = self.tables[byte].0.as_chunks_mut::<4>().0;
            for (eight_rows, high) in rows.as_chunks_mut::<8>().0.iter_mut().zip(high) {
                *eight_rows = low.map(|low| (low & high).0);
            }
        }
    }
}

/// For each set of three diagonals, which of `all` use none of them.
#[inline(always)]
fn avoiding(all: Four, users: &[Four]) -> [Four; 8] {
    let mut rows = [all; 8];
    for set in 1..8usize {
        rows[set] = rows[set & (set - 1)] & !users[set.trailing_zeros() as usize];
    }
    rows
}

/// Adds two rows to `sum`, each bit on its own, and returns the carries.
#[inline(always)]
fn add(sum: &mut Four, a: Four, b: Four) -> Four {
    let (either, before) = (a ^ b, *sum);
    *sum = either ^ before;
    (a & b) | (either & before)
}

/// Transposes the 64 × 64 bits of each lane, so that row `d` says which masks use diagonal `d`.
/// Each round swaps the off-diagonal quarters of squares half as wide as the last.
#[inline(always)]
fn transpose(rows: &mut [Four; 64]) {
    swap_quarters::<32>(rows);
    swap_quarters::<16>(rows);
    swap_quarters::<8>(rows);
    swap_quarters::<4>(rows);
    swap_quarters::<2>(rows);
    swap_quarters::<1>(rows);
}

#[inline(always)]
fn swap_quarters<const WIDTH: usize>(rows: &mut [Four; 64]) {
    let low_bits = Four::splat(u64::MAX / ((1 << WIDTH) + 1));
    for square in rows.chunks_exact_mut(2 * WIDTH) {
        let (upper, lower) = square.split_at_mut(WIDTH);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differences = ((*upper >> WIDTH) ^ *lower) & low_bits;
            (*upper, *lower) = (*upper ^ (differences << WIDTH), *lower ^ differences);
        }
    }
}
