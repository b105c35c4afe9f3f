//! Element of an array of variables.

use super::{ENTRY, INDEX, Index, RESULT};
use crate::constraints::unsupported::Unsupported;
use crate::domain::{Atom, Conflict, Domains, Past, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup};

#[derive(Clone)]
pub(crate) struct Element {
    index: Index,
    array: Vec<Var>,
    result: Var,
    unsupported: Unsupported,
}

impl Element {
    pub fn new(index: Index, array: Vec<Var>, result: Var) -> Self {
        Self { index, array, result, unsupported: Unsupported::default() }
    }

    /// Narrows the index and the result, and tells whether it visited the result's values.
    fn select(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        let Self { index, result, .. } = *self;
        let exact = self.unsupported.load(result, domains);
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        index.retain(domains, |position, domains| {
            let entry = self.array[position];
            let meets = match exact {
                true => self.unsupported.support_all(entry, domains),
                false => share_a_value(entry, result, domains),
            };
            if meets {
                (min, max) = (min.min(domains.min(entry)), max.max(domains.max(entry)));
            }
            meets
        })?;
        domains.hint(RESULT).set_min(result, min)?;
        domains.set_max(result, max)?;
        self.unsupported.remove_from(result, domains)?;
        Ok(exact)
    }

    /// Narrows the selected `entry` to the result, and tells whether it visited the entry's values.
    fn equate(&mut self, entry: Var, domains: &mut Domains) -> Result<bool, Conflict> {
        let (min, max) = (domains.min(self.result), domains.max(self.result));
        domains.hint(ENTRY).set_min(entry, min)?;
        domains.set_max(entry, max)?;
        let exact = self.unsupported.load(entry, domains);
        self.unsupported.support_all(self.result, domains);
        self.unsupported.remove_from(entry, domains)?;
        Ok(exact)
    }
}

/// Leapfrogs, so that it takes a step for each gap at most.
fn share_a_value(a: Var, b: Var, domains: &Domains) -> bool {
    let mut next = Some(domains.min(a));
    while let Some(value) = next.and_then(|value| domains.next_value(b, value)) {
        next = domains.next_value(a, value);
        if next == Some(value) {
            return true;
        }
    }
    false
}

/// Why `a` and `b` had no value in common.
fn apart(a: Var, b: Var, past: Past<'_>) -> Reason {
    for (a, b) in [(a, b), (b, a)] {
        if let Some(value) = past.value(a) {
            return [Atom::equal(a, value), Atom::not_equal(b, value)].into();
        } else if past.max(a) < past.min(b) {
            return [Atom::at_most(a, past.max(a)), Atom::at_least(b, past.max(a) + 1)].into();
        }
    }
    past.describe(a).chain(past.describe(b)).collect()
}

impl Constraint for Element {
    fn scope(&self) -> Vec<Var> {
        [&[self.index.var], &self.array[..], &[self.result]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let [index, array @ .., result] = values else { unreachable!("the scope has both ends") };
        array.get(self.index.position(*index)) == Some(result)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.index.cut_to_range(self.array.len(), domains)?;
        let mut exact = self.select(domains)?;
        if let Some(value) = domains.value(self.index.var) {
            let entry = self.array[self.index.position(value)];
            exact &= self.equate(entry, domains)?;
            if domains.is_fixed(self.result) && domains.is_fixed(entry) {
                domains.entailed();
            }
        }
        if exact {
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (atom, past) =
            (inference.atom().expect("it fails only by narrowing"), inference.past());
        let same_of = |var| Atom::new(var, atom.relation(), atom.value());
        let Index { var: index, first } = self.index;
        match inference.hint() {
            INDEX => apart(self.array[self.index.position(atom.value())], self.result, past),
            RESULT => {
                let open = |&position: &usize| past.contains(index, first + position as i64);
                let positions = 0..self.array.len();
                let mut reason = self.index.ruled_out(positions.clone().filter(|p| !open(p)), past);
                reason.extend(positions.filter(open).map(|position| same_of(self.array[position])));
                reason
            }
            ENTRY => [Atom::equal(index, past.min(index)), same_of(self.result)].into(),
            _ => Reason::default(),
        }
    }
}
