//! Element of an array of variables.

use super::{ENTRY, INDEX, Index, RESULT};
use crate::constraints::unsupported::Unsupported;
use crate::domain::{Atom, Conflict, Domains, Past, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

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

    /// Narrows the index and the result, and tells whether each value of that now has a support.
    #[inline]
    fn select(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        let Self { index, result, .. } = *self;
        if !domains.is_word(result) {
            return self.select_wide(domains);
        }
        let origin = domains.origin(result);
        let offers = |position, domains: &Domains| domains.window(self.array[position], origin);
        index.select_by_words(result, domains, offers).map(|()| true)
    }

    fn select_wide(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        let Self { index, result, .. } = *self;
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        // A run of values that the entries offer, which often spares a look at each.
        let mut run: Option<(i64, i64)> = None;
        index.retain(domains, |position, domains| {
            let entry = self.array[position];
            let (low, high) = (domains.min(entry), domains.max(entry));
            let meets = share_a_value(entry, result, domains);
            if meets {
                (min, max) = (min.min(low), max.max(high));
            }
            if meets && domains.is_plainly_an_interval(entry) {
                let (first, last) = run.get_or_insert((low, high));
                if low <= *last + 1 && *first <= high + 1 {
                    (*first, *last) = (low.min(*first), high.max(*last));
                }
            }
            meets
        })?;
        domains.hint(RESULT).set_min(result, min)?;
        domains.set_max(result, max)?;
        if run.is_some_and(|run| run.0 <= domains.min(result) && domains.max(result) <= run.1) {
            return Ok(true);
        }
        let exact = self.unsupported.load(result, domains);
        for position in domains.values(index.var).map(|value| index.position(value)) {
            self.unsupported.support_all(self.array[position], domains);
        }
        self.unsupported.remove_from(result, domains).map(|()| exact)
    }

    /// Narrows the selected `entry` to the result, and tells whether each of its values is now there.
    fn equate(&mut self, entry: Var, domains: &mut Domains) -> Result<bool, Conflict> {
        let (min, max) = (domains.min(self.result), domains.max(self.result));
        domains.hint(ENTRY).set_min(entry, min)?;
        domains.set_max(entry, max)?;
        if domains.is_plainly_an_interval(self.result) {
            return Ok(true);
        }
        let exact = self.unsupported.load(entry, domains);
        self.unsupported.support_all(self.result, domains);
        self.unsupported.remove_from(entry, domains).map(|()| exact)
    }
}

/// Leapfrogs, so that it takes a step for each gap at most.
#[inline]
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
fn apart(a: Var, b: Var, past: Past<'_>, given: Past<'_>) -> Reason {
    // Among many values, a bound says more than one value does.
    let is_wide = !past.extent(b).is_word();
    for (a, b) in [(a, b), (b, a)] {
        if past.max(a) < past.min(b) && past.value(a).or(past.value(b)).is_none_or(|_| is_wide) {
            let edge = if given.max(a) < past.min(b) { given.max(a) } else { past.min(b) - 1 };
            return [Atom::at_most(a, edge), Atom::at_least(b, edge + 1)].into();
        }
    }
    for (a, b) in [(a, b), (b, a)] {
        if let Some(value) = past.value(a) {
            return [Atom::equal(a, value), Atom::not_equal(b, value)].into();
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
        // An index into a sparse matrix can reach few of the entries.
        let Index { var: index, first } = self.index;
        let entries =
            (first..).zip(&self.array).filter(|entry| setup.domains().contains(index, entry.0));
        let entries = Vec::from_iter(entries.map(|entry| *entry.1));
        setup.wake(entries, Wake::Any).wake([index, self.result], Wake::Any);
        setup.checks_itself().explains_itself();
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
            (inference.needed().expect("it fails only by narrowing"), inference.past());
        let same_of = |var| Atom::new(var, atom.relation(), atom.value());
        let Index { var: index, first } = self.index;
        match inference.hint() {
            INDEX => apart(
                self.array[self.index.position(atom.value())],
                self.result,
                past,
                inference.given(),
            ),
            RESULT => {
                // An entry that agreed all along costs nothing, whether or not it was ruled out.
                let given = inference.given();
                let (mut ruled_out, mut agreeing) = (Vec::new(), Vec::new());
                for (position, &entry) in self.array.iter().enumerate() {
                    if given.is_true(same_of(entry))
                        || past.contains(index, first + position as i64)
                    {
                        agreeing.push(same_of(entry));
                    } else {
                        ruled_out.push(position);
                    }
                }
                let mut reason = self.index.ruled_out(ruled_out.into_iter(), past);
                reason.extend(agreeing);
                reason
            }
            ENTRY => [Atom::equal(index, past.min(index)), same_of(self.result)].into(),
            _ => Reason::default(),
        }
    }
}
