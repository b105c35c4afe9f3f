//! Singles and overlaps on the packed state, to their fixpoint.
//!
//! A sweep picks up to one single in each lane, and all of them are placed without a check. If two
//! contradict each other, the next sweep sees a variable with no value, or a closed one with two.

use super::plane::Plane;
use super::state::Work;
use crate::domain::ones;
use crate::packed::vector::Vector;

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
            for (value, live) in live.iter_mut().enumerate() {
                let counted = open.or(frame.placed[value].load(cpu, part));
                *live = counted.and(frame.possible[value].load(cpu, part));
                emptiest = emptiest.least(*live);
            }
            let (once, twice) = once_and_twice(&live, nothing);
            let all: V = self.layout.declared.open.load(cpu, part);
            broken = broken.or(all.without(once)).or(twice.and(all.without(open)));

            let naked = open.and(self.layout.lookouts.load(cpu, part)).without(twice);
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
        let (mut placed_any, mut open) = (false, self.frame.open);
        for block in 0..BYTES / 64 {
            let lanes = singles.slots.busy_lanes::<V>(self.cpu, block);
            placed_any |= lanes != 0;
            for lane in ones(lanes.into()).map(|lane| block * (512 / V::LANE_BITS) + lane) {
                let slot =
                    lane * V::LANE_BITS + singles.slots.lane::<V>(lane).trailing_zeros() as usize;
                self.place(
                    &mut open,
                    self.layout.var_at[slot].into(),
                    singles.values.lane::<V>(lane) as usize,
                );
            }
        }
        self.frame.open = open;
        placed_any
    }

    /// In each lane, a bit for each value that is newly confined to one of the lane's meetings.
    #[inline(always)]
    fn find_confined(&mut self) -> Plane<BYTES> {
        let (cpu, layout) = (self.cpu, self.layout);
        // For each value, a plane whose lane ends up empty if no place is outside some meeting. The
        // padding counts as outside, so a lane that need not hold the value confines nothing.
        let mut live = [Plane::<BYTES>::EMPTY; VALUES];
        for part in Plane::<BYTES>::parts::<V>() {
            let open: V = self.frame.open.load(cpu, part);
            for (value, live) in live.iter_mut().enumerate() {
                let possible: V = self.frame.possible[value].load(cpu, part);
                self.scratch.candidates[value].store(part, possible.and(open));
                live.store(part, possible.and(open.or(self.frame.placed[value].load(cpu, part))));
            }
        }
        let mut escapes = live;
        for outside in &layout.outside {
            for part in Plane::<BYTES>::parts::<V>() {
                for (escapes, live) in escapes.iter_mut().zip(&live) {
                    let here = live.load::<V>(cpu, part).and(outside.load(cpu, part));
                    escapes.store(part, here.least(escapes.load(cpu, part)));
                }
            }
        }
        let mut news = Plane::EMPTY;
        for part in Plane::<BYTES>::parts::<V>() {
            let (open, nothing) = (self.frame.open.load(cpu, part), V::splat(cpu, 0));
            let mut confined = nothing;
            for value in 0..VALUES {
                let escapes: V = escapes[value].load(cpu, part);
                let unplaced = live[value].load::<V>(cpu, part).meets(open);
                let bit = V::select(unplaced, V::splat(cpu, 1 << value), nothing);
                confined = confined.or(V::select(escapes.meets(escapes), nothing, bit));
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
        let mut removed = V::Bits::splat(cpu, 0);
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
                        for part in Plane::<BYTES>::parts::<V::Bits>() {
                            let lost =
                                rest.load::<V::Bits>(cpu, part).and(candidates.load(cpu, part));
                            removed = removed.or(lost);
                        }
                        self.frame.possible[value].exclude::<V::Bits>(cpu, rest);
                    }
                }
            },
        );
        !removed.is_empty()
    }
}

/// The slots that are in any of `planes`, and those in more than one. Counting in threes shortens
/// the chain of dependent instructions, which is what a sweep's time goes on.
#[inline(always)]
fn once_and_twice<V: Vector>(planes: &[V], nothing: V) -> (V, V) {
    let (mut once, mut twice) = (nothing, nothing);
    for three in planes.chunks(3) {
        let (mut here_once, mut here_twice) = (nothing, nothing);
        for &plane in three {
            here_twice = here_twice.or(here_once.and(plane));
            here_once = here_once.or(plane);
        }
        twice = twice.or(here_twice).or(once.and(here_once));
        once = once.or(here_once);
    }
    (once, twice)
}
