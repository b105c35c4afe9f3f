//! Lowers sums, and comparisons of them, to the simplest constraint that serves.

use std::fmt::Write;

use smallvec::SmallVec;

use super::logic::Test;
use super::{Guards, LONGEST_NAME, Literal, Lowered, Lowering, storable};
use crate::constraints::all_different::Term;
use crate::constraints::equality::Link;
use crate::constraints::linear::{Comparison, Linear};
use crate::domain::{Atom, Var};
use crate::model::Expr;
use crate::model::expr::Operand;

/// A sum over distinct variables, with coefficients that are not 0.
pub(super) struct Sum {
    terms: SmallVec<[(i64, Var); 3]>,
    constant: i128,
    bounds: (i128, i128),
}

/// Sums whose terms add up to no more than this, signs aside, leave room in `i128` for slacks.
const LARGEST_SUM: i128 = 1 << 124;

impl Lowering<'_> {
    pub(super) fn sum(&mut self, expr: &Expr, guards: &mut Guards) -> Lowered<Sum> {
        let overflow = || "a sum in it could overflow".to_owned();
        let mut wide: SmallVec<[(i128, Var); 4]> = SmallVec::new();
        for (coefficient, operand) in &expr.terms {
            let var = match operand {
                Operand::Var(var) => self.own(*var)?,
                Operand::Call(call) => self.call(call, guards)?,
            };
            wide.push(((*coefficient).into(), var));
        }
        wide.sort_by_key(|(_, var)| var.index());
        let mut sum = Sum { terms: SmallVec::new(), constant: expr.constant, bounds: (0, 0) };
        let mut reach = expr.constant.saturating_abs();
        for same in wide.chunk_by(|a, b| a.1.index() == b.1.index()) {
            let (coefficient, var) = (same.iter().map(|term| term.0).sum::<i128>(), same[0].1);
            let narrow =
                i64::try_from(coefficient).ok().filter(|&c| c != i64::MIN).ok_or_else(overflow)?;
            let (min, max) = self.bounds(var);
            let ends = [min, max].map(|bound| coefficient * i128::from(bound));
            reach = reach.saturating_add(ends[0].abs().max(ends[1].abs()));
            if reach > LARGEST_SUM {
                return Err(overflow());
            }
            if ends[0] == ends[1] {
                sum.constant += ends[0];
            } else {
                sum.terms.push((narrow, var));
                sum.bounds =
                    (sum.bounds.0 + ends[0].min(ends[1]), sum.bounds.1 + ends[0].max(ends[1]));
            }
        }
        if reach > LARGEST_SUM {
            return Err(overflow());
        }
        sum.bounds = (sum.bounds.0 + sum.constant, sum.bounds.1 + sum.constant);
        Ok(sum)
    }

    /// A variable that equals `expr`.
    pub(super) fn var(&mut self, expr: &Expr, guards: &mut Guards) -> Lowered<Var> {
        if let ([(1, Operand::Var(var))], 0) = (&*expr.terms, expr.constant) {
            return self.own(*var);
        }
        let mut sum = self.sum(expr, guards)?;
        match (&*sum.terms, sum.constant) {
            ([], constant) => return self.constant(constant),
            (&[(1, var)], 0) => return Ok(var),
            _ => {}
        }
        let helper = self
            .integer_helper(format!("({})", self.describe(&sum.terms, sum.constant)), sum.bounds)?;
        sum.terms.push((-1, helper));
        sum.bounds = (sum.bounds.0 - sum.bounds.1, sum.bounds.1 - sum.bounds.0);
        let definition = self.comparison(sum, Comparison::Equal);
        self.enforce(definition, None);
        Ok(helper)
    }

    /// A variable and an offset that add up to `expr`.
    pub(super) fn term(&mut self, expr: &Expr, guards: &mut Guards) -> Lowered<Term> {
        if let [(1, Operand::Var(var))] = *expr.terms {
            let (min, max) = self.bounds(self.own(var)?);
            let shifted = |bound: i64| expr.constant.saturating_add(bound.into());
            storable(self.name(var), (shifted(min), shifted(max)))?;
            return Ok(Term { var, offset: expr.constant as i64 });
        }
        Ok(Term { var: self.var(expr, guards)?, offset: 0 })
    }

    /// The test that `sum` compares so with 0.
    pub(super) fn comparison(&self, sum: Sum, comparison: Comparison) -> Test {
        let Sum { mut terms, constant, bounds: (least, most) } = sum;
        let divisor =
            terms.iter().fold(0, |divisor, (factor, _)| gcd(divisor, factor.abs())).max(1);
        let settled = match comparison {
            Comparison::AtMost => least > 0 || most <= 0,
            _ => least > 0 || most < 0 || terms.is_empty(),
        };
        if settled {
            return Test::Literal(Literal::Constant(comparison.accepts(least, 0)));
        }
        // Without this, `2x = 2y + 1` would be refuted one value at a time.
        if comparison != Comparison::AtMost && constant % i128::from(divisor) != 0 {
            return Test::Literal(Literal::Constant(comparison == Comparison::NotEqual));
        }
        terms.iter_mut().for_each(|(coefficient, _)| *coefficient /= divisor);
        let constant = (-constant).div_euclid(divisor.into());
        // For one or two unit terms, the constant lies within their bounds, and so within `i64`.
        let signed = |sign: i64| sign * constant as i64;
        let atom = |atom| Test::Literal(self.simplified(atom));
        match (&*terms, comparison) {
            (&[(1, var)], Comparison::AtMost) => atom(Atom::at_most(var, signed(1))),
            (&[(_, var)], Comparison::AtMost) => atom(Atom::at_least(var, signed(-1))),
            (&[(sign, var)], Comparison::Equal) => atom(Atom::equal(var, signed(sign))),
            (&[(sign, var)], Comparison::NotEqual) => atom(Atom::not_equal(var, signed(sign))),
            (&[(a @ (1 | -1), x), (b @ (1 | -1), y)], Comparison::Equal | Comparison::NotEqual) => {
                Test::Link(
                    Link { vars: [x, y], mirrored: a == b, offset: signed(a) },
                    comparison == Comparison::Equal,
                )
            }
            _ => Test::Linear(Linear { terms, comparison, constant }),
        }
    }

    /// Such as `x + 2y - 3`; of a long sum, only as much as a name can hold.
    pub(super) fn describe(&self, terms: &[(i64, Var)], constant: i128) -> String {
        let named = terms
            .iter()
            .take(LONGEST_NAME)
            .map(|&(factor, var)| (i128::from(factor), self.name(var)));
        let mut text = String::new();
        for (factor, name) in named.chain((constant != 0).then_some((constant, ""))) {
            text += match (text.is_empty(), factor < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            if factor.abs() != 1 || name.is_empty() {
                let _ = write!(text, "{}{}", factor.abs(), if name.is_empty() { "" } else { "×" });
            }
            text += name;
        }
        text
    }
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
