//! From a store's propagators back to the model's rules.

use std::collections::{BTreeSet, HashMap};

use crate::constraints::scheduling::Orders;
use crate::domain::Var;
use crate::model::{Model, Posted, RuleSet};
use crate::packed::batches::Peers;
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

/// The constraint behind an inference, and the second if it took two.
pub(in crate::search) type Credits = (Credit, Option<Credit>);

/// What says that variables differ, for the first propagator, if that relies on it.
#[derive(Default)]
pub(in crate::search) struct Lots {
    pub peers: Peers,
    /// By lot.
    pub credits: Vec<Credit>,
    /// By hint, the groups of variables that it takes to differ.
    pub groups: Vec<Vec<Vec<Var>>>,
}

#[derive(Default)]
pub(in crate::search) struct Origins {
    /// By propagator.
    pub credits: Vec<Credit>,
    /// For each propagator that stands for several constraints, those behind each hint.
    pub by_hint: HashMap<u32, Vec<Credits>>,
    pub lots: Lots,
    /// The propagator that the relaxation acts as.
    pub ledger: Option<(u32, Ledger)>,
    /// The one that keeps the order of tasks.
    pub orders: Option<(u32, Orders)>,
}

impl Origins {
    pub fn credits(&self, propagator: u32, hint: u32) -> Credits {
        let by_hint = self.by_hint.get(&propagator);
        by_hint.map_or((self.credits[propagator as usize], None), |own| own[hint as usize])
    }

    /// The rules that an inference rests on, beside those that its constraints go by.
    pub fn other_rules(&self, propagator: u32, hint: u32, model: &Model) -> BTreeSet<u32> {
        let ((own, partner), lots) = (self.credits(propagator, hint), &self.lots);
        let named = [own].into_iter().chain(partner);
        let is_free = |lot: usize| named.clone().any(|own| own.rules == lots.credits[lot].rules);
        let groups = lots.groups.get(hint as usize).filter(|_| propagator == 0);
        let used = groups.into_iter().flat_map(|groups| lots.peers.used(groups, is_free));
        let credits = used.map(|lot| lots.credits[lot]).chain(named.clone());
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
