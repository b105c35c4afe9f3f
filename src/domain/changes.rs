//! Which of a constraint's variables have changed, so that a run need not look at them all.

use super::{Domains, Reversible};

/// The link of a position that is not in the list, and that of the last one in it.
const ABSENT: u32 = u32::MAX;
const END: u32 = u32::MAX - 1;

/// The positions, in some list of variables, of those that have changed and have not been asked for.
///
/// Get one from [`Setup::track`](crate::Setup::track), and read it through [`Domains::next_change`].
/// The default is a placeholder for a field that `setup` fills in; using it panics.
#[derive(Clone, Copy, Debug, Default)]
pub struct Changes {
    /// The head of a linked list. The cells that follow it are the links of the positions.
    head: Reversible<u32>,
}

impl Changes {
    fn link(self, position: u32) -> Reversible<u32> {
        self.head.later(1 + position)
    }
}

impl Domains {
    /// A list with every position below `count`, in order.
    pub(crate) fn add_changes(&mut self, count: u32) -> Changes {
        let head = self.add_cell(if count == 0 { END } else { 0 });
        for next in 1..=count {
            self.add_cell(if next == count { END } else { next });
        }
        Changes { head }
    }

    pub(crate) fn note_change(&mut self, changes: Changes, position: u32) {
        if self.get(changes.link(position)) == ABSENT {
            self.set(changes.link(position), self.get(changes.head));
            self.set(changes.head, position);
        }
    }

    /// The position of a variable that has changed since that position was last given, on this branch.
    /// At first all count as changed. A constraint hears of its own changes in its next run.
    #[inline]
    pub fn next_change(&mut self, changes: Changes) -> Option<usize> {
        let position = Some(self.get(changes.head)).filter(|&head| head != END)?;
        self.set(changes.head, self.get(changes.link(position)));
        self.set(changes.link(position), ABSENT);
        Some(position as usize)
    }
}
