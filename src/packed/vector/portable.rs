//! Vectors as small arrays, which compilers turn into whatever SIMD the target always has.

use std::array::from_fn;

use super::{Cpu, Vector};

#[derive(Clone, Copy)]
pub(in crate::packed) struct Portable;

impl Cpu for Portable {
    type Narrow = Narrow;
    type Wide = Wide;

    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

macro_rules! vector {
    ($name:ident, $lane:ty, $lanes:literal) => {
        #[derive(Clone, Copy)]
        pub(in crate::packed) struct $name([$lane; $lanes]);

        impl $name {
            #[inline(always)]
            fn zip(self, other: Self, combine: impl Fn($lane, $lane) -> $lane) -> Self {
                Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
            }
        }

        impl Vector for $name {
            type Cpu = Portable;
            /// All ones in the lanes that say *no*, since processors compare for equality.
            type Mask = Self;

            const BYTES: usize = size_of::<Self>();
            const LANE_BITS: usize = <$lane>::BITS as usize;

            #[inline(always)]
            fn splat(_: Portable, lane: u32) -> Self {
                Self([lane as $lane; $lanes])
            }

            #[inline(always)]
            fn load(_: Portable, bytes: &[u8]) -> Self {
                assert_eq!(bytes.len(), Self::BYTES);
                Self(from_fn(|lane| <$lane>::from_le_bytes(bytes.as_chunks().0[lane])))
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(self.0.map(<$lane>::to_le_bytes).as_flattened());
            }

            #[inline(always)]
            fn and(self, other: Self) -> Self {
                self.zip(other, |a, b| a & b)
            }

            #[inline(always)]
            fn or(self, other: Self) -> Self {
                self.zip(other, |a, b| a | b)
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                self.zip(other, |a, b| a & !b)
            }

            #[inline(always)]
            fn decrement(self) -> Self {
                self.zip(self, |a, _| a.wrapping_sub(1))
            }

            #[inline(always)]
            fn least(self, other: Self) -> Self {
                self.zip(other, <$lane>::min)
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.0.iter().fold(0, |any, lane| any | lane) == 0
            }

            #[inline(always)]
            fn meets(self, other: Self) -> Self {
                self.zip(other, |a, b| <$lane>::from(a & b == 0).wrapping_neg())
            }

            #[inline(always)]
            fn both(first: Self, second: Self) -> Self {
                first.or(second)
            }

            #[inline(always)]
            fn select(mask: Self, yes: Self, no: Self) -> Self {
                yes.without(mask).or(no.and(mask))
            }

            #[inline(always)]
            fn lanes(mask: Self) -> u32 {
                let bits = Self(from_fn(|lane| 1 << lane)).without(mask);
                bits.0.iter().fold(0, |all, bit| all | bit).into()
            }
        }
    };
}

vector!(Narrow, u16, 8);
vector!(Wide, u32, 4);
