//! Vectors of 256 bits.

use std::arch::x86_64::*;

use super::{Cpu, Vector};

#[derive(Clone, Copy)]
pub(in crate::packed) struct Avx2(());

impl Cpu for Avx2 {
    type Narrow = Narrow;
    type Wide = Wide;

    fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found these features before it made `self`.
        unsafe { enabled(work) }
    }
}

macro_rules! vector {
    ($name:ident, $lane:ty, $splat:ident, $add:ident, $min:ident, $equal:ident) => {
        #[derive(Clone, Copy)]
        pub(in crate::packed) struct $name(__m256i);

        impl Vector for $name {
            type Cpu = Avx2;
            /// All ones in the lanes that say *no*, since AVX2 compares only for equality.
            type Mask = Self;
            type Bits = Self;

            const BYTES: usize = 32;
            const LANE_BITS: usize = <$lane>::BITS as usize;

            #[inline(always)]
            fn splat(_: Avx2, lane: u32) -> Self {
                // SAFETY: an `Avx2` exists only where the instructions do.
                Self(unsafe { $splat(lane as $lane) })
            }

            #[inline(always)]
            fn load(_: Avx2, bytes: &[u8]) -> Self {
                assert_eq!(bytes.len(), Self::BYTES);
                // SAFETY: as for `splat`; the length is checked, and any alignment will do.
                Self(unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) })
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                assert_eq!(bytes.len(), Self::BYTES);
                // SAFETY: `self` proves the instructions; the length is checked, and any alignment will do.
                unsafe { _mm256_storeu_si256(bytes.as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn and(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { _mm256_and_si256(self.0, other.0) })
            }

            #[inline(always)]
            fn or(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { _mm256_or_si256(self.0, other.0) })
            }

            #[inline(always)]
            fn without(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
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
                unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
            }

            #[inline(always)]
            fn meets(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { $equal(self.and(other).0, _mm256_setzero_si256()) })
            }

            #[inline(always)]
            fn select(mask: Self, yes: Self, no: Self) -> Self {
                // SAFETY: a vector exists only where the instructions do.
                Self(unsafe { _mm256_blendv_epi8(yes.0, no.0, mask.0) })
            }

            #[inline(always)]
            fn lanes(Self(mask): Self) -> u32 {
                // SAFETY: a vector exists only where the instructions do.
                let noes = unsafe {
                    if Self::LANE_BITS == 16 {
                        let (low, high) =
                            (_mm256_castsi256_si128(mask), _mm256_extracti128_si256(mask, 1));
                        _mm_movemask_epi8(_mm_packs_epi16(low, high))
                    } else {
                        _mm256_movemask_ps(_mm256_castsi256_ps(mask))
                    }
                };
                noes as u32 ^ ((1 << Self::LANES) - 1)
            }
        }
    };
}

vector!(Narrow, i16, _mm256_set1_epi16, _mm256_add_epi16, _mm256_min_epu16, _mm256_cmpeq_epi16);
vector!(Wide, i32, _mm256_set1_epi32, _mm256_add_epi32, _mm256_min_epu32, _mm256_cmpeq_epi32);

impl Narrow {
    /// The high half of `self`, and then the low half of `next`.
    #[inline(always)]
    pub(super) fn straddle(self, next: Self) -> Self {
        // SAFETY: a vector exists only where the instructions do.
        Self(unsafe { _mm256_permute2x128_si256(self.0, next.0, 0x21) })
    }

    /// Each byte gets the byte of its own half that its index names, or 0 if the index has its top bit set.
    #[inline(always)]
    pub(super) fn shuffle_halves(self, indices: Self) -> Self {
        // SAFETY: a vector exists only where the instructions do.
        Self(unsafe { _mm256_shuffle_epi8(self.0, indices.0) })
    }

    /// As `lanes` of two masks, with those of `high` after those of `low`.
    #[inline(always)]
    pub(super) fn lanes_of_both(low: Self, high: Self) -> u32 {
        // SAFETY: a vector exists only where the instructions do.
        let noes = unsafe {
            let interleaved = _mm256_packs_epi16(low.0, high.0);
            _mm256_movemask_epi8(_mm256_permute4x64_epi64(interleaved, 0b11_01_10_00))
        };
        !noes as u32
    }
}
