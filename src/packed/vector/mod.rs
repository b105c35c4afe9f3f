//! The SIMD layer: the few operations that the packed network needs, on three instruction sets.
//! It holds all of the crate's `unsafe`.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod double;
mod portable;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;

pub(super) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(super) use {avx2::Avx2, avx512::Avx512, double::Double};

/// Proof that the processor has some instructions: only `detect` makes one. A vector can be made
/// only from such a proof, which is what makes its operations safe.
pub(super) trait Cpu: Copy + Send + 'static {
    /// Lanes of 16 bits.
    type Narrow: Vector<Cpu = Self>;
    /// Lanes of 32 bits.
    type Wide: Vector<Cpu = Self>;

    fn detect() -> Option<Self>;

    /// Calls `work` with the instructions enabled. It and all that it calls should be
    /// `#[inline(always)]`: a function left out of line is still correct, but slow.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Work that can be done with any instructions.
pub(super) trait Task {
    type Output;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

/// One register of unsigned lanes.
pub(super) trait Vector: Copy + 'static {
    type Cpu: Cpu;
    /// A yes or no for each lane.
    type Mask: Copy;
    /// The best vector for work that takes no notice of lanes.
    type Bits: Vector<Cpu = Self::Cpu>;

    const BYTES: usize;
    const LANE_BITS: usize;
    const LANES: usize = Self::BYTES * 8 / Self::LANE_BITS;

    /// The low bits of `lane` in every lane.
    fn splat(cpu: Self::Cpu, lane: u32) -> Self;
    /// Reads little-endian lanes. Panics unless there are exactly `BYTES` bytes.
    fn load(cpu: Self::Cpu, bytes: &[u8]) -> Self;
    /// The reverse of `load`.
    fn store(self, bytes: &mut [u8]);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Each lane minus one, wrapping.
    fn decrement(self) -> Self;
    /// The smaller of each two lanes.
    fn least(self, other: Self) -> Self;
    fn is_empty(self) -> bool;

    /// The lanes in which the two share a bit.
    fn meets(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// A bit for each lane, lane 0 lowest.
    fn lanes(mask: Self::Mask) -> u32;
}

/// A vector of 32 lanes that can be put in any order.
///
/// The lanes are in equal runs, or *windows*. In one permutation each lane can read from only one
/// window, which the permutation's *view* decides.
#[cfg(target_arch = "x86_64")]
pub(super) trait Permute: Vector {
    /// The number of windows, and of views.
    const WINDOWS: usize;
    /// The index that reads either the last lane or nothing.
    const NOWHERE: u16;

    /// The view and the index with which lane `to` reads lane `from`.
    fn route(from: usize, to: usize) -> (usize, u16);
    fn permute(self, view: usize, indices: Self) -> Self;
}
