//! Cuts a search into parts that separate processes can take, with no word between them.
//!
//! Every process makes the same cut: it searches the top of the tree, with no bound and no restart,
//! down to the nodes that hold a small enough *share* of all assignments. Those nodes are dealt out.

use std::sync::Arc;

use crate::random::Random;
use crate::search::strategy::Driver;
use crate::search::walk::{Arrival, Halt, Job, Question, Until, Walk};
use crate::search::{Limit, Outcome, Search};

/// Where most nodes fail, a finer cut would be the whole search. It may take this many for each job.
const NODES_FOR_A_JOB: u64 = 64;

#[derive(Clone, Copy)]
pub(in crate::search) struct Part {
    /// From 0.
    pub index: u64,
    pub count: u64,
}

/// One try at a cut.
#[derive(Default)]
struct Cut {
    own_jobs: Vec<Job>,
    all_jobs: u64,
    could_be_finer: bool,
}

impl Search {
    /// The jobs of `part`, the first last.
    pub(super) fn cut(&mut self, part: Part) -> Result<Vec<Job>, Limit> {
        let mut walk = Walk::default();
        walk.limits = self.walk.limits.of_time_only();
        // Without an objective's variables, so that the cut does not depend on earlier queries.
        let mut driver =
            Driver::new(&Arc::new(self.given.presolved()), &self.options.for_cutting(), &mut walk);
        let wanted = part.count * self.options.budgets.jobs_in_a_part;
        let mut largest_share = 1.0 / part.count as f64;
        let question = self.walk.question();
        let (assumptions, key) =
            (question.assumptions.clone(), question.listing_key().map(Into::into));
        walk.join(Question { assumptions, key, ..Question::default() });
        loop {
            walk.search_only(Job::default());
            let mut cut = part.cut(largest_share, &mut walk, &mut driver)?;
            if cut.all_jobs >= wanted
                || !cut.could_be_finer
                || walk.stats().nodes >= wanted * NODES_FOR_A_JOB
            {
                cut.own_jobs.reverse();
                return Ok(cut.own_jobs);
            }
            largest_share /= 4.0;
        }
    }
}

impl Part {
    fn cut(self, largest_share: f64, walk: &mut Walk, driver: &mut Driver) -> Result<Cut, Limit> {
        let mut cut = Cut::default();
        // For each ancestor, the shares of its second and its first branch.
        let mut shares: Vec<[f64; 2]> = Vec::new();
        while let Halt::Visited(outcome) = driver.run(walk, Until::AnyNode)? {
            shares.truncate(walk.tree().depth());
            let share = walk.tree().tip().zip(shares.last()).map_or(1.0, |(branch, shares)| {
                shares[usize::from(branch.arrival == Arrival::Decision)]
            });
            let domains = driver.general().domains();
            let is_fixed = |key: &[_]| key.iter().all(|&var| domains.is_fixed(var));
            match walk
                .next_decision()
                .filter(|_| !walk.question().listing_key().is_some_and(is_fixed))
            {
                Some(decision) if share > largest_share => {
                    let values = domains.past(usize::MAX).extent(decision.var());
                    let first = share * values.share(decision.relation(), decision.value());
                    shares.push([share - first, first]);
                }
                _ if outcome == Outcome::Failed => {}
                decision => {
                    cut.could_be_finer |= decision.is_some();
                    cut.own_jobs
                        .extend(self.owns(cut.all_jobs).then(|| Job::of(walk.tree().path())));
                    cut.all_jobs += 1;
                    walk.skip();
                }
            }
        }
        Ok(cut)
    }

    /// Each deal goes round the parts from another one, so as to follow no pattern of the tree.
    fn owns(self, job: u64) -> bool {
        (job + Random::new(job / self.count).below(self.count)) % self.count == self.index
    }
}
