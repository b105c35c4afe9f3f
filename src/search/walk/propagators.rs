//! From a model's constraints to the propagators of a general store, and back to the model's rules.

use crate::constraints::all_different::{AllDifferent, Overlaps, Strength, meetings};
use crate::constraints::clause::Clause;
use crate::constraints::exact_cover::{ExactCover, Item};
use crate::constraints::groups::{Peers, among_peers, distinct_vars};
use crate::constraints::linear::{GrowingSums, Inbox};
use crate::domain::Domains;
use crate::model::{Form, Model, Posted};
use crate::propagation::Constraint;

/// The rule that each propagator came from.
#[derive(Default)]
pub(in crate::search) struct Origins {
    rules: Vec<u32>,
    /// For the propagators at the end, which join two rules: the second rule, by hint.
    partners: Vec<Vec<u32>>,
    /// If the first propagator is an exact cover, the rule of each of its items.
    items: Vec<u32>,
}

impl Origins {
    /// The rule behind an inference, and the second rule if it took two.
    pub fn rules(&self, propagator: u32, hint: u32) -> (u32, Option<u32>) {
        if propagator == 0 && !self.items.is_empty() {
            return (self.items[hint as usize], None);
        }
        let joining = (propagator as usize + self.partners.len()).checked_sub(self.rules.len());
        (self.rules[propagator as usize], joining.map(|index| self.partners[index][hint as usize]))
    }
}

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
        let item = |(place, posted): (usize, &Posted)| match &posted.form {
            Form::Other(constraint) => Some((place, Item::of(&constraint.as_sum()?, &declared)?)),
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
        joint: Option<Joint>,
    ) -> Self {
        let (mut propagators, mut overlapping) = (Self::default(), Vec::new());
        let (mut taken, mut peers) = (Vec::new(), None);
        match (joint, model.cost()) {
            (Some(Joint::Sums(inbox)), Some(cost)) => {
                inbox.open().spares = cost.spares.iter().rev().copied().collect();
                let objective = model.rules().len() as u32 - 1;
                propagators.add(objective, Box::new(GrowingSums::new(cost.vars(), inbox)));
            }
            (Some(Joint::Cover(Items(items))), _) => {
                let (places, items): (Vec<_>, _) = items.into_iter().unzip();
                propagators.origins.items =
                    places.iter().map(|&place| model.constraints()[place].rule).collect();
                let cover = propagators.cover.insert(ExactCover::new(items, declared)).clone();
                propagators.add(propagators.origins.items[0], Box::new(cover));
                taken = places;
            }
            (Some(Joint::Groups), _) => peers = Some(peers_of(model)),
            _ => {}
        }
        if let Some(rule) = model.impossible_cycle() {
            propagators.add(rule, Box::new(Clause([].into())));
        }
        let places = model.constraints().iter().enumerate();
        for (_, posted) in places.filter(|(place, _)| taken.binary_search(place).is_err()) {
            match &posted.form {
                Form::AllDifferent(rule) => {
                    for propagator in rule.propagators(strength(rule), declared) {
                        propagators.add(posted.rule, propagator);
                    }
                    if strength(rule).finds_singles()
                        && rule.is_plain()
                        && !rule.is_too_long_for_singles()
                    {
                        overlapping.push((posted.rule, rule));
                    }
                }
                form => {
                    let own = form.clone().into_constraint();
                    let stand_in =
                        peers.as_ref().and_then(|peers| among_peers(&*own, peers, declared));
                    propagators.add(posted.rule, stand_in.unwrap_or(own));
                }
            }
        }
        propagators.add_overlaps(&overlapping, declared);
        propagators
    }

    fn add(&mut self, rule: u32, propagator: Box<dyn Constraint>) {
        self.list.push(propagator);
        self.origins.rules.push(rule);
    }

    /// Appends the propagators that `overlapping` imply in pairs.
    fn add_overlaps(&mut self, overlapping: &[(u32, &AllDifferent)], declared: &Domains) {
        let (labels, rules): (Vec<u32>, Vec<&AllDifferent>) = overlapping.iter().copied().unzip();
        let tight: Vec<_> = rules.iter().map(|rule| rule.tight_values(declared)).collect();
        let meetings = meetings(&rules, |rule| tight[rule].is_some());
        for (index, meetings) in meetings.into_iter().enumerate() {
            if let Some(values) = tight[index].as_ref().filter(|_| !meetings.is_empty()) {
                self.origins.partners.push(meetings.iter().map(|one| labels[one.other]).collect());
                let overlaps = Overlaps::new(rules[index].clone(), values, meetings, declared);
                self.add(labels[index], Box::new(overlaps));
            }
        }
    }
}

fn peers_of(model: &Model) -> Peers {
    let mut peers = Peers::default();
    for posted in model.constraints() {
        match &posted.form {
            Form::AllDifferent(rule) if rule.is_plain() => peers.add(rule.scope()),
            Form::Other(other) => {
                distinct_vars(&**other).into_iter().for_each(|vars| peers.add(vars.into()))
            }
            _ => {}
        }
    }
    peers
}
