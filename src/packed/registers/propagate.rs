//! Singles and overlaps in registers, to their fixpoint.

use super::row::{RANKS, Row};
use super::{State, VALUES};
use crate::domain::ones;
use crate::packed::vector::Permute;

impl<V: Permute> State<V> {
    /// False on a conflict.
    #[inline(always)]
    pub(super) fn reach_fixpoint(&mut self) -> bool {
        let mut domains = each!(|rank| self.domains.load::<V>(self.cpu, rank));
        loop {
            if !self.place_singles(&mut domains) {
                return false;
            }
            if !self.narrow_overlaps(&mut domains) {
                each!(|rank| self.domains.store(rank, domains[rank]));
                return true;
            }
        }
    }

    /// The lanes that have one value, and nothing in the others.
    #[inline(always)]
    fn singles(&self, domains: V) -> V {
        V::select(domains.meets(domains.decrement()), V::splat(self.cpu, 0), domains)
    }

    /// False on a conflict.
    #[inline(always)]
    fn place_singles(&self, domains: &mut [V; RANKS]) -> bool {
        let (cpu, wiring) = (self.cpu, &self.wiring);
        let required: V = wiring.required.load(cpu, 0);
        let mut fixed = each!(|rank| self.singles(domains[rank]));
        loop {
            let (taken, _) = wiring.gather.gather(cpu, fixed);
            let barred = wiring.scatter.scatter(cpu, taken);
            let left = each!(|rank| domains[rank].without(barred[rank]).or(fixed[rank]));

            let (once, twice) = wiring.gather.gather(cpu, left);
            let hidden = wiring.scatter.scatter(cpu, required.without(twice));
            let forced = each!(|rank| left[rank].and(hidden[rank]));
            *domains =
                each!(|rank| V::select(forced[rank].meets(forced[rank]), forced[rank], left[rank]));

            let homeless = required.without(once);
            let taken_twice = taken.and(twice).and(V::splat(cpu, VALUES.into()));
            let forced_twice = union(each!(|rank| forced[rank].and(forced[rank].decrement())));
            let emptiest = left[0].least(left[1]).least(left[2]);
            if !homeless.or(taken_twice).or(forced_twice).is_empty()
                || V::lanes(emptiest.meets(emptiest)) != u32::MAX
            {
                return false;
            }
            let known = std::mem::replace(&mut fixed, each!(|rank| self.singles(domains[rank])));
            if union(each!(|rank| fixed[rank].without(known[rank]))).is_empty() {
                return true;
            }
        }
    }

    /// A value that a rule must hold, and that is not on its side of an overlap, leaves the other side.
    /// Tells whether any did.
    #[inline(always)]
    fn narrow_overlaps(&self, domains: &mut [V; RANKS]) -> bool {
        let (cpu, before, mut narrowed) = (self.cpu, *domains, false);
        for overlaps in &self.wiring.overlaps {
            let (left, _) = overlaps.gather[0].gather(cpu, before);
            let (right, _) = overlaps.gather[1].gather(cpu, before);
            let from_right = right.without(left).and(overlaps.required[0].load(cpu, 0));
            let lost = from_right.or(left.without(right).and(overlaps.required[1].load(cpu, 0)));
            let mut lost_at = Row::filled(0);
            lost_at.store(0, lost);
            for lane in ones(V::lanes(lost.meets(lost)).into()) {
                let (values, members) =
                    (V::splat(cpu, lost_at.get(lane).into()), &overlaps.members[lane]);
                *domains = each!(|rank| domains[rank].without(values.and(members.load(cpu, rank))));
                narrowed = true;
            }
        }
        narrowed
    }
}

#[inline(always)]
fn union<V: Permute>([a, b, c]: [V; RANKS]) -> V {
    a.or(b).or(c)
}
