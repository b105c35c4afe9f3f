//! Lexicographic order between two lists, to domain consistency.
//!
//! Only the first pair that is not known to be equal can be pruned: `x ≤ y` there, or `x < y` if the
//! pairs after it cannot be in order. Frisch et al., "Global constraints for lexicographic
//! orderings", 2002.

use std::cmp::Ordering;
use std::ops::Range;

use crate::domain::{Atom, Conflict, Domains, Relation, Reversible, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Lex {
    xs: Vec<Var>,
    ys: Vec<Var>,
    /// Whether it holds when every pair is equal.
    allows_tie: bool,
    /// The pairs before this position are equal.
    tied: Reversible<usize>,
}

impl Lex {
    /// `xs < ys`, or `xs ≤ ys` unless it is `strict`. A proper prefix is the smaller.
    pub fn new(xs: Vec<Var>, ys: Vec<Var>, strict: bool) -> Self {
        let allows_tie = xs.len() + usize::from(strict) <= ys.len();
        Self { xs, ys, allows_tie, tied: Reversible::default() }
    }

    fn length(&self) -> usize {
        self.xs.len().min(self.ys.len())
    }

    /// The pairs at `positions`, but for those of one variable twice, which always tie.
    fn pairs(&self, positions: Range<usize>) -> impl Iterator<Item = (usize, Var, Var)> {
        positions
            .map(|at| (at, self.xs[at], self.ys[at]))
            .filter(|(_, x, y)| x.index() != y.index())
    }

    fn can_be_in_order_after(&self, position: usize, domains: &Domains) -> bool {
        let pairs = self.pairs(position + 1..self.length());
        let mut at_best = pairs.map(|(_, x, y)| domains.min(x).cmp(&domains.max(y)));
        at_best.find(|order| order.is_ne()).map_or(self.allows_tie, Ordering::is_lt)
    }

    /// Imposes `x + gap ≤ y` at `position`, where `gap` is 0 or 1. The hint holds both.
    fn separate(&self, position: usize, gap: i64, domains: &mut Domains) -> Result<(), Conflict> {
        let (x, y) = (self.xs[position], self.ys[position]);
        domains.hint(2 * position as u32 + gap as u32);
        domains.set_max(x, domains.max(y) - gap)?;
        domains.set_min(y, domains.min(x) + gap)
    }
}

impl Constraint for Lex {
    fn scope(&self) -> Vec<Var> {
        [&self.xs[..], &self.ys[..]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (xs, ys) = values.split_at(self.xs.len());
        let (xs, ys) = (&xs[..self.length()], &ys[..self.length()]);
        xs < ys || xs == ys && self.allows_tie
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.tied = setup.reversible(0);
        setup.wake(&self.xs, Wake::Min).wake(&self.ys, Wake::Max).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for (position, x, y) in self.pairs(domains.get(self.tied)..self.length()) {
            self.separate(position, 0, domains)?;
            if domains.min(x) == domains.max(y) {
                continue;
            }
            domains.set(self.tied, position);
            if !self.can_be_in_order_after(position, domains) {
                self.separate(position, 1, domains)?;
            }
            if domains.max(x) < domains.min(y) {
                domains.entailed();
            }
            domains.at_fixpoint();
            return Ok(());
        }
        if !self.allows_tie {
            return domains.hint(2 * self.length() as u32).fail();
        }
        domains.entailed();
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let past = inference.past();
        let (position, gap) = (inference.hint() as usize / 2, i64::from(inference.hint() % 2));
        let at_best = |x, y| [Atom::at_least(x, past.min(x)), Atom::at_most(y, past.max(y))];
        let mut reason: Reason =
            self.pairs(0..position).flat_map(|(_, x, y)| at_best(x, y)).collect();
        reason.extend(inference.needed().map(|atom| match atom.relation() {
            Relation::AtMost => Atom::at_most(self.ys[position], atom.value() + gap),
            _ => Atom::at_least(self.xs[position], atom.value() - gap),
        }));
        if gap == 1 {
            for (_, x, y) in self.pairs(position + 1..self.length()) {
                reason.extend(at_best(x, y));
                if past.min(x) > past.max(y) {
                    break;
                }
            }
        }
        reason
    }
}
