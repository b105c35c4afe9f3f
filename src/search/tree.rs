//! The explicit stack: the nodes from the root to the one being visited, each linked to its parent.

use std::sync::Arc;

use crate::domain::Atom;

/// A node below the root.
pub(super) struct Branch {
    /// The parent's place on the stack; `None` for a child of the root.
    parent: Option<usize>,
    /// The parent's number, as an observer knows it.
    pub parent_id: u64,
    pub decision: Atom,
    /// The parent's saved domains, for as long as the negated decision is still to be tried there.
    pub saved: Option<usize>,
}

/// A part of the search space: a list of atoms, most of it shared with other jobs.
#[derive(Clone, Default)]
pub(super) struct Job {
    /// Some path, how much of it to follow, and the turn to take there. `None` is the whole space.
    turn: Option<(Arc<[Atom]>, usize, Atom)>,
}

impl Job {
    pub fn new(path: &Arc<[Atom]>, length: usize, last: Atom) -> Self {
        Self { turn: Some((Arc::clone(path), length, last)) }
    }

    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.turn
            .iter()
            .flat_map(|(path, length, last)| path[..*length].iter().chain([last]))
            .copied()
    }
}

#[derive(Default)]
pub(super) struct Tree {
    stack: Vec<Branch>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.stack.clear();
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// The node being visited, unless that is the root.
    pub fn tip(&self) -> Option<&Branch> {
        self.stack.last()
    }

    /// The places of the tip and its ancestors, following parent links.
    fn lineage(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.stack.len().checked_sub(1), |&place| self.stack[place].parent)
    }

    /// Goes down to the first child of the tip, whose number is `id` and whose domains are `saved`.
    #[inline]
    pub fn descend(&mut self, id: u64, decision: Atom, saved: usize) {
        let parent = self.stack.len().checked_sub(1);
        self.stack.push(Branch { parent, parent_id: id, decision, saved: Some(saved) });
    }

    /// Goes up to the nearest untried branch and takes it. Gives the domains to return to.
    #[inline]
    pub fn backtrack(&mut self) -> Option<(usize, &Branch)> {
        let (place, saved) = self.lineage().find_map(|at| Some((at, self.stack[at].saved?)))?;
        self.stack.truncate(place + 1);
        let branch = &mut self.stack[place];
        (branch.decision, branch.saved) = (!branch.decision, None);
        Some((saved, branch))
    }

    pub fn has_untried_branch(&self) -> bool {
        self.lineage().any(|place| self.stack[place].saved.is_some())
    }

    /// The decisions from the root to the tip.
    pub fn path(&self) -> Vec<Atom> {
        let mut path: Vec<Atom> = self.lineage().map(|place| self.stack[place].decision).collect();
        path.reverse();
        path
    }

    /// A job for each untried branch, the deepest last, given the job that the root stands for.
    pub fn untried_jobs(&self, root: &Job) -> Vec<Job> {
        let path: Arc<[Atom]> = root.atoms().chain(self.path()).collect();
        let untried =
            (path.len() - self.depth()..).zip(&self.stack).filter(|(_, b)| b.saved.is_some());
        untried.map(|(length, branch)| Job::new(&path, length, !branch.decision)).collect()
    }
}
