//! The variable orders, on planes.

use super::plane::Plane;
use super::state::Work;
use crate::domain::Atom;
use crate::packed::vector::Vector;
use crate::packed::{PAIR_WEIGHT, PackedOrder};

impl<V: Vector, const VALUES: usize, const BYTES: usize> Work<'_, V, VALUES, BYTES> {
    #[inline(always)]
    pub fn choose(&self, order: PackedOrder) -> Option<Atom> {
        if (0..self.layout.home_words).all(|word| self.frame.open.word(word) == 0) {
            return None;
        }
        let var = match order {
            PackedOrder::Input => self.open_vars().next(),
            PackedOrder::FewestValues => self.fewest_values(),
            PackedOrder::BusiestPair => match self.busiest_pair() {
                None => self.fewest_values(),
                found => found,
            },
        }?;
        let smallest = self.values_at(self.layout.home_of[var].into()).trailing_zeros();
        Some(Atom::equal(self.layout.vars[var], self.layout.origin + i64::from(smallest)))
    }

    #[inline(always)]
    fn open_vars(&self) -> impl Iterator<Item = usize> {
        (0..self.layout.vars.len()).filter(|&var| self.is_open(var))
    }

    #[inline(always)]
    fn values_at(&self, slot: usize) -> u32 {
        Plane::values_at::<V>(&self.scratch.candidates, slot)
    }

    #[inline(always)]
    fn fewest_values(&self) -> Option<usize> {
        self.open_vars()
            .min_by_key(|&var| self.values_at(self.layout.home_of[var].into()).count_ones())
    }

    /// The homes of the variables that have two values.
    #[inline(always)]
    fn pairs(&self) -> Plane<BYTES> {
        let mut pairs = Plane::EMPTY;
        for part in Plane::<BYTES>::parts::<V>() {
            let [mut once, mut twice, mut thrice] = [V::splat(self.cpu, 0); 3];
            for plane in &self.scratch.candidates {
                let candidates = plane.load(self.cpu, part);
                thrice = thrice.or(twice.and(candidates));
                twice = twice.or(once.and(candidates));
                once = once.or(candidates);
            }
            pairs.store(part, twice.without(thrice).and(self.layout.homes.load(self.cpu, part)));
        }
        pairs
    }

    #[inline(always)]
    fn busiest_pair(&self) -> Option<usize> {
        let (layout, pairs) = (self.layout, self.pairs());
        // The score above the complement of the index, so that the largest key wins.
        let mut best = 0;
        pairs.for_each::<V>(
            self.cpu,
            #[inline(always)]
            |lane, bit| {
                let slot = lane * V::LANE_BITS + bit;
                let (var, values) = (layout.var_at[slot], self.values_at(slot));
                let peers = &layout.footprints[usize::from(var)].peers;
                let planes = [values.trailing_zeros(), values.ilog2()]
                    .map(|value| &self.scratch.candidates[value as usize]);
                let mut score = 1;
                for word in 0..layout.home_words {
                    let rivals = (planes[0].word(word) | planes[1].word(word)) & peers.word(word);
                    score += (rivals & layout.homes.word(word)).count_ones();
                    score += (PAIR_WEIGHT - 1) * (rivals & pairs.word(word)).count_ones();
                }
                best = best.max(score << 16 | u32::from(!var));
            },
        );
        (best != 0).then_some(usize::from(!(best as u16)))
    }
}
