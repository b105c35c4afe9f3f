//! The planes and tables that are computed once from a network's scopes.

use super::plane::Plane;
use crate::domain::{Var, ones};
use crate::packed::Network;

/// The slots of a variable, and those of the variables that share a rule with it.
pub(super) struct Footprint<const BYTES: usize> {
    pub own: Plane<BYTES>,
    pub peers: Plane<BYTES>,
}

/// Everything that backtracking restores.
#[derive(Clone, Copy)]
pub(super) struct Frame<const VALUES: usize, const BYTES: usize> {
    /// Where each value may still go. The slots of a closed variable are stale unless `placed`.
    pub possible: [Plane<BYTES>; VALUES],
    /// Where each value has gone. Here and in `possible`, a lane that need not hold the value has its
    /// top bit set as padding, so that it looks neither empty nor like a hidden single.
    pub placed: [Plane<BYTES>; VALUES],
    /// The variables that have not been given a value.
    pub open: Plane<BYTES>,
    /// In each lane, a bit for each *value* whose confinement to an overlap has been acted on.
    pub confined: Plane<BYTES>,
}

pub(super) struct Layout<const VALUES: usize, const BYTES: usize> {
    pub vars: Vec<Var>,
    pub origin: i64,
    pub declared: Frame<VALUES, BYTES>,
    pub footprints: Vec<Footprint<BYTES>>,
    pub var_at: Vec<u16>,
    /// Each variable's first slot; those slots as a plane; and how many words they span.
    pub home_of: Vec<u16>,
    pub homes: Plane<BYTES>,
    pub home_words: usize,
    /// One slot of each variable, spread evenly over the lanes, where it is seen to be a naked single.
    pub lookouts: Plane<BYTES>,
    /// Plane `k` has, in each lane, the slots that are outside that lane's `k`-th meeting.
    pub outside: Vec<Plane<BYTES>>,
    /// At `lane * outside.len() + k`, the variables that lose a value confined to that meeting.
    pub rest: Vec<Plane<BYTES>>,
    /// For each slot, a bit for each meeting of its lane that includes it.
    pub meetings_at: Vec<u64>,
    /// The lanes in which no two meetings share two slots, so that a value is confined only once.
    pub confines_once: Plane<BYTES>,
}

impl<const VALUES: usize, const BYTES: usize> Layout<VALUES, BYTES> {
    pub fn new(network: &Network, lane_bits: usize) -> Self {
        let mut slots_of = vec![Vec::new(); network.vars.len()];
        let mut var_at = vec![0; BYTES * 8];
        for (index, lane) in network.lanes.rules.iter().enumerate() {
            for (slot, var) in (index * lane_bits..).zip(&lane.vars) {
                slots_of[var.index()].push(slot);
                var_at[slot] = var.index() as u16;
            }
        }
        let plane_of =
            |vars: &[Var]| Plane::of(vars.iter().flat_map(|v| &slots_of[v.index()]).copied());
        let footprint = |(&var, peers): (_, &Vec<_>)| Footprint {
            own: plane_of(&[var]),
            peers: plane_of(peers),
        };
        let homes = slots_of.iter().map(|slots| slots[0]);
        let most_meetings =
            network.lanes.rules.iter().map(|lane| lane.meetings.len()).max().unwrap_or(0);
        let mut layout = Self {
            vars: network.vars.clone(),
            origin: network.origin,
            declared: Self::declared(network, &slots_of, lane_bits),
            footprints: network.vars.iter().zip(&network.peers).map(footprint).collect(),
            var_at,
            home_of: homes.clone().map(|slot| slot as u16).collect(),
            homes: Plane::of(homes.clone()),
            home_words: homes.max().map_or(0, |last| last / 64 + 1),
            lookouts: Plane::of(spread(&slots_of, lane_bits, network.lanes.rules.len())),
            outside: vec![Plane::FULL; most_meetings],
            rest: vec![Plane::EMPTY; network.lanes.rules.len() * most_meetings],
            meetings_at: vec![0; BYTES * 8],
            confines_once: Plane::EMPTY,
        };
        for (index, lane) in network.lanes.rules.iter().enumerate() {
            let first = index * lane_bits;
            let mut insides = Vec::new();
            for (k, meeting) in lane.meetings.iter().enumerate() {
                let outside: u64 = meeting.outside.iter().map(|position| 1 << position).sum();
                insides.push(((1 << lane.vars.len()) - 1) & !outside);
                for slot in ones(insides[k]).map(|position| first + position) {
                    layout.outside[k].set(slot, false);
                    layout.meetings_at[slot] |= 1 << k;
                }
                layout.rest[index * most_meetings + k] = plane_of(&meeting.rest);
            }
            let once = (0..insides.len())
                .all(|k| insides[..k].iter().all(|other| (other & insides[k]).count_ones() < 2));
            (first..first + lane_bits).for_each(|slot| layout.confines_once.set(slot, once));
        }
        layout
    }

    fn declared(
        network: &Network,
        slots_of: &[Vec<usize>],
        lane_bits: usize,
    ) -> Frame<VALUES, BYTES> {
        let padding = |value: usize| {
            let is_required = move |lane: usize| {
                network.lanes.rules.get(lane).is_some_and(|lane| lane.required >> value & 1 == 1)
            };
            let lanes = (0..BYTES * 8 / lane_bits).filter(move |&lane| !is_required(lane));
            lanes.map(move |lane| (lane + 1) * lane_bits - 1)
        };
        let candidates = |value: usize| {
            let vars = slots_of.iter().zip(&network.declared);
            vars.filter(move |(_, values)| *values >> value & 1 == 1).flat_map(|(slots, _)| slots)
        };
        Frame {
            possible: std::array::from_fn(|v| Plane::of(padding(v).chain(candidates(v).copied()))),
            placed: std::array::from_fn(|value| Plane::of(padding(value))),
            open: Plane::of(slots_of.iter().flatten().copied()),
            confined: Plane::EMPTY,
        }
    }
}

/// For each variable, its slot in the lane that has been chosen least so far.
fn spread(slots_of: &[Vec<usize>], lane_bits: usize, lanes: usize) -> impl Iterator<Item = usize> {
    let mut chosen = vec![0; lanes];
    slots_of.iter().filter_map(move |slots| {
        let &slot = slots.iter().min_by_key(|&slot| chosen[slot / lane_bits])?;
        chosen[slot / lane_bits] += 1;
        Some(slot)
    })
}
