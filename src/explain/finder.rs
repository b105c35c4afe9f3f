//! Looks for the easiest proof of something new: from one rule, then from several or by a supposition, and then by
//! suppositions within one.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::Budget;
use super::cone::Tracer;
use super::position::Position;
use super::proof::{Proof, cost};
use super::reasoner::Reasoner;
use crate::domain::{Atom, Var};
use crate::model::Rulebook;
use crate::search::Limit;

/// This many proofs are kept to be pruned, since the cheapest before that may not be so afterwards.
const COMPARED: usize = 16;

/// How many further suppositions are tried within each, from one round to the next.
const TRIES: [u32; 3] = [24, 120, 600];

/// Such a round ends once it has found this many proofs.
const ENOUGH: usize = 6;

pub(super) struct Finder {
    rules: Vec<u32>,
    /// One for each of them alone.
    singles: Vec<Reasoner>,
    /// By variable, those that mention it.
    readers: Vec<Vec<usize>>,
    /// Those with a fact that they have not seen.
    stale: Vec<usize>,
    /// What one rule gives, by its cost and then the latest first, so that a solve stays in one place.
    offers: BTreeMap<(u32, isize), Proof>,
    offered: HashSet<(usize, i128)>,
    pub whole: Reasoner,
    /// The proofs with further suppositions. They stay true, and take long to find.
    nested: Vec<Proof>,
}

impl Finder {
    pub fn new(book: &Arc<Rulebook>, budget: &Budget) -> Result<Self, Limit> {
        let (rules, mut singles) = (book.rules(), Vec::new());
        let mut readers = vec![Vec::new(); book.model.all_vars().len()];
        for &rule in &rules {
            budget.check()?;
            let single = Reasoner::new(book, &[rule]);
            single.excerpt.answer().for_each(|var| readers[var.index()].push(singles.len()));
            singles.push(single);
        }
        let (offers, offered, nested) = Default::default();
        let (stale, whole) = ((0..singles.len()).rev().collect(), Reasoner::new(book, &rules));
        Ok(Self { rules, singles, readers, stale, offers, offered, whole, nested })
    }

    pub fn note_change(&mut self, var: Var) {
        for reader in &self.readers[var.index()] {
            if !self.stale.contains(reader) {
                self.stale.push(*reader);
            }
        }
    }

    /// The reasoner for `rules`, if they are just one.
    pub fn single(&mut self, rules: &[u32]) -> Option<&mut Reasoner> {
        let [rule] = rules else { return None };
        Some(&mut self.singles[self.rules.binary_search(rule).ok()?])
    }

    pub fn by_one_rule(&mut self, position: &Position) -> Option<Proof> {
        for number in self.stale.drain(..) {
            let single = &mut self.singles[number];
            let facts = Vec::from_iter(position.facts_about(single.excerpt.answer()));
            single.load(facts);
            for (place, atom) in single.consequences() {
                if !self.offered.contains(&(number, atom.key()))
                    && let Some(proof) = Tracer::new(single, u32::MAX).direct(place)
                {
                    self.offered.insert((number, atom.key()));
                    self.offers.insert((proof.cost(), -(self.offered.len() as isize)), proof);
                }
            }
        }
        loop {
            let offer = self.offers.first_entry()?;
            if is_new(offer.get(), position) {
                return Some(offer.get().clone());
            }
            offer.remove();
        }
    }

    /// The few cheapest proofs that cost less than `bound`, from the cheapest on.
    pub fn by_several(
        &mut self,
        position: &Position,
        mut bound: u32,
        budget: &Budget,
    ) -> Result<Vec<Proof>, Limit> {
        let mut best = Vec::<Proof>::new();
        let mut offer = |proof: Option<Proof>, bound: &mut u32| {
            let Some(mut proof) = proof else { return };
            position.reword(&mut proof.facts);
            if proof.cost() < *bound {
                best.insert(best.partition_point(|own| own.rank() <= proof.rank()), proof);
                best.truncate(COMPARED);
                *bound = best.get(COMPARED - 1).map_or(*bound, Proof::cost);
            }
        };
        self.whole.load(position.facts());
        for (place, _) in self.whole.consequences() {
            offer(Tracer::new(&self.whole, bound).direct(place), &mut bound);
        }
        for doubt in position.doubts() {
            budget.check()?;
            if bound > cost(1, 0, 1) {
                offer(self.whole.refute(doubt, 0, bound - cost(0, 0, 1)), &mut bound);
            }
        }
        Ok(best)
    }

    /// It comes after [`by_several`](Self::by_several), in the same position.
    pub fn by_cases(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Proof>, Limit> {
        self.nested.retain(|proof| is_new(proof, position));
        for tries in TRIES {
            if tries > TRIES[0] && !self.nested.is_empty() {
                break;
            }
            let known = self.nested.len();
            for doubt in position.doubts() {
                budget.check()?;
                if self.nested.len() < known + ENOUGH {
                    self.nested.extend(self.whole.refute(doubt, tries, u32::MAX));
                }
            }
        }
        Ok(self.nested.iter().min_by_key(|proof| proof.cost()).cloned())
    }
}

fn is_new(proof: &Proof, position: &Position) -> bool {
    proof.goal.is_some_and(|goal: Atom| !position.domains.is_true(goal))
}
