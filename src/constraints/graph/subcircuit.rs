//! One cycle through some nodes, or none; each of the others follows itself.
//!
//! A node that cannot follow itself is *bound* to be on the cycle. A chain of fixed arcs may not close
//! while a bound node lies outside it, and once one has closed, all other nodes stay out. So do those that
//! a bound node cannot reach.

use super::successors::{Successors, is_about_range};
use crate::domain::{Conflict, Domains, Past, Relation, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

#[derive(Clone)]
pub(crate) struct Subcircuit {
    successors: Successors,
    /// Scratch: whether a fixed arc leads to each node, and whether a walk has passed it.
    is_entered: Vec<bool>,
    is_passed: Vec<bool>,
    frontier: Vec<usize>,
}

/// Marks the hint of a bound node that cannot reach another.
const UNREACHABLE: u32 = 1 << 30;

/// Marks all that `root` leads to.
fn reach<T: Iterator<Item = usize>>(
    root: usize,
    targets: impl Fn(usize) -> T,
    (is_reached, frontier): (&mut [bool], &mut Vec<usize>),
) {
    is_reached.fill(false);
    is_reached[root] = true;
    frontier.clear();
    frontier.push(root);
    // Most often the first few nodes reach all the others.
    let mut left = is_reached.len() - 1;
    while let Some(node) = frontier.pop().filter(|_| left > 0) {
        for next in targets(node).filter(|&next| !std::mem::replace(&mut is_reached[next], true)) {
            frontier.push(next);
            left -= 1;
        }
    }
}

impl Subcircuit {
    pub fn new(successors: &[Var], first: i64) -> Self {
        let marks = vec![false; successors.len()];
        Self {
            successors: Successors::new(successors, first),
            is_entered: marks.clone(),
            is_passed: marks,
            frontier: Vec::new(),
        }
    }

    #[inline]
    fn is_bound(&self, node: usize, domains: &Domains) -> bool {
        domains.is_false(self.successors.arc(node, node))
    }

    /// Follows the fixed arcs from `head`. Gives the last node, and how many of them are bound.
    fn walk(&mut self, head: usize, domains: &Domains) -> (usize, usize) {
        let (mut node, mut bound) = (head, 0);
        loop {
            self.is_passed[node] = true;
            bound += usize::from(self.is_bound(node, domains));
            match self.successors.next(node, domains) {
                Some(next) if !self.is_passed[next] => node = next,
                _ => return (node, bound),
            }
        }
    }

    fn leave_out_the_unreachable(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut nodes = 0..self.successors.len();
        let Some(root) = nodes.clone().find(|&node| self.is_bound(node, domains)) else {
            return Ok(());
        };
        let Self { successors, is_passed, frontier, .. } = self;
        let targets =
            |node: usize| domains.values(successors.vars[node]).map(|own| successors.node(own));
        reach(root, targets, (is_passed, frontier));
        domains.hint(UNREACHABLE | root as u32);
        nodes.try_for_each(|node| {
            if is_passed[node] { Ok(()) } else { domains.impose(successors.arc(node, node)) }
        })
    }

    /// The `root` is bound, and no arc leaves all that it leads to.
    fn explain_reach(&self, root: usize, past: Past<'_>) -> Reason {
        let (successors, mut is_reached) = (&self.successors, vec![false; self.successors.len()]);
        let targets =
            |node: usize| past.values(successors.vars[node]).map(|own| successors.node(own));
        reach(root, targets, (&mut is_reached, &mut Vec::new()));
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            (0..successors.len()).partition(|&node| is_reached[node]);
        let mut reason = Reason::from([!successors.arc(root, root)]);
        for from in inside {
            match past.value(successors.vars[from]) {
                Some(next) => reason.push(successors.arc(from, successors.node(next))),
                None => reason.extend(outside.iter().map(|&to| !successors.arc(from, to))),
            }
        }
        reason
    }

    /// Makes every node but those of the cycle through `start` follow itself.
    fn close(&mut self, start: usize, domains: &mut Domains) -> Result<(), Conflict> {
        self.is_passed.fill(false);
        self.walk(start, domains);
        for node in (0..self.successors.len()).filter(|&node| !self.is_passed[node]) {
            domains.hint(start as u32).impose(self.successors.arc(node, node))?;
        }
        domains.entailed();
        Ok(())
    }
}

impl Constraint for Subcircuit {
    fn scope(&self) -> Vec<Var> {
        self.successors.vars.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let mut moving =
            (0..values.len()).filter(|&node| self.successors.node(values[node]) != node);
        let Some(start) = moving.next() else { return true };
        self.successors.cycle_length(start, values) == Some(moving.count() + 1)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.scope(), Wake::Any).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.successors.keep_nodes(false, domains)?;
        self.is_entered.fill(false);
        self.is_passed.fill(false);
        let (nodes, mut bound) = (0..self.successors.len(), 0);
        for node in nodes.clone() {
            bound += usize::from(self.is_bound(node, domains));
            if let Some(next) = self.successors.next(node, domains)
                && std::mem::replace(&mut self.is_entered[next], true)
            {
                return domains.hint(next as u32).fail();
            }
        }
        for head in nodes.clone() {
            if !self.is_entered[head] && domains.is_fixed(self.successors.vars[head]) {
                let (tail, bound_within) = self.walk(head, domains);
                if bound_within < bound {
                    domains.hint(tail as u32).impose(!self.successors.arc(tail, head))?;
                    // The marks do not know of a new arc, and it wakes the constraint again.
                    if domains.is_fixed(self.successors.vars[tail]) {
                        return Ok(());
                    }
                }
            }
        }
        let is_on_a_cycle = |&node: &usize| {
            !self.is_passed[node]
                && self.successors.next(node, domains).is_some_and(|next| next != node)
        };
        match nodes.into_iter().find(is_on_a_cycle) {
            Some(start) => self.close(start, domains),
            None => self.leave_out_the_unreachable(domains),
        }
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        (!is_about_range(inference)).then_some(match inference.atom().map(|atom| atom.relation()) {
            _ if inference.hint() & UNREACHABLE != 0 => "the tour cannot get there",
            Some(Relation::Equal) => "the tour has closed",
            Some(_) => "the tour would close too early",
            None => "it would come to one place twice",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (successors, past, hinted) =
            (&self.successors, inference.past(), inference.hint() as usize);
        match inference.atom() {
            _ if is_about_range(inference) => Reason::default(),
            _ if inference.hint() & UNREACHABLE != 0 => {
                self.explain_reach(hinted ^ UNREACHABLE as usize, past)
            }
            None => successors.arcs_into(hinted, inference).collect(),
            Some(stays) if stays.relation() == Relation::Equal => {
                let second = successors.node(past.min(successors.vars[hinted]));
                successors
                    .path(second, hinted, inference)
                    .chain([successors.arc(hinted, second)])
                    .collect()
            }
            Some(closing) => {
                let head = successors.node(closing.value());
                let mut reason: Reason = successors.path(head, hinted, inference).collect();
                let mut is_outside = vec![true; successors.len()];
                let within = reason.iter().map(|arc| successors.node(arc.value()));
                within.chain([head]).for_each(|node| is_outside[node] = false);
                let outside = (0..successors.len()).filter(|&node| is_outside[node]);
                reason.extend(
                    outside
                        .map(|node| !successors.arc(node, node))
                        .find(|&atom| past.is_true(atom)),
                );
                reason
            }
        }
    }
}
