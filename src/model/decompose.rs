//! Other forms of some constraints, with helpers that give learnt clauses more to speak of.
//!
//! A clause about which of two tasks comes first, or which state a machine is in, holds in many more
//! branches than one about the values behind that. Only a search that learns gains from them. Each helper
//! is a function of the constraint's variables, wherever the constraint holds.

use std::collections::BTreeSet;

use super::expr::exprs;
use super::lower::Lowering;
use super::names::Definition;
use super::normal::Application;
use super::rule::Applied;
use super::{
    BOOLEAN_NAMES, Expr, Form, Global, Kind, Model, Parts, Posted, Rule, all, any, disjunctive,
    table,
};
use crate::constraints::automaton::AnyMachine;
use crate::domain::{Atom, Domain, Var};

/// With more tasks or rectangles than this, helpers for each two of them cost more than they teach.
const MOST_PAIRED: usize = 40;

/// A machine is decomposed if at most this many pairs of a state and a value are tried over the line.
const MOST_STEPS: u64 = 1 << 20;

impl Model {
    /// The same variables, rules and solutions, with each constraint decomposed that can be.
    pub(crate) fn decomposed(&self) -> Self {
        self.decomposed_if(true)
    }

    /// Either way, the result is not decomposed again.
    pub(crate) fn decomposed_if(&self, is_wanted: bool) -> Self {
        let mut model = self.clone();
        if self.parts.is_decomposed
            || !self.constraints().iter().any(|own| decomposable(own).is_some())
        {
            return model;
        }
        let parts = model.parts_mut();
        (parts.is_decomposed, parts.private_from) = (true, Some(self.common_vars()));
        for posted in std::mem::take(&mut parts.constraints) {
            let other = decomposable(&posted)
                .filter(|_| is_wanted)
                .and_then(|own| parts.decomposition(posted.rule, own));
            let Some(other) = other else {
                parts.constraints.push(posted);
                continue;
            };
            let mut lowering = Lowering::new(parts, posted.rule);
            lowering.rules = posted.rules;
            lowering.post(&other, true).expect("its values are in range");
        }
        model
    }
}

fn decomposable(posted: &Posted) -> Option<&Application> {
    let Form::Global(application) = posted.required()? else { return None };
    matches!(application.global, Global::Disjunctive | Global::NoOverlap | Global::Automaton(_))
        .then_some(application)
}

impl Parts {
    /// A rule that means the same, unless that would be too large.
    fn decomposition(
        &mut self,
        rule: u32,
        Application { global, flags, vars }: &Application,
    ) -> Option<Rule> {
        match global {
            Global::Disjunctive => self.with_precedences(rule, flags, vars),
            Global::NoOverlap => {
                let rectangles = vars.as_chunks().0;
                let whole = || Rule::global(Global::NoOverlap, exprs(vars));
                Some(by_sides(rectangles).unwrap_or_else(whole) & self.stacks(rectangles))
            }
            Global::Automaton(machine) => self.by_states(rule, &**machine, vars),
            _ => None,
        }
    }

    fn helper(&mut self, rule: u32, definition: Definition, domain: Domain) -> Var {
        let is_boolean = matches!(definition, Definition::Before(..));
        let helper =
            self.declare("", domain, if is_boolean { BOOLEAN_NAMES } else { &[] }, Kind::Helper);
        self.note_definition(helper, rule, definition);
        helper
    }

    /// The rule itself, and a helper for the order of each two tasks that take time.
    fn with_precedences(&mut self, rule: u32, flags: &[Atom], vars: &[Var]) -> Option<Rule> {
        let all_tasks = vars.as_chunks().0.iter().copied().enumerate();
        let tasks: Vec<(usize, [Var; 2])> =
            all_tasks.filter(|&(_, [_, duration])| self.bounds(duration).0 > 0).collect();
        if tasks.len() > MOST_PAIRED {
            return None;
        }
        let mut whole = Applied::new(Global::Disjunctive, exprs(vars));
        whole.flags.extend(flags.iter().copied().map(Rule::from));
        let mut rules = vec![Rule::applying(whole)];
        for (place, &(second, [b, b_length])) in tasks.iter().enumerate() {
            for &(first, [a, a_length]) in &tasks[..place] {
                let [a_first, b_first] = [(a + a_length).le(b), (b + b_length).le(a)];
                if flags.is_empty() {
                    let helper = self.helper(rule, Definition::Before(a, b), (0..=1).into());
                    rules.extend([
                        !helper.cast::<bool>() | a_first,
                        helper.cast::<bool>() | b_first,
                    ]);
                } else {
                    rules.push(any([!flags[first], !flags[second]]) | a_first | b_first);
                }
            }
        }
        Some(all(rules))
    }

    /// Rectangles that one line must cross lie along it as tasks do on a machine.
    fn stacks(&self, rectangles: &[[Var; 4]]) -> Rule {
        let mut rules = Vec::new();
        for (axis, along) in [(0, 1), (1, 0)] {
            let core = |of: &[Var; 4]| {
                let (earliest, latest) = self.bounds(of[axis]);
                latest..earliest + self.bounds(of[axis + 2]).0
            };
            let cores = Vec::from_iter(rectangles.iter().map(core).filter(|own| !own.is_empty()));
            let starts: BTreeSet<i64> = cores.iter().map(|own| own.start).collect();
            // Any other line crosses only some of what one of these does.
            let lines = cores.iter().filter_map(|own| starts.range(..own.end).next_back());
            for line in BTreeSet::from_iter(lines) {
                let crossed = rectangles.iter().filter(|of| core(of).contains(line));
                let tasks = Vec::from_iter(crossed.map(|of| (of[along], of[along + 2])));
                rules.extend((tasks.len() > 2).then(|| disjunctive(tasks)));
            }
        }
        all(rules)
    }

    /// A helper for the state after each position, and a table of the steps from one to the next.
    fn by_states(&mut self, rule: u32, machine: &dyn AnyMachine, line: &[Var]) -> Option<Rule> {
        let domains = Vec::from_iter(line.iter().map(|var| &self.variables[var.index()].domain));
        let unrolled = machine.unroll(&domains, MOST_STEPS).filter(|own| own.accepts_any)?;
        let (mut state, mut rules) = (Expr::from(0), Vec::new());
        for (&var, steps) in line.iter().zip(unrolled.layers) {
            let states = steps.iter().map(|step| i64::from(step.to)).collect();
            let next = self.helper(rule, Definition::StateAfter(var), states);
            let rows = steps.iter().map(|step| [step.from.into(), step.value, step.to.into()]);
            rules.push(table(
                [std::mem::replace(&mut state, next.into()), var.into(), next.into()],
                rows,
            ));
        }
        Some(all(rules))
    }
}

/// For each two rectangles, a helper for each side of the one that the other may be on.
fn by_sides(rectangles: &[[Var; 4]]) -> Option<Rule> {
    if rectangles.len() > MOST_PAIRED {
        return None;
    }
    let before = |a: &[Var; 4], b: &[Var; 4], axis: usize| (a[axis] + a[axis + 2]).le(b[axis]);
    let mut rules = Vec::new();
    for (place, a) in rectangles.iter().enumerate() {
        rules.extend([a[2].ge(0), a[3].ge(0)]);
        for b in &rectangles[..place] {
            rules.push(any([before(a, b, 0), before(b, a, 0), before(a, b, 1), before(b, a, 1)]));
        }
    }
    Some(all(rules))
}
