//! From a model's constraints to the propagators of a general store.

use super::origins::{Credit, Origins};
use crate::constraints::all_different::{AllDifferent, Overlaps, Strength, meetings};
use crate::constraints::exact_cover::{ExactCover, Item};
use crate::constraints::groups::{self, Peers, StandIn, ValueSets};
use crate::constraints::linear::{GrowingSums, Inbox};
use crate::constraints::scheduling::{KeptOrder, Orders};
use crate::domain::Domains;
use crate::model::{Form, Global, Model, Posted, Role, RuleSet};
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
    /// Sums and sets of values are told which variables differ.
    Groups,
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
        let (mut taken, knows_peers) = (Vec::new(), matches!(joint, Some(Joint::Groups)));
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
                propagators.origins.items =
                    places.iter().map(|&place| Credit::of(&model.constraints()[place])).collect();
                let cover = propagators.cover.insert(ExactCover::new(items, declared)).clone();
                propagators.add(propagators.origins.items[0], Box::new(cover));
                taken = places;
            }
            (Some(Joint::Groups), _) => {
                (propagators.origins.peers, propagators.origins.peer_credits) = peers_of(model)
            }
            _ => {}
        }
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
        for (_, posted) in places.filter(|(place, _)| taken.binary_search(place).is_err()) {
            let credit = Credit::of(posted);
            let Some(Form::AllDifferent(rule)) = posted.required() else {
                let Origins { peers, groups, .. } = &mut propagators.origins;
                let propagator =
                    match knows_peers.then(|| among_peers(posted, peers, declared)).flatten() {
                        Some(stand_in) => {
                            groups.insert(propagators.list.len() as u32, stand_in.groups);
                            stand_in.propagator
                        }
                        None => posted.propagator(declared),
                    };
                propagators.add(credit, propagator);
                continue;
            };
            let strength = strength(rule);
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

    /// Appends the propagators that `overlapping` imply in pairs.
    fn add_overlaps(&mut self, overlapping: &[(Credit, &AllDifferent)], declared: &Domains) {
        let (credits, rules): (Vec<Credit>, Vec<&AllDifferent>) =
            overlapping.iter().copied().unzip();
        let tight: Vec<_> = rules.iter().map(|rule| rule.tight_values(declared)).collect();
        let meetings = meetings(&rules, |rule| tight[rule].is_some());
        for (index, meetings) in meetings.into_iter().enumerate() {
            if let Some(values) = tight[index].as_ref().filter(|_| !meetings.is_empty()) {
                self.origins.partners.push(meetings.iter().map(|one| credits[one.other]).collect());
                let overlaps = Overlaps::new(rules[index].clone(), values, meetings, declared);
                self.add(credits[index], Box::new(overlaps));
            }
        }
    }
}

/// The lots of variables that all differ, and the constraint behind each.
fn peers_of(model: &Model) -> (Peers, Vec<Credit>) {
    let (mut peers, mut credits) = (Peers::default(), Vec::new());
    for posted in model.constraints() {
        peers.add(match posted.required() {
            Some(Form::AllDifferent(rule)) if rule.is_plain() => rule.scope(),
            Some(Form::Global(own)) => match own.global {
                Global::PermutationOf { .. } => own.vars.clone(),
                Global::DistinctSum => own.vars[..own.vars.len() - 1].to_vec(),
                _ => continue,
            },
            _ => continue,
        });
        credits.push(Credit::of(posted));
    }
    (peers, credits)
}

/// What means the same as `posted` where `peers` differ, if that is stronger.
fn among_peers(posted: &Posted, peers: &Peers, declared: &Domains) -> Option<StandIn> {
    let own = match posted.required()? {
        Form::Linear(sum) if sum.flags.is_empty() => {
            return groups::equation(&sum.linear, peers, declared);
        }
        Form::Global(own) => own,
        _ => return None,
    };
    let sets = match (&own.global, own.vars.split_last()) {
        (Global::PermutationOf { origin, sets }, _) => {
            ValueSets::new(&own.vars, *origin, sets.clone()).among(peers)
        }
        (Global::DistinctSum, Some((&total, cells))) => {
            groups::cage(cells, declared.value(total)?.into(), peers, declared)?
        }
        _ => return None,
    };
    Some(sets.into())
}
