//! The general store: any model's constraints on the trail, with branchers to choose among them.

use std::sync::Arc;

use super::store::Store;
use super::weights::Weights;
use super::{Brancher, BrancherSetup, Branching, Choice};
use crate::constraints::all_different::{AllDifferent, Overlaps, Strength, meetings};
use crate::domain::{Atom, Domains, Source, Var};
use crate::model::{Form, Label, Model};
use crate::propagation::{Checkpoint, Constraint, Engine, Propagation};

pub(super) struct General {
    model: Arc<Model>,
    pub engine: Engine,
    /// The rule that each of the engine's constraints came from.
    rules: Vec<u32>,
    /// For the constraints at the end, which join two rules: the second rule, by hint.
    partners: Vec<Vec<u32>>,
    branchers: Vec<Box<dyn Brancher>>,
    /// Over all variables, helpers last. It decides whatever the branchers leave open.
    input_order: Branching,
    /// How many random choices have been made.
    draws: u64,
    /// Kept only if a brancher reads them.
    weights: Option<Weights>,
    is_network: bool,
    saved: Vec<Checkpoint>,
    /// Where the current node's changes begin on the trail.
    pub node_start: usize,
    /// How many entries one node may put on the trail before it is shortened. Bounds that chase each
    /// other, as in `x < y` and `y < x`, would otherwise fill the memory.
    longest_trail: usize,
}

impl General {
    pub fn new(
        model: &Arc<Model>,
        strength: impl Fn(&AllDifferent) -> Strength,
        mut branchers: Vec<Box<dyn Brancher>>,
    ) -> Self {
        let mut domains = model.declared_domains();
        let mut constraints: Vec<(u32, Box<dyn Constraint>)> = Vec::new();
        let mut overlapping = Vec::new();
        for posted in model.constraints() {
            match &posted.form {
                Form::AllDifferent(rule) => {
                    let propagators = rule.propagators(strength(rule), &domains);
                    constraints.extend(propagators.into_iter().map(|one| (posted.rule, one)));
                    if strength(rule).finds_singles() && rule.is_plain() {
                        overlapping.push((posted.rule, rule));
                    }
                }
                form => constraints.push((posted.rule, form.clone().into_constraint())),
            }
        }
        let partners = add_overlaps(&overlapping, &domains, &mut constraints);

        let is_network = is_network(model, &overlapping, &domains);

        let mut setup = BrancherSetup { model, domains: &mut domains, reads_weights: false };
        let mut input_order = Branching::on(model.vars().chain(model.helpers()));
        input_order.setup(&mut setup);
        branchers.iter_mut().for_each(|brancher| brancher.setup(&mut setup));
        let reads_weights = setup.reads_weights;

        let rules = constraints.iter().map(|&(rule, _)| rule).collect();
        let engine =
            Engine::new(domains, constraints.into_iter().map(|(_, constraint)| constraint));
        Self {
            model: Arc::clone(model),
            weights: reads_weights.then(|| Weights::new(&engine)),
            is_network,
            engine,
            rules,
            partners,
            branchers,
            input_order,
            draws: 0,
            saved: Vec::new(),
            node_start: 0,
            longest_trail: 1 << 16,
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn domains(&self) -> &Domains {
        &self.engine.domains
    }

    /// If all of `vars` are fixed, the first of the saved domains in which they were.
    pub fn fixed_since(&self, vars: &[Var]) -> Option<usize> {
        let domains = self.domains();
        let place = |var: Var| domains.is_fixed(var).then(|| domains.last_change(var));
        let latest = vars.iter().try_fold(0, |latest, &var| Some(place(var)?.max(latest)))?;
        Some(self.saved.partition_point(|checkpoint| checkpoint.place() < latest))
    }

    /// Forgets conflicts and random choices.
    pub fn start_over(&mut self) {
        self.draws = 0;
        if let Some(weights) = &mut self.weights {
            weights.reset();
        }
    }

    /// The rule behind an inference, and the second rule if it took two.
    pub fn labels(&self, constraint: u32, hint: u32) -> (&Label, Option<&Label>) {
        let joining = (constraint as usize + self.partners.len()).checked_sub(self.rules.len());
        let partner = joining.map(|index| self.model.label(self.partners[index][hint as usize]));
        (self.model.label(self.rules[constraint as usize]), partner)
    }
}

/// Whether each variable is in three rules with as many values as variables, as a Sudoku's cell is.
fn is_network(model: &Model, rules: &[(u32, &AllDifferent)], declared: &Domains) -> bool {
    let mut counts = vec![0_u32; declared.vars().len()];
    for (_, rule) in rules.iter().filter(|(_, rule)| rule.tight_values(declared).is_some()) {
        rule.terms.iter().for_each(|term| counts[term.var.index()] += 1);
    }
    model.vars().all(|var| counts[var.index()] >= 3)
}

/// Appends the constraints that `overlapping` imply in pairs, and gives the partners of each.
fn add_overlaps(
    overlapping: &[(u32, &AllDifferent)],
    declared: &Domains,
    constraints: &mut Vec<(u32, Box<dyn Constraint>)>,
) -> Vec<Vec<u32>> {
    let (labels, rules): (Vec<u32>, Vec<&AllDifferent>) = overlapping.iter().copied().unzip();
    let tight: Vec<_> = rules.iter().map(|rule| rule.tight_values(declared)).collect();
    let mut partners = Vec::new();
    for (index, meetings) in meetings(&rules, |rule| tight[rule].is_some()).into_iter().enumerate()
    {
        if let Some(values) = tight[index].as_ref().filter(|_| !meetings.is_empty()) {
            partners.push(meetings.iter().map(|meeting| labels[meeting.other]).collect());
            let overlaps = Overlaps::new(rules[index].clone(), values, meetings, declared);
            constraints.push((labels[index], Box::new(overlaps)));
        }
    }
    partners
}

impl Store for General {
    const CLOCK_INTERVAL: u32 = 4;

    fn reset(&mut self) {
        self.saved.clear();
        self.engine.reset();
        self.node_start = 0;
    }

    fn save(&mut self) -> usize {
        self.saved.push(self.engine.checkpoint());
        self.node_start = self.domains().trail().len();
        self.saved.len() - 1
    }

    fn restore(&mut self, saved: usize) {
        self.engine.restore(self.saved[saved]);
        self.saved.truncate(saved);
        self.node_start = self.domains().trail().len();
    }

    fn impose(&mut self, atoms: &[Atom], source: Source) -> bool {
        let domains = self.engine.domains.act_as(source);
        atoms.iter().all(|&atom| domains.impose(atom).is_ok())
    }

    fn propagate(&mut self) -> Propagation {
        let propagation = self.engine.propagate();
        if let (Propagation::Failed, Some(weights)) = (propagation, &mut self.weights) {
            let blame = if self.is_network { Weights::blame_chain } else { Weights::blame };
            blame(weights, &self.engine, self.node_start);
        }
        propagation
    }

    fn economise(&mut self) {
        let length = self.domains().trail().len() - self.node_start;
        if length > self.longest_trail {
            self.engine.shorten_trail(self.node_start);
            let kept = self.domains().trail().len() - self.node_start;
            self.longest_trail = self.longest_trail.max(2 * kept);
        }
    }

    fn choose(&mut self, in_input_order: bool) -> Option<Atom> {
        let mut choice = Choice {
            domains: &mut self.engine.domains,
            weights: self.weights.as_ref(),
            draws: &mut self.draws,
        };
        let mut branchers = self.branchers.iter_mut().filter(|_| !in_input_order);
        let Some(decision) = branchers.find_map(|brancher| brancher.decide(&mut choice)) else {
            return self.input_order.decide(&mut choice);
        };
        assert!(self.model.owns(decision.var()), "a brancher chose a variable of another model");
        assert!(
            !choice.is_true(decision) && !choice.is_false(decision),
            "a brancher chose {}, which is settled already",
            self.model.describe(decision)
        );
        Some(decision)
    }

    fn values(&self) -> Box<[i64]> {
        self.domains().vars().iter().map(|&var| self.domains().min(var)).collect()
    }

    fn as_general(&self) -> Option<&General> {
        Some(self)
    }
}
