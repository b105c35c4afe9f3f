//! Sets of rules that share their parts, so that a long chain of derivations takes linear space.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RuleSet {
    One(u32),
    /// One rule, for a constraint that only defines one of its helpers.
    Defining(u32),
    /// These go by their places among the model's [`RuleSets`].
    Union(u32),
    Argued(u32),
}

#[derive(Clone, Default)]
pub(crate) struct RuleSets {
    unions: Vec<[RuleSet; 2]>,
    argued: Vec<(RuleSet, Arc<str>)>,
}

impl RuleSets {
    pub fn union(&mut self, a: RuleSet, b: RuleSet) -> RuleSet {
        if a == b {
            return a;
        }
        self.unions.push([a, b]);
        RuleSet::Union(self.unions.len() as u32 - 1)
    }

    /// The same rules, for the constraints that make one [argument](crate::Rule::because) of theirs.
    pub fn argued(&mut self, set: RuleSet, argument: &Arc<str>) -> RuleSet {
        self.argued.push((set, Arc::clone(argument)));
        RuleSet::Argued(self.argued.len() as u32 - 1)
    }

    /// That of its first part.
    pub fn argument(&self, mut set: RuleSet) -> Option<&str> {
        while let RuleSet::Union(place) = set {
            set = self.unions[place as usize][0];
        }
        if let RuleSet::Argued(place) = set { Some(&self.argued[place as usize].1) } else { None }
    }

    /// The rule that was added to `set` last.
    pub fn some_member(&self, mut set: RuleSet) -> u32 {
        loop {
            set = match set {
                RuleSet::One(rule) | RuleSet::Defining(rule) => return rule,
                RuleSet::Union(place) => self.unions[place as usize][1],
                RuleSet::Argued(place) => self.argued[place as usize].0,
            }
        }
    }

    /// The numbers of the rules in any of `sets`.
    pub fn members(&self, sets: impl IntoIterator<Item = RuleSet>) -> BTreeSet<u32> {
        let (mut waiting, mut seen, mut rules) =
            (Vec::from_iter(sets), HashSet::new(), BTreeSet::new());
        while let Some(set) = waiting.pop() {
            match set {
                RuleSet::One(rule) | RuleSet::Defining(rule) => _ = rules.insert(rule),
                RuleSet::Argued(place) => waiting.push(self.argued[place as usize].0),
                RuleSet::Union(place) if seen.insert(place) => {
                    waiting.extend(self.unions[place as usize])
                }
                RuleSet::Union(_) => {}
            }
        }
        rules
    }
}
