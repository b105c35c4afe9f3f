//! From a model's constraints to the propagators of a general store, and back to the model's rules.

use crate::constraints::all_different::{AllDifferent, Overlaps, Strength, meetings};
use crate::constraints::linear::{GrowingSums, Inbox};
use crate::domain::Domains;
use crate::model::{Form, Model};
use crate::propagation::Constraint;

/// The rule that each propagator came from.
#[derive(Default)]
pub(in crate::search) struct Origins {
    rules: Vec<u32>,
    /// For the propagators at the end, which join two rules: the second rule, by hint.
    partners: Vec<Vec<u32>>,
}

impl Origins {
    /// The rule behind an inference, and the second rule if it took two.
    pub fn rules(&self, propagator: u32, hint: u32) -> (u32, Option<u32>) {
        let joining = (propagator as usize + self.partners.len()).checked_sub(self.rules.len());
        (self.rules[propagator as usize], joining.map(|index| self.partners[index][hint as usize]))
    }
}

#[derive(Default)]
pub(super) struct Propagators {
    pub list: Vec<Box<dyn Constraint>>,
    pub origins: Origins,
}

impl Propagators {
    /// With an `inbox`, the first takes the sums that restate the objective, which is the last rule.
    pub fn new(
        model: &Model,
        strength: &dyn Fn(&AllDifferent) -> Strength,
        declared: &Domains,
        inbox: Option<&Inbox>,
    ) -> Self {
        let (mut propagators, mut overlapping) = (Self::default(), Vec::new());
        if let Some((cost, inbox)) = model.cost().zip(inbox) {
            inbox.open().spares = cost.spares.iter().rev().copied().collect();
            let sums = GrowingSums::new(cost.vars(), inbox.clone());
            propagators.add(model.rules().len() as u32 - 1, Box::new(sums));
        }
        for posted in model.constraints() {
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
                form => propagators.add(posted.rule, form.clone().into_constraint()),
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
