//! Thirty-two sets of values side by side.
//!
//! The filters are plain loops over a row's lanes, without branches, which the compiler turns into vector instructions.

use std::ops::{Deref, DerefMut};

use crate::packed::vector::{Cpu, Vector};

pub(super) const LANES: usize = 32;

/// How many values a lane has room for.
pub(crate) const VALUES: i64 = u16::BITS as i64;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [u16; LANES]);

impl Deref for Row {
    type Target = [u16; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Row {
    /// A bit for each lane that has something which `other` lacks.
    #[inline(always)]
    pub fn beyond<C: Cpu>(&self, other: &Self, cpu: C) -> u32 {
        let (mut bytes, mut lanes) = ([[0; 2]; LANES], 0);
        for lane in 0..LANES {
            bytes[lane] = (self[lane] & !other[lane]).to_le_bytes();
        }
        for first in (0..LANES).step_by(C::Narrow::LANES) {
            let own = C::Narrow::load(cpu, bytes[first..][..C::Narrow::LANES].as_flattened());
            lanes |= C::Narrow::lanes(own.meets(own)) << first;
        }
        lanes
    }
}

/// Where a lane lies in a list of rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Place(u32);

impl Place {
    pub fn new(row: usize, lane: usize) -> Self {
        Self((row * LANES + lane) as u32)
    }

    #[inline(always)]
    pub fn read(self, rows: &[Row]) -> u16 {
        rows[self.0 as usize / LANES][self.0 as usize % LANES]
    }

    #[inline(always)]
    pub fn write(self, rows: &mut [Row], values: u16) {
        rows[self.0 as usize / LANES][self.0 as usize % LANES] = values;
    }
}

/// All bits, or none.
#[inline(always)]
pub(super) fn all_if(holds: bool) -> u16 {
    u16::from(holds).wrapping_neg()
}

/// The bits of `yes` where `mask` has them, and elsewhere those of `no`.
#[inline(always)]
pub(super) fn blend(mask: u16, yes: u16, no: u16) -> u16 {
    yes & mask | no & !mask
}

/// The bit of a set that has only one, and otherwise none.
#[inline(always)]
pub(super) fn single(values: u16) -> u16 {
    values & all_if(values & values.wrapping_sub(1) == 0)
}
