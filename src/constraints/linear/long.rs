//! A sum of many terms that fits in 64 bits, some of them *flags*: atoms that count as 0 or 1.
//!
//! The engine keeps the flags' part of the slack up to date, and wakes the constraint only when the
//! heaviest no longer fits. The other terms are read at each run, until they are fixed.

use super::{
    AS_WRITTEN, Comparison, Excess, LAST_VARIABLE, Linear, NEGATED, Slack, explain_either_side,
};
use crate::constraints::implication::Refutable;
use crate::domain::{Atom, Conflict, Domains, Literal, Reversible, Var, ones};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};
use crate::ranking::SortByRank;

/// Added to the hint of a side when a flag was decided.
const OF_A_FLAG: u32 = 4;

#[derive(Clone)]
pub(crate) struct LongSum {
    /// The terms that are not flags, and the comparison of the whole.
    rest: Linear,
    /// Their weights are positive, and descend.
    flags: Vec<(i64, Literal)>,
    /// The slacks, of the flags and the terms that were seen to be fixed.
    up: Reversible<i64>,
    down: Reversible<i64>,
    /// The flags before this place are decided.
    decided: Reversible<usize>,
    /// A bit for each term not yet seen to be fixed, 64 to a cell.
    open: Vec<Reversible<u64>>,
}

impl LongSum {
    /// `rest`, with each weight of `flags` added to its sum where the atom is true.
    pub fn new(mut rest: Linear, flags: impl IntoIterator<Item = (i64, Atom)>) -> Self {
        let positive = |(weight, atom): (i64, Atom)| {
            rest.constant -= i128::from(weight.min(0));
            (weight.abs(), if weight > 0 { atom } else { !atom }.into())
        };
        let mut flags: Vec<_> = flags.into_iter().map(positive).collect();
        flags.sort_by_rank(|&(weight, _)| -weight);
        let (up, down, decided, open) = Default::default();
        Self { rest, flags, up, down, decided, open }
    }

    #[inline(always)]
    fn open_terms(&self, domains: &Domains, mut visit: impl FnMut((i64, Var))) {
        for (terms, &cell) in self.rest.terms.chunks(64).zip(&self.open) {
            ones(domains.get(cell)).for_each(|bit| visit(terms[bit]));
        }
    }

    /// Under `≤`, false flags are not tallied, and so `down` may be too large.
    #[inline]
    fn slack(&self, domains: &Domains) -> Slack {
        let mut slack = Slack { up: domains.get(self.up), down: domains.get(self.down), widest: 0 };
        self.open_terms(domains, |term| slack.add(term, domains));
        slack
    }

    /// As [`slack`](Self::slack), and moves the terms that are now fixed into the cells.
    #[inline]
    fn update(&self, domains: &mut Domains) -> Slack {
        let mut slack = Slack { up: domains.get(self.up), down: domains.get(self.down), widest: 0 };
        for (terms, &cell) in self.rest.terms.chunks(64).zip(&self.open) {
            let (mut fixed, mut sum) = (0, 0);
            for bit in ones(domains.get(cell)) {
                let (coefficient, var) = terms[bit];
                slack.add(terms[bit], domains);
                fixed |= u64::from(domains.is_fixed(var)) << bit;
                sum += coefficient * domains.min(var) * i64::from(domains.is_fixed(var));
            }
            if fixed != 0 {
                domains.set(cell, domains.get(cell) & !fixed);
                domains.set(self.up, domains.get(self.up) - sum);
                domains.set(self.down, domains.get(self.down) + sum);
            }
        }
        slack
    }

    /// Decides the open flags that are too heavy to go the other way.
    #[inline]
    fn decide_flags(&self, up: i64, down: i64, domains: &mut Domains) -> Result<(), Conflict> {
        let mut place = domains.get(self.decided);
        while let Some((weight, flag)) = self.flags.get(place).filter(|flag| flag.0 > up.min(down))
        {
            if !flag.is_true(domains) && !flag.is_false(domains) {
                match *weight > up {
                    true => domains.hint(AS_WRITTEN + OF_A_FLAG).impose(!flag.atom)?,
                    false => domains.hint(NEGATED + OF_A_FLAG).impose(flag.atom)?,
                }
            }
            place += 1;
        }
        domains.set(self.decided, place);
        Ok(())
    }

    /// `≠` waits until one flag or one term accounts for all that the sum can vary.
    fn avoid_constant(&self, slack: Slack, domains: &mut Domains) -> Result<(), Conflict> {
        let (Slack { up, down, widest }, width) = (slack, slack.up + slack.down);
        domains.hint(LAST_VARIABLE);
        if up < 0 || down < 0 {
            domains.entailed();
        } else if width == 0 {
            return domains.fail();
        } else if width == widest {
            let mut last = None;
            self.open_terms(domains, |term| last = Some(term));
            let (coefficient, var) = last.expect("a term is open");
            if up % coefficient == 0 {
                let least = if coefficient > 0 { domains.min(var) } else { domains.max(var) };
                domains.remove(var, least + up / coefficient)?;
            }
            domains.entailed();
        } else if up.min(down) == 0 && self.flags.first().is_some_and(|flag| flag.0 >= width) {
            let mut flags = self.flags.iter().take_while(|flag| flag.0 >= width);
            if let Some((_, flag)) =
                flags.find(|(_, f)| !f.is_true(domains) && !f.is_false(domains))
            {
                domains.impose(if up == 0 { flag.atom } else { !flag.atom })?;
            }
        }
        Ok(())
    }

    fn excess<'a>(
        &self,
        inference: &'a Inference<'a>,
        side: u32,
        narrowed: Option<Atom>,
        decided: Option<Atom>,
    ) -> Excess<'a> {
        let mut excess = self.rest.excess(inference, side, narrowed);
        excess.add_flags(self.flags.iter().copied(), decided);
        excess
    }

    fn explain_fixed(&self, inference: &Inference<'_>) -> Reason {
        let mut reason = self.rest.explain_fixed(inference);
        let either_way = self.flags.iter().flat_map(|(_, flag)| [flag.atom, !flag.atom]);
        reason.extend(either_way.filter(|&atom| inference.past().is_true(atom)));
        reason
    }
}

impl Constraint for LongSum {
    fn scope(&self) -> Vec<Var> {
        self.flags.iter().map(|(_, flag)| flag.atom.var()).chain(self.rest.scope()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (flagged, values) = values.split_at(self.flags.len());
        let flags =
            self.flags.iter().zip(flagged).filter(|((_, f), value)| f.atom.accepts(**value));
        let weight: i64 = flags.map(|((weight, _), _)| weight).sum();
        self.rest.comparison.accepts(self.rest.sum(values) + i128::from(weight), self.rest.constant)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.rest.setup(setup);
        let (mut up, mut down) = (self.rest.constant as i64, -self.rest.constant as i64);
        for (weight, flag) in &mut self.flags {
            *flag = Literal::new(flag.atom, setup.domains());
            up -= *weight * i64::from(flag.is_true(setup.domains()));
            down += *weight * i64::from(!flag.is_false(setup.domains()));
        }
        (self.up, self.down) = (setup.reversible(up), setup.reversible(down));
        self.decided = setup.reversible(0);
        let blocks = self.rest.terms.chunks(64);
        self.open = blocks.map(|terms| setup.reversible(u64::MAX >> (64 - terms.len()))).collect();

        let alarm = match (self.flags.first(), self.rest.comparison) {
            _ if !self.rest.terms.is_empty() => i64::MAX,
            (Some(&(heaviest, _)), Comparison::NotEqual) => heaviest + 1,
            (heaviest, _) => heaviest.map_or(0, |flag| flag.0),
        };
        for &(weight, flag) in &self.flags {
            setup.tally(flag.atom, self.up, weight, alarm);
            if self.rest.comparison != Comparison::AtMost {
                setup.tally(!flag.atom, self.down, weight, alarm);
            }
        }
        setup.priority(Priority::Normal);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let slack = self.update(domains);
        let is_equation = match self.rest.comparison {
            Comparison::NotEqual => return self.avoid_constant(slack, domains),
            comparison => comparison == Comparison::Equal,
        };
        let down = if is_equation { slack.down } else { i64::MAX };
        if slack.up.min(down) < 0 {
            return domains.hint(if slack.up < 0 { AS_WRITTEN } else { NEGATED }).fail();
        }
        let mut is_exact = true;
        if slack.widest > slack.up.min(down) {
            for (terms, &cell) in self.rest.terms.chunks(64).zip(&self.open) {
                for bit in ones(domains.get(cell)) {
                    is_exact &= slack.narrow(terms[bit], is_equation, domains)?;
                }
            }
        }
        self.decide_flags(slack.up, down, domains)?;
        if !is_equation && slack.down <= 0 {
            domains.entailed();
        } else if !is_equation || is_exact {
            // What it did to the flags comes back through the tallies.
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        match inference.hint() {
            LAST_VARIABLE => self.explain_fixed(inference),
            hint if hint >= OF_A_FLAG => {
                self.excess(inference, hint - OF_A_FLAG, None, inference.atom()).into_reason()
            }
            side => self.excess(inference, side, inference.needed(), None).into_reason(),
        }
    }
}

impl Refutable for LongSum {
    fn is_refuted(&self, domains: &Domains) -> bool {
        let Slack { up, down, .. } = self.slack(domains);
        match self.rest.comparison {
            Comparison::AtMost => up < 0,
            Comparison::Equal => up < 0 || down < 0,
            Comparison::NotEqual => up == 0 && down == 0,
        }
    }

    fn explain_refutation(&self, inference: &Inference<'_>) -> Reason {
        if self.rest.comparison == Comparison::NotEqual {
            return self.explain_fixed(inference);
        }
        explain_either_side(|side| self.excess(inference, side, None, None))
    }
}
