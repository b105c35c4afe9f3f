//! Vectors in memory, readable by lane.

use crate::packed::vector::Vector;

pub(super) const RANKS: usize = 3;
pub(super) const LANES: usize = 32;
/// The lane that holds no variable and no rule. A permutation may read it where it has nothing to read.
pub(super) const IDLE: usize = LANES - 1;

/// A lane of one of the ranks: `rank * LANES + lane`.
pub(super) type Seat = usize;
/// A bit for each seat.
pub(super) type Seats = u128;

/// `N` vectors, whose lanes are numbered in one run.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Rows<const N: usize>([[[u8; 2]; LANES]; N]);

pub(super) type Row = Rows<1>;
pub(super) type Ranks = Rows<RANKS>;

impl<const N: usize> Rows<N> {
    pub const fn filled(bits: u16) -> Self {
        Self([[bits.to_le_bytes(); LANES]; N])
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> u16 {
        u16::from_le_bytes(self.0.as_flattened()[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, bits: u16) {
        self.0.as_flattened_mut()[lane] = bits.to_le_bytes();
    }

    #[inline(always)]
    pub fn load<V: Vector>(&self, cpu: V::Cpu, row: usize) -> V {
        V::load(cpu, self.0[row].as_flattened())
    }

    #[inline(always)]
    pub fn store<V: Vector>(&mut self, row: usize, vector: V) {
        vector.store(self.0[row].as_flattened_mut());
    }
}
