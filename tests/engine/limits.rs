//! A limit is an outcome of its own, and the search goes on from it.

use std::time::Duration;

use backtrail::{CancelToken, Conflict, Constraint, Domains, Kernel, Limit, Model, NotUnique, Var};
use fastrand::Rng;

use crate::networks::Network;

fn shidoku() -> backtrail::Search {
    Network::sudoku(&mut Rng::with_seed(0), 2, 2, 0).search(None).0
}

#[test]
fn a_search_stopped_at_every_node_ends_as_an_unbroken_one() {
    for kernel in [Kernel::Portable, Kernel::Off] {
        let (mut whole, mut broken) = (shidoku(), shidoku());
        assert_eq!(whole.count(), Ok(288));
        broken.kernel(kernel);
        let mut stops = (0..).map(|nodes| broken.node_limit(nodes).count());
        assert_eq!(stops.find(|result| *result != Err(Limit::Nodes)), Some(Ok(288)));
        assert_eq!(broken.stats(), whole.stats());
    }
}

#[test]
fn a_limit_is_never_no_solution() {
    let mut search = shidoku();
    search.time_limit(Duration::ZERO);
    assert_eq!(search.first(), Err(Limit::Time));
    assert_eq!(search.unique(), Err(NotUnique::Stopped(Limit::Time)));
    assert_eq!(search.smallest(), Err(Limit::Time));
    assert_eq!(search.solutions().collect::<Vec<_>>(), [Err(Limit::Time)]);
    assert_eq!(search.time_limit(Duration::MAX).count(), Ok(288));
}

#[test]
fn the_solution_limit_ends_the_list_and_can_be_raised() {
    let mut search = shidoku();
    let listed: Vec<_> = search.solution_limit(5).solutions().collect();
    assert_eq!((listed.len(), listed.last()), (6, Some(&Err(Limit::Solutions))));
    assert_eq!(search.solution_limit(None).solutions().count(), 283);
}

#[test]
fn solutions_are_searched_for_only_when_asked_for() {
    let mut search = shidoku();
    assert_eq!(search.solutions().take(3).count(), 3);
    assert_eq!(search.stats().solutions, 3);
}

/// `x < y` and `y < x`, refuted one value at a time. It cancels the search as soon as it runs.
#[derive(Clone)]
struct SlowCycle(Var, Var, CancelToken);

impl Constraint for SlowCycle {
    fn scope(&self) -> Vec<Var> {
        vec![self.0, self.1]
    }

    fn holds(&self, _: &[i64]) -> bool {
        false
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.2.cancel();
        domains.set_min(self.0, domains.min(self.1) + 1)?;
        domains.set_min(self.1, domains.min(self.0) + 1)
    }
}

#[test]
fn cancelling_interrupts_a_long_propagation_which_then_resumes() {
    let (mut model, token) = (Model::new(), CancelToken::new());
    let (x, y) = (model.int("x", 0..100_000), model.int("y", 0..100_000));
    model.require(SlowCycle(x, y, token.clone()));
    let mut search = model.search();
    assert_eq!(search.cancel_on(token).first(), Err(Limit::Cancelled));
    assert_eq!(search.stats().nodes, 0);
    assert_eq!(search.cancel_on(None).first(), Ok(None));
    assert_eq!(search.stats().nodes, 1);
}

#[test]
fn a_search_can_move_to_another_thread() {
    let mut search = shidoku();
    assert!(search.first().unwrap().is_some());
    assert_eq!(std::thread::spawn(move || search.count()).join().unwrap(), Ok(288));
}
