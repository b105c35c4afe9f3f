//! Singles and overlaps on the packed state, to their fixpoint.
//!
//! A sweep picks up to one single in each lane, and all of them are placed without a check. If two
//! contradict each other, the next sweep sees a variable with no value, or a closed one with two.

use super::plane::Plane;
use super::state::Work;
use super::vector::Vector;
use crate::domain::ones;

/// In each lane, the slots in which some one value must go, and that value.
struct Singles<const BYTES: usize> {
    slots: Plane<BYTES>,
    values: Plane<BYTES>,
}

impl<V: Vector, const VALUES: usize, const BYTES: usize> Work<'_, V, VALUES, BYTES> {
    #[inline(always)]
    pub fn propagate(&mut self) -> bool {
        let mut singles = Singles { slots: Plane::EMPTY, values: Plane::EMPTY };
        loop {
            if !self.find_singles(&mut singles) {
                return false;
            }
            if !self.place_singles(&singles) && !self.narrow_overlaps() {
                return true;
            }
        }
    }

    /// False on a conflict.
    #[inline(always)]
    fn find_singles(&self, singles: &mut Singles<BYTES>) -> bool {
        let (cpu, frame) = (self.cpu, &*self.frame);
        let nothing = V::splat(cpu, 0);
        let (mut broken, mut emptiest) = (nothing, V::splat(cpu, u32::MAX));
        for part in Plane::<BYTES>::parts::<V>() {
            let open: V = frame.open.load(cpu, part);
            let mut live = [nothing; VALUES];
            let (mut once, mut twice) = (nothing, nothing);
            for (value, live) in live.iter_mut().enumerate() {
                let counted = open.or(frame.placed[value].load(cpu, part));
                *live = counted.and(frame.possible[value].load(cpu, part));
                twice = twice.or(once.and(*live));
                once = once.or(*live);
                emptiest = emptiest.least(*live);
            }
            let all: V = self.layout.declared.open.load(cpu, part);
            broken = broken.or(all.without(once)).or(twice.and(all.without(open)));

            let naked = open.without(twice);
            let (mut slots, mut values) = (nothing, nothing);
            for (value, &live) in live.iter().enumerate() {
                let has_several_places = live.meets(live.decrement());
                let single = V::select(has_several_places, naked, open);
                let found = live.meets(single);
                slots = V::select(found, live.and(single), slots);
                values = V::select(found, V::splat(cpu, value as u32), values);
            }
            singles.slots.store(part, slots);
            singles.values.store(part, values);
        }
        broken.is_empty() && V::lanes(emptiest.meets(emptiest)) == u32::MAX >> (32 - V::LANES)
    }

    /// Tells whether there were any.
    #[inline(always)]
    fn place_singles(&mut self, singles: &Singles<BYTES>) -> bool {
        let mut placed_any = false;
        for block in 0..BYTES / 64 {
            let lanes = singles.slots.busy_lanes::<V>(self.cpu, block);
            placed_any |= lanes != 0;
            for lane in ones(lanes.into()).map(|lane| block * (512 / V::LANE_BITS) + lane) {
                let slot =
                    lane * V::LANE_BITS + singles.slots.lane::<V>(lane).trailing_zeros() as usize;
                self.place(
                    self.layout.var_at[slot].into(),
                    singles.values.lane::<V>(lane) as usize,
                );
            }
        }
        placed_any
    }

    /// In each lane, a bit for each value that is newly confined to one of the lane's meetings.
    #[inline(always)]
    fn find_confined(&mut self) -> Plane<BYTES> {
        let (cpu, layout) = (self.cpu, self.layout);
        let mut news = Plane::EMPTY;
        for part in Plane::<BYTES>::parts::<V>() {
            let open: V = self.frame.open.load(cpu, part);
            let mut confined = V::splat(cpu, 0);
            for value in 0..VALUES {
                let possible: V = self.frame.possible[value].load(cpu, part);
                let candidates = possible.and(open);
                self.scratch.candidates[value].store(part, candidates);
                // With the padding, so that a lane which need not hold the value confines nothing.
                let live = possible.and(open.or(self.frame.placed[value].load(cpu, part)));
                let unplaced = live.meets(open);
                let mut at_large = unplaced;
                for outside in &layout.outside {
                    at_large = V::both(at_large, live.meets(outside.load(cpu, part)));
                }
                let with_value = confined.or(V::splat(cpu, 1 << value));
                confined = V::select(at_large, confined, V::select(unplaced, with_value, confined));
            }
            let known = self.frame.confined.load(cpu, part);
            news.store(part, confined.without(known));
            self.frame.confined.store(part, confined.and(layout.confines_once.load(cpu, part)));
        }
        news
    }

    /// Tells whether it removed anything.
    #[inline(always)]
    fn narrow_overlaps(&mut self) -> bool {
        let (cpu, layout) = (self.cpu, self.layout);
        let mut removed = V::splat(cpu, 0);
        self.find_confined().for_each::<V>(
            cpu,
            #[inline(always)]
            |lane, value| {
                let candidates = &self.scratch.candidates[value];
                let places = candidates.lane::<V>(lane);
                let meetings_at = |bit: u32| layout.meetings_at[lane * V::LANE_BITS + bit as usize];
                for k in ones(meetings_at(places.trailing_zeros()) & meetings_at(places.ilog2())) {
                    if places & layout.outside[k].lane::<V>(lane) == 0 {
                        let rest = &layout.rest[lane * layout.outside.len() + k];
                        for part in Plane::<BYTES>::parts::<V>() {
                            let lost = rest.load::<V>(cpu, part).and(candidates.load(cpu, part));
                            removed = removed.or(lost);
                        }
                        self.frame.possible[value].exclude::<V>(cpu, rest);
                    }
                }
            },
        );
        !removed.is_empty()
    }
}
