//! The jobs of a walk: the one being searched, and those that wait.

use super::Job;
use crate::domain::Atom;

#[derive(Default)]
pub(super) struct Agenda {
    pub job: Job,
    /// What is left of the job, if branches have been given away.
    pub remainder: Option<Job>,
    /// The jobs to search after this one, the next last.
    pub waiting: Vec<Job>,
    pub job_has_solution: bool,
    /// The job lies within those that wait, so it may be dropped at any time.
    pub is_detour: bool,
}

impl Agenda {
    /// Moves on to the next job, and tells whether there was one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let job = self.waiting.pop();
        let has_job = job.is_some();
        (self.job, self.remainder) = (job.unwrap_or_default(), None);
        (self.job_has_solution, self.is_detour) = (false, false);
        has_job
    }

    /// Puts the job back among those that wait, unless it is a detour.
    pub fn postpone(&mut self) {
        if !self.is_detour {
            self.waiting.push(self.remainder.take().unwrap_or_else(|| self.job.clone()));
        }
    }

    /// Puts off the job, which has not been started, for the part of it where `atoms` are true.
    pub fn detour(&mut self, atoms: &[Atom]) {
        let path: Vec<Atom> = self.job.atoms().chain(atoms.iter().copied()).collect();
        self.postpone();
        (self.job, self.is_detour) = (Job::of(path), true);
    }

    /// Whether the whole space is still to be searched as one job.
    pub fn is_whole(&self) -> bool {
        match &*self.waiting {
            [] => !self.is_detour && self.job.is_everything() && self.remainder.is_none(),
            [only] => self.is_detour && only.is_everything(),
            _ => false,
        }
    }
}
