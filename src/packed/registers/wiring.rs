//! The seats and permutations that are computed once from a network's scopes.

use super::routes::Routes;
use super::row::{IDLE, LANES, RANKS, Ranks, Row, Seat, Seats};
use super::seating::seat;
use super::{VACANT, VALUES};
use crate::domain::Var;
use crate::packed::Network;
use crate::packed::vector::Permute;

/// With more permutations than this for a rank to gather and scatter, planes are as quick.
const MOST_COST: usize = 16;

/// Up to a vector's worth of overlaps between two rules. Each has two *sides*: the variables of either
/// rule that are not in the other.
pub(super) struct Overlaps<V> {
    pub gather: [Routes<V>; 2],
    /// The values that the rule of each side must hold.
    pub required: [Row; 2],
    /// For each overlap, all bits set in the seats of both sides.
    pub members: Vec<Ranks>,
}

pub(super) struct Wiring<V> {
    pub vars: Vec<Var>,
    pub origin: i64,
    pub declared: Ranks,
    pub seat_of: Vec<Seat>,
    pub var_at: [u8; RANKS * LANES],
    /// For each seat, those that share a rule with it.
    pub peers: [Seats; RANKS * LANES],
    /// From seats to rules, and back.
    pub gather: Routes<V>,
    pub scatter: Routes<V>,
    pub required: Row,
    pub overlaps: Vec<Overlaps<V>>,
}

struct Side {
    vars: Vec<Var>,
    required: u64,
}

impl<V: Permute> Overlaps<V> {
    fn new(overlaps: &[[Side; 2]], seat_of: &[Seat]) -> Self {
        let mut wired = Self {
            gather: [Routes::new(), Routes::new()],
            required: [Row::filled(0); 2],
            members: vec![Ranks::filled(0); overlaps.len()],
        };
        for (lane, sides) in overlaps.iter().enumerate() {
            for (side, Side { vars, required }) in sides.iter().enumerate() {
                wired.required[side].set(lane, *required as u16);
                for seat in vars.iter().map(|var| seat_of[var.index()]) {
                    wired.gather[side].connect(seat / LANES, seat % LANES, lane);
                    wired.members[lane].set(seat, VALUES);
                }
            }
        }
        wired
    }
}

impl<V: Permute> Wiring<V> {
    pub fn new(network: &Network) -> Option<Self> {
        let required = network.rules.iter().map(|rule| &rule.required);
        let fits = network.vars.len() <= RANKS * IDLE
            && network.rules.len() <= IDLE
            && network.declared.iter().chain(required).all(|&values| values <= VALUES.into());
        if !fits {
            return None;
        }
        let overlaps = overlaps(network);
        let (seat_of, lane_of) =
            (seat_variables::<V>(network, &overlaps), seat_rules::<V>(network));
        let mut wiring = Self {
            vars: network.vars.clone(),
            origin: network.origin,
            declared: Ranks::filled(VACANT),
            var_at: [0; RANKS * LANES],
            peers: [0; RANKS * LANES],
            gather: Routes::new(),
            scatter: Routes::new(),
            required: Row::filled(0),
            overlaps: overlaps.chunks(LANES).map(|some| Overlaps::new(some, &seat_of)).collect(),
            seat_of,
        };
        for (var, &seat) in wiring.seat_of.iter().enumerate() {
            wiring.declared.set(seat, network.declared[var] as u16);
            wiring.var_at[seat] = var as u8;
            wiring.peers[seat] =
                network.peers[var].iter().map(|peer| 1 << wiring.seat_of[peer.index()]).sum();
        }
        for (lane, rule) in lane_of.into_iter().zip(&network.rules) {
            wiring.required.set(lane, rule.required as u16);
            for seat in rule.vars.iter().map(|var| wiring.seat_of[var.index()]) {
                wiring.gather.connect(seat / LANES, seat % LANES, lane);
                wiring.scatter.connect(seat / LANES, lane, seat % LANES);
            }
        }
        (wiring.gather.cost() + wiring.scatter.cost() <= MOST_COST).then_some(wiring)
    }
}

/// The meetings of all rules, with those that two rules have with each other as one.
fn overlaps(network: &Network) -> Vec<[Side; 2]> {
    let mut overlaps = Vec::new();
    for (index, rule) in network.rules.iter().enumerate() {
        for meeting in &rule.meetings {
            let other = &network.rules[meeting.other];
            if meeting.other > index || other.meetings.iter().all(|back| back.other != index) {
                let outside = meeting.outside.iter().map(|&at| rule.vars[at as usize]).collect();
                overlaps.push([
                    Side { vars: outside, required: rule.required },
                    Side { vars: meeting.rest.clone(), required: other.required },
                ]);
            }
        }
    }
    overlaps
}

fn seat_variables<V: Permute>(network: &Network, overlaps: &[[Side; 2]]) -> Vec<Seat> {
    let scopes = network.rules.iter().map(|rule| &rule.vars);
    let sides = overlaps.iter().flatten().map(|side| &side.vars);
    let indices = |vars: &Vec<Var>| vars.iter().map(|var| var.index()).collect();
    let groups: Vec<_> = scopes.chain(sides).map(indices).collect();
    seat(network.vars.len(), &groups, RANKS, V::WINDOWS)
}

fn seat_rules<V: Permute>(network: &Network) -> Vec<usize> {
    let mut rules_of = vec![Vec::new(); network.vars.len()];
    for (index, rule) in network.rules.iter().enumerate() {
        rule.vars.iter().for_each(|var| rules_of[var.index()].push(index));
    }
    seat(network.rules.len(), &rules_of, 1, V::WINDOWS)
}
