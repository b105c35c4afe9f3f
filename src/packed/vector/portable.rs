//! Vectors of a single lane. Compilers turn the loops over them into whatever SIMD the target has.

use super::{Cpu, Vector};

#[derive(Clone, Copy)]
pub(in crate::packed) struct Portable;

impl Cpu for Portable {
    type Narrow = u16;
    type Wide = u32;

    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

macro_rules! vector {
    ($lane:ty) => {
        impl Vector for $lane {
            type Cpu = Portable;
            type Mask = bool;
            type Bits = u64;

            const BYTES: usize = size_of::<Self>();
            const LANE_BITS: usize = Self::BITS as usize;

            #[inline(always)]
            fn splat(_: Portable, lane: u32) -> Self {
                lane as Self
            }

            #[inline(always)]
            fn load(_: Portable, bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the bytes of one lane"))
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            #[inline(always)]
            fn and(self, other: Self) -> Self {
                self & other
            }

            #[inline(always)]
            fn or(self, other: Self) -> Self {
                self | other
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                self & !other
            }

            #[inline(always)]
            fn decrement(self) -> Self {
                self.wrapping_sub(1)
            }

            #[inline(always)]
            fn least(self, other: Self) -> Self {
                self.min(other)
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self == 0
            }

            #[inline(always)]
            fn meets(self, other: Self) -> bool {
                self & other != 0
            }

            #[inline(always)]
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                std::hint::select_unpredictable(mask, yes, no)
            }

            #[inline(always)]
            fn lanes(mask: bool) -> u32 {
                mask.into()
            }
        }
    };
}

vector!(u16);
vector!(u32);
vector!(u64);
