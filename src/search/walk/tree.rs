//! The explicit stack: the nodes from the root to the one being visited, each linked to its parent.

use std::sync::Arc;

use crate::domain::Atom;

/// How a node's atom came to be imposed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Arrival {
    Decision,
    /// It is the negation of a decision that has been searched.
    Refutation,
    /// A learnt clause calls for it.
    Assertion,
}

/// A node below the root.
pub(in crate::search) struct Branch {
    /// The parent's place on the stack; `None` for a child of the root.
    parent: Option<u32>,
    /// The parent's number, as an observer knows it.
    pub parent_id: u64,
    pub decision: Atom,
    pub arrival: Arrival,
    /// The parent's saved domains, for as long as the negated decision is still to be tried there.
    saved: Option<u32>,
}

impl Branch {
    #[inline]
    fn saved(&self) -> Option<usize> {
        self.saved.map(|saved| saved as usize)
    }
}

/// A part of the search space: a list of atoms, most of it shared with other jobs.
#[derive(Clone, Default)]
pub(in crate::search) struct Job {
    /// Some path, how much of it to follow, and any turn to take there. `None` is the whole space.
    turn: Option<(Arc<[Atom]>, usize, Option<Atom>)>,
}

impl Job {
    pub fn new(path: &Arc<[Atom]>, length: usize, last: Atom) -> Self {
        Self { turn: Some((Arc::clone(path), length, Some(last))) }
    }

    pub fn of(path: impl Into<Arc<[Atom]>>) -> Self {
        let path = path.into();
        Self { turn: Some((Arc::clone(&path), path.len(), None)) }
    }

    /// Whether it is the default job, which nothing has been cut from.
    pub fn is_everything(&self) -> bool {
        self.turn.is_none()
    }

    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.turn
            .iter()
            .flat_map(|(path, length, last)| path[..*length].iter().chain(last))
            .copied()
    }
}

/// How a path may be cut into jobs.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Division {
    /// All that lies below these saved domains stays one job.
    pub undivided: Option<usize>,
    /// How many variables every store has, if this one has more.
    pub common_vars: Option<usize>,
}

impl Division {
    fn cuts_at(self, saved: usize) -> bool {
        self.undivided.is_none_or(|first| saved < first)
    }

    fn states(self, atom: Atom) -> bool {
        self.common_vars.is_none_or(|count| atom.var().index() < count)
    }

    /// The atoms of the job `root`, and then those of `branches` that a job can state.
    fn path(self, root: &Job, branches: &[Branch]) -> Arc<[Atom]> {
        let atoms = branches.iter().map(|branch| branch.decision);
        root.atoms().chain(atoms.filter(|&atom| self.states(atom))).collect()
    }
}

#[derive(Default)]
pub(in crate::search) struct Tree {
    stack: Vec<Branch>,
    /// No backjump undoes the first this many decisions, since something below them has been searched
    /// or given away that no clause accounts for.
    barrier: usize,
}

impl Tree {
    pub fn clear(&mut self) {
        self.stack.clear();
        self.barrier = 0;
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
        std::iter::successors(self.stack.len().checked_sub(1), |&place| {
            Some(self.stack[place].parent? as usize)
        })
    }

    /// Goes down to the first child of the tip, whose number is `id` and whose domains are `saved`.
    #[inline]
    pub fn descend(&mut self, id: u64, decision: Atom, saved: usize) {
        let parent = (self.stack.len() as u32).checked_sub(1);
        let arrival = Arrival::Decision;
        self.stack.push(Branch {
            parent,
            parent_id: id,
            decision,
            arrival,
            saved: Some(saved as u32),
        });
    }

    /// Goes up to the nearest untried branch and takes it. Gives the domains to return to.
    #[inline]
    pub fn backtrack(&mut self) -> Option<(usize, &Branch)> {
        let (place, saved) = self.lineage().find_map(|at| Some((at, self.stack[at].saved()?)))?;
        self.stack.truncate(place + 1);
        let branch = &mut self.stack[place];
        (branch.decision, branch.arrival) = (!branch.decision, Arrival::Refutation);
        (branch.saved, self.barrier) = (None, saved);
        Some((saved, branch))
    }

    /// Goes up to the node with `level` decisions, or as near as the barrier allows, and drops the
    /// branches below it. Gives the domains to return to, and a child whose atom is still to be set.
    pub fn backjump(&mut self, level: usize) -> Option<(usize, &mut Branch)> {
        let saved = level.max(self.barrier);
        let is_reached = |&at: &usize| self.stack[at].saved().is_some_and(|own| own <= saved);
        let place =
            self.lineage().find(is_reached).filter(|&at| self.stack[at].saved() == Some(saved))?;
        self.stack.truncate(place + 1);
        let branch = &mut self.stack[place];
        (branch.arrival, branch.saved) = (Arrival::Assertion, None);
        Some((saved, branch))
    }

    /// Goes up to the node whose domains are `saved`, as if it had made no decision yet, and gives its number.
    pub fn cut(&mut self, saved: usize) -> u64 {
        let place = self
            .lineage()
            .find(|&at| self.stack[at].saved() == Some(saved))
            .expect("it is untried");
        let parent_id = self.stack[place].parent_id;
        self.stack.truncate(place);
        self.barrier = self.barrier.min(saved);
        parent_id
    }

    /// The saved domains of the shallowest untried branch whose decision `fits`.
    pub fn first_untried(&self, fits: impl Fn(Atom) -> bool) -> Option<usize> {
        self.stack.iter().find_map(|branch| branch.saved().filter(|_| fits(branch.decision)))
    }

    /// The first saved domains below which nothing has been searched but by learning.
    pub fn barrier(&self) -> usize {
        self.barrier
    }

    /// Notes that the tip is a solution, which no clause accounts for.
    #[inline]
    pub fn raise_barrier(&mut self) {
        self.barrier = usize::MAX;
    }

    pub fn has_untried_branch(&self) -> bool {
        self.lineage().any(|place| self.stack[place].saved().is_some())
    }

    /// The decisions from the root to the tip.
    pub fn path(&self) -> Vec<Atom> {
        let mut path: Vec<Atom> = self.lineage().map(|place| self.stack[place].decision).collect();
        path.reverse();
        path
    }

    /// Drops the untried branches that start from the domains `saved`, or from later ones.
    pub fn forgo(&mut self, saved: usize) {
        let later =
            self.stack.iter_mut().rev().take_while(|b| b.saved().is_none_or(|own| own >= saved));
        later.for_each(|branch| branch.saved = None);
    }

    /// A job for each untried branch, the deepest last, given the job that the root stands for.
    pub fn untried_jobs(&self, root: &Job, division: Division) -> Vec<Job> {
        let (path, mut length) = (division.path(root, &self.stack), root.atoms().count());
        let mut jobs = Vec::new();
        for branch in &self.stack {
            if branch.saved().is_some_and(|saved| !division.cuts_at(saved)) {
                jobs.push(Job::of(&path[..length]));
                break;
            }
            jobs.extend(branch.saved.map(|_| Job::new(&path, length, !branch.decision)));
            length += usize::from(division.states(branch.decision));
        }
        jobs
    }

    /// Drops the shallowest untried branch, if it may be cut off. Gives jobs for the branch that is being
    /// searched there, and for that one.
    pub fn split(&mut self, root: &Job, division: Division) -> Option<(Job, Job)> {
        let place = self.stack.iter().position(|branch| branch.saved().is_some())?;
        let saved =
            self.stack[place].saved.take_if(|saved| division.cuts_at(*saved as usize))? as usize;
        self.barrier = self.barrier.max(saved + 1);
        let path = division.path(root, &self.stack[..=place]);
        let given = Job::new(&path, path.len() - 1, !self.stack[place].decision);
        Some((Job::of(path), given))
    }
}
