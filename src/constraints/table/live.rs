//! Sets of a table's rows: those that hold some value, and the reversible set of those still live.

use fixedbitset::{Block, FixedBitSet};

use crate::domain::{Domains, Reversible};
use crate::propagation::Setup;

const BITS: usize = Block::BITS as usize;

/// The rows that hold one value in one column.
#[derive(Clone)]
pub(super) enum Support {
    /// `residue` is the block in which a live row was last found.
    Common { rows: FixedBitSet, residue: usize },
    /// Fewer rows than the table has blocks. Listing them keeps the memory linear in the table.
    Rare(Vec<usize>),
}

impl Support {
    pub fn new(rows: Vec<usize>, row_count: usize) -> Self {
        if rows.len() * BITS < row_count {
            return Self::Rare(rows);
        }
        let mut bits = FixedBitSet::with_capacity(row_count);
        bits.extend(rows);
        Self::Common { rows: bits, residue: 0 }
    }
}

#[derive(Clone)]
pub(super) struct LiveRows {
    blocks: Vec<Reversible<Block>>,
    /// The first `occupied` of these are the blocks that are not zero. An emptied block is swapped
    /// just past them, so restoring the count restores the set.
    order: Vec<usize>,
    occupied: Reversible<usize>,
    /// The marked rows; all zero between uses.
    marks: Vec<Block>,
}

impl LiveRows {
    pub fn all(row_count: usize, setup: &mut Setup<'_>) -> Self {
        let block = |first: usize| Block::MAX >> BITS.saturating_sub(row_count - first);
        let blocks: Vec<_> =
            (0..row_count).step_by(BITS).map(|first| setup.reversible(block(first))).collect();
        Self {
            order: (0..blocks.len()).collect(),
            occupied: setup.reversible(blocks.len()),
            marks: vec![0; blocks.len()],
            blocks,
        }
    }

    #[inline]
    pub fn is_empty(&self, domains: &Domains) -> bool {
        domains.get(self.occupied) == 0
    }

    /// Marks the live rows of `support`, for [`sift`](Self::sift).
    #[inline]
    pub fn mark(&mut self, support: &Support, domains: &Domains) {
        match support {
            Support::Common { rows, .. } => {
                let rows = rows.as_slice();
                for &block in &self.order[..domains.get(self.occupied)] {
                    self.marks[block] |= rows[block];
                }
            }
            Support::Rare(rows) => {
                for row in rows {
                    let block = row / BITS;
                    self.marks[block] |= domains.get(self.blocks[block]) & 1 << (row % BITS);
                }
            }
        }
    }

    /// Keeps the marked rows, or else the others, and tells whether any row died.
    #[inline]
    pub fn sift(&mut self, keep_marked: bool, domains: &mut Domains) -> bool {
        let flip = if keep_marked { 0 } else { Block::MAX };
        let (mut occupied, mut died) = (domains.get(self.occupied), false);
        for index in (0..occupied).rev() {
            let block = self.order[index];
            let before = domains.get(self.blocks[block]);
            let after = before & (std::mem::take(&mut self.marks[block]) ^ flip);
            died |= after != before;
            domains.set(self.blocks[block], after);
            if after == 0 {
                occupied -= 1;
                self.order.swap(index, occupied);
            }
        }
        domains.set(self.occupied, occupied);
        died
    }

    /// Whether some row of `support` is live.
    #[inline]
    pub fn meets(&self, support: &mut Support, domains: &Domains) -> bool {
        let live = |block: usize| domains.get(self.blocks[block]);
        match support {
            Support::Common { rows, residue } => {
                let meets = |block: usize| live(block) & rows.as_slice()[block] != 0;
                meets(*residue) || {
                    let occupied = &self.order[..domains.get(self.occupied)];
                    occupied.iter().find(|&&block| meets(block)).map(|&at| *residue = at).is_some()
                }
            }
            Support::Rare(rows) => rows.iter().any(|row| live(row / BITS) >> (row % BITS) & 1 == 1),
        }
    }
}
