//! From a model's constraints to the propagators of a general store.

use super::Batched;
use super::origins::{Credit, Credits, Origins};
use crate::constraints::all_different::{AllDifferent, Overlaps, Strength, meetings};
use crate::constraints::deferred::Deferred;
use crate::constraints::exact_cover::{ExactCover, Item};
use crate::constraints::linear::{GrowingSums, Inbox};
use crate::constraints::scheduling::{KeptOrder, Orders};
use crate::domain::Domains;
use crate::model::{Form, Model, Posted, Role, RuleSet};
use crate::propagation::Constraint;
use crate::relaxation::Ledger;

#[derive(Default)]
pub(super) struct Propagators {
    pub list: Vec<Box<dyn Constraint>>,
    pub origins: Origins,
    pub cover: Option<ExactCover>,
}

/// The constraints of a model that are items of an exact cover, each with its place among them all.
pub(in crate::search) struct Items(Vec<(usize, Item)>);

/// Propagation that spans the constraints of several rules.
pub(in crate::search) enum Joint {
    /// A propagator that goes first, and takes the sums that restate the objective.
    Sums(Inbox),
    /// A propagator that goes first, takes the place of these constraints, and chooses the decisions.
    Cover(Items),
    /// A propagator that goes first, and takes the place of small rules over a few values.
    Batches(Box<Batched>),
}

impl Items {
    /// The items of `model`, if each of its own variables is an option of one that must be covered.
    pub fn of(model: &Model) -> Option<Self> {
        let open = || model.vars().filter(|&var| model.domain(var).size() > 1);
        open().next().filter(|_| open().all(|var| model.domain(var).bounds() == Some((0, 1))))?;
        let declared = model.declared_domains();
        let item = |(place, posted): (usize, &Posted)| match posted.required()? {
            Form::Linear(sum) => Some((place, Item::of(sum, &declared)?)),
            _ => None,
        };
        let items: Vec<_> = model.constraints().iter().enumerate().filter_map(item).collect();
        let mut is_option = vec![false; model.all_vars().len()];
        let required = items.iter().filter(|(_, item)| item.is_required);
        required.flat_map(|(_, item)| &item.vars).for_each(|var| is_option[var.index()] = true);
        open().all(|var| is_option[var.index()]).then_some(Self(items))
    }
}

impl Propagators {
    pub fn new(
        model: &Model,
        strength: &dyn Fn(&AllDifferent) -> Strength,
        declared: &mut Domains,
        (joint, ledger, orders): (Option<Joint>, Option<Ledger>, Option<Orders>),
    ) -> Self {
        let (mut propagators, mut overlapping) = (Self::default(), Vec::new());
        let mut taken = Vec::new();
        let objective = || {
            let rule = model.rules().len() as u32 - 1;
            Credit { rule, rules: RuleSet::One(rule) }
        };
        match (joint, model.cost()) {
            (Some(Joint::Sums(inbox)), Some(cost)) => {
                inbox.open().spares = cost.spares.iter().rev().copied().collect();
                propagators.add(objective(), Box::new(GrowingSums::new(cost.vars(), inbox)));
            }
            (Some(Joint::Cover(Items(items))), _) => {
                let (places, items): (Vec<_>, _) = items.into_iter().unzip();
                let credits =
                    places.iter().map(|&place| (Credit::of(&model.constraints()[place]), None));
                let cover = propagators.cover.insert(ExactCover::new(items, declared)).clone();
                propagators.add_joint(credits.collect(), Box::new(cover));
                taken = places;
            }
            (Some(Joint::Batches(batched)), _) => taken = propagators.add_batches(*batched),
            _ => {}
        }
        let cost = model.cost().filter(|_| ledger.is_some());
        if let Some(ledger) = ledger {
            propagators.origins.ledger = Some((propagators.list.len() as u32, ledger.clone()));
            propagators.add(objective(), Box::new(ledger));
        }
        if let Some(orders) = orders {
            let times = model.resources().flat_map(|resource| resource.times());
            propagators.origins.orders = Some((propagators.list.len() as u32, orders.clone()));
            propagators.add(objective(), Box::new(KeptOrder::new(times.collect(), orders)));
        }
        let places = model.constraints().iter().enumerate();
        for (place, posted) in places {
            let (credit, is_taken) = (Credit::of(posted), taken.binary_search(&place).is_ok());
            if let Some((cost, sides)) = cost.and_then(|cost| Some((cost, cost.sides(posted)?))) {
                let [ceiling, declared_floor, floor] =
                    sides.map(|own| own.propagator(None, declared));
                propagators.add(credit, ceiling);
                propagators.add(credit, declared_floor);
                propagators.add(credit, Box::new(Deferred::new(floor, cost.var)));
                continue;
            }
            let Some(Form::AllDifferent(rule)) = posted.required() else {
                if !is_taken {
                    propagators.add(credit, posted.propagator(declared));
                }
                continue;
            };
            let strength = strength(rule);
            if is_taken {
                rule.matching(strength, declared)
                    .into_iter()
                    .for_each(|own| propagators.add(credit, own));
                continue;
            }
            let sees_more_than_pairs = || {
                strength == Strength::Full
                    || strength.finds_singles() && rule.tight_values(declared).is_some()
            };
            if posted.role == Role::Implied && !sees_more_than_pairs() {
                continue;
            }
            for propagator in rule.propagators(strength, declared) {
                propagators.add(credit, propagator);
            }
            if strength.finds_singles() && rule.is_plain() && !rule.is_too_long_for_singles() {
                overlapping.push((credit, rule));
            }
        }
        propagators.add_overlaps(&overlapping, declared);
        propagators
    }

    fn add(&mut self, credit: Credit, propagator: Box<dyn Constraint>) {
        self.list.push(propagator);
        self.origins.credits.push(credit);
    }

    /// Adds one that stands for several constraints, with those behind each of its hints.
    fn add_joint(&mut self, by_hint: Vec<Credits>, propagator: Box<dyn Constraint>) {
        self.add(by_hint[0].0, propagator);
        self.origins.by_hint.insert(self.list.len() as u32 - 1, by_hint);
    }

    /// Gives the places of the constraints that it stands for.
    fn add_batches(
        &mut self,
        Batched { batches, credits, taken, mut lots }: Batched,
    ) -> Vec<usize> {
        let mut by_hint = Vec::new();
        for (own, partner) in batches.rules_by_hint() {
            by_hint.push((credits[own], partner.map(|rule| credits[rule])));
            let rules = [own].into_iter().chain(partner);
            lots.groups.push(rules.flat_map(|rule| batches.rules()[rule].groups()).collect());
        }
        self.origins.lots = lots;
        self.add_joint(by_hint, Box::new(batches));
        taken
    }

    /// Appends the propagators that `overlapping` imply in pairs.
    fn add_overlaps(&mut self, overlapping: &[(Credit, &AllDifferent)], declared: &Domains) {
        let (credits, rules): (Vec<Credit>, Vec<&AllDifferent>) =
            overlapping.iter().copied().unzip();
        let tight: Vec<_> = rules.iter().map(|rule| rule.tight_values(declared)).collect();
        let meetings = meetings(&rules, |rule| tight[rule].is_some(), declared);
        for (index, meetings) in meetings.into_iter().enumerate() {
            if let Some(values) = tight[index].as_ref().filter(|_| !meetings.is_empty()) {
                let by_hint =
                    meetings.iter().map(|one| (credits[index], Some(credits[one.other]))).collect();
                let overlaps = Overlaps::new(rules[index].clone(), values, meetings, declared);
                self.add_joint(by_hint, Box::new(overlaps));
            }
        }
    }
}
