//! What the search loop needs of the domains.

use std::task::Poll;

use super::Question;
use super::tree::Job;
use crate::domain::{Atom, Source, Var};
use crate::propagation::Propagation;
use crate::search::branching::Guide;
use crate::search::learning::Lesson;
use crate::search::observer::Scene;

pub(in crate::search) trait Store {
    /// How many nodes may pass between two looks at the clock.
    const CLOCK_INTERVAL: u32;

    /// Goes to the root of `job`; false if that is seen at once to fail. Until the store is started
    /// over, the question's bound only tightens.
    fn enter(&mut self, question: &Question, job: &Job) -> bool;

    /// Names the current fixpoint by how many are saved before it, so that `restore` can return to it once.
    fn save(&mut self) -> usize;

    fn restore(&mut self, saved: usize);

    /// Narrows the domains; false if that is seen at once to fail.
    fn impose(&mut self, atoms: &[Atom], source: Source) -> bool;

    fn propagate(&mut self) -> Propagation;

    /// Called between the slices of an unobserved propagation, to keep its memory bounded.
    fn economise(&mut self) {}

    /// Hears that `node` has failed, and if it `may_learn`, says what that shows. If that takes more than
    /// a slice, it is to be asked again.
    fn fail(&mut self, node: u64, may_learn: bool) -> Poll<Option<Lesson>> {
        let _ = (node, may_learn);
        Poll::Ready(None)
    }

    /// After a `restore`, imposes the atom that the latest lesson's clause has left.
    fn assert_learnt(&mut self) -> Atom {
        unreachable!("this store gives no lesson")
    }

    /// The next decision, or `None` at a solution. It leans toward the values of `target`.
    fn choose(&mut self, guide: Guide, target: Option<&[i64]>) -> Option<Atom>;

    /// Whether it has done all the work that the current phase allows.
    fn is_spent(&self) -> bool {
        false
    }

    /// The values of all variables, at a solution.
    fn values(&self) -> Box<[i64]>;

    /// If it knows that all of `vars` are fixed, the first of the saved domains in which they were.
    fn fixed_since(&self, vars: &[Var]) -> Option<usize> {
        let _ = vars;
        None
    }

    /// The variables that every store has, if this one has more.
    fn common_vars(&self) -> Option<&[Var]> {
        None
    }

    /// What an observer can see of it, if it keeps the causes of its changes.
    fn scene(&self) -> Option<Scene<'_>> {
        None
    }
}
