//! The built-in orders on the general store.

use std::sync::Arc;

use super::{Brancher, BrancherSetup, Choice};
use crate::domain::{Atom, Reversible, Var};
use crate::model::Model;
use crate::packed::{Network, PAIR_WEIGHT};

/// A scan of all variables at each node would make the search of a huge model quadratic. Past this
/// many, conflict weights are compared only among the next few after the first open one.
const MOST_SCANNED: usize = 10_000;
const SCANNED_IN_A_HUGE_MODEL: usize = 64;

/// A domain with more values than this is halved, not tried value by value, which would make a path
/// as long as the domain.
const MOST_ENUMERATED: i64 = 1 << 12;

/// Which open variable to branch on. Ties go to the one that comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The first.
    Input,
    /// The one with the fewest values left.
    FewestValues,
    /// The one with the fewest values for each conflict that it had a part in, recent ones counting
    /// more.
    ConflictWeighted,
}

/// Branches on all of a model's variables in an [`Order`], smallest value first.
#[derive(Clone)]
pub(super) struct InOrder {
    vars: Vec<Var>,
    order: Order,
    /// The variables before this place are fixed.
    first_open: Reversible<usize>,
}

impl InOrder {
    pub fn new(model: &Model, order: Order) -> Self {
        Self { vars: model.vars().collect(), order, first_open: Reversible::default() }
    }
}

impl Brancher for InOrder {
    fn setup(&mut self, setup: &mut BrancherSetup<'_>) {
        self.first_open = setup.reversible(0);
        setup.reads_weights |= self.order == Order::ConflictWeighted;
    }

    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        let start = choice.get(self.first_open);
        let first = start + self.vars[start..].iter().position(|&var| !choice.is_fixed(var))?;
        choice.set(self.first_open, first);
        let is_huge = self.order == Order::ConflictWeighted && self.vars.len() > MOST_SCANNED;
        let scanned = self.vars[first..].iter().take(if is_huge {
            SCANNED_IN_A_HUGE_MODEL
        } else {
            usize::MAX
        });
        let open = scanned.copied().filter(|&var| !choice.is_fixed(var));
        let var = match self.order {
            Order::Input => self.vars[first],
            Order::FewestValues => open.min_by_key(|&var| choice.size(var))?,
            // The bits of positive floats are ordered as the floats are.
            Order::ConflictWeighted => {
                open.min_by_key(|&var| (choice.size(var) as f64 / choice.weight(var)).to_bits())?
            }
        };
        let (min, max) = (choice.min(var), choice.max(var));
        let is_wide = max - min > MOST_ENUMERATED && choice.size(var) > MOST_ENUMERATED as u64;
        Some(if is_wide {
            Atom::at_most(var, min + (max - min) / 2)
        } else {
            Atom::equal(var, min)
        })
    }
}

/// The twin of [`PackedOrder::BusiestPair`](crate::packed::PackedOrder::BusiestPair).
#[derive(Clone)]
pub(super) struct BusiestPair {
    network: Arc<Network>,
    /// For each variable, its values if it is open, and its weight as a peer.
    open: Vec<(u64, u32)>,
}

impl BusiestPair {
    pub fn new(network: Network) -> Self {
        Self { network: Arc::new(network), open: Vec::new() }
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
            let size = values.count_ones();
            (if size > 1 { values } else { 0 }, if size == 2 { PAIR_WEIGHT } else { 1 })
        }));
        let vars = choice.vars().iter().copied();
        let pairs = vars.clone().filter(|var| self.open[var.index()].1 == PAIR_WEIGHT);
        let var = (pairs.min_by_key(|&var| std::cmp::Reverse(self.rivals(var)))).or_else(|| {
            vars.filter(|&var| !choice.is_fixed(var)).min_by_key(|&var| choice.size(var))
        })?;
        Some(Atom::equal(var, choice.min(var)))
    }
}
