//! The packed network as a store.

use super::{Job, Question, Store};
use crate::domain::{Atom, Source};
use crate::packed::{Packed, PackedOrder};
use crate::propagation::Propagation;
use crate::search::branching::Guide;

pub(in crate::search) struct PackedStore {
    pub state: Box<dyn Packed>,
    pub order: PackedOrder,
}

impl Store for PackedStore {
    const CLOCK_INTERVAL: u32 = 32;

    fn enter(&mut self, question: &Question, job: &Job) -> bool {
        self.state.reset();
        self.state.impose(&question.assumptions)
            && job.atoms().all(|atom| self.state.impose(&[atom]))
            && (question.bound().is_empty() || self.state.impose(question.bound()))
    }

    #[inline]
    fn save(&mut self) -> usize {
        self.state.save()
    }

    #[inline]
    fn restore(&mut self, saved: usize) {
        self.state.restore(saved);
    }

    #[inline]
    fn impose(&mut self, atoms: &[Atom], _: Source) -> bool {
        self.state.impose(atoms)
    }

    #[inline]
    fn propagate(&mut self) -> Propagation {
        if self.state.propagate() { Propagation::Fixpoint } else { Propagation::Failed }
    }

    #[inline]
    fn choose(&mut self, guide: Guide, _: Option<&[i64]>) -> Option<Atom> {
        self.state.choose(if guide == Guide::Input { PackedOrder::Input } else { self.order })
    }

    fn values(&self) -> Box<[i64]> {
        self.state.values()
    }
}
