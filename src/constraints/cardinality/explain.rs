//! The reasons of global cardinality. One that comes from the flow is a cut, found anew.

use super::flow::{Cut, Flow};
use super::{Cardinality, empty_flow, list_choices};
use crate::domain::{Atom, Past, Relation};
use crate::propagation::Reason;

impl Cardinality {
    fn flow_at(&self, past: Past<'_>) -> Flow {
        let mut flow = empty_flow(self.xs.len(), &self.values);
        for (&x, choices) in self.xs.iter().zip(&mut flow.choices) {
            let (bounds, size) = ((past.min(x), past.max(x)), past.domain(x).size());
            list_choices(&self.values, bounds, size, |value| past.contains(x, value), choices);
        }
        for (bin, &count) in flow.bins.iter_mut().zip(&self.counts) {
            (bin.least, bin.most) = (past.min(count), past.max(count));
        }
        flow
    }

    /// Enough variables had the value of `bin`, or lacked it.
    pub(super) fn explain_tally(&self, bin: usize, bound: Atom, past: Past<'_>) -> Reason {
        let (relation, needed) = match bound.relation() {
            Relation::AtLeast => (Relation::Equal, bound.value() as usize),
            _ => (Relation::NotEqual, self.xs.len() - bound.value() as usize),
        };
        let atoms = self.xs.iter().map(|&x| Atom::new(x, relation, self.values[bin]));
        atoms.filter(|&atom| past.is_true(atom)).take(needed).collect()
    }

    /// The other bins left no more variables for `bin`, or had no room for more.
    pub(super) fn explain_total(&self, bin: usize, bound: Atom, past: Past<'_>) -> Reason {
        let raised = bound.relation() == Relation::AtLeast;
        let others = self.counts.iter().enumerate().filter(|&(other, _)| other != bin);
        let bounds = others.map(|(_, &count)| match raised {
            true => Atom::at_most(count, past.max(count)),
            false => Atom::at_least(count, past.min(count)),
        });
        let decided = self.xs.iter().zip(self.flow_at(past).choices).filter(|(_, choices)| {
            if raised { !choices.contains(&self.rest()) } else { choices[0] == self.rest() }
        });
        bounds.chain(decided.flat_map(|(&x, _)| past.describe(x))).collect()
    }

    /// There was no placement, or none that broke the atom about the variable at a position.
    pub(super) fn explain_flow(&self, inferred: Option<(usize, Atom)>, past: Past<'_>) -> Reason {
        let (mut flow, mut reason) = (self.flow_at(past), Reason::default());
        if let Some((position, atom)) = inferred {
            let bin = if atom.relation() == Relation::NotEqual {
                self.values.binary_search(&atom.value()).map_or(self.rest(), |bin| bin as u32)
            } else {
                // These say that no counted value was left beyond the new bound.
                let beyond = self.values.iter().filter(|&&value| !atom.accepts(value));
                reason.extend(beyond.map(|&value| Atom::not_equal(atom.var(), value)));
                self.rest()
            };
            flow.choices[position] = vec![bin];
        }
        let cut = flow.place().expect_err("the inference came from a flow without a placement");
        let trapped = (0..self.xs.len())
            .filter(|&position| inferred.is_none_or(|(supposed, _)| supposed != position))
            .filter(|&position| flow.reached(flow.home(position)))
            .map(|position| self.xs[position]);
        let bins = (0..).zip(self.values.iter().zip(&self.counts));
        if cut == Cut::Overfull {
            reason.extend(trapped.flat_map(|x| past.describe(x)));
            let full = bins.filter(|&(bin, _)| flow.reached(bin));
            reason.extend(full.map(|(_, (_, &count))| Atom::at_most(count, past.max(count))));
        } else {
            let starved =
                bins.filter(|&(bin, (_, &count))| !flow.reached(bin) && past.min(count) > 0);
            for (_, (&value, &count)) in starved {
                reason.push(Atom::at_least(count, past.min(count)));
                reason.extend(trapped.clone().map(|x| Atom::not_equal(x, value)));
            }
        }
        reason
    }
}
