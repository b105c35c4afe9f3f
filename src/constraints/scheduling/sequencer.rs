//! How soon each task can start on a machine that does one at a time: Vilím's detectable
//! precedences, overload check and edge finding, each in O(n log n).

use super::theta::ThetaTree;

/// When a task of positive duration can start.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub task: usize,
    pub earliest: i64,
    pub latest: i64,
    pub duration: i64,
}

impl Window {
    /// The same with time running backward.
    pub fn mirrored(self) -> Self {
        Self { earliest: -self.latest_end(), latest: -self.earliest_end(), ..self }
    }

    pub fn earliest_end(self) -> i64 {
        self.earliest + self.duration
    }

    pub fn latest_end(self) -> i64 {
        self.latest + self.duration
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
        self.drop_loners();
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

    /// Leaves out the tasks that can meet no other, as those that have been placed soon are.
    fn drop_loners(&mut self) {
        let (mut kept, mut busy_until) = (0, i64::MIN);
        for place in 0..self.windows.len() {
            let window = self.windows[place];
            let meets_the_next =
                self.windows.get(place + 1).is_some_and(|next| next.earliest < window.latest_end());
            self.windows[kept] = window;
            kept += usize::from(meets_the_next || window.earliest < busy_until);
            busy_until = busy_until.max(window.latest_end());
        }
        self.windows.truncate(kept);
    }

    /// A task comes after all those that must start before it can end. Leaves every task in Θ.
    fn detect_precedences(&mut self) {
        let Self { windows, starts, by_end, by_latest_start, tree } = self;
        by_end.sort_unstable_by_key(|&leaf| windows[leaf].earliest_end());
        by_latest_start.sort_unstable_by_key(|&leaf| windows[leaf].latest);
        tree.clear(windows.len());
        let insert = |tree: &mut ThetaTree, leaf: usize| {
            tree.insert(leaf, windows[leaf].duration.into(), windows[leaf].earliest_end().into());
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
        for &last in by_end.iter().rev() {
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
