//! The clauses that the threads of one search send each other. They have the same model, assumptions
//! and objective, so a clause of one holds for all.

use std::sync::Arc;

use crate::domain::Atom;

/// A clause is worth sending if it has at most this many atoms, or this much glue and a few more.
const LONGEST: usize = 8;
const HIGHEST_GLUE: usize = 2;
const LONGEST_WITH_LOW_GLUE: usize = 30;

/// A search takes clauses in only at a root. One that seldom gets there drops those beyond this many.
const MOST_WAITING: usize = 10_000;

#[derive(Clone)]
pub(in crate::search) struct SharedClause {
    pub atoms: Arc<[Atom]>,
    pub(super) glue: u32,
}

#[derive(Default)]
pub(in crate::search) struct Mail {
    pub(super) inbox: Vec<SharedClause>,
    /// `None` until somebody has asked for it.
    outbox: Option<Vec<SharedClause>>,
}

impl Mail {
    pub fn exchange(&mut self, clauses: Vec<SharedClause>) -> Vec<SharedClause> {
        self.inbox.extend(clauses);
        self.inbox.truncate(MOST_WAITING);
        self.outbox.replace(Vec::new()).unwrap_or_default()
    }

    pub(super) fn offer(&mut self, atoms: impl ExactSizeIterator<Item = Atom>, glue: usize) {
        let longest = if glue <= HIGHEST_GLUE { LONGEST_WITH_LOW_GLUE } else { LONGEST };
        if let Some(outbox) = self.outbox.as_mut().filter(|_| atoms.len() <= longest) {
            outbox.push(SharedClause { atoms: atoms.collect(), glue: glue as u32 });
        }
    }
}
