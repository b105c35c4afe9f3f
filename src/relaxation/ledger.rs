//! The inequalities that the relaxation has narrowed domains by on this branch, which give the reasons for that.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::domain::{Atom, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup};
use crate::ranking::SortByRank;

/// The constraint that the relaxation acts as. It never narrows anything itself. Its clones are the same one.
#[derive(Clone, Default)]
pub(crate) struct Ledger(Arc<Mutex<Records>>);

#[derive(Default)]
pub(super) struct Records {
    records: Vec<Record>,
    /// By hint.
    uses: Vec<Use>,
}

struct Record {
    /// How long the trail was.
    place: usize,
    /// The bounds that it rests on, each with what it adds beyond the declared one.
    shares: Vec<(Atom, i128)>,
    is_sorted: bool,
    rules: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Use {
    record: usize,
    /// How much the shares may fall short, and how much more for each step by which a weaker bound will do.
    surplus: i128,
    weight: i128,
    /// The objective's upper bound, unless it is a lower one that is inferred.
    ceiling: Option<Atom>,
}

impl Ledger {
    pub(super) fn open(&self) -> MutexGuard<'_, Records> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The rules that were added up for the inference with this `hint`.
    pub fn rules(&self, hint: u32) -> Vec<u32> {
        let Records { records, uses } = &*self.open();
        records[uses[hint as usize].record].rules.clone()
    }
}

impl Records {
    /// Begins a record where the trail has this length. Any from there on have been undone.
    pub fn begin(&mut self, place: usize, shares: Vec<(Atom, i128)>, rules: Vec<u32>) {
        self.records.truncate(self.records.partition_point(|own| own.place < place));
        self.uses.truncate(self.uses.partition_point(|own| own.record < self.records.len()));
        self.records.push(Record { place, shares, is_sorted: false, rules });
    }

    /// Notes an inference from the latest record, and gives its hint.
    pub fn note(&mut self, surplus: i128, weight: i128, ceiling: Option<Atom>) -> u32 {
        self.uses.push(Use { record: self.records.len() - 1, surplus, weight, ceiling });
        self.uses.len() as u32 - 1
    }
}

impl Constraint for Ledger {
    fn scope(&self) -> Vec<Var> {
        Vec::new()
    }

    fn holds(&self, _: &[i64]) -> bool {
        true
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.checks_itself().explains_itself().reasons_cost(100);
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let Records { records, uses } = &mut *self.open();
        let Use { record, mut surplus, weight, ceiling } = uses[inference.hint() as usize];
        let Record { shares, is_sorted, .. } = &mut records[record];
        if !std::mem::replace(is_sorted, true) {
            shares.sort_by_rank(|share| share.1);
        }
        if let Some((asked, needed)) = inference.atom().zip(inference.needed()) {
            surplus += weight * i128::from(asked.value().abs_diff(needed.value()));
        }
        let given = inference.given();
        let is_needed = |&&(atom, share): &&(Atom, i128)| {
            if given.is_true(atom) {
                return false;
            }
            let is_needed = share > surplus;
            surplus -= if is_needed { 0 } else { share };
            is_needed
        };
        shares.iter().filter(is_needed).map(|share| share.0).chain(ceiling).collect()
    }

    fn argument(&self, _: &Inference<'_>) -> Option<&'static str> {
        Some("by adding rules up")
    }
}
