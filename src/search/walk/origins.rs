//! From a store's propagators back to the model's rules.

use std::collections::{BTreeSet, HashMap};

use crate::constraints::groups::Peers;
use crate::constraints::scheduling::Orders;
use crate::domain::{Atom, Past, Var};
use crate::model::{Model, Posted, RuleSet};
use crate::relaxation::Ledger;

/// The rule that a constraint goes by, and all that went into it.
#[derive(Clone, Copy)]
pub(in crate::search) struct Credit {
    pub rule: u32,
    pub rules: RuleSet,
}

impl Credit {
    pub fn of(&Posted { rule, rules, .. }: &Posted) -> Self {
        Self { rule, rules }
    }
}

#[derive(Default)]
pub(in crate::search) struct Origins {
    /// By propagator.
    pub credits: Vec<Credit>,
    /// For the propagators at the end, which join two constraints: the second, by hint.
    pub partners: Vec<Vec<Credit>>,
    /// If the first propagator is an exact cover, each of its items.
    pub items: Vec<Credit>,
    /// Which variables differ, and by the constraint of which credit.
    pub peers: Peers,
    pub peer_credits: Vec<Credit>,
    /// For each propagator that relies on those, its groups of variables that differ.
    pub groups: HashMap<u32, Vec<Vec<Var>>>,
    /// The propagator that the relaxation acts as.
    pub ledger: Option<(u32, Ledger)>,
    /// The one that keeps the order of tasks.
    pub orders: Option<(u32, Orders)>,
}

impl Origins {
    /// The constraint behind an inference, and the second if it took two.
    pub fn credits(&self, propagator: u32, hint: u32) -> (Credit, Option<Credit>) {
        if propagator == 0 && !self.items.is_empty() {
            return (self.items[hint as usize], None);
        }
        let joining = (propagator as usize + self.partners.len()).checked_sub(self.credits.len());
        (
            self.credits[propagator as usize],
            joining.map(|index| self.partners[index][hint as usize]),
        )
    }

    /// The rules that an inference of `atom` rests on, beside those that its constraints go by.
    pub fn other_rules(
        &self,
        propagator: u32,
        hint: u32,
        atom: Option<Atom>,
        past: Past<'_>,
        model: &Model,
    ) -> BTreeSet<u32> {
        let (own, partner) = self.credits(propagator, hint);
        let is_own = |lot: usize| self.peer_credits[lot].rules == own.rules;
        let used =
            self.groups.get(&propagator).map(|groups| self.peers.used(groups, atom, past, is_own));
        let credits = used
            .into_iter()
            .flatten()
            .map(|lot| self.peer_credits[lot])
            .chain([own])
            .chain(partner);
        let is_named =
            |rule: u32| rule == own.rule || partner.is_some_and(|partner| partner.rule == rule);
        let sets = credits.map(|credit| credit.rules);
        let mut rules = model
            .rules_in(sets.filter(|set| !matches!(*set, RuleSet::One(rule) if is_named(rule))));
        rules.extend(
            self.ledger.iter().filter(|own| own.0 == propagator).flat_map(|own| own.1.rules(hint)),
        );
        rules.retain(|&rule| !is_named(rule));
        rules
    }
}
