//! Global cardinality: how often each of some values occurs among some variables.
//!
//! The variables are the items of a [`Flow`], with a bin for each counted value and a last one for
//! all other values. That makes them domain consistent with the bounds of the counts. A count lies
//! between how many have its value and how many can, and leaves room for the other counts.

mod explain;
mod flow;

use std::sync::Arc;

use self::flow::Flow;
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

/// A variable with more values than this loses the uncounted ones only at its bounds.
const MOST_VALUES: u64 = 4096;

// A hint is one of these, plus `KINDS` times the position of the count or variable narrowed.
const TALLY: u32 = 0;
const TOTAL: u32 = 1;
const FLOW: u32 = 2;
const KINDS: u32 = 3;

#[derive(Clone)]
pub(crate) struct Cardinality {
    xs: Vec<Var>,
    values: Arc<[i64]>,
    counts: Vec<Var>,
    flow: Flow,
    /// For each bin, how many variables must be in it and how many can.
    tallies: Vec<(i64, i64)>,
}

impl Cardinality {
    /// `values` ascend strictly, and each has its count.
    pub fn new(xs: Vec<Var>, values: Arc<[i64]>, counts: Vec<Var>) -> Self {
        debug_assert!(values.len() == counts.len() && values.is_sorted_by(|a, b| a < b));
        Self { xs, values, counts, flow: Flow::default(), tallies: Vec::new() }
    }

    /// The bin of the values that are not counted.
    fn rest(&self) -> u32 {
        self.values.len() as u32
    }

    fn narrow_counts(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.tallies.fill((0, 0));
        for choices in &self.flow.choices {
            self.tallies[choices[0] as usize].0 += i64::from(choices.len() == 1);
            choices.iter().for_each(|&bin| self.tallies[bin as usize].1 += 1);
        }
        for (bin, (&count, &(sure, possible))) in (0..).zip(self.counts.iter().zip(&self.tallies)) {
            domains.hint(TALLY + KINDS * bin).set_min(count, sure)?;
            domains.set_max(count, possible)?;
        }
        self.read_counts(domains);
        let (bins, (sure, possible)) = (&self.flow.bins, self.tallies[self.rest() as usize]);
        let (counted, length) = (&bins[..self.counts.len()], self.xs.len() as i64);
        let spare = length - sure - counted.iter().map(|bin| bin.least).sum::<i64>();
        let room = possible + counted.iter().map(|bin| bin.most).sum::<i64>() - length;
        for (number, (&count, bin)) in (0..).zip(self.counts.iter().zip(counted)) {
            domains.hint(TOTAL + KINDS * number).set_min(count, bin.most - room)?;
            domains.set_max(count, bin.least + spare)?;
        }
        Ok(())
    }

    fn read_counts(&mut self, domains: &Domains) {
        for (bin, &count) in self.flow.bins.iter_mut().zip(&self.counts) {
            (bin.least, bin.most) = (domains.min(count), domains.max(count));
        }
    }

    /// Takes the variable at `position` out of the bins that no placement has it in.
    fn narrow(&self, position: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let (x, choices) = (self.xs[position], &self.flow.choices[position]);
        let allowed = |bin: &&u32| self.flow.allows(position, **bin);
        domains.hint(FLOW + KINDS * position as u32);
        for &bin in choices.iter().filter(|bin| !allowed(bin)) {
            if let Some(&value) = self.values.get(bin as usize) {
                domains.remove(x, value)?;
                continue;
            }
            let kept = choices.iter().filter(allowed).map(|&bin| self.values[bin as usize]);
            let (min, max) = kept.fold((i64::MAX, i64::MIN), |(min, _), v| (min.min(v), v));
            domains.set_min(x, min)?;
            domains.set_max(x, max)?;
            if domains.size(x) <= MOST_VALUES {
                domains.retain(x, |value| self.values.binary_search(&value).is_ok())?;
            }
        }
        Ok(())
    }
}

/// A flow for `length` variables, in which the bin after those of the `values` takes any number.
fn empty_flow(length: usize, values: &[i64]) -> Flow {
    let mut flow = Flow::new(length, values.len() + 1);
    flow.bins[values.len()].most = length as i64;
    flow
}

/// Lists the bins of a domain, given its bounds, its size and what it contains.
fn list_choices(
    values: &[i64],
    (min, max): (i64, i64),
    size: u64,
    contains: impl Fn(i64) -> bool,
    choices: &mut Vec<u32>,
) {
    let first = values.partition_point(|&value| value < min);
    let within = (first as u32..).zip(&values[first..]).take_while(|&(_, &value)| value <= max);
    choices.clear();
    choices.extend(within.filter(|&(_, &value)| contains(value)).map(|(bin, _)| bin));
    if (choices.len() as u64) < size {
        choices.push(values.len() as u32);
    }
}

impl Constraint for Cardinality {
    fn scope(&self) -> Vec<Var> {
        [&self.xs[..], &self.counts[..]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (xs, counts) = values.split_at(self.xs.len());
        let mut found = vec![0; counts.len()];
        xs.iter().flat_map(|x| self.values.binary_search(x)).for_each(|bin| found[bin] += 1);
        found == counts
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.flow = empty_flow(self.xs.len(), &self.values);
        self.tallies = vec![(0, 0); self.flow.bins.len()];
        setup.wake(&self.xs, Wake::Any).wake(&self.counts, Wake::Bounds);
        setup.priority(Priority::Low).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for (&x, choices) in self.xs.iter().zip(&mut self.flow.choices) {
            let (bounds, size) = ((domains.min(x), domains.max(x)), domains.size(x));
            list_choices(&self.values, bounds, size, |value| domains.contains(x, value), choices);
        }
        self.narrow_counts(domains)?;
        self.read_counts(domains);
        if self.flow.place().is_err() {
            return domains.hint(FLOW).fail();
        }
        self.flow.analyse();
        (0..self.xs.len()).try_for_each(|position| self.narrow(position, domains))?;
        if self.counts.iter().all(|&count| domains.is_fixed(count)) {
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (position, past) = ((inference.hint() / KINDS) as usize, inference.past());
        match (inference.hint() % KINDS, inference.atom()) {
            (TALLY, Some(atom)) => self.explain_tally(position, atom, past),
            (TOTAL, Some(atom)) => self.explain_total(position, atom, past),
            (_, atom) => self.explain_flow(atom.map(|atom| (position, atom)), past),
        }
    }
}
