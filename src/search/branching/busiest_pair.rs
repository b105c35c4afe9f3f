//! The default order for an all-different network, on the general store.

use std::sync::Arc;

use super::{Brancher, Choice};
use crate::domain::{Atom, Var};
use crate::packed::{Network, PAIR_WEIGHT};

/// The twin of [`PackedOrder::BusiestPair`](crate::packed::PackedOrder::BusiestPair).
#[derive(Clone)]
pub(in crate::search) struct BusiestPair {
    network: Arc<Network>,
    /// For each variable, its values if it is open, and its weight as a peer.
    open: Vec<(u64, u32)>,
}

impl BusiestPair {
    pub fn new(network: Arc<Network>) -> Self {
        Self { network, open: Vec::new() }
    }

    fn rivals(&self, var: Var) -> u32 {
        let (values, _) = self.open[var.index()];
        let rivals = self.network.peers[var.index()].iter().map(|peer| {
            let (theirs, weight) = self.open[peer.index()];
            u32::from(theirs & values != 0) * weight
        });
        rivals.sum()
    }
}

impl Brancher for BusiestPair {
    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        self.open.clear();
        self.open.extend(choice.vars().iter().map(|&var| {
            let values = choice.window(var, self.network.origin);
            // Clearing lowest bits is quicker than counting, on a processor that is not known to count.
            let without_lowest = |bits: u64| bits & bits.wrapping_sub(1);
            let (is_open, has_three) =
                (without_lowest(values) != 0, without_lowest(without_lowest(values)) != 0);
            (values * u64::from(is_open), if is_open & !has_three { PAIR_WEIGHT } else { 1 })
        }));
        let vars = choice.vars().iter().copied();
        let pairs = vars.clone().filter(|var| self.open[var.index()].1 == PAIR_WEIGHT);
        let var = (pairs.min_by_key(|&var| std::cmp::Reverse(self.rivals(var)))).or_else(|| {
            vars.filter(|&var| !choice.is_fixed(var)).min_by_key(|&var| choice.size(var))
        })?;
        Some(Atom::equal(var, choice.min(var)))
    }
}
