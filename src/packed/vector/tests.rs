//! Every operation of each instruction set that this processor has, against the portable form.

use super::{Cpu, Permute, Portable, Vector};
use crate::random::Random;

/// The results of all operations on 64 bytes of each input, however many vectors that takes.
fn results<V: Vector>(cpu: V::Cpu, first: &[u8], second: &[u8]) -> (Vec<[u8; 64]>, u32, bool) {
    let (mut vectors, mut meeting, mut empty) = (vec![[0; 64]; 8], 0, true);
    for part in 0..64 / V::BYTES {
        let bytes = part * V::BYTES..(part + 1) * V::BYTES;
        let (a, b) = (V::load(cpu, &first[bytes.clone()]), V::load(cpu, &second[bytes.clone()]));
        let mask = a.meets(b);
        let splat = V::splat(cpu, 0x8001_8002);
        let all = [
            a,
            splat,
            a.and(b),
            a.or(b),
            a.without(b),
            a.decrement(),
            a.least(b),
            V::select(mask, a, b),
        ];
        for (vector, result) in all.into_iter().zip(&mut vectors) {
            vector.store(&mut result[bytes.clone()]);
        }
        meeting |= V::lanes(a.meets(b)) << (part * V::LANES);
        empty &= a.is_empty();
    }
    (vectors, meeting, empty)
}

fn matches_portable<C: Cpu>(cpu: C) {
    let mut random = Random::new(1);
    for rarity in (1..200).cycle().take(2000) {
        let mut byte = |_| if random.below(rarity) == 0 { random.below(256) as u8 } else { 0 };
        let (a, b): ([u8; 64], [u8; 64]) =
            (std::array::from_fn(&mut byte), std::array::from_fn(byte));
        let narrow = results::<<Portable as Cpu>::Narrow>(Portable, &a, &b);
        assert_eq!(cpu.run(|| results::<C::Narrow>(cpu, &a, &b)), narrow);
        let wide = results::<<Portable as Cpu>::Wide>(Portable, &a, &b);
        assert_eq!(cpu.run(|| results::<C::Wide>(cpu, &a, &b)), wide);
    }
}

#[test]
#[cfg_attr(not(target_feature = "avx2"), ignore = "needs a processor with AVX2")]
fn avx2_matches_the_portable_form() {
    matches_portable(super::Avx2::detect().expect("this processor has no AVX2"));
}

#[test]
#[cfg_attr(not(target_feature = "avx512f"), ignore = "needs a processor with AVX-512")]
fn avx512_matches_the_portable_form() {
    matches_portable(super::Avx512::detect().expect("this processor has no AVX-512"));
}

#[test]
#[cfg_attr(not(target_feature = "avx512f"), ignore = "needs a processor with AVX-512")]
fn avx512_permutes_as_indexing_does() {
    let cpu = super::Avx512::detect().expect("this processor has no AVX-512");
    let load = |bytes: &[u8]| <super::Avx512 as Cpu>::Narrow::load(cpu, bytes);
    let mut random = Random::new(1);
    for _ in 0..200 {
        let [lanes, indices, mut permuted]: [[u8; 64]; 3] =
            [(); 3].map(|()| std::array::from_fn(|_| random.below(256) as u8));
        cpu.run(|| load(&lanes).permute(load(&indices)).store(&mut permuted));
        let lane = |index: &[u8]| &lanes[usize::from(index[0] % 32) * 2..][..2];
        assert!(permuted.chunks(2).eq(indices.chunks(2).map(lane)));
    }
}
