//! The packed form for a network so small that all its domains fit in three vectors of 32 lanes.
//!
//! Each variable has a *seat*, one lane of one of the three *ranks*, which holds its set of values.
//! Each rule has a lane of a fourth vector. Permutations *gather* the domains of every rule's variables
//! into its lane, and *scatter* what the rules conclude back to the seats. One pass thus places all
//! the singles that there are, with no branch and no write to memory.

/// An array with an element for each rank. A closure or a loop here is not always unrolled.
macro_rules! each {
    (|$rank:ident| $element:expr) => {
        [
            {
                let $rank = 0;
                $element
            },
            {
                let $rank = 1;
                $element
            },
            {
                let $rank = 2;
                $element
            },
        ]
    };
}

mod choose;
mod propagate;
mod routes;
mod row;
mod seating;
mod wiring;

use self::row::Ranks;
use self::wiring::Wiring;
use super::vector::{Cpu, Permute};
use super::{Network, Packed, PackedOrder};
use crate::domain::{Atom, Relation};

/// The bits of a lane that stand for values.
const VALUES: u16 = 0x7fff;
/// The domain of a seat with no variable: one value, which no rule requires and no variable has.
const VACANT: u16 = !VALUES;

struct State<V: Permute> {
    cpu: V::Cpu,
    wiring: Wiring<V>,
    domains: Ranks,
    saved: Vec<Ranks>,
}

/// `None` if the network is too large or too tangled.
pub(super) fn pack<V: Permute>(cpu: V::Cpu, network: &Network) -> Option<Box<dyn Packed>> {
    let wiring = Wiring::new(network)?;
    Some(Box::new(State::<V> { cpu, domains: wiring.declared, wiring, saved: Vec::new() }))
}

impl<V: Permute> State<V> {
    #[inline(always)]
    fn domain(&self, var: usize) -> u16 {
        self.domains.get(self.wiring.seat_of[var])
    }

    #[inline(always)]
    fn smallest(&self, var: usize) -> i64 {
        self.wiring.origin + i64::from(self.domain(var).trailing_zeros())
    }

    /// The values that `atom` allows.
    #[inline(always)]
    fn accepted(&self, atom: Atom) -> u16 {
        let origin = self.wiring.origin;
        let below = |value: i64| (1 << value.saturating_sub(origin).clamp(0, 15)) - 1;
        let (under, up_to): (u16, u16) =
            (below(atom.value()), below(atom.value().saturating_add(1)));
        match atom.relation() {
            Relation::Equal => up_to ^ under,
            Relation::NotEqual => !(up_to ^ under),
            Relation::AtMost => up_to,
            Relation::AtLeast => !under,
        }
    }
}

impl<V: Permute> Packed for State<V> {
    fn reset(&mut self) {
        self.saved.clear();
        self.domains = self.wiring.declared;
    }

    fn save(&mut self) -> usize {
        self.cpu.run(
            #[inline(always)]
            || self.saved.push(self.domains),
        );
        self.saved.len() - 1
    }

    fn restore(&mut self, saved: usize) {
        self.cpu.run(
            #[inline(always)]
            || self.domains = self.saved[saved],
        );
        self.saved.truncate(saved);
    }

    fn impose(&mut self, atoms: &[Atom]) -> bool {
        atoms.iter().all(|&atom| {
            let seat = self.wiring.seat_of[atom.var().index()];
            let left = self.domains.get(seat) & self.accepted(atom);
            self.domains.set(seat, left);
            left != 0
        })
    }

    fn propagate(&mut self) -> bool {
        self.cpu.run(
            #[inline(always)]
            || self.reach_fixpoint(),
        )
    }

    fn choose(&mut self, order: PackedOrder) -> Option<Atom> {
        let var = self.cpu.run(
            #[inline(always)]
            || self.next_var(order),
        )?;
        Some(Atom::equal(self.wiring.vars[var], self.smallest(var)))
    }

    fn values(&self) -> Box<[i64]> {
        (0..self.wiring.vars.len()).map(|var| self.smallest(var)).collect()
    }
}
