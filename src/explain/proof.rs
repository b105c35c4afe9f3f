//! Why something follows, and what that costs a person.

use crate::domain::Atom;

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
    /// How many further suppositions it makes, and what it finds out under them.
    pub cases: u32,
    pub asides: u32,
    /// What gives the goal, or is broken. A search has no one such rule.
    pub last: Option<Because>,
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub atom: Atom,
    /// `None` if its opposite was supposed, and failed.
    pub because: Option<Because>,
}

#[derive(Clone, Debug)]
pub(super) struct Because {
    pub rule: u32,
    pub argument: Option<String>,
}

/// The scale of [`Step::cost`](super::Step::cost). Facts are taken in together, so many cost less than their number.
pub(super) fn cost(rules: usize, facts: usize, consequences: usize, suppositions: usize) -> u32 {
    let cost = 2 * rules + (4 * facts).isqrt() + consequences + 4 * suppositions;
    cost.try_into().unwrap_or(u32::MAX)
}

impl Proof {
    pub fn cost(&self) -> u32 {
        let Way { supposes, chain, cases, asides, .. } = &self.way;
        let suppositions = usize::from(*supposes) + *cases as usize;
        cost(self.rules.len(), self.facts.len(), chain.len() + *asides as usize, suppositions)
    }
}
