//! Variables and atoms as sums of columns, which are made when they are first needed.
//!
//! A variable with few values is *encoded* when one of them is spoken of: it gets a column for each, and those add up
//! to 1. The result of a lookup is then a sum of its index's columns, and needs none of its own.

use std::collections::HashMap;
use std::ops::Range;

use super::program::{Column, LARGEST, Meaning, Program, Row, Sum};
use crate::domain::{Atom, Relation, Var};
use crate::model::{Model, Posted};

/// A variable with more values is never encoded. One with few is so even for a bound.
pub(super) const MOST_ENCODED: u64 = 300;
const FEW_VALUES: u64 = 4;

/// Past this many terms in all, no more rows are taken.
const MOST_TERMS: usize = 400_000;

pub(super) struct Builder<'a> {
    pub model: &'a Model,
    pub program: Program,
    /// Whether rows name their rules, and those of the constraint at hand.
    pub names_rules: bool,
    pub rules: Vec<u32>,
    /// By variable.
    pub sums: Vec<Option<Sum>>,
    encodings: Vec<Option<Range<u32>>>,
    /// The columns for atoms of variables that are not encoded.
    flags: HashMap<i128, u32>,
    pub terms: usize,
}

impl<'a> Builder<'a> {
    pub fn new(model: &'a Model, names_rules: bool) -> Self {
        let (count, (program, rules, flags)) = (model.all_vars().len(), Default::default());
        Self {
            model,
            program,
            names_rules,
            rules,
            sums: vec![None; count],
            encodings: vec![None; count],
            flags,
            terms: 0,
        }
    }

    /// How many more terms it takes.
    pub fn room(&self) -> usize {
        MOST_TERMS.saturating_sub(self.terms)
    }

    pub fn is_full(&self) -> bool {
        self.room() == 0
    }

    /// The rows that follow rest on `posted`. Gives an empty sum that does so too.
    pub fn turn_to(&mut self, posted: Option<&Posted>) -> Sum {
        self.rules = self
            .model
            .rules_in(posted.filter(|_| self.names_rules).map(|own| own.rules))
            .into_iter()
            .collect();
        Sum { rules: self.rules.clone(), ..Sum::default() }
    }

    pub fn column(&mut self, meaning: Meaning, declared: (i64, i64)) -> u32 {
        self.program.columns.push(Column { meaning, declared });
        self.program.columns.len() as u32 - 1
    }

    pub fn bounds(&self, var: Var) -> (i64, i64) {
        self.model.domain(var).bounds().expect("no declared domain is empty")
    }

    /// `None` if its values are too large.
    pub fn var(&mut self, var: Var) -> Option<Sum> {
        let (min, max) = self.bounds(var);
        if min == max {
            return Some(Sum::number(min));
        } else if self.sums[var.index()].is_none()
            && i128::from(min.abs().max(max.abs())) <= LARGEST
        {
            self.sums[var.index()] = Some(Sum::of(self.column(Meaning::Var(var), (min, max))));
        }
        self.sums[var.index()].clone()
    }

    /// Each value of `var`, with whether it is taken. `None` if there are too many.
    pub fn values(&mut self, var: Var) -> Option<Vec<(i64, Sum)>> {
        let (domain, (min, max)) = (self.model.domain(var), self.bounds(var));
        if max - min <= 1 {
            let is_high = Sum::number(-min).plus(1, &self.var(var)?);
            let low = (min, Sum::number(1).plus(-1, &is_high));
            return Some([low].into_iter().chain((min < max).then_some((max, is_high))).collect());
        }
        Some(domain.values().zip(self.encoding(var)?.map(Sum::of)).collect())
    }

    pub fn is_encoded(&self, var: Var) -> bool {
        self.encodings[var.index()].is_some()
    }

    pub fn encoding(&mut self, var: Var) -> Option<Range<u32>> {
        let (domain, first) = (self.model.domain(var), self.program.columns.len() as u32);
        if self.encodings[var.index()].is_none() && domain.size() <= MOST_ENCODED {
            domain
                .values()
                .for_each(|value| _ = self.column(Meaning::Flag(Atom::equal(var, value)), (0, 1)));
            self.encodings[var.index()] = Some(first..first + domain.size() as u32);
        }
        self.encodings[var.index()].clone()
    }

    /// 1 where `var` has a value that is `picked`.
    pub fn among(&mut self, var: Var, is_picked: &dyn Fn(i64) -> bool) -> Option<Sum> {
        let (picked, others): (Vec<_>, Vec<_>) =
            self.values(var)?.into_iter().partition(|own| is_picked(own.0));
        let (start, sign, parts) =
            if picked.len() <= others.len() { (0, 1, picked) } else { (1, -1, others) };
        Some(parts.iter().fold(Sum::number(start), |sum, part| sum.plus(sign, &part.1)))
    }

    /// 1 where `atom` is true.
    pub fn atom(&mut self, atom: Atom) -> Option<Sum> {
        let (var, domain) = (atom.var(), self.model.domain(atom.var()));
        let is_bound = matches!(atom.relation(), Relation::AtLeast | Relation::AtMost);
        if self.encodings[var.index()].is_some()
            || domain.size() <= if is_bound { FEW_VALUES } else { MOST_ENCODED }
        {
            return self.among(var, &|value| atom.accepts(value));
        } else if matches!(atom.relation(), Relation::NotEqual | Relation::AtMost) {
            return Some(Sum::number(1).plus(-1, &self.atom(!atom)?));
        } else if let Some(&column) = self.flags.get(&atom.key()) {
            return Some(Sum::of(column));
        }
        let column = self.column(Meaning::Flag(atom), (0, 1));
        self.flags.insert(atom.key(), column);
        let flag = Sum::of(column);
        if let Some(above) = self.var(var).map(|own| Sum::number(-atom.value()).plus(1, &own)) {
            self.at_most_zero(Sum::default().plus(-1, &above), Some(&flag));
            match is_bound {
                true => self.at_most_zero(
                    Sum::number(1).plus(1, &above),
                    Some(&Sum::number(1).plus(-1, &flag)),
                ),
                false => self.at_most_zero(above, Some(&flag)),
            }
        }
        Some(flag)
    }

    /// Adds that `sum ≤ 0` wherever `premise` is 1.
    pub fn at_most_zero(&mut self, sum: Sum, premise: Option<&Sum>) {
        let Some(premise) = premise else { return self.add_row(sum, false) };
        if let Some(sum) = sum.tidy() {
            let most = sum.range(&self.program.columns).1.max(0);
            self.add_row(sum.plus(most, premise).plus(-most, &Sum::number(1)), false);
        }
    }

    pub fn equal_zero(&mut self, sum: Sum, premise: Option<&Sum>) {
        if premise.is_none() {
            return self.add_row(sum, true);
        }
        self.at_most_zero(Sum::default().plus(-1, &sum), premise);
        self.at_most_zero(sum, premise);
    }

    fn add_row(&mut self, mut sum: Sum, is_equation: bool) {
        self.terms += sum.terms.len();
        sum.rules.extend(&self.rules);
        self.program.rows.extend(Row::new(sum, is_equation, &self.program.columns));
    }

    /// Ties each encoding to itself, and to its variable. Gives the steps of arithmetic that all rows took too.
    pub fn finish(mut self) -> (Program, usize) {
        self.turn_to(None);
        for &var in self.model.all_vars() {
            let Some(columns) = self.encodings[var.index()].clone() else { continue };
            self.add_row(
                Sum {
                    terms: columns.clone().map(|column| (column, 1)).collect(),
                    ..Sum::number(-1)
                },
                true,
            );
            if let Some(own) = self.sums[var.index()].clone() {
                let terms = columns.zip(self.model.domain(var).values().map(i128::from)).collect();
                self.add_row(Sum { terms, ..Sum::default() }.plus(-1, &own), true);
            }
        }
        (self.program, 200 * self.terms)
    }
}
