//! Integer expressions. One is kept as a sum of terms, so that long sums nest no deeper than short ones.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Rule;
use super::evaluate::Evaluation;
use super::function::Function;
use crate::constraints::linear::Comparison;
use crate::domain::{Domain, Var};

/// An integer that depends on variables. Build one with `+ - * / %`, and compare it to get a [`Rule`].
///
/// `/` and `%` truncate as Rust's do. A comparison is false when a part of it has no value: a
/// division by zero, an index out of range, or 0 to a negative power. Nothing wraps: a rule with a
/// part whose value could pass [`Domain::LIMIT`](crate::Domain::LIMIT) is refused.
#[derive(Clone, Default)]
#[must_use = "an expression does nothing until it is part of a rule"]
pub struct Expr {
    pub(super) terms: SmallVec<[(i64, Operand); 1]>,
    pub(super) constant: i128,
}

#[derive(Clone)]
pub(super) enum Operand {
    Var(Var),
    Call(Arc<Call>),
    /// 1 if the rule holds, and 0 if not.
    Truth(Arc<Rule>),
    /// Something that no rule may contain, and why.
    Misuse(Arc<String>),
}

pub(super) struct Call {
    pub function: Function,
    pub args: Box<[Expr]>,
    pub depth: u16,
}

impl Call {
    /// Whether it only adds up atoms, and so needs no variable of its own within a sum.
    pub fn is_a_sum_of_flags(&self) -> bool {
        self.function == Function::Count && self.args[0].as_constant().is_some()
    }
}

/// Lowering, evaluating and dropping all recurse, so nesting has a limit.
pub(super) const DEEPEST: u16 = 256;

pub(super) fn too_deep() -> String {
    format!(
        "it is nested more than {DEEPEST} deep; give a part of it a variable with `Model::define`"
    )
}

impl Expr {
    pub(super) fn call(function: Function, args: Vec<Self>) -> Self {
        let depth = args.iter().map(Self::depth).max().unwrap_or(0) + 1;
        Self::of(Operand::Call(Arc::new(Call { function, args: args.into(), depth })))
            .within_depth()
    }

    fn within_depth(self) -> Self {
        if self.depth() > DEEPEST { Self::misuse(too_deep()) } else { self }
    }

    pub(super) fn misuse(message: String) -> Self {
        Self::of(Operand::Misuse(Arc::new(message)))
    }

    fn overflow() -> Self {
        Self::misuse("a coefficient or a constant in it overflows".to_owned())
    }

    fn of(operand: Operand) -> Self {
        Self { terms: SmallVec::from_buf([(1, operand)]), constant: 0 }
    }

    pub(super) fn depth(&self) -> u16 {
        let depth = |(_, operand): &(i64, Operand)| match operand {
            Operand::Call(call) => call.depth,
            Operand::Truth(rule) => rule.depth + 1,
            Operand::Var(_) | Operand::Misuse(_) => 0,
        };
        self.terms.iter().map(depth).max().unwrap_or(0)
    }

    pub(super) fn as_constant(&self) -> Option<i64> {
        i64::try_from(self.constant).ok().filter(|_| self.terms.is_empty())
    }

    /// The sign, the variable and the offset, if it is `±x + c` for a `c` that a variable could be.
    pub(super) fn as_view(&self) -> Option<(i64, Var, i64)> {
        let [(sign @ (1 | -1), Operand::Var(var))] = *self.terms else { return None };
        (self.constant.unsigned_abs() <= Domain::LIMIT as u128).then_some((
            sign,
            var,
            self.constant as i64,
        ))
    }

    /// If it is `±|e| + c`: `e`, and its values for which the whole compares so with 0.
    pub(super) fn as_distance(&self, comparison: Comparison) -> Option<(&Self, Domain)> {
        let [(sign @ (1 | -1), Operand::Call(ref call))] = *self.terms else { return None };
        let edge = i64::try_from(self.constant).ok()?.checked_mul(-sign)?;
        (call.function == Function::Abs && edge > 0).then(|| {
            let values = match comparison {
                Comparison::AtMost if sign > 0 => (-edge..=edge).into(),
                Comparison::AtMost => Domain::from(1 - edge..=edge - 1).complement(),
                Comparison::Equal => [-edge, edge].into(),
                Comparison::NotEqual => Domain::from([-edge, edge]).complement(),
            };
            (&call.args[0], values)
        })
    }

    pub(super) fn plus(mut self, mut other: Self) -> Self {
        // Adding to the longer keeps a fold linear from either end, and short sums stay in order.
        if other.terms.len() > self.terms.len().max(16) {
            std::mem::swap(&mut self, &mut other);
        }
        self.terms.append(&mut other.terms);
        match self.constant.checked_add(other.constant) {
            Some(constant) => Self { constant, ..self },
            None => Self::overflow(),
        }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        self.plus(other.scaled(-1))
    }

    pub(super) fn scaled(mut self, factor: i64) -> Self {
        let scaled = || {
            for (coefficient, _) in &mut self.terms {
                *coefficient = coefficient.checked_mul(factor)?;
            }
            Some(Self { constant: self.constant.checked_mul(factor.into())?, ..self })
        };
        scaled().unwrap_or_else(Self::overflow)
    }

    pub(super) fn times(self, other: Self) -> Self {
        match (self.as_constant(), other.as_constant()) {
            (_, Some(factor)) => self.scaled(factor),
            (Some(factor), _) => other.scaled(factor),
            _ => Self::call(Function::Product, vec![self, other]),
        }
    }

    /// Its value, or `None` if a part of it has none or overflows.
    pub(crate) fn evaluate(&self, value_of: &dyn Fn(Var) -> i64) -> Option<i128> {
        Evaluation::new(value_of).expr(self)
    }
}

pub(super) fn exprs(items: impl IntoIterator<Item: Into<Expr>>) -> Vec<Expr> {
    items.into_iter().map(Into::into).collect()
}

/// The sum of `terms`, in which a Boolean or a rule counts as 0 or 1.
pub fn sum(terms: impl IntoIterator<Item: Into<Expr>>) -> Expr {
    terms.into_iter().map(Into::into).fold(Expr::default(), Expr::plus)
}

/// The product of `factors`; 1 if there are none.
pub fn product(factors: impl IntoIterator<Item: Into<Expr>>) -> Expr {
    let mut factors = exprs(factors);
    // In pairs, so that it nests no deeper than the logarithm of their number.
    while factors.len() > 1 {
        let mut rest = std::mem::take(&mut factors).into_iter();
        while let Some(first) = rest.next() {
            factors.push(rest.next().into_iter().fold(first, Expr::times));
        }
    }
    factors.pop().unwrap_or_else(|| 1.into())
}

/// The smallest of `values`. A rule is refused if there are none.
pub fn min(values: impl IntoIterator<Item: Into<Expr>>) -> Expr {
    Expr::call(Function::Minimum, exprs(values))
}

/// The largest of `values`. A rule is refused if there are none.
pub fn max(values: impl IntoIterator<Item: Into<Expr>>) -> Expr {
    Expr::call(Function::Maximum, exprs(values))
}

/// The entry of `array` at `index`, from 0. It has no value if the index is out of range.
pub fn element(array: impl IntoIterator<Item: Into<Expr>>, index: impl Into<Expr>) -> Expr {
    Expr::call(Function::Element, [index.into()].into_iter().chain(exprs(array)).collect())
}

/// How many of `values` equal `value`.
pub fn count(values: impl IntoIterator<Item: Into<Expr>>, value: impl Into<Expr>) -> Expr {
    Expr::call(Function::Count, [value.into()].into_iter().chain(exprs(values)).collect())
}

impl From<i64> for Expr {
    fn from(constant: i64) -> Self {
        Self { terms: SmallVec::new(), constant: constant.into() }
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self::of(Operand::Var(var))
    }
}

impl From<Var<bool>> for Expr {
    fn from(var: Var<bool>) -> Self {
        var.as_int().into()
    }
}

impl From<Rule> for Expr {
    /// 1 if the rule holds, and 0 if not.
    fn from(rule: Rule) -> Self {
        Self::of(Operand::Truth(Arc::new(rule))).within_depth()
    }
}

macro_rules! from_references {
    ($($source:ty),*) => {$(
        impl From<&$source> for Expr {
            fn from(source: &$source) -> Self {
                source.clone().into()
            }
        }
    )*};
}
from_references!(i64, Var, Var<bool>, Expr, Rule);

impl<T: Into<Self>> std::iter::Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        sum(terms)
    }
}

impl std::fmt::Debug for Expr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Expr").field("vars", &self.mentions()).finish_non_exhaustive()
    }
}
