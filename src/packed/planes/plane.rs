//! A bit for each slot of the network, readable by slot, by lane, by word or by vector.

use crate::packed::vector::Vector;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Plane<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Plane<BYTES> {
    pub const EMPTY: Self = Self([0; BYTES]);
    pub const FULL: Self = Self([u8::MAX; BYTES]);

    pub fn of(slots: impl IntoIterator<Item = usize>) -> Self {
        let mut plane = Self::EMPTY;
        slots.into_iter().for_each(|slot| plane.set(slot, true));
        plane
    }

    #[inline(always)]
    pub fn has(&self, slot: usize) -> bool {
        self.0[slot / 8] >> (slot % 8) & 1 == 1
    }

    pub fn set(&mut self, slot: usize, present: bool) {
        self.0[slot / 8] = self.0[slot / 8] & !(1 << (slot % 8)) | u8::from(present) << (slot % 8);
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[index])
    }

    #[inline(always)]
    pub fn lane<V: Vector>(&self, lane: usize) -> u32 {
        match V::LANE_BITS {
            16 => u16::from_le_bytes(self.0.as_chunks().0[lane]).into(),
            _ => u32::from_le_bytes(self.0.as_chunks().0[lane]),
        }
    }

    /// A bit for each of `planes` that has `slot`.
    #[inline(always)]
    pub fn values_at<V: Vector>(planes: &[Self], slot: usize) -> u32 {
        let (lane, bit) = (slot / V::LANE_BITS, slot % V::LANE_BITS);
        let mut values = 0;
        for plane in planes.iter().rev() {
            values = 2 * values + u64::from(plane.lane::<V>(lane) & 1 << bit);
        }
        (values >> bit) as u32
    }

    /// The indices of the vectors that make up a plane.
    #[inline(always)]
    pub fn parts<V: Vector>() -> std::ops::Range<usize> {
        0..BYTES / V::BYTES
    }

    #[inline(always)]
    pub fn load<V: Vector>(&self, cpu: V::Cpu, part: usize) -> V {
        V::load(cpu, &self.0[part * V::BYTES..][..V::BYTES])
    }

    #[inline(always)]
    pub fn store<V: Vector>(&mut self, part: usize, vector: V) {
        vector.store(&mut self.0[part * V::BYTES..][..V::BYTES]);
    }

    /// Whether the two share a slot.
    #[inline(always)]
    pub fn meets<V: Vector>(&self, cpu: V::Cpu, other: &Self) -> bool {
        let mut shared = V::splat(cpu, 0);
        for part in Self::parts::<V>() {
            shared = shared.or(self.load::<V>(cpu, part).and(other.load(cpu, part)));
        }
        !shared.is_empty()
    }

    /// Adds the slots of `other`.
    #[inline(always)]
    pub fn include<V: Vector>(&mut self, cpu: V::Cpu, other: &Self) {
        for part in Self::parts::<V>() {
            self.store(part, self.load::<V>(cpu, part).or(other.load(cpu, part)));
        }
    }

    /// Removes the slots of `other`.
    #[inline(always)]
    pub fn exclude<V: Vector>(&mut self, cpu: V::Cpu, other: &Self) {
        for part in Self::parts::<V>() {
            self.store(part, self.load::<V>(cpu, part).without(other.load(cpu, part)));
        }
    }

    /// A bit for each lane of the `block`-th 64 bytes, set if the lane is not empty.
    #[inline(always)]
    pub fn busy_lanes<V: Vector>(&self, cpu: V::Cpu, block: usize) -> u32 {
        let mut busy = 0;
        for index in 0..64 / V::BYTES {
            let vector: V = self.load(cpu, block * (64 / V::BYTES) + index);
            busy |= V::lanes(vector.meets(vector)) << (index * V::LANES);
        }
        busy
    }

    /// Calls `visit` with the lane and the bit of each slot, in a loop whose only hard-to-predict
    /// branch is its end.
    #[inline(always)]
    pub fn for_each<V: Vector>(&self, cpu: V::Cpu, mut visit: impl FnMut(usize, usize)) {
        for block in 0..BYTES / 64 {
            let (mut lanes, mut visited) = (self.busy_lanes::<V>(cpu, block), 0);
            while lanes != 0 {
                let lane = block * (512 / V::LANE_BITS) + lanes.trailing_zeros() as usize;
                let bits = self.lane::<V>(lane) & !visited;
                visit(lane, bits.trailing_zeros() as usize);
                let is_last = bits & (bits - 1) == 0;
                visited = std::hint::select_unpredictable(is_last, 0, bits ^ (bits - 1));
                lanes &= lanes - u32::from(is_last);
            }
        }
    }
}
