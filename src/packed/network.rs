//! Recognises a model that can be packed, and gives each of its rules and variables a place.

use super::Packed;
use super::state::State;
use super::vector::Cpu;
use crate::constraints::all_different::{AllDifferent, Meeting, meetings};
use crate::domain::{Atom, Domains, Var};
use crate::ranking::SortByRank;

/// The sizes that the packed state is compiled for.
#[derive(Clone, Copy)]
enum Size {
    /// Sudoku up to 9×9.
    Small,
    /// Up to 16×16.
    Medium,
    /// Up to 25×25.
    Large,
    Largest,
}

impl Size {
    const ALL: [Self; 4] = [Self::Small, Self::Medium, Self::Large, Self::Largest];

    const fn values(self) -> usize {
        [9, 16, 25, 32][self as usize]
    }

    const fn lanes(self) -> usize {
        [32, 64, 80, 128][self as usize]
    }

    const fn lane_bits(self) -> usize {
        self.values().next_power_of_two()
    }

    const fn bytes(self) -> usize {
        self.lanes() * self.lane_bits() / 8
    }
}

/// Which of a lane's meetings include a slot is kept in one word.
const MOST_MEETINGS: usize = 64;

/// A rule with as many values as variables, or else a shelf for variables that are in no such rule.
pub(super) struct Lane {
    pub vars: Vec<Var>,
    /// The values that must have a place in it; none for a shelf.
    pub required: u64,
    pub meetings: Vec<Meeting>,
}

/// A network of all-different rules that fits the packed state.
pub(crate) struct Network {
    pub(super) vars: Vec<Var>,
    /// The value that plane 0, and bit 0 of a set of values, stands for.
    pub origin: i64,
    pub(super) declared: Vec<u64>,
    /// For each variable, those that share a rule with it.
    pub peers: Vec<Vec<Var>>,
    pub(super) lanes: Vec<Lane>,
    size: Size,
}

impl Network {
    /// `facts` are rules too: like assumptions, they narrow domains but make no rule tight.
    pub fn new(declared: &Domains, rules: &[&AllDifferent], facts: &[Atom]) -> Option<Self> {
        let vars = declared.vars();
        let origin = vars.iter().map(|&var| declared.min(var)).min()?;
        let span = vars.iter().map(|&var| declared.max(var)).max()?.abs_diff(origin) + 1;
        let largest = Size::Largest;
        let fits = span <= largest.values() as u64
            && vars.len() <= largest.lanes() * largest.lane_bits()
            && rules.iter().all(|rule| rule.terms.len() <= largest.values() && rule.is_plain());
        if !fits {
            return None;
        }
        let tight: Vec<_> = rules.iter().map(|rule| rule.tight_values(declared)).collect();
        if tight.iter().flatten().count() > largest.lanes() {
            return None;
        }
        let mut lanes = Vec::new();
        for (index, meetings) in
            meetings(rules, |rule| tight[rule].is_some()).into_iter().enumerate()
        {
            if meetings.len() > MOST_MEETINGS {
                return None;
            }
            if let Some(values) = &tight[index] {
                let required = values.values().map(|value| 1 << (value - origin)).sum();
                lanes.push(Lane { vars: rules[index].scope(), required, meetings });
            }
        }
        let mut homeless = vec![true; vars.len()];
        let (mut lanes, others) = disjoint_first(lanes, &mut homeless);
        let homeless: Vec<Var> = vars.iter().copied().filter(|var| homeless[var.index()]).collect();
        // A shelf keeps its top bit for padding.
        let shelves = |size: Size| homeless.chunks(size.lane_bits() - 1);
        let size = Size::ALL.into_iter().find(|&size| {
            span <= size.values() as u64
                && lanes.len() + others.len() + shelves(size).len() <= size.lanes()
        })?;
        lanes.extend(shelves(size).map(|vars| Lane {
            vars: vars.into(),
            required: 0,
            meetings: vec![],
        }));
        lanes.extend(others);
        let mut values: Vec<u64> = vars.iter().map(|&var| declared.window(var, origin)).collect();
        for fact in facts {
            let accepted = (0..span).filter(|&bit| fact.accepts(origin + bit as i64));
            values[fact.var().index()] &= accepted.map(|bit| 1 << bit).sum::<u64>();
        }
        Some(Self {
            vars: vars.to_vec(),
            origin,
            declared: values,
            peers: peers(vars.len(), rules),
            lanes,
            size,
        })
    }

    pub(super) fn pack<C: Cpu>(&self, cpu: C) -> Box<dyn Packed> {
        macro_rules! state {
            ($vector:ty, $size:expr) => {
                Box::new(State::<$vector, { $size.values() }, { $size.bytes() }>::new(cpu, self))
            };
        }
        match self.size {
            Size::Small => state!(C::Narrow, Size::Small),
            Size::Medium => state!(C::Narrow, Size::Medium),
            Size::Large => state!(C::Wide, Size::Large),
            Size::Largest => state!(C::Wide, Size::Largest),
        }
    }
}

/// Splits off lanes that share no variable, and clears `homeless` for the variables of all lanes.
/// A variable's first slot is its home, and branching is quicker when the homes lie close together.
fn disjoint_first(lanes: Vec<Lane>, homeless: &mut [bool]) -> (Vec<Lane>, Vec<Lane>) {
    let (disjoint, others): (Vec<_>, Vec<_>) = lanes.into_iter().partition(|lane| {
        let is_new = lane.vars.iter().all(|var| homeless[var.index()]);
        lane.vars.iter().for_each(|var| homeless[var.index()] &= !is_new);
        is_new
    });
    others.iter().flat_map(|lane| &lane.vars).for_each(|var| homeless[var.index()] = false);
    (disjoint, others)
}

fn peers(variables: usize, rules: &[&AllDifferent]) -> Vec<Vec<Var>> {
    let mut peers = vec![Vec::new(); variables];
    for scope in rules.iter().map(|rule| rule.scope()) {
        for var in &scope {
            peers[var.index()].extend(scope.iter().filter(|peer| peer.index() != var.index()));
        }
    }
    for peers in &mut peers {
        peers.sort_by_rank(|peer: &Var| peer.index() as u64);
        peers.dedup_by_key(|peer| peer.index());
    }
    peers
}
