//! Vectors of 512 bits.

use std::arch::x86_64::*;

use super::{Cpu, Permute, Vector};

#[derive(Clone, Copy)]
pub(in crate::packed) struct Avx512(());

impl Cpu for Avx512 {
    type Narrow = Narrow;
    type Wide = Wide;

    fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features before it made `self`.
        unsafe { enabled(work) }
    }
}

macro_rules! vector {
    ($name:ident, $lane:ty, $mask:ty, $splat:ident, $add:ident, $min:ident, $test:ident, $blend:ident) => {
        #[derive(Clone, Copy)]
        pub(in crate::packed) struct $name(__m512i);

        impl Vector for $name {
            type Cpu = Avx512;
            type Mask = $mask;
            type Bits = Self;

            const BYTES: usize = 64;
            const LANE_BITS: usize = <$lane>::BITS as usize;

            #[inline(always)]
            fn splat(_: Avx512, lane: u32) -> Self {
                // SAFETY: an `Avx512` exists only where the instructions do.
                Self(unsafe { $splat(lane as $lane) })
            }

            #[inline(always)]
            fn load(_: Avx512, bytes: &[u8]) -> Self {
                assert_eq!(bytes.len(), Self::BYTES);
                // SAFETY: as for `splat`; the length is checked, and any alignment will do.
                Self(unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) })
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                assert_eq!(bytes.len(), Self::BYTES);
                // SAFETY: `self` proves the instructions; the length is checked, and any alignment will do.
                unsafe { _mm512_storeu_si512(bytes.as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn and(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { _mm512_and_si512(self.0, other.0) })
            }

            #[inline(always)]
            fn or(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { _mm512_or_si512(self.0, other.0) })
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
            }

            #[inline(always)]
            fn decrement(self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { $add(self.0, $splat(-1)) })
            }

            #[inline(always)]
            fn least(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { $min(self.0, other.0) })
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                // SAFETY: a vector exists only where the instructions do.
                unsafe { _mm512_test_epi64_mask(self.0, self.0) == 0 }
            }

            #[inline(always)]
            fn meets(self, other: Self) -> $mask {
                // SAFETY: a vector exists only where the instructions do.
                unsafe { $test(self.0, other.0) }
            }

            #[inline(always)]
            fn select(mask: $mask, yes: Self, no: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { $blend(mask, no.0, yes.0) })
            }

            #[inline(always)]
            fn lanes(mask: $mask) -> u32 {
                mask.into()
            }
        }
    };
}

vector!(
    Narrow,
    i16,
    __mmask32,
    _mm512_set1_epi16,
    _mm512_add_epi16,
    _mm512_min_epu16,
    _mm512_test_epi16_mask,
    _mm512_mask_blend_epi16
);
vector!(
    Wide,
    i32,
    __mmask16,
    _mm512_set1_epi32,
    _mm512_add_epi32,
    _mm512_min_epu32,
    _mm512_test_epi32_mask,
    _mm512_mask_blend_epi32
);

impl Permute for Narrow {
    const WINDOWS: usize = 1;
    const NOWHERE: u16 = 31;

    fn route(from: usize, _: usize) -> (usize, u16) {
        (0, from as u16)
    }

    #[inline(always)]
    fn permute(self, _: usize, indices: Self) -> Self {
        // SAFETY: a vector exists only where the instructions do.
        Self(unsafe { _mm512_permutexvar_epi16(indices.0, self.0) })
    }
}
