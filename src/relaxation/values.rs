//! Rows that tie variables together value by value, where they are encoded.
//!
//! A row about two variables as numbers lets the one be half 1 and half 3 while the other is 2.

use std::collections::BTreeMap;

use super::columns::{Builder, MOST_ENCODED};
use super::program::Sum;
use crate::constraints::equality::Link;
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Var};
use crate::model::{Form, Global, Lookup, Posted};
use crate::ranking::SortByRank;

/// Two variables that are equal or differ get a row for each value, if one of them has at most this many.
const MOST_COMPARED: u64 = 32;

/// Each tie may encode a variable that another waits for. Such a chain is followed this far.
const ROUNDS: usize = 3;

impl Builder<'_> {
    pub(super) fn tie_values(&mut self, mut waiting: Vec<&Posted>) {
        for _ in 0..ROUNDS {
            waiting.retain(|posted| !self.is_full() && self.dependence(posted).is_none());
        }
        for posted in waiting {
            if !self.is_full() {
                self.comparison(posted);
            }
        }
    }

    /// Where an encoded variable determines others.
    fn dependence(&mut self, posted: &Posted) -> Option<()> {
        self.turn_to(Some(posted));
        match posted.required()? {
            Form::Lookup(lookup) if self.is_encoded(lookup.result) => {
                let Lookup { index, values, result } = &**lookup;
                self.function_of(index.var, *result, |value| {
                    values.get(index.position(value)).copied()
                })
            }
            Form::Linear(sum)
                if sum.linear.comparison == Comparison::Equal && sum.flags.is_empty() =>
            {
                self.equation(sum.linear.terms.to_vec(), sum.linear.constant)
            }
            Form::Global(own) => {
                let Global::Equation { coefficients, total } = &own.global else { return None };
                let terms = coefficients.iter().copied().zip(own.vars.iter().copied());
                self.equation(terms.collect(), (*total).into())
            }
            _ => None,
        }
    }

    /// One of two or three terms, in which the variable with the most values determines the others, as an index into a
    /// matrix does its row and its column.
    fn equation(&mut self, mut terms: Vec<(i64, Var)>, total: i128) -> Option<()> {
        let model = self.model;
        matches!(terms.len(), 2 | 3).then_some(())?;
        terms.sort_by_rank(|term| model.domain(term.1).size());
        let (factor, key) = terms.pop().filter(|key| self.is_encoded(key.1))?;
        let times = |factor: i64, value: i64| i128::from(factor) * i128::from(value);
        // Each way to give the others values, with what that leaves for the key's term.
        let mut ways = vec![(total, Vec::new())];
        for &(factor, var) in &terms {
            (ways.len() as u64 * model.domain(var).size() <= 2 * MOST_ENCODED).then_some(())?;
            let longer = ways.iter().flat_map(|(rest, start)| {
                let values = model.domain(var).values();
                values.map(move |value| {
                    (rest - times(factor, value), [&start[..], &[value]].concat())
                })
            });
            ways = longer.collect();
        }
        let (count, by_rest) = (ways.len(), BTreeMap::from_iter(ways));
        (by_rest.len() == count).then_some(())?;
        terms.iter().enumerate().try_for_each(|(place, &(_, var))| {
            self.function_of(key, var, |value| Some(by_rest.get(&times(factor, value))?[place]))
        })
    }

    fn function_of(
        &mut self,
        key: Var,
        var: Var,
        image: impl Fn(i64) -> Option<i64>,
    ) -> Option<()> {
        let ways = self.values(key)?.into_iter().map(|(value, own)| (image(value), own));
        self.choice(var, ways)
    }

    /// `var` has the value of whichever of these sums is 1. One without a value is 0.
    pub(super) fn choice(
        &mut self,
        var: Var,
        ways: impl Iterator<Item = (Option<i64>, Sum)>,
    ) -> Option<()> {
        let (mut values, mut impossible) = (self.values(var)?, Sum::default());
        for (value, way) in ways {
            let place =
                value.and_then(|value| values.binary_search_by_key(&value, |own| own.0).ok());
            place.map_or(&mut impossible, |place| &mut values[place].1).add(-1, &way);
        }
        values
            .into_iter()
            .map(|own| own.1)
            .chain([impossible])
            .for_each(|own| self.equal_zero(own, None));
        Some(())
    }

    /// Where two variables are equal or differ, perhaps under a premise.
    fn comparison(&mut self, posted: &Posted) -> Option<()> {
        let Form::Linear(sum) = &posted.form else { return None };
        let link = Link::of(&sum.linear).filter(|_| sum.flags.is_empty())?;
        let are_equal = sum.linear.comparison == Comparison::Equal;
        let sizes = link.vars.map(|var| self.model.domain(var).size());
        let has_columns = (0..2).all(|side| sizes[side] <= 2 || self.is_encoded(link.vars[side]));
        (has_columns && sizes[0].min(sizes[1]) <= MOST_COMPARED && sizes[0].max(sizes[1]) > 2)
            .then_some(())?;

        self.turn_to(Some(posted));
        // A value of the premise's own variable settles the premise, which makes a stronger row.
        let premise_on =
            |side: usize| posted.premise.filter(|own| own.var().index() == link.vars[side].index());
        let side = (0..2).min_by_key(|&side| (premise_on(side).is_none(), sizes[side]))?;
        let excuse = match posted.premise.filter(|_| premise_on(side).is_none()) {
            Some(premise) => self.atom(!premise)?,
            None => Sum::default(),
        };
        for (value, is_taken) in self.values(link.vars[side])? {
            if premise_on(side).is_none_or(|premise| premise.accepts(value)) {
                let same = link.translate(side, Atom::equal(link.vars[side], value));
                let follows = self.atom(if are_equal { same } else { !same })?;
                self.at_most_zero(is_taken.plus(-1, &follows).plus(-1, &excuse), None);
            }
        }
        Some(())
    }
}
