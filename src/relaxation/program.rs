//! A model's relaxation as plain data: integer columns, and rows that hold in every solution.

use std::sync::Arc;

use crate::domain::{Atom, Domains, Var};
use crate::model::gcd;
use crate::ranking::SortByRank;

/// No bound of a column and no coefficient is larger, so that sums of their products fit in 128 bits.
pub(super) const LARGEST: i128 = 1 << 32;

/// What a column stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Var(Var),
    /// 1 where it is true, and otherwise 0.
    Flag(Atom),
    /// 0 or 1, for something that no variable says, such as which row of a table is taken.
    Hidden,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub meaning: Meaning,
    pub declared: (i64, i64),
}

impl Column {
    #[inline]
    pub fn bounds(&self, domains: &Domains) -> (i64, i64) {
        match self.meaning {
            Meaning::Var(var) => (domains.min(var), domains.max(var)),
            Meaning::Flag(atom) if domains.is_false(atom) => (0, 0),
            Meaning::Flag(atom) => (domains.is_true(atom).into(), 1),
            Meaning::Hidden => (0, 1),
        }
    }

    /// The index of the variable that it is a function of.
    pub fn var(&self) -> Option<usize> {
        match self.meaning {
            Meaning::Var(var) => Some(var.index()),
            Meaning::Flag(atom) => Some(atom.var().index()),
            Meaning::Hidden => None,
        }
    }

    /// What it is where that variable has `value`.
    pub fn at(&self, value: i64) -> i64 {
        if let Meaning::Flag(atom) = self.meaning { atom.accepts(value).into() } else { value }
    }

    /// That it is at most `most`, which is less than it may be.
    pub fn at_most(&self, most: i64) -> Option<Atom> {
        match self.meaning {
            Meaning::Var(var) => Some(Atom::at_most(var, most)),
            Meaning::Flag(atom) => Some(!atom),
            Meaning::Hidden => None,
        }
    }

    pub fn at_least(&self, least: i64) -> Option<Atom> {
        self.at_most(least - 1).map(|atom| !atom)
    }
}

/// A weighted sum of columns and a constant, and the rules under which it means what it is said to.
#[derive(Clone, Default)]
pub(super) struct Sum {
    pub terms: Vec<(u32, i128)>,
    pub constant: i128,
    pub rules: Vec<u32>,
}

impl Sum {
    pub fn of(column: u32) -> Self {
        Self { terms: vec![(column, 1)], ..Self::default() }
    }

    pub fn number(constant: impl Into<i128>) -> Self {
        Self { constant: constant.into(), ..Self::default() }
    }

    /// A product that would overflow comes to a number that no row takes.
    pub fn add(&mut self, factor: impl Into<i128>, other: &Self) {
        let factor = factor.into();
        self.terms
            .extend(other.terms.iter().map(|&(column, own)| (column, own.saturating_mul(factor))));
        self.constant = match other.constant.checked_mul(factor) {
            Some(own) if self.constant.abs().max(own.saturating_abs()) < LARGEST.pow(3) => {
                self.constant + own
            }
            _ => LARGEST.pow(3),
        };
        self.rules.extend(&other.rules);
    }

    pub fn plus(mut self, factor: impl Into<i128>, other: &Self) -> Self {
        self.add(factor, other);
        self
    }

    /// The same with each column once. `None` if a number is too large.
    pub fn tidy(mut self) -> Option<Self> {
        self.terms.iter().all(|term| term.1.saturating_abs() <= LARGEST.pow(2)).then_some(())?;
        self.terms.sort_by_rank(|term| term.0);
        self.terms.dedup_by(|next, first| (next.0 == first.0).then(|| first.1 += next.1).is_some());
        self.terms.retain(|term| term.1 != 0);
        self.rules.sort_unstable();
        self.rules.dedup();
        (self.constant.abs() <= LARGEST.pow(2)
            && self.terms.iter().all(|term| term.1.abs() <= LARGEST))
        .then_some(self)
    }

    /// The least and the most that a [tidy](Self::tidy) one can be.
    pub fn range(&self, columns: &[Column]) -> (i128, i128) {
        self.terms.iter().fold(
            (self.constant, self.constant),
            |(least, most), &(column, factor)| {
                let (min, max) = columns[column as usize].declared;
                let (a, b) = (factor * i128::from(min), factor * i128::from(max));
                (least + a.min(b), most + a.max(b))
            },
        )
    }
}

/// `Σ terms ≤ most`, or `=`.
#[derive(Clone)]
pub(super) struct Row {
    pub terms: Box<[(u32, i64)]>,
    pub most: i128,
    pub is_equation: bool,
    /// Those that it follows from, if anybody is to be told.
    pub rules: Arc<[u32]>,
}

impl Row {
    /// `sum ≤ 0`, or `= 0`, unless that says nothing or its numbers are too large.
    pub fn new(sum: Sum, is_equation: bool, columns: &[Column]) -> Option<Self> {
        let sum = sum
            .tidy()
            .filter(|sum| !sum.terms.is_empty() && (is_equation || sum.range(columns).1 > 0))?;
        let divisor = if is_equation {
            1
        } else {
            sum.terms.iter().fold(0, |divisor, term| gcd(divisor, term.1.abs() as i64)).into()
        };
        // No coefficient of a 0 or 1 need be more than the row can be broken by.
        let (mut most, room) =
            ((-sum.constant).div_euclid(divisor), sum.range(columns).1 - sum.constant);
        let excess = room / divisor - most;
        let term = |&(column, factor): &(u32, i128)| {
            let (mut factor, is_binary) =
                (factor / divisor, columns[column as usize].declared == (0, 1));
            if is_binary && !is_equation && factor.abs() > excess && excess > 0 {
                most -= (factor - excess).max(0);
                factor = factor.signum() * excess;
            }
            (column, factor as i64)
        };
        Some(Self {
            terms: sum.terms.iter().map(term).collect(),
            most,
            is_equation,
            rules: sum.rules.into(),
        })
    }

    /// What is at most 0, or equals it.
    pub fn sum(&self) -> Sum {
        let terms = self.terms.iter().map(|&(column, factor)| (column, factor.into())).collect();
        Sum { terms, constant: -self.most, rules: self.rules.to_vec() }
    }

    pub fn activity(&self, values: &[f64]) -> f64 {
        self.terms
            .iter()
            .fold(0.0, |sum, &(column, factor)| sum + factor as f64 * values[column as usize])
    }

    pub fn norm(&self) -> f64 {
        self.terms.iter().fold(0.0, |sum, term| sum + term.1 as f64 * term.1 as f64).sqrt()
    }
}

/// The arcs of a circuit: by the node that they leave, each with the node that it enters and its column.
#[derive(Clone)]
pub(super) struct Tour {
    pub arcs: Vec<Vec<(usize, u32)>>,
    pub rules: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Program {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// It is tidy, and equals the variable that is minimised.
    pub objective: Sum,
    pub tours: Vec<Tour>,
}
