//! Many small rules as one propagator of the general store, which filters thirty-two of them at a time in vectors.
//!
//! Each [`Rule`] has a *lane* of a *batch*, and the batch has a row for each position in a rule's scope. A variable's
//! values are copied to every place that it has in those rows. What a batch removes goes on the trail as any inference
//! does, with the rule for a hint, so the other constraints, the branchers and an observer need know nothing of this.

mod batch;
mod copies;
mod covers;
mod groups;
mod overlaps;
mod peers;
mod row;
mod rule;
mod sums;
#[cfg(test)]
mod tests;

pub(crate) use peers::Peers;
pub(crate) use row::VALUES;
pub(crate) use rule::{MOST_SETS, MOST_TERMS, Rule, Term, sets_with_sum};

use std::collections::BTreeMap;

use self::batch::{Batch, Filter, seated};
use self::copies::Copies;
use self::overlaps::Overlaps;
use self::row::{LANES, Row};
use super::Kernel;
use super::vector::{Cpu, Task};
use crate::domain::{Atom, Conflict, Domains, Var, ones};
use crate::propagation::{Constraint, Inference, Pattern, Reason, Setup};

/// With more rules than this, a change is of concern to too few of a batch's lanes.
pub(crate) const MOST_RULES: usize = 20 * LANES;

/// A hint is a rule's place. Those after them are two for each meeting, for the side that loses.
#[derive(Clone)]
pub(crate) struct Batches {
    kernel: Kernel,
    rules: Vec<Rule>,
    batches: Vec<Batch>,
    overlaps: Overlaps,
    copies: Copies,
    kept: Vec<Row>,
}

impl Batches {
    /// Of at most [`MOST_RULES`], whose variables have all their values among the [`VALUES`] from `origin` on.
    pub fn new(rules: Vec<Rule>, origin: i64, kernel: Kernel, declared: &Domains) -> Self {
        let vars =
            BTreeMap::from_iter(rules.iter().flat_map(Rule::cells).map(|var| (var.index(), var)));
        let vars = Vec::from_iter(vars.into_values());
        let place_of = |var: Var| vars.partition_point(|other| other.index() < var.index());
        let cells = Vec::from_iter(
            rules.iter().map(|rule| Vec::from_iter(rule.cells().into_iter().map(place_of))),
        );
        let batches = seated(&rules, origin);
        let copies = Copies::new(&vars, origin, &batches, &cells);
        let overlaps =
            Overlaps::new(&batches, &rules, &cells, |cell| !declared.is_fixed(vars[cell]));
        Self { kernel, rules, batches, overlaps, copies, kept: vec![Row::default(); MOST_TERMS] }
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// By hint, the place of the rule behind an inference, and of the second if it took two.
    pub fn rules_by_hint(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let pairs = self
            .overlaps
            .meetings
            .iter()
            .flat_map(|[a, b]| [(b.rule, Some(a.rule)), (a.rule, Some(b.rule))]);
        (0..self.rules.len()).map(|rule| (rule, None)).chain(pairs)
    }

    /// Filters one batch once.
    #[inline(always)]
    fn filter<C: Cpu>(
        &mut self,
        number: usize,
        cpu: C,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let (Batch { filter, rules, rows }, copies) = (&mut self.batches[number], &mut self.copies);
        let (cells, kept) = (&copies.rows[rows.clone()], &mut self.kept[..rows.len()]);
        let (holds, placed) = match filter {
            Filter::Groups(groups) => (groups.filter(cells, kept), groups.placed),
            Filter::Covers(covers) => (covers.filter(cells, kept), Row::default()),
            Filter::Sums(sums) => (sums.filter(cells, kept), Row::default()),
        };
        if let Some(lane) = ones(Row([1; LANES]).beyond(&holds, cpu).into()).next() {
            return domains.reserved_hint(rules[lane] as u32).fail();
        }
        let mut narrowed = [0_u64; MOST_TERMS / 2];
        for (position, (cell, kept)) in cells.iter().zip(&*kept).enumerate() {
            narrowed[position / 2] |= u64::from(cell.beyond(kept, cpu)) << (position % 2 * LANES);
        }
        for (pair, &narrowed) in narrowed[..kept.len().div_ceil(2)].iter().enumerate() {
            for bit in ones(narrowed) {
                let (position, lane) = (2 * pair + bit / LANES, bit % LANES);
                let (cell, kept) =
                    (copies.owners[rows.start + position][lane].into(), kept[position][lane]);
                domains.reserved_hint(rules[lane] as u32);
                match kept & placed[lane] {
                    0 => copies.remove(cell, !kept, domains)?,
                    values => {
                        for bit in ones(values.into()) {
                            copies.fix(cell, 1 << bit, domains)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn narrow_overlaps<C: Cpu>(&mut self, cpu: C, domains: &mut Domains) -> Result<(), Conflict> {
        self.overlaps.survey(&self.batches, &self.copies.rows);
        self.overlaps.losses(cpu, |side, rest, lost| {
            domains.reserved_hint((self.rules.len() + side) as u32);
            rest.iter().try_for_each(|&cell| self.copies.remove(cell, lost, domains))
        })
    }
}

struct Run<'a>(&'a mut Batches, &'a mut Domains);

impl Task for Run<'_> {
    type Output = Result<(), Conflict>;

    /// The batches take turns until none is due, and then the overlaps have one.
    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Self::Output {
        let Self(batches, domains) = self;
        batches.copies.catch_up(domains);
        loop {
            let mut later = u64::MAX;
            while let due @ 1.. = batches.copies.due {
                let number = if due & later == 0 { due } else { due & later }.trailing_zeros();
                (batches.copies.due, later) = (due ^ 1 << number, !1 << number);
                // After a backtrack it may meet the same values again.
                batches
                    .filter(number as usize, cpu, domains)
                    .inspect_err(|_| batches.copies.due |= 1 << number)?;
            }
            batches.narrow_overlaps(cpu, domains)?;
            if batches.copies.due == 0 {
                domains.at_fixpoint();
                return Ok(());
            }
        }
    }
}

impl Constraint for Batches {
    fn scope(&self) -> Vec<Var> {
        self.copies.cells.iter().map(|cell| cell.var).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let place =
            |var: Var| self.copies.cells.partition_point(|cell| cell.var.index() < var.index());
        self.rules.iter().all(|rule| rule.holds(self.copies.origin, |var| values[place(var)]))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.runs_cost(self.copies.rows.len()).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.kernel.run(Run(self, domains))
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let hint = inference.hint() as usize;
        let Some(side) = hint.checked_sub(self.rules.len()) else {
            return self.rules[hint].explain(self.copies.origin, inference);
        };
        let holder = &self.overlaps.meetings[side / 2][1 - side % 2];
        if !self.rules[holder.rule].has_one_set() {
            return inference.domains_of(self.rules[holder.rule].cells());
        }
        let value = inference.atom().expect("an overlap fails only by removing").value();
        let rest =
            holder.rest.iter().map(|&cell| Atom::not_equal(self.copies.cells[cell].var, value));
        Reason::from_iter(rest).shaped(Pattern::Confined(value))
    }
}
