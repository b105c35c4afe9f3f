//! How soon each task can start on a machine that does one at a time: Vilím's detectable
//! precedences, overload check and edge finding, each in O(n log n).

use super::theta::{ThetaTree, Work};

/// When a task of positive duration can start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Window {
    pub task: usize,
    pub earliest: i64,
    pub latest: i64,
    pub duration: i64,
    /// It may yet be left out, and so delays no other.
    pub is_optional: bool,
}

impl Window {
    /// The same with time running backward.
    pub fn mirrored(self) -> Self {
        Self { earliest: -self.latest_end(), latest: -self.earliest_end(), ..self }
    }

    #[inline]
    pub fn earliest_end(self) -> i64 {
        self.earliest + self.duration
    }

    #[inline]
    pub fn latest_end(self) -> i64 {
        self.latest + self.duration
    }

    fn work(self) -> Work {
        Work { duration: self.duration.into(), end: self.earliest_end().into() }
    }
}

/// The tasks cannot all be done within their windows.
pub(super) struct Overload;

#[derive(Clone, Default)]
pub(super) struct Sequencer {
    /// By earliest start, so that a window's place is its leaf.
    windows: Vec<Window>,
    starts: Vec<i128>,
    by_end: Vec<usize>,
    by_latest_start: Vec<usize>,
    tree: ThetaTree,
}

impl Sequencer {
    /// Finds the starts that must be delayed, for [`delays`](Self::delays) to tell.
    pub fn run(&mut self, windows: impl Iterator<Item = Window>) -> Result<(), Overload> {
        self.windows.clear();
        self.windows.extend(windows);
        self.windows.sort_unstable_by_key(|window| (window.earliest, window.task));
        self.drop_unhindered();
        self.starts.clear();
        self.starts.extend(self.windows.iter().map(|window| i128::from(window.earliest)));
        for order in [&mut self.by_end, &mut self.by_latest_start] {
            order.clear();
            order.extend(0..self.windows.len());
        }
        self.detect_precedences();
        self.find_edges()
    }

    /// Each window that opens too soon, and when it should.
    pub fn delays(&self) -> impl Iterator<Item = (Window, i64)> {
        // Without an overload, no start is after the last end, which fits.
        let starts = self.starts.iter().map(|&start| start as i64);
        self.windows.iter().copied().zip(starts).filter(|(window, start)| *start > window.earliest)
    }

    /// Tasks fall into groups whose windows do not meet. This leaves out each group whose tasks can all start as soon as
    /// their windows open, as one that has been placed can.
    fn drop_unhindered(&mut self) {
        let (mut kept, mut first) = (0, 0);
        let (mut open_until, mut is_hindered) = (i64::MIN, false);
        for place in 0..self.windows.len() {
            let (window, next) = (self.windows[place], self.windows.get(place + 1));
            open_until = open_until.max(window.latest_end());
            is_hindered |= next.is_some_and(|next| next.earliest < window.earliest_end());
            if next.is_none_or(|next| next.earliest >= open_until) {
                if std::mem::take(&mut is_hindered) {
                    self.windows.copy_within(first..=place, kept);
                    kept += place + 1 - first;
                }
                first = place + 1;
            }
        }
        self.windows.truncate(kept);
    }

    /// A task comes after all those that must start before it can end. Leaves in Θ every task that must run.
    fn detect_precedences(&mut self) {
        let Self { windows, starts, by_end, by_latest_start, tree } = self;
        by_end.sort_unstable_by_key(|&leaf| windows[leaf].earliest_end());
        by_latest_start.sort_unstable_by_key(|&leaf| windows[leaf].latest);
        tree.clear(windows.len());
        let insert = |tree: &mut ThetaTree, leaf: usize| {
            if !windows[leaf].is_optional {
                tree.insert(leaf, windows[leaf].work());
            }
        };
        let mut waiting = by_latest_start.iter().copied().peekable();
        for &leaf in &*by_end {
            let end = windows[leaf].earliest_end();
            while let Some(before) = waiting.next_if(|&other| windows[other].latest < end) {
                insert(tree, before);
            }
            if tree.end() > starts[leaf] {
                starts[leaf] = starts[leaf].max(tree.end_without(leaf));
            }
        }
        waiting.for_each(|leaf| insert(tree, leaf));
    }

    /// A task comes after a set of others if they could not all end by the set's deadline.
    fn find_edges(&mut self) -> Result<(), Overload> {
        let Self { windows, starts, by_end, tree, .. } = self;
        by_end.sort_unstable_by_key(|&leaf| (windows[leaf].latest_end(), leaf));
        tree.open_lambda();
        for (leaf, window) in windows.iter().enumerate().filter(|(_, window)| window.is_optional) {
            tree.insert_into_lambda(leaf, window.work());
        }
        for &last in by_end.iter().rev().filter(|&&leaf| !windows[leaf].is_optional) {
            let deadline = windows[last].latest_end().into();
            if tree.end() > deadline {
                return Err(Overload);
            }
            while let Some(leaf) = tree.take_overrunning(deadline) {
                starts[leaf] = starts[leaf].max(tree.end());
            }
            tree.move_to_lambda(last);
        }
        Ok(())
    }
}
