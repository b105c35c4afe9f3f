//! Two AVX2 registers that act as one vector of 32 lanes.

use super::avx2::{Avx2, Narrow};
use super::{Permute, Vector};

#[derive(Clone, Copy)]
pub(in crate::packed) struct Double(Narrow, Narrow);

impl Vector for Double {
    type Cpu = Avx2;
    type Mask = Self;
    type Bits = Self;

    const BYTES: usize = 2 * Narrow::BYTES;
    const LANE_BITS: usize = Narrow::LANE_BITS;

    #[inline(always)]
    fn splat(cpu: Avx2, lane: u32) -> Self {
        Self(Narrow::splat(cpu, lane), Narrow::splat(cpu, lane))
    }

    #[inline(always)]
    fn load(cpu: Avx2, bytes: &[u8]) -> Self {
        let (low, high) = bytes.split_at(Narrow::BYTES);
        Self(Narrow::load(cpu, low), Narrow::load(cpu, high))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        let (low, high) = bytes.split_at_mut(Narrow::BYTES);
        self.0.store(low);
        self.1.store(high);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0), self.1.and(other.1))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0), self.1.or(other.1))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0.without(other.0), self.1.without(other.1))
    }

    #[inline(always)]
    fn decrement(self) -> Self {
        Self(self.0.decrement(), self.1.decrement())
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self(self.0.least(other.0), self.1.least(other.1))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.or(self.1).is_empty()
    }

    #[inline(always)]
    fn meets(self, other: Self) -> Self {
        Self(self.0.meets(other.0), self.1.meets(other.1))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(Narrow::select(mask.0, yes.0, no.0), Narrow::select(mask.1, yes.1, no.1))
    }

    #[inline(always)]
    fn lanes(mask: Self) -> u32 {
        Narrow::lanes_of_both(mask.0, mask.1)
    }
}

/// AVX2 shuffles only within half a register, so each half is a window. A view is a register made of
/// one window and the next.
impl Permute for Double {
    const WINDOWS: usize = 4;
    const NOWHERE: u16 = u16::MAX;

    fn route(from: usize, to: usize) -> (usize, u16) {
        let low_byte = (from % 8 * 2) as u8;
        ((from / 8 + 4 - to / 8 % 2) % 4, u16::from_le_bytes([low_byte, low_byte + 1]))
    }

    #[inline(always)]
    fn permute(self, view: usize, indices: Self) -> Self {
        let source = match view {
            0 => self.0,
            1 => self.0.straddle(self.1),
            2 => self.1,
            _ => self.1.straddle(self.0),
        };
        Self(source.shuffle_halves(indices.0), source.shuffle_halves(indices.1))
    }
}
