//! All-different over as many values as terms: naked and hidden singles, 64 values at a time.

use super::window::Window;
use super::{AllDifferent, means_its_rule};
use crate::domain::{Atom, Conflict, Domain, Domains, Relation, ones};
use crate::propagation::{Constraint, Inference, Pattern, Priority, Reason, Setup};

#[derive(Clone)]
pub(super) struct Singles {
    rule: AllDifferent,
    windows: Vec<Window>,
    /// For each term that is not fixed, its values in the window at hand; 0 for the others.
    open: Vec<u64>,
}

impl Singles {
    pub fn new(rule: AllDifferent, values: &Domain, declared: &Domains) -> Self {
        Self {
            windows: Window::cover(values, &rule.terms, declared),
            open: vec![0; rule.terms.len()],
            rule,
        }
    }

    /// Whether a run is linear in the number of terms. If not, it waits for cheaper propagators.
    pub fn is_cheap(&self) -> bool {
        self.windows.len() == 1
    }

    /// Acts once on the singles among the values of `window`, and tells whether that fixed a term:
    /// nothing else can make a new single here.
    #[inline]
    fn sweep(&mut self, window: Window, domains: &mut Domains) -> Result<bool, Conflict> {
        let (mut once, mut twice, mut taken, mut clashes) = (0, 0, 0, 0);
        for (term, open) in self.rule.terms.iter().zip(&mut self.open) {
            let (values, fixed) = window.read(term, domains);
            twice |= once & values;
            once |= values;
            clashes |= taken & fixed;
            taken |= fixed;
            *open = values & !fixed;
        }
        if clashes != 0 || once != window.values {
            return domains.fail();
        }
        let (hidden, stale) = (once & !twice & !taken, taken & twice);
        if hidden | stale == 0 {
            return Ok(false);
        }
        let mut fixed_one = false;
        for (block, open) in self.open.chunks(64).enumerate() {
            // Which terms are affected is hard to predict, so find them all before acting on any.
            let affected = open
                .iter()
                .rfold(0, |bits, values| bits << 1 | u64::from(values & (hidden | stale) != 0));
            for position in ones(affected).map(|bit| block * 64 + bit) {
                let term = self.rule.terms[position];
                let origin = window.origin - term.offset;
                domains.hint(position as u32);
                match self.open[position] & hidden {
                    0 => domains.remove_window(term.var, origin, stale)?,
                    only => domains.fix(term.var, origin + i64::from(only.trailing_zeros()))?,
                }
                fixed_one |= domains.is_fixed(term.var);
            }
        }
        Ok(fixed_one)
    }

    /// The atoms that rule `sum` out for every term but the one at `except`.
    fn ruled_out(&self, sum: i64, except: Option<usize>) -> Reason {
        let others = self.rule.terms.iter().enumerate().filter(|&(at, _)| Some(at) != except);
        others.map(|(_, term)| Atom::not_equal(term.var, sum - term.offset)).collect()
    }

    fn explain_missing_value(&self, inference: &Inference<'_>) -> Reason {
        let sums = self.windows.iter().flat_map(|w| ones(w.values).map(|b| w.origin + b as i64));
        sums.map(|sum| self.ruled_out(sum, None).shaped(Pattern::NoPlace(sum)))
            .find(|reason| reason.iter().all(|&atom| inference.past().is_true(atom)))
            .expect("without a clash, some value had no place")
    }
}

impl Constraint for Singles {
    means_its_rule!();

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup
            .priority(if self.is_cheap() { Priority::Normal } else { Priority::Low })
            .checks_itself()
            .explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut again = true;
        while std::mem::take(&mut again) {
            for index in 0..self.windows.len() {
                again |= self.sweep(self.windows[index], domains)?;
            }
        }
        domains.at_fixpoint();
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        match inference.atom() {
            Some(atom) if atom.relation() == Relation::Equal => {
                let position = inference.hint() as usize;
                let sum = atom.value() + self.rule.terms[position].offset;
                self.ruled_out(sum, Some(position)).shaped(Pattern::OnlyPlace(sum))
            }
            Some(removal) => self.rule.explain_taken(inference, removal),
            None => (self.rule.explain_clash(inference))
                .unwrap_or_else(|| self.explain_missing_value(inference)),
        }
    }
}
