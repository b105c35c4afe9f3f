//! Many small questions to one search, which keeps its root and what it has learnt.

use crate::domain::Atom;
use crate::model::Solution;
use crate::search::walk::{Halt, Job, Until};
use crate::search::{Limit, Search};

impl Search {
    /// Some solution of which `atoms` are true, if it takes no more than so many `nodes` to tell.
    pub(crate) fn under(
        &mut self,
        atoms: Vec<Atom>,
        nodes: u64,
    ) -> Result<Option<Solution>, Limit> {
        self.node_limit(self.stats().nodes.saturating_add(nodes));
        let (walk, driver) = self.parts();
        walk.search_only(Job::of(atoms));
        driver.rewind();
        Ok((driver.run(walk, Until::Solution)? != Halt::Finished).then(|| self.solution()))
    }
}
