//! Lowers sums, and comparisons of them, to the simplest constraint that serves.

use std::fmt::Write;

use smallvec::SmallVec;

use super::logic::Test;
use super::{Guards, LONGEST_NAME, Literal, Lowered, Lowering, Meaning, storable};
use crate::constraints::all_different::Term;
use crate::constraints::equality::Link;
use crate::constraints::linear::{Comparison, Linear, LongSum, ShortSum};
use crate::domain::{Atom, Var};
use crate::model::Expr;
use crate::model::expr::Operand;
use crate::ranking::SortByRank;

/// A sum over distinct variables, and over atoms that count as 0 or 1. No coefficient is 0.
#[derive(Default)]
pub(super) struct Sum {
    terms: SmallVec<[(i64, Var); 3]>,
    flags: Vec<(i64, Atom)>,
    constant: i128,
    bounds: (i128, i128),
}

/// Sums whose terms add up to no more than this, signs aside, leave room in `i128` for slacks.
const LARGEST_SUM: i128 = 1 << 124;

/// The same for `i64`, even after a helper for the whole has joined the terms.
const LARGEST_NARROW_SUM: i128 = 1 << 59;

/// A run of a sum reads each term that is not a flag. So one with more of those than this is cut into
/// partial sums, of this many each.
const MOST_TERMS: usize = 512;
const TERMS_IN_A_PART: usize = 32;

impl Lowering<'_> {
    pub(super) fn sum(&mut self, expr: &Expr, guards: &mut Guards) -> Lowered<Sum> {
        let (mut terms, mut flags) = (SmallVec::<[(i128, Var); 4]>::new(), Vec::new());
        let mut constant = expr.constant;
        for &(weight, ref operand) in &expr.terms {
            let call = match operand {
                Operand::Var(var) => {
                    terms.push((weight.into(), self.own(*var)?));
                    continue;
                }
                Operand::Call(call) if !call.is_a_sum_of_flags() => {
                    terms.push((weight.into(), self.call(call, guards)?));
                    continue;
                }
                Operand::Call(call) => call,
            };
            for literal in self.flags(call, guards)? {
                match literal {
                    Literal::Atom(atom) if self.bounds(atom.var()) == (0, 1) => {
                        let at_zero = i128::from(atom.accepts(0));
                        constant = constant.saturating_add(i128::from(weight) * at_zero);
                        terms.push((i128::from(weight) * (1 - 2 * at_zero), atom.var()));
                    }
                    Literal::Atom(atom) => flags.extend((weight != 0).then_some((weight, atom))),
                    Literal::Constant(truth) => {
                        constant = constant.saturating_add(i128::from(weight) * i128::from(truth))
                    }
                }
            }
        }
        if !flags.is_empty() && self.reach(&terms, &flags, constant) > LARGEST_NARROW_SUM {
            for (weight, atom) in std::mem::take(&mut flags) {
                terms.push((weight.into(), self.as_number(Literal::Atom(atom))?));
            }
        }
        self.merge(&mut terms, flags, constant)
    }

    /// The most that the parts of a sum can add up to, signs aside.
    fn reach(
        &self,
        terms: &[(impl Into<i128> + Copy, Var)],
        flags: &[(i64, Atom)],
        constant: i128,
    ) -> i128 {
        let terms = terms.iter().map(|&(coefficient, var)| {
            let (min, max) = self.bounds(var);
            coefficient.into().saturating_mul(min.abs().max(max.abs()).into()).saturating_abs()
        });
        let flags = flags.iter().map(|&(weight, _)| i128::from(weight).abs());
        terms.chain(flags).fold(constant.saturating_abs(), i128::saturating_add)
    }

    /// Adds up the terms of each variable, and takes those that cannot vary into the constant.
    fn merge(
        &self,
        terms: &mut [(i128, Var)],
        flags: Vec<(i64, Atom)>,
        constant: i128,
    ) -> Lowered<Sum> {
        let overflow = || "a sum in it could overflow".to_owned();
        terms.sort_by_rank(|(_, var)| var.index() as u64);
        let mut sum = Sum { flags, ..Sum::default() };
        for same in terms.chunk_by(|a, b| a.1.index() == b.1.index()) {
            let coefficient = i64::try_from(same.iter().map(|term| term.0).sum::<i128>()).ok();
            sum.terms
                .push((coefficient.filter(|&c| c != i64::MIN).ok_or_else(overflow)?, same[0].1));
        }
        if self.reach(&sum.terms, &sum.flags, constant) > LARGEST_SUM {
            return Err(overflow());
        }
        (sum.constant, sum.bounds) = (constant, (constant, constant));
        sum.terms.retain(|&mut (coefficient, var)| {
            let (min, max) = self.bounds(var);
            let [a, b] = [min, max].map(|bound| i128::from(coefficient) * i128::from(bound));
            sum.bounds = (sum.bounds.0 + a.min(b), sum.bounds.1 + a.max(b));
            sum.constant += if a == b { a } else { 0 };
            a != b
        });
        for weight in sum.flags.iter().map(|&(weight, _)| i128::from(weight)) {
            sum.bounds = (sum.bounds.0 + weight.min(0), sum.bounds.1 + weight.max(0));
        }
        Ok(sum)
    }

    /// A variable that equals `expr`.
    pub(super) fn var(&mut self, expr: &Expr, guards: &mut Guards) -> Lowered<Var> {
        if let ([(1, Operand::Var(var))], 0) = (&*expr.terms, expr.constant) {
            return self.own(*var);
        }
        let mut sum = self.sum(expr, guards)?;
        match (&*sum.terms, &*sum.flags, sum.constant) {
            ([], [], constant) => return self.constant(constant),
            (&[(1, var)], [], 0) => return Ok(var),
            ([], &[(1, atom)], 0) => return self.as_number(Literal::Atom(atom)),
            _ => {}
        }
        let name = format!("({})", self.describe(&sum.terms, &sum.flags, sum.constant));
        let (min, max) = storable(&name, sum.bounds)?;
        Ok(self.shared(Meaning::of_sum(None, &sum.terms, &sum.flags, sum.constant), |own| {
            let helper = own.helper(name, (min..=max).into(), &[]);
            sum.terms.push((-1, helper));
            sum.bounds = (sum.bounds.0 - sum.bounds.1, sum.bounds.1 - sum.bounds.0);
            let definition = own.comparison(sum, Comparison::Equal);
            own.enforce(definition, None);
            helper
        }))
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
        let Sum { mut terms, mut flags, constant, bounds: (least, most) } = sum;
        let factors = terms.iter().map(|term| term.0).chain(flags.iter().map(|flag| flag.0));
        let divisor = factors.fold(0, |divisor, factor| gcd(divisor, factor.abs())).max(1);
        let settled = match comparison {
            Comparison::AtMost => least > 0 || most <= 0,
            _ => least > 0 || most < 0 || least == most,
        };
        if settled {
            return Test::Literal(Literal::Constant(comparison.accepts(least, 0)));
        }
        // Without this, `2x = 2y + 1` would be refuted one value at a time.
        if comparison != Comparison::AtMost && constant % i128::from(divisor) != 0 {
            return Test::Literal(Literal::Constant(comparison == Comparison::NotEqual));
        }
        terms.iter_mut().for_each(|(coefficient, _)| *coefficient /= divisor);
        flags.iter_mut().for_each(|(weight, _)| *weight /= divisor);
        let constant = (-constant).div_euclid(divisor.into());
        match (&*terms, &*flags) {
            (_, []) => {}
            ([], &[(_, atom)]) => {
                let holds_if_false = comparison.accepts(0, constant);
                return Test::Literal(Literal::Atom(if holds_if_false { !atom } else { atom }));
            }
            _ => return Test::Linear(Linear { terms, comparison, constant }, flags),
        }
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
            _ => Test::Linear(Linear { terms, comparison, constant }, flags),
        }
    }

    /// Adds the fastest propagator that can take the sum.
    pub(super) fn add_sum(
        &mut self,
        premise: Option<Atom>,
        mut sum: Linear,
        mut flags: Vec<(i64, Atom)>,
    ) {
        let is_short = flags.is_empty() && sum.terms.len() <= 3;
        if flags.is_empty() && self.reach(&sum.terms, &[], sum.constant) > LARGEST_NARROW_SUM {
            return self.add_under(premise, sum);
        }
        match (is_short, sum.terms.len(), sum.comparison) {
            (true, 2, Comparison::AtMost) => {
                self.add_under(premise, ShortSum::<2, false>::new(&sum))
            }
            (true, 3, Comparison::AtMost) => {
                self.add_under(premise, ShortSum::<3, false>::new(&sum))
            }
            (true, 2, Comparison::Equal) => self.add_under(premise, ShortSum::<2, true>::new(&sum)),
            (true, 3, Comparison::Equal) => self.add_under(premise, ShortSum::<3, true>::new(&sum)),
            (true, ..) => self.add_under(premise, sum),
            _ => {
                sum.terms.retain(|&mut (weight, var)| {
                    let is_flag = self.bounds(var) == (0, 1);
                    flags.extend(is_flag.then_some((weight, Atom::equal(var, 1))));
                    !is_flag
                });
                if sum.terms.len() > MOST_TERMS {
                    while sum.terms.len() > TERMS_IN_A_PART {
                        sum.terms = sum
                            .terms
                            .chunks(TERMS_IN_A_PART)
                            .map(|part| (1, self.partial_sum(part)))
                            .collect();
                    }
                }
                self.add_under(premise, LongSum::new(sum, flags));
            }
        }
    }

    /// A helper that equals a part of a sum that fits in 64 bits.
    fn partial_sum(&mut self, terms: &[(i64, Var)]) -> Var {
        let part = crate::model::sum(terms.iter().map(|&(coefficient, var)| var * coefficient));
        self.define(&part).expect("it is smaller than the whole")
    }

    /// Such as `x + 2y - 3`; of a long sum, only as much as a name can hold.
    pub(super) fn describe(
        &self,
        terms: &[(i64, Var)],
        flags: &[(i64, Atom)],
        constant: i128,
    ) -> String {
        let terms = terms.iter().map(|&(factor, var)| (factor, self.name(var).to_owned()));
        let flags = flags
            .iter()
            .map(|&(weight, atom)| (weight, format!("({})", self.parts.describe(atom))));
        let named =
            terms.chain(flags).take(LONGEST_NAME).map(|(factor, name)| (i128::from(factor), name));
        let mut text = String::new();
        for (factor, name) in named.chain((constant != 0).then_some((constant, String::new()))) {
            text += match (text.is_empty(), factor < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            if factor.abs() != 1 || name.is_empty() {
                let _ = write!(text, "{}{}", factor.abs(), if name.is_empty() { "" } else { "×" });
            }
            text += &name;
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
