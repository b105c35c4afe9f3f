//! A rule's meaning, worked out by brute force, and the checks that compare domains with it.

use super::assignments::{Assignments, as_atoms};
use super::fault::{Finding, list_atoms};
use super::{Consistency, FaultKind, Verdict};
use crate::domain::{Atom, Domains, Var};
use crate::model::{Model, Rule};

const MOST_ASSIGNMENTS: u64 = 1 << 17;

pub(super) struct Oracle {
    /// The case's variables, with the rule posted.
    pub model: Model,
    /// The case's own variables. They come before any that the rule adds.
    pub vars: Vec<Var>,
    /// Ascending, each with a value for each of `vars`.
    pub solutions: Vec<Vec<i64>>,
    rule: Rule,
}

impl Oracle {
    pub fn new(mut model: Model, rule: Rule) -> Result<Self, Finding> {
        if let Some(label) = model.rules().next() {
            return FaultKind::UnusableCase.found(format!(
                "the rule {:?} was added to the case's model: return the one rule to check instead",
                label.to_string()
            ));
        }
        let vars: Vec<Var> = model.vars().collect();
        let all = Assignments::new(model.vars(), |var| model.domain(var).clone());
        if all.count() > MOST_ASSIGNMENTS {
            return FaultKind::UnusableCase.found(format!(
                "the case has more than {MOST_ASSIGNMENTS} assignments, too many to try"
            ));
        }
        model.rule("the rule under test", &rule);
        let mut oracle = Self { model, vars, solutions: Vec::new(), rule };
        let mut solutions = Vec::new();
        all.find(|values| {
            solutions.extend(oracle.holds(values).then(|| values.to_vec()));
            false
        });
        oracle.solutions = solutions;
        Ok(oracle)
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.rule.holds(&|var| values[var.index()])
    }

    /// Where `values` are among the solutions, if they are one.
    pub fn place_of(&self, values: &[i64]) -> Option<usize> {
        self.solutions.binary_search_by(|solution| solution[..].cmp(values)).ok()
    }

    pub fn describe(&self, values: &[i64]) -> String {
        list_atoms(&self.model, &as_atoms(&self.vars, values))
    }

    /// All of `solutions` must be within `domains`.
    pub fn check_kept(&self, solutions: &[&[i64]], domains: &Domains) -> Verdict {
        for solution in solutions {
            let is_gone = |var: &&Var| !domains.contains(**var, solution[var.index()]);
            if let Some(&var) = self.vars.iter().find(is_gone) {
                return FaultKind::UnsoundPruning.found(format!(
                    "it inferred {}, which loses the solution {}",
                    self.model.describe(Atom::not_equal(var, solution[var.index()])),
                    self.describe(solution)
                ));
            }
        }
        Ok(())
    }

    /// `solutions` are those within `domains`.
    pub fn check_strength(
        &self,
        consistency: Consistency,
        solutions: &[&[i64]],
        domains: &Domains,
    ) -> Verdict {
        if consistency == Consistency::Sound || self.rule.repeats_a_variable() {
            return Ok(());
        }
        let left = |&var: &Var| domains.values(var).map(move |value| Atom::equal(var, value));
        let mut unsupported = self.vars.iter().flat_map(left).filter(|atom| {
            !solutions.iter().any(|solution| atom.accepts(solution[atom.var().index()]))
        });
        let (needless, scope) = match consistency {
            Consistency::Bounds => (
                unsupported.find(|&atom| self.is_needless_bound(atom, domains)),
                "between the bounds",
            ),
            _ => (unsupported.next(), "within the domains"),
        };
        needless.map_or(Ok(()), |atom| {
            FaultKind::WeakerThanClaimed.found(format!(
                "it claims Consistency::{consistency:?}, but allows {}, which is in no solution {scope}",
                self.model.describe(atom)
            ))
        })
    }

    fn is_needless_bound(&self, atom: Atom, domains: &Domains) -> bool {
        if ![domains.min(atom.var()), domains.max(atom.var())].contains(&atom.value()) {
            return false;
        }
        let bounds = |var| (domains.min(var)..=domains.max(var)).into();
        let between = Assignments::new(self.vars.iter().copied(), bounds).such_that(atom);
        between.are_few() && between.find(|values| self.holds(values)).is_none()
    }
}
