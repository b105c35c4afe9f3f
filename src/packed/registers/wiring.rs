//! The seats and permutations that are computed once from a network's scopes.

use super::row::{IDLE, LANES, RANKS, Ranks, Row, Seat, Seats};
use super::{VACANT, VALUES};
use crate::domain::Var;
use crate::packed::Network;

/// Permutations, in *rounds* of one for each rank. A lane that needs `n` seats of one rank takes `n` rounds.
#[derive(Default)]
pub(super) struct Routes {
    pub rounds: Vec<Ranks>,
}

/// Up to a vector's worth of overlaps between two rules. Each has two *sides*: the variables of either
/// rule that are not in the other.
pub(super) struct Overlaps {
    pub gather: [Routes; 2],
    /// The values that the rule of each side must hold.
    pub required: [Row; 2],
    /// For each overlap, all bits set in the seats of both sides.
    pub members: Vec<Ranks>,
}

pub(super) struct Wiring {
    pub vars: Vec<Var>,
    pub origin: i64,
    pub declared: Ranks,
    pub seat_of: Vec<Seat>,
    pub var_at: [u8; RANKS * LANES],
    /// For each seat, those that share a rule with it.
    pub peers: [Seats; RANKS * LANES],
    /// From seats to rules, and back.
    pub gather: Routes,
    pub scatter: Routes,
    pub required: Row,
    pub overlaps: Vec<Overlaps>,
}

struct Side {
    vars: Vec<Var>,
    required: u64,
}

impl Routes {
    /// Has lane `to` read lane `from`, in the first round in which it reads nothing for `rank`.
    fn connect(&mut self, rank: usize, from: usize, to: usize) {
        let lane = rank * LANES + to;
        let free = self.rounds.iter().position(|round| usize::from(round.get(lane)) == IDLE);
        let round = free.unwrap_or_else(|| {
            self.rounds.push(Ranks::filled(IDLE as u16));
            self.rounds.len() - 1
        });
        self.rounds[round].set(lane, from as u16);
    }
}

impl Overlaps {
    fn new(overlaps: &[[Side; 2]], seat_of: &[Seat]) -> Self {
        let mut wired = Self {
            gather: Default::default(),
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

impl Wiring {
    pub fn new(network: &Network) -> Option<Self> {
        let required = network.rules.iter().map(|rule| &rule.required);
        let fits = network.vars.len() <= RANKS * IDLE
            && network.rules.len() <= IDLE
            && network.declared.iter().chain(required).all(|&values| values <= VALUES.into());
        if !fits {
            return None;
        }
        let overlaps = overlaps(network);
        let scopes = network.rules.iter().map(|rule| &*rule.vars);
        let sides = overlaps.iter().flatten().map(|side| &*side.vars);
        let seat_of = seats(network.vars.len(), scopes.chain(sides));
        let mut wiring = Self {
            vars: network.vars.clone(),
            origin: network.origin,
            declared: Ranks::filled(VACANT),
            var_at: [0; RANKS * LANES],
            peers: [0; RANKS * LANES],
            gather: Routes::default(),
            scatter: Routes::default(),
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
        for (lane, rule) in network.rules.iter().enumerate() {
            wiring.required.set(lane, rule.required as u16);
            for seat in rule.vars.iter().map(|var| wiring.seat_of[var.index()]) {
                wiring.gather.connect(seat / LANES, seat % LANES, lane);
                wiring.scatter.connect(seat / LANES, lane, seat % LANES);
            }
        }
        Some(wiring)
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

/// Seats the variables so that each of `groups` is spread evenly over the ranks, and takes few rounds.
fn seats<'a>(variables: usize, groups: impl Iterator<Item = &'a [Var]>) -> Vec<Seat> {
    let (mut groups_of, mut seated) = (vec![Vec::new(); variables], Vec::new());
    for (index, group) in groups.enumerate() {
        group.iter().for_each(|var| groups_of[var.index()].push(index));
        seated.push([0; RANKS]);
    }
    let (mut filled, mut rank) = ([0; RANKS], RANKS - 1);
    let seat = |groups: Vec<usize>| {
        // Taking ties in turn keeps a regular pattern regular.
        let in_turn = (1..=RANKS).map(|step| (rank + step) % RANKS);
        let crowd = |&rank: &usize| groups.iter().map(|&group| seated[group][rank]).sum::<usize>();
        let least_crowded = in_turn.filter(|&rank| filled[rank] < IDLE).min_by_key(crowd);
        rank = least_crowded.expect("there are seats for all");
        groups.iter().for_each(|&group| seated[group][rank] += 1);
        filled[rank] += 1;
        rank * LANES + filled[rank] - 1
    };
    groups_of.into_iter().map(seat).collect()
}
