//! The operators and methods that build expressions and rules.

use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Div, Mul, Neg, Not, Rem, Sub,
    SubAssign,
};
use std::sync::Arc;

use super::function::Function;
use super::rule::{Connective, Shape};
use super::{Enum, Expr, Rule};
use crate::constraints::linear::Comparison;
use crate::domain::{Domain, Var};

fn quotient(dividend: Expr, divisor: Expr) -> Expr {
    Expr::call(Function::Quotient, vec![dividend, divisor])
}

fn remainder(dividend: Expr, divisor: Expr) -> Expr {
    Expr::call(Function::Remainder, vec![dividend, divisor])
}

fn compare(left: impl Into<Expr>, comparison: Comparison, right: impl Into<Expr>) -> Rule {
    Rule::comparing(left.into().minus(right.into()), comparison)
}

macro_rules! arithmetic {
    ($($operand:ty),*) => {$(
        arithmetic!(@each $operand: Add add Expr::plus, Sub sub Expr::minus, Mul mul Expr::times, Div div quotient, Rem rem remainder);

        impl Neg for $operand {
            type Output = Expr;

            fn neg(self) -> Expr {
                Expr::from(self).scaled(-1)
            }
        }
    )*};
    (@each $operand:ty: $($operator:ident $method:ident $build:path),*) => {$(
        impl<R: Into<Expr>> $operator<R> for $operand {
            type Output = Expr;

            fn $method(self, right: R) -> Expr {
                $build(self.into(), right.into())
            }
        }

        impl $operator<$operand> for i64 {
            type Output = Expr;

            fn $method(self, right: $operand) -> Expr {
                $build(self.into(), right.into())
            }
        }
    )*};
}
arithmetic!(Expr, &Expr, Var, &Var, Var<bool>, &Var<bool>, Rule, &Rule);

macro_rules! logic {
    ($($operand:ty),*) => {$(
        logic!(@each $operand: BitAnd bitand All, BitOr bitor Any, BitXor bitxor Xor);

        impl Not for $operand {
            type Output = Rule;

            fn not(self) -> Rule {
                Rule::from(self).negated()
            }
        }
    )*};
    (@each $operand:ty: $($operator:ident $method:ident $connective:ident),*) => {$(
        impl<R: Into<Rule>> $operator<R> for $operand {
            type Output = Rule;

            fn $method(self, right: R) -> Rule {
                Rule::from(self).join(Connective::$connective, right.into())
            }
        }
    )*};
}
logic!(Rule, &Rule, Var<bool>, &Var<bool>);

macro_rules! assignment {
    ($($operator:ident $method:ident for $target:ident: $symbol:tt from $empty:expr;)*) => {$(
        impl<R: Into<$target>> $operator<R> for $target {
            fn $method(&mut self, right: R) {
                *self = std::mem::replace(self, $empty.into()) $symbol right;
            }
        }
    )*};
}
assignment! {
    AddAssign add_assign for Expr: + from 0;
    SubAssign sub_assign for Expr: - from 0;
    BitAndAssign bitand_assign for Rule: & from true;
    BitOrAssign bitor_assign for Rule: | from true;
}

macro_rules! integer_methods {
    ($($integer:ty),*) => {$(
        impl $integer {
            /// The rule `self = other`.
            pub fn eq(&self, other: impl Into<Expr>) -> Rule {
                compare(self, Comparison::Equal, other)
            }

            /// The rule `self ≠ other`.
            pub fn ne(&self, other: impl Into<Expr>) -> Rule {
                compare(self, Comparison::NotEqual, other)
            }

            /// The rule `self ≤ other`.
            pub fn le(&self, other: impl Into<Expr>) -> Rule {
                compare(self, Comparison::AtMost, other)
            }

            /// The rule `self < other`.
            pub fn lt(&self, other: impl Into<Expr>) -> Rule {
                compare(self + 1, Comparison::AtMost, other)
            }

            /// The rule `self ≥ other`.
            pub fn ge(&self, other: impl Into<Expr>) -> Rule {
                compare(other, Comparison::AtMost, self)
            }

            /// The rule `self > other`.
            pub fn gt(&self, other: impl Into<Expr>) -> Rule {
                compare(other.into() + 1, Comparison::AtMost, self)
            }

            /// The rule that it is one of `values`.
            pub fn is_in(&self, values: impl Into<Domain>) -> Rule {
                Rule::new(Shape::Member(Arc::new((self.into(), values.into()))))
            }

            /// Its distance from zero.
            pub fn abs(&self) -> Expr {
                Expr::call(Function::Abs, vec![self.into()])
            }

            /// It to the power of `exponent`. 0⁰ is 1, and x⁻ⁿ is `1 / xⁿ`, truncated.
            pub fn pow(&self, exponent: impl Into<Expr>) -> Expr {
                Expr::call(Function::Power, vec![self.into(), exponent.into()])
            }
        }
    )*};
}
integer_methods!(Expr, Var);

macro_rules! boolean_methods {
    ($($boolean:ty),*) => {$(
        impl $boolean {
            /// The rule that `other` holds whenever this does.
            pub fn implies(&self, other: impl Into<Rule>) -> Rule {
                !self | other
            }

            /// The rule that this and `other` both hold or both do not.
            pub fn iff(&self, other: impl Into<Rule>) -> Rule {
                !self ^ other
            }
        }
    )*};
}
boolean_methods!(Rule, Var<bool>);

impl Var<bool> {
    /// The same as [`iff`](Self::iff).
    pub fn eq(&self, other: impl Into<Rule>) -> Rule {
        self.iff(other)
    }

    /// The same as `self ^ other`.
    pub fn ne(&self, other: impl Into<Rule>) -> Rule {
        self ^ other
    }
}

/// What a `Var<E>` can be compared with: a value of `E`, or another variable of `E`.
pub trait Comparable<E: Enum> {
    /// The integer that stands for it.
    fn as_expr(&self) -> Expr;
}

impl<E: Enum> Comparable<E> for E {
    fn as_expr(&self) -> Expr {
        self.to_int().into()
    }
}

impl<E: Enum> Comparable<E> for Var<E> {
    fn as_expr(&self) -> Expr {
        self.as_int().into()
    }
}

impl<E: Enum> Comparable<E> for &Var<E> {
    fn as_expr(&self) -> Expr {
        self.as_int().into()
    }
}

impl<E: Enum> Var<E> {
    /// The rule `self = other`.
    pub fn eq(&self, other: impl Comparable<E>) -> Rule {
        self.as_int().eq(other.as_expr())
    }

    /// The rule `self ≠ other`.
    pub fn ne(&self, other: impl Comparable<E>) -> Rule {
        self.as_int().ne(other.as_expr())
    }

    /// The rule that it is one of `values`.
    pub fn is_in(&self, values: impl IntoIterator<Item = E>) -> Rule {
        self.as_int().is_in(values.into_iter().map(E::to_int).collect::<Domain>())
    }
}
