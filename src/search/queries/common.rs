//! What every solution shares: each value of one solution is put to the test of another without it.

use std::sync::Arc;

use super::Progress;
use crate::domain::Atom;
use crate::search::walk::{Halt, Job, Until};
use crate::search::{Limit, Pass, Search};

/// The atoms that all solutions so far share, of which the first `proved` hold in every solution.
#[derive(Default)]
pub(in crate::search) struct Shared {
    atoms: Option<Vec<Atom>>,
    proved: usize,
}

impl Search {
    /// The atom `x = v` for each variable of the [answer](crate::Model::answer) that has the same value in every
    /// solution, or `None` if there is no solution. It takes at most one search for each variable.
    ///
    /// This is a pass of its own, from the root: a question after it starts from the root again.
    ///
    /// # Errors
    /// A [`Limit`]; call it again to go on from there.
    pub fn common(&mut self) -> Result<Option<Vec<Atom>>, Limit> {
        let mut shared = match self.progress.take() {
            Some(Progress::Common(shared)) => shared,
            _ => {
                self.begin(Pass::Common);
                Shared::default()
            }
        };
        let result = self.test_each(&mut shared).map(|()| shared.atoms.clone());
        self.progress = Some(Progress::Common(shared));
        result
    }

    fn test_each(&mut self, shared: &mut Shared) -> Result<(), Limit> {
        loop {
            let (walk, driver) = self.parts();
            match (driver.run(walk, Until::Solution)?, &mut shared.atoms) {
                (Halt::Visited(_), atoms) => {
                    let solution = self.solution();
                    let is_asked = |atom: &Atom| self.model.is_in_answer(atom.var());
                    let atoms =
                        atoms.get_or_insert_with(|| solution.atoms().filter(is_asked).collect());
                    atoms.retain(|atom| solution.get(atom.var()) == atom.value());
                }
                (_, Some(atoms)) => shared.proved = atoms.len().min(shared.proved + 1),
                (_, None) => return Ok(()),
            }
            let atoms: Arc<[Atom]> = shared.atoms.iter().flatten().copied().collect();
            let (walk, driver) = self.parts();
            let Some(&doubted) = atoms.get(shared.proved) else {
                walk.finish();
                return Ok(());
            };
            walk.search_only(Job::new(&atoms, shared.proved, !doubted));
            driver.rewind();
        }
    }
}
