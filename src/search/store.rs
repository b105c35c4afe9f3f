//! What the search loop needs of the domains, and the packed network in that role.

use super::general::General;
use crate::domain::{Atom, Source};
use crate::packed::{Packed, PackedOrder};
use crate::propagation::Propagation;

pub(super) trait Store {
    /// How many nodes may pass between two looks at the clock.
    const CLOCK_INTERVAL: u32;

    /// Returns to the declared domains.
    fn reset(&mut self);
    /// Names the current fixpoint, so that `restore` can return to it once.
    fn save(&mut self) -> usize;
    fn restore(&mut self, saved: usize);
    /// Narrows the domains; false if that is seen at once to fail.
    fn impose(&mut self, atoms: &[Atom], source: Source) -> bool;
    fn propagate(&mut self) -> Propagation;
    /// Called between the slices of an unobserved propagation, to keep its memory bounded.
    fn economise(&mut self) {}
    /// The next decision, or `None` at a solution. `in_input_order` overrides the store's own order.
    fn choose(&mut self, in_input_order: bool) -> Option<Atom>;
    /// The values of all variables, at a solution.
    fn values(&self) -> Box<[i64]>;
    /// The store, if it is the kind that can be observed.
    fn as_general(&self) -> Option<&General>;
}

pub(super) struct PackedStore {
    pub state: Box<dyn Packed>,
    pub order: PackedOrder,
}

impl Store for PackedStore {
    const CLOCK_INTERVAL: u32 = 32;

    fn reset(&mut self) {
        self.state.reset();
    }

    fn save(&mut self) -> usize {
        self.state.save()
    }

    fn restore(&mut self, saved: usize) {
        self.state.restore(saved);
    }

    fn impose(&mut self, atoms: &[Atom], _: Source) -> bool {
        self.state.impose(atoms)
    }

    fn propagate(&mut self) -> Propagation {
        if self.state.propagate() { Propagation::Fixpoint } else { Propagation::Failed }
    }

    fn choose(&mut self, in_input_order: bool) -> Option<Atom> {
        self.state.choose(if in_input_order { PackedOrder::Input } else { self.order })
    }

    fn values(&self) -> Box<[i64]> {
        self.state.values()
    }

    fn as_general(&self) -> Option<&General> {
        None
    }
}
