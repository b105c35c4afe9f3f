//! The variable orders, in registers.

use super::State;
use super::row::{LANES, RANKS, Seats};
use crate::packed::vector::Permute;
use crate::packed::{PAIR_WEIGHT, PackedOrder};

impl<V: Permute> State<V> {
    #[inline(always)]
    pub(super) fn next_var(&self, order: PackedOrder) -> Option<usize> {
        let domains = each!(|rank| self.domains.load::<V>(self.cpu, rank));
        let but_one = each!(|rank| domains[rank].and(domains[rank].decrement()));
        let open = seats::<V>(each!(|rank| but_one[rank].meets(but_one[rank])));
        if open == 0 {
            return None;
        }
        let pairs =
            open & !seats::<V>(each!(|rank| but_one[rank].meets(but_one[rank].decrement())));
        let mut open_vars =
            (0..self.wiring.vars.len()).filter(|&var| !self.domain(var).is_power_of_two());
        match order {
            PackedOrder::Input => open_vars.next(),
            PackedOrder::BusiestPair if pairs != 0 => Some(self.busiest(pairs, domains)),
            _ => open_vars.min_by_key(|&var| self.domain(var).count_ones()),
        }
    }

    #[inline(always)]
    fn busiest(&self, pairs: Seats, domains: [V; RANKS]) -> usize {
        // The score above the complement of the index, so that the largest key wins.
        let (mut best, mut unscored) = (0, pairs);
        while unscored != 0 {
            let seat = unscored.trailing_zeros() as usize;
            unscored &= unscored - 1;
            let values = V::splat(self.cpu, self.domains.get(seat).into());
            let rivals =
                seats::<V>(each!(|rank| domains[rank].meets(values))) & self.wiring.peers[seat];
            let score = rivals.count_ones() + (PAIR_WEIGHT - 1) * (rivals & pairs).count_ones();
            best = best.max(score << 8 | u32::from(!self.wiring.var_at[seat]));
        }
        usize::from(!(best as u8))
    }
}

#[inline(always)]
fn seats<V: Permute>(masks: [V::Mask; RANKS]) -> Seats {
    let [a, b, c] = each!(|rank| Seats::from(V::lanes(masks[rank])) << (rank * LANES));
    a | b | c
}
