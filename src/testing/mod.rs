//! Tests a constraint against its own meaning, on hundreds of small random problems.
//!
//! [`holds`](crate::Constraint::holds) is taken to be right. Everything else that a constraint does
//! or says is compared with it by brute force.
//!
//! ```
//! use backtrail::testing::{Consistency, FaultKind, check_constraint};
//! use backtrail::{Conflict, Constraint, Domains, Var};
//!
//! #[derive(Clone)]
//! struct AtMost(Var, Var);
//!
//! impl Constraint for AtMost {
//!     fn scope(&self) -> Vec<Var> {
//!         vec![self.0, self.1]
//!     }
//!
//!     fn holds(&self, values: &[i64]) -> bool {
//!         values[0] <= values[1]
//!     }
//!
//!     fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
//!         domains.set_max(self.0, domains.max(self.1))
//!     }
//! }
//!
//! check_constraint(Consistency::Sound, |case| AtMost(case.var(), case.var())).unwrap();
//!
//! // It never raises the smallest value of its second variable.
//! let bounds = check_constraint(Consistency::Bounds, |case| AtMost(case.var(), case.var()));
//! assert_eq!(bounds.unwrap_err().kind(), FaultKind::WeakerThanClaimed);
//! ```

mod assignments;
mod audit;
mod case;
mod claims;
mod decisions;
mod fault;
mod oracle;
mod pool;
mod reasons;

pub use case::Case;
pub use fault::{Fault, FaultKind};

use self::audit::Audit;
use self::fault::{Finding, catching_panics};
use self::oracle::Oracle;
use crate::model::Rule;
use crate::search::Budgets;

const CASES: u64 = 400;

/// Under these, a small model goes through every phase and store that a hard one does.
pub(crate) const HASTY: Budgets = Budgets {
    quick_network_failures: 1,
    quick_failures: 1,
    plain_work: 200,
    restart_unit: 1,
    first_rest: 1,
    first_trial: 1,
    patience: 0,
    neighbourhood_failures: 2,
    clauses: 0,
    nodes_before_a_race: 1,
    jobs_in_a_part: 2,
    slice: 16,
    relaxation_wait: 1,
    least_worth: 0.0,
};

/// How much a constraint claims to have removed once it is at its fixpoint.
///
/// No strength is asked of it in a case where it has the same variable twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Consistency {
    /// It may leave any value, but removes none that is in a solution.
    Sound,
    /// The smallest and the largest value of each variable are in a solution, if the others may
    /// take any integer between their own bounds.
    Bounds,
    /// Every value left is in a solution.
    Domain,
}

/// Checks the rule that `build` makes of each of some hundreds of [`Case`]s, the same on every run.
///
/// Each case is searched under random decisions and assumptions, and again while learning from the
/// reasons that it gives, weaker [needed](crate::Inference::needed) bounds included. The solutions must be exactly
/// those of brute force, the rule must be as strong as `consistency` says, and it must have none
/// of the other faults that [`FaultKind`] lists. A check of bounds or of a reason that would have
/// to try more than a few thousand assignments is skipped.
///
/// # Errors
/// The first [`Fault`] found. It reads well when it is unwrapped.
pub fn check_constraint<R: Into<Rule>>(
    consistency: Consistency,
    mut build: impl FnMut(&mut Case) -> R,
) -> Result<(), Fault> {
    for seed in 0..CASES {
        let mut case = Case::new(seed);
        let oracle = catching_panics(|| {
            let rule = build(&mut case).into();
            Oracle::new(case.model.clone(), rule)
        });
        let oracle = oracle.map_err(|finding| Fault::new(&case, finding))?;
        Audit::new(&case, &oracle, consistency).run()?;
    }
    Ok(())
}

/// The outcome of one check.
type Verdict = Result<(), Finding>;
