//! Distinct values with a given sum. Few digits are filtered exactly. Otherwise a fixed cell's value
//! leaves its peers, and each bound leaves room for the other cells to be distinct.

mod digits;
mod subsets;

use std::collections::HashSet;

use self::digits::Digits;
use crate::domain::{Atom, Conflict, Domain, Domains, Reversible, Var};
use crate::propagation::{Constraint, Inference, Pattern, Reason, Setup};
use crate::ranking::SortByRank;

// The hints: which reasoning made an inference.
const REPEATED: u32 = 0;
const TAKEN: u32 = 1;
const EXACT: u32 = 2;
const LEAST_SUM: u32 = 3;
const GREATEST_SUM: u32 = 4;

/// Reasoning about the greatest sum is reasoning about the least, with every value negated.
#[derive(Clone, Copy)]
struct Side {
    negated: bool,
}

impl Side {
    fn bounds(self, min: i64, max: i64) -> (i64, i64) {
        if self.negated { (-max, -min) } else { (min, max) }
    }

    fn at_least(self, var: Var, bound: i128) -> Atom {
        let beyond = i128::from(Domain::LIMIT) + 1;
        let bound = bound.clamp(-beyond, beyond) as i64;
        if self.negated { Atom::at_most(var, -bound) } else { Atom::at_least(var, bound) }
    }

    fn at_most(self, var: Var, bound: i128) -> Atom {
        Self { negated: !self.negated }.at_least(var, -bound)
    }
}

#[derive(Clone)]
pub(crate) struct DistinctSum {
    cells: Vec<Var>,
    total: Var,
    repeats_a_cell: bool,
    digits: Option<Digits>,
    /// For each cell, whether its value has been removed from its peers.
    spread: Vec<Reversible<bool>>,
    /// For each summand: its lower bound, its position, and its value in the least sum.
    packing: Vec<(i64, usize, i64)>,
}

impl DistinctSum {
    pub fn new(cells: &[Var], total: Var) -> Self {
        let (cells, spread, packing) = (cells.to_vec(), Vec::new(), Vec::new());
        Self { cells, total, repeats_a_cell: false, digits: None, spread, packing }
    }

    fn spread_values(&self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.hint(TAKEN);
        for (&cell, &spread) in self.cells.iter().zip(&self.spread) {
            if let Some(value) = domains.value(cell).filter(|_| !domains.get(spread)) {
                domains.set(spread, true);
                let mut peers = self.cells.iter().filter(|peer| peer.index() != cell.index());
                peers.try_for_each(|&peer| domains.remove(peer, value))?;
            }
        }
        Ok(())
    }

    /// The cells and their positions. One that is also the total cancels out, and leaves the others
    /// to sum to 0: bounds that chased each other instead would creep through a huge domain.
    fn summands(&self) -> impl Iterator<Item = (usize, Var)> + use<'_> {
        self.cells
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, cell)| cell.index() != self.total.index())
    }

    fn narrow_bounds(&mut self, side: Side, domains: &mut Domains) -> Result<(), Conflict> {
        let bounds = |var| side.bounds(domains.min(var), domains.max(var));
        let mut packing = std::mem::take(&mut self.packing);
        packing.clear();
        packing.extend(self.summands().map(|(position, cell)| (bounds(cell).0, position, 0)));
        packing.sort_by_rank(|summand| summand.0);
        self.packing = packing;
        let (mut free, mut least) = (i64::MIN, 0);
        for (min, _, value) in &mut self.packing {
            *value = free.max(*min);
            (free, least) = (*value + 1, least + i128::from(*value));
        }
        let cancels = self.packing.len() < self.cells.len();
        let slack = if cancels { 0 } else { i128::from(bounds(self.total).1) } - least;
        domains.hint(if side.negated { GREATEST_SUM } else { LEAST_SUM });
        if slack < 0 {
            return domains.fail();
        } else if !cancels {
            domains.impose(side.at_least(self.total, least))?;
        }
        // Without a summand, those that it pushed up move down, which frees the last one's value.
        let mut pushed_to = None;
        for &(min, position, value) in self.packing.iter().rev() {
            let freed = pushed_to.unwrap_or(value);
            domains.impose(side.at_most(self.cells[position], slack + i128::from(freed)))?;
            pushed_to = (value > min).then_some(freed);
        }
        Ok(())
    }

    fn explain_bound(&self, side: Side, inference: &Inference<'_>) -> Reason {
        let bounds = |var| side.bounds(inference.past().min(var), inference.past().max(var));
        let is_other = |var: Var| inference.atom().is_none_or(|a| a.var().index() != var.index());
        let others = self.summands().map(|(_, cell)| cell).filter(|&cell| is_other(cell));
        let mut reason: Reason = others.map(|c| side.at_least(c, bounds(c).0.into())).collect();
        if is_other(self.total) {
            reason.push(side.at_most(self.total, bounds(self.total).1.into()));
        }
        reason
    }

    fn explain_taken(&self, inference: &Inference<'_>) -> Reason {
        let removal = inference.atom().expect("it fails only by removing");
        let peers = self.cells.iter().filter(|cell| cell.index() != removal.var().index());
        let mut holders = peers.map(|&peer| Atom::equal(peer, removal.value()));
        let holder = holders.find(|&atom| inference.past().is_true(atom));
        Reason::from([holder.expect("a peer had the value")]).shaped(Pattern::Taken)
    }
}

impl Constraint for DistinctSum {
    fn scope(&self) -> Vec<Var> {
        self.cells.iter().copied().chain([self.total]).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (cells, total) = (&values[..self.cells.len()], values[self.cells.len()]);
        let mut seen = HashSet::new();
        cells.iter().all(|value| seen.insert(value))
            && cells.iter().map(|&value| i128::from(value)).sum::<i128>() == total.into()
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let mut seen = HashSet::new();
        self.repeats_a_cell = !self.cells.iter().all(|cell| seen.insert(cell.index()));
        self.digits = Digits::new(&self.cells, setup.domains());
        self.spread = self.cells.iter().map(|_| setup.reversible(false)).collect();
        setup.reasons_cost(self.cells.len().pow(2) * 4);
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.repeats_a_cell {
            return domains.hint(REPEATED).fail();
        }
        if let Some(digits) = &mut self.digits
            && digits.filter(&self.cells, self.total, domains)?
        {
            domains.at_fixpoint();
            return Ok(());
        }
        self.spread_values(domains)?;
        self.narrow_bounds(Side { negated: false }, domains)?;
        self.narrow_bounds(Side { negated: true }, domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        match (inference.hint(), &self.digits) {
            (REPEATED, _) => Reason::default(),
            (TAKEN, _) => self.explain_taken(inference),
            (EXACT, Some(digits)) => digits.explain(&self.cells, self.total, inference),
            (hint, _) => self.explain_bound(Side { negated: hint == GREATEST_SUM }, inference),
        }
    }
}
