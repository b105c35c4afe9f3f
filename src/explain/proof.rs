//! Why something follows, and what that costs a person.

use crate::domain::Atom;

/// A chain up to this long is paid for by its supposition.
const FREE_LINKS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Proof {
    /// `None` if it shows that there is no solution.
    pub goal: Option<Atom>,
    /// Ascending.
    pub rules: Vec<u32>,
    pub facts: Vec<Atom>,
    pub way: Way,
}

/// How a proof gets from its premises to its goal.
#[derive(Clone, Debug, Default)]
pub(super) struct Way {
    /// It begins with the opposite of its goal.
    pub supposes: bool,
    /// What it finds out about the answer on the way, in order.
    pub chain: Vec<Link>,
    /// How many further suppositions it makes.
    pub cases: u32,
    /// What gives the goal, or is broken. A search has no one such rule.
    pub last: Option<Because>,
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub atom: Atom,
    pub because: Option<Because>,
    /// Its opposite was supposed, and broke that rule.
    pub is_case: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Because {
    pub rule: u32,
    pub argument: Option<String>,
}

/// The scale of [`Step::cost`](super::Step::cost).
pub(super) fn cost(rules: usize, facts: usize, suppositions: u32) -> u32 {
    u32::try_from(2 * rules + facts).unwrap_or(u32::MAX).saturating_add(8 * suppositions)
}

impl Proof {
    pub fn cost(&self) -> u32 {
        let Way { supposes, chain, cases, .. } = &self.way;
        let length = chain.len().saturating_sub(FREE_LINKS) / 2;
        cost(self.rules.len(), self.facts.len() + length, u32::from(*supposes) + cases)
    }

    /// Of two that cost the same, the one that is shorter to tell comes first.
    pub fn rank(&self) -> (u32, usize) {
        (self.cost(), self.way.chain.len())
    }
}
