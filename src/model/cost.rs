//! An objective as a weighted sum, found by following the equations that define it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Form, Model, Posted, RuleSet};
use crate::constraints::linear::{Comparison, Linear, Sum};
use crate::domain::{Atom, Domain, Past, Var};
use crate::ranking::SortByRank;

/// An objective of more parts than this is left whole. One of fewer gets two spare variables for each
/// part, up to this many.
const MOST_PARTS: usize = 20_000;
const MOST_SPARES: usize = 1000;

/// Something that an objective would have as small as it can.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Plus(Var),
    Minus(Var),
    /// 1 where it is true, and otherwise 0.
    Flag(Atom),
}

impl Part {
    pub fn var(self) -> Var {
        match self {
            Self::Plus(var) | Self::Minus(var) => var,
            Self::Flag(atom) => atom.var(),
        }
    }

    pub fn bounds(self, domains: Past<'_>) -> (i64, i64) {
        match self {
            Self::Plus(var) => (domains.min(var), domains.max(var)),
            Self::Minus(var) => (-domains.max(var), -domains.min(var)),
            Self::Flag(atom) => (domains.is_true(atom).into(), (!domains.is_false(atom)).into()),
        }
    }

    /// That it is at most `most`, which is less than it may be.
    pub fn at_most(self, most: i64) -> Atom {
        match self {
            Self::Plus(var) => Atom::at_most(var, most),
            Self::Minus(var) => Atom::at_least(var, -most),
            Self::Flag(atom) => !atom,
        }
    }
}

/// `var = constant + Σ weight · part`, with positive weights. No variable is a `Plus` or `Minus` twice.
#[derive(Clone)]
pub(crate) struct Cost {
    pub var: Var,
    pub constant: i128,
    pub parts: Vec<(i64, Part)>,
    /// Those of the equations that say so.
    pub rules: Vec<RuleSet>,
    /// The least that `var` was declared to be, if it is an interval and in one equation alone. It then only reports the sum.
    reported_from: Option<i64>,
    /// Spare variables, for a search to define as sums of parts.
    pub spares: Vec<Var>,
}

impl Cost {
    /// The bound at `root` that the sum of the parts is held to while they are open.
    pub fn pressing_floor(&self, root: Past<'_>) -> i64 {
        self.reported_from.unwrap_or(root.min(self.var))
    }

    /// If `posted` only reports the sum, inequalities for it: that the sum is at most `var`, that it is at least what that
    /// was declared to be, and that it is at least `var`.
    pub fn sides(&self, posted: &Posted) -> Option<[Form; 3]> {
        let (Form::Linear(sum), least) = (posted.required()?, self.reported_from?) else {
            return None;
        };
        let own = sum.linear.terms.iter().position(|term| term.1.index() == self.var.index())?;
        let side = |sign: i64| {
            let terms =
                sum.linear.terms.iter().map(|&(factor, var)| (sign * factor, var)).collect();
            let constant = i128::from(sign) * sum.linear.constant;
            let flags = sum.flags.iter().map(|&(weight, atom)| (sign * weight, atom));
            (Linear { terms, comparison: Comparison::AtMost, constant }, Vec::from_iter(flags))
        };
        let sign = sum.linear.terms[own].0;
        let mut declared = side(sign);
        declared.0.terms.remove(own);
        declared.0.constant -= i128::from(least);
        Some([side(-sign), declared, side(sign)].map(|(linear, flags)| Form::linear(linear, flags)))
    }

    /// All that it mentions, by ascending index.
    pub fn vars(&self) -> Vec<Var> {
        let parts = self.parts.iter().map(|part| part.1.var());
        let mut vars: Vec<Var> =
            parts.chain(self.spares.iter().copied()).chain([self.var]).collect();
        vars.sort_by_rank(|var| var.index() as u64);
        vars.dedup_by_key(|var| var.index());
        vars
    }
}

impl Model {
    /// Takes `objective` apart if it is a sum, and declares the spare variables for it.
    pub(crate) fn split_cost(&mut self, objective: Var) {
        let Some(mut cost) = self.cost_of(objective) else { return };
        let parts = self.parts_mut();
        let numbers = 1..=MOST_SPARES.min(2 * cost.parts.len());
        cost.spares
            .extend(numbers.map(|own| parts.declare_spare(&format!("(the cost of core {own})"))));
        parts.cost = Some(Arc::new(cost));
    }

    pub(crate) fn cost(&self) -> Option<&Cost> {
        self.parts.cost.as_deref()
    }

    pub(crate) fn is_spare(&self, var: Var) -> bool {
        self.parts.spares.contains(&var.index())
    }

    fn cost_of(&self, objective: Var) -> Option<Cost> {
        let (mut equations, declared) = (Equations::of(self), self.declared_domains());
        let (parts, rules, spares) = Default::default();
        let mut mentions = 0;
        for posted in self.constraints() {
            posted.each_var(|var, _| mentions += usize::from(var.index() == objective.index()));
        }
        let is_report = mentions == 1 && self.domain(objective).gaps().next().is_none();
        let reported_from = is_report.then(|| declared.min(objective));
        let mut cost = Cost { var: objective, constant: 0, parts, rules, reported_from, spares };
        let mut terms = BTreeMap::from([(objective.index(), 1_i64)]);
        let mut unexpanded = vec![objective];
        while let Some(var) = unexpanded.pop() {
            let Some(&weight) = terms.get(&var.index()).filter(|&&weight| weight != 0) else {
                continue;
            };
            let is_whole = terms.len() + cost.parts.len() == 1;
            let Some((sign, (Sum { linear, flags }, rules))) =
                equations.take(var, weight, is_whole, declared.past(0))
            else {
                continue;
            };
            cost.rules.push(rules);
            // Taking this multiple of the equation away cancels the variable.
            let factor = weight.checked_mul(sign)?;
            cost.constant =
                cost.constant.checked_add(linear.constant.checked_mul(factor.into())?)?;
            for (coefficient, other) in linear.terms {
                let own = terms.entry(other.index()).or_default();
                *own = own.checked_sub(coefficient.checked_mul(factor)?)?;
                unexpanded.push(other);
            }
            for &(own, atom) in &flags {
                let weight = own.checked_mul(factor)?.checked_neg()?;
                cost.constant += i128::from(weight.min(0));
                cost.parts.push((
                    weight.checked_abs()?,
                    Part::Flag(if weight > 0 { atom } else { !atom }),
                ));
            }
            terms.remove(&var.index());
        }
        for (index, weight) in terms.into_iter().filter(|term| term.1 != 0) {
            let var = self.all_vars()[index];
            cost.parts.push((
                weight.checked_abs()?,
                if weight > 0 { Part::Plus(var) } else { Part::Minus(var) },
            ));
        }
        let reach = cost.parts.iter().fold(0_i128, |reach, &(weight, part)| {
            let (least, most) = part.bounds(declared.past(0));
            reach.saturating_add(i128::from(weight) * i128::from(least.abs() + most.abs()))
        });
        (reach <= Domain::LIMIT.into() && (3..=MOST_PARTS).contains(&cost.parts.len()))
            .then_some(cost)
    }
}

/// The linear equations of a model that have not been used.
struct Equations {
    sums: Vec<Option<(Sum, RuleSet)>>,
    /// For each variable, the equations that it is a term of.
    by_var: Vec<Vec<usize>>,
}

impl Equations {
    fn of(model: &Model) -> Self {
        let sums = model.constraints().iter().filter_map(|posted| match posted.required()? {
            Form::Linear(sum) if sum.linear.comparison == Comparison::Equal => {
                Some((Sum::clone(sum), posted.rules))
            }
            _ => None,
        });
        let sums = Vec::from_iter(sums);
        let mut by_var = vec![Vec::new(); model.all_vars().len()];
        for (number, (sum, _)) in sums.iter().enumerate() {
            sum.linear.terms.iter().for_each(|term| by_var[term.1.index()].push(number));
        }
        Self { sums: sums.into_iter().map(Some).collect(), by_var }
    }

    /// The only equation left that `var` is in, with its coefficient there, if that is ±1. Unless it `is_whole`
    /// objective, there is none if it has a tighter bound than the equation gives it, on its cheap side.
    fn take(
        &mut self,
        var: Var,
        weight: i64,
        is_whole: bool,
        declared: Past<'_>,
    ) -> Option<(i64, (Sum, RuleSet))> {
        let mut left = self.by_var[var.index()].iter().filter(|&&at| self.sums[at].is_some());
        let (Some(&number), None) = (left.next(), left.next()) else { return None };
        let (Sum { linear, flags }, _) = self.sums[number].as_ref()?;
        let is_own = |term: &&(i64, Var)| term.1.index() == var.index();
        let sign = linear.terms.iter().find(is_own).map(|term| term.0).filter(|c| c.abs() == 1)?;
        let side = i128::from(weight.signum() * sign);
        let most = |&(coefficient, var): &(i64, Var)| {
            let factor = side * i128::from(coefficient);
            (factor * i128::from(declared.min(var))).max(factor * i128::from(declared.max(var)))
        };
        let others: i128 = linear.terms.iter().filter(|term| !is_own(term)).map(most).sum();
        let flagged: i128 = flags.iter().map(|flag| (side * i128::from(flag.0)).max(0)).sum();
        let least = if weight > 0 { declared.min(var) } else { -declared.max(var) };

        let loses_nothing = side * linear.constant - others - flagged >= least.into();
        Some((sign, self.sums[number].take_if(|_| is_whole || loses_nothing)?))
    }
}
