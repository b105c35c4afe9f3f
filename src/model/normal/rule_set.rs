//! Sets of rules that share their parts, so that a long chain of derivations takes linear space.

use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RuleSet {
    One(u32),
    /// By its place among the model's [`RuleSets`].
    Union(u32),
}

#[derive(Clone, Default)]
pub(crate) struct RuleSets(Vec<[RuleSet; 2]>);

impl RuleSets {
    pub fn union(&mut self, a: RuleSet, b: RuleSet) -> RuleSet {
        if a == b {
            return a;
        }
        self.0.push([a, b]);
        RuleSet::Union(self.0.len() as u32 - 1)
    }

    /// The rule that was added to `set` last.
    pub fn some_member(&self, mut set: RuleSet) -> u32 {
        loop {
            match set {
                RuleSet::One(rule) => return rule,
                RuleSet::Union(place) => set = self.0[place as usize][1],
            }
        }
    }

    /// The numbers of the rules in any of `sets`.
    pub fn members(&self, sets: impl IntoIterator<Item = RuleSet>) -> BTreeSet<u32> {
        let (mut waiting, mut seen, mut rules) =
            (Vec::from_iter(sets), HashSet::new(), BTreeSet::new());
        while let Some(set) = waiting.pop() {
            match set {
                RuleSet::One(rule) => _ = rules.insert(rule),
                RuleSet::Union(place) if seen.insert(place) => {
                    waiting.extend(self.0[place as usize])
                }
                RuleSet::Union(_) => {}
            }
        }
        rules
    }
}
