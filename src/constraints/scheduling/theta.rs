//! Vilím's Θ-Λ tree. Its leaves are tasks in order of earliest start, each in the set Θ, in the set
//! Λ, or absent. The root knows how soon Θ can end, and how soon with the worst one task of Λ.

/// The end of no tasks: before any time, whatever durations are added to it.
const NEVER: i128 = i128::MIN / 2;

/// Some tasks, done one at a time.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub duration: i128,
    pub end: i128,
}

impl Work {
    const NONE: Self = Self { duration: 0, end: NEVER };

    fn then(self, later: Self) -> Self {
        let end = later.end.max(self.end + later.duration);
        Self { duration: self.duration + later.duration, end }
    }
}

#[derive(Clone, Default)]
pub(super) struct ThetaTree {
    /// A heap, with the root at 1 and the leaves in its second half.
    theta: Vec<Work>,
    /// The same with one task of Λ added. It is filled by [`open_lambda`](Self::open_lambda).
    with_lambda: Vec<Work>,
}

impl ThetaTree {
    pub fn clear(&mut self, leaves: usize) {
        self.theta.clear();
        self.theta.resize(2 * leaves.next_power_of_two(), Work::NONE);
    }

    fn first_leaf(&self) -> usize {
        self.theta.len() / 2
    }

    /// The nodes above `node`, from its parent up.
    fn ancestors(node: usize) -> impl Iterator<Item = usize> {
        (1..=node.ilog2()).map(move |height| node >> height)
    }

    /// Adds a task to Θ, before Λ is opened.
    pub fn insert(&mut self, leaf: usize, work: Work) {
        let node = self.first_leaf() + leaf;
        self.theta[node] = work;
        for node in Self::ancestors(node) {
            self.theta[node] = self.theta[2 * node].then(self.theta[2 * node + 1]);
        }
    }

    /// How soon Θ can end.
    pub fn end(&self) -> i128 {
        self.theta[1].end
    }

    /// How soon Θ can end, leaving out `leaf`.
    pub fn end_without(&self, leaf: usize) -> i128 {
        let (mut node, mut work) = (self.first_leaf() + leaf, Work::NONE);
        while node > 1 {
            let sibling = self.theta[node ^ 1];
            work = if node % 2 == 0 { work.then(sibling) } else { sibling.then(work) };
            node /= 2;
        }
        work.end
    }

    /// Starts with an empty Λ.
    pub fn open_lambda(&mut self) {
        self.with_lambda.clone_from(&self.theta);
    }

    pub fn insert_into_lambda(&mut self, leaf: usize, work: Work) {
        let node = self.first_leaf() + leaf;
        self.with_lambda[node] = work;
        self.refresh_lambda(node);
    }

    pub fn move_to_lambda(&mut self, leaf: usize) {
        self.insert(leaf, Work::NONE);
        self.refresh_lambda(self.first_leaf() + leaf);
    }

    fn refresh_lambda(&mut self, node: usize) {
        for node in Self::ancestors(node) {
            let on_left = self.with_lambda[2 * node].then(self.theta[2 * node + 1]);
            let on_right = self.theta[2 * node].then(self.with_lambda[2 * node + 1]);
            let duration = on_left.duration.max(on_right.duration);
            self.with_lambda[node] = Work { duration, end: on_left.end.max(on_right.end) };
        }
    }

    /// Removes a task of Λ with which Θ could not end by `deadline`, as it can without.
    pub fn take_overrunning(&mut self, deadline: i128) -> Option<usize> {
        if self.with_lambda[1].end <= deadline {
            return None;
        }
        let (mut node, mut by_duration) = (1, false);
        while node < self.first_leaf() {
            let (left, right) = (self.theta[2 * node], self.with_lambda[2 * node + 1]);
            let worst = self.with_lambda[node];
            let is_on_right = if by_duration {
                worst.duration == left.duration + right.duration
            } else {
                by_duration = worst.end != right.end && worst.end == left.end + right.duration;
                by_duration || worst.end == right.end
            };
            node = 2 * node + usize::from(is_on_right);
        }
        self.with_lambda[node] = Work::NONE;
        self.refresh_lambda(node);
        Some(node - self.first_leaf())
    }
}
