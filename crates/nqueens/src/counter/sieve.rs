//! Step 5: spares the join most of its pairs.
//!
//! The masks that use some diagonal need meet only the probes that do not. So the masks are split
//! on a diagonal that both sides often use, again and again, down to single blocks.

use super::diagonals::SHARED;
use super::join::{BLOCK, Block};
use super::lanes::{Four, Processor};
use super::list::{List, Masks};
use super::watch::{Halted, Watch};

/// How many masks of each side are looked at to choose a diagonal. A count must fit a byte.
const SAMPLE: usize = 128;

/// The lists that one split makes.
struct Split {
    users: List,
    others: List,
    probes: List,
}

#[derive(Default)]
pub struct Sieve {
    block: Box<Block>,
    /// Lists to reuse.
    spare: Vec<List>,
}

impl Sieve {
    /// The number of pairs, one from each side, that have no diagonal in common.
    pub fn count_pairs(
        &mut self,
        cpu: impl Processor,
        bytes: usize,
        a: Masks,
        b: Masks,
        watch: &Watch,
    ) -> Result<u64, Halted> {
        // Making a block costs about as much as this many probes.
        let cost =
            |masks: Masks, probes: Masks| masks.len().div_ceil(BLOCK) * (probes.len() + BLOCK);
        let (masks, probes) = if cost(a, b) <= cost(b, a) {
            (a, b)
        } else {
            (b, a)
        };
        match bytes {
            ..=5 => self.count::<5>(cpu, masks, probes, watch),
            6 => self.count::<6>(cpu, masks, probes, watch),
            7 => self.count::<7>(cpu, masks, probes, watch),
            _ => self.count::<8>(cpu, masks, probes, watch),
        }
    }

    fn count<const BYTES: usize>(
        &mut self,
        cpu: impl Processor,
        masks: Masks,
        probes: Masks,
        watch: &Watch,
    ) -> Result<u64, Halted> {
        if probes.len() == 0 {
            return Ok(0);
        }
        watch.go_on()?;
        if masks.len() > BLOCK {
            let mut spare = || self.spare.pop().unwrap_or_default();
            let mut split = Split {
                others: spare(),
                users: spare(),
                probes: spare(),
            };
            if cpu.run(
                #[inline(always)]
                || split.fill(cpu, masks, probes),
            ) {
                let with =
                    self.count::<BYTES>(cpu, split.users.masks(), split.probes.masks(), watch)?;
                self.spare.extend([split.probes, split.users]);
                let without = self.count::<BYTES>(cpu, split.others.masks(), probes, watch)?;
                self.spare.push(split.others);
                return Ok(with + without);
            }
            self.spare.extend([split.probes, split.users, split.others]);
        }
        let join = |block| {
            cpu.run(
                #[inline(always)]
                || self.block.join::<BYTES>(block, probes.as_slice()),
            )
        };
        Ok(masks.as_slice().chunks(BLOCK).map(join).sum())
    }
}

impl Split {
    /// Splits on the best diagonal, unless that would only make more blocks.
    #[inline(always)]
    fn fill(&mut self, cpu: impl Processor, masks: Masks, probes: Masks) -> bool {
        let diagonal = busiest_diagonal(masks.as_slice(), probes.as_slice());
        for list in [&mut self.users, &mut self.others, &mut self.probes] {
            list.truncate(0);
        }
        self.users.extend_sieved(cpu, masks, diagonal, true);
        // A part-filled block costs as much as a full one, so there must be no more than before.
        let (users, blocks) = (self.users.len(), |count: usize| count.div_ceil(BLOCK));
        let fits = blocks(users) + blocks(masks.len() - users) == blocks(masks.len());
        let kept = if fits { users } else { users / BLOCK * BLOCK };
        if kept == 0 {
            return false;
        }
        self.others.extend(&self.users.masks().as_slice()[kept..]);
        self.others.extend_sieved(cpu, masks, diagonal, false);
        self.users.truncate(kept);
        self.probes.extend_sieved(cpu, probes, diagonal, false);
        // Each part is then smaller than the whole, on one side or the other.
        self.probes.len() < probes.len()
    }
}

/// The diagonal on which the most sampled pairs clash.
#[inline(always)]
fn busiest_diagonal(masks: &[u64], probes: &[u64]) -> u64 {
    let (ours, theirs) = (frequencies(masks), frequencies(probes));
    let mut best = 0;
    for shift in 0..8 {
        for (byte, (a, b)) in ours[shift]
            .to_le_bytes()
            .into_iter()
            .zip(theirs[shift].to_le_bytes())
            .enumerate()
        {
            best = best.max((u32::from(a) * u32::from(b)) << 6 | (8 * byte + shift) as u32);
        }
    }
    1 << (best % 64)
}

/// How often each shared diagonal is used in a sample: byte `b` of word `s` is for bit `8b + s`.
#[inline(always)]
fn frequencies(masks: &[u64]) -> [u64; 8] {
    let fours = masks.as_chunks().0;
    let mut counts = [Four::default(); 8];
    for &four in fours
        .iter()
        .step_by(fours.len().div_ceil(SAMPLE / 4).max(1))
    {
        for (shift, count) in counts.iter_mut().enumerate() {
            let bits =
                ((Four(four) & Four::splat(SHARED)) >> shift) & Four::splat(0x0101_0101_0101_0101);
            *count = *count + bits;
        }
    }
    counts.map(|count| count.0.iter().sum())
}
