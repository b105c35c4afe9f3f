//! Every operation of each instruction set that this processor has, against the portable form.

use super::{Avx2, Avx512, Cpu, Double, Permute, Portable, Vector};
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

fn matches_portable<V: Vector, Lane: Vector<Cpu = Portable>>(cpu: V::Cpu) {
    let mut random = Random::new(1);
    for rarity in (1..200).cycle().take(2000) {
        let mut byte = |_| if random.below(rarity) == 0 { random.below(256) as u8 } else { 0 };
        let (a, b): ([u8; 64], [u8; 64]) =
            (std::array::from_fn(&mut byte), std::array::from_fn(byte));
        assert_eq!(cpu.run(|| results::<V>(cpu, &a, &b)), results::<Lane>(Portable, &a, &b));
    }
}

fn follows_every_route<V: Permute>(cpu: V::Cpu) {
    let load = |lanes: [u16; 32]| V::load(cpu, lanes.map(u16::to_le_bytes).as_flattened());
    let source = std::array::from_fn(|lane| (31 - lane as u16) * 0x0203);
    for (from, to) in (0..32).flat_map(|from| (0..32).map(move |to| (from, to))) {
        let (view, index) = V::route(from, to);
        let (mut indices, mut expected, mut read) = ([V::NOWHERE; 32], [0; 32], [0; 64]);
        (indices[to], expected[to]) = (index, source[from]);
        cpu.run(|| load(source).permute(view, load(indices)).store(&mut read));
        assert_eq!(read, expected.map(u16::to_le_bytes).as_flattened(), "from {from} to {to}");
    }
}

#[test]
#[cfg_attr(not(target_feature = "avx2"), ignore = "needs a processor with AVX2")]
fn avx2_matches_the_portable_form() {
    let cpu = Avx2::detect().expect("this processor has no AVX2");
    matches_portable::<<Avx2 as Cpu>::Narrow, u16>(cpu);
    matches_portable::<<Avx2 as Cpu>::Wide, u32>(cpu);
    matches_portable::<Double, u16>(cpu);
    follows_every_route::<Double>(cpu);
}

#[test]
#[cfg_attr(not(target_feature = "avx512f"), ignore = "needs a processor with AVX-512")]
fn avx512_matches_the_portable_form() {
    let cpu = Avx512::detect().expect("this processor has no AVX-512");
    matches_portable::<<Avx512 as Cpu>::Narrow, u16>(cpu);
    matches_portable::<<Avx512 as Cpu>::Wide, u32>(cpu);
    follows_every_route::<<Avx512 as Cpu>::Narrow>(cpu);
}
