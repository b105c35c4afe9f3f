//! Lowers sums, and comparisons of them, to the simplest constraint that serves.

use std::sync::Arc;

use smallvec::SmallVec;

use super::logic::Test;
use super::{Guards, Literal, Lowered, Lowering, Meaning};
use crate::constraints::all_different::Term;
use crate::constraints::linear::{self, Comparison, Linear, fits_in_64_bits, reach};
use crate::domain::{Atom, Var};
use crate::model::expr::Operand;
use crate::model::{Expr, Form};
use crate::ranking::SortByRank;

/// A sum over distinct variables, and over atoms that count as 0 or 1. No coefficient is 0.
#[derive(Default)]
pub(super) struct Sum {
    terms: SmallVec<[(i64, Var); 3]>,
    flags: Vec<(i64, Atom)>,
    constant: i128,
    bounds: (i128, i128),
}

/// A sum as it is gathered, before its terms are merged.
#[derive(Default)]
pub(super) struct Summands {
    pub terms: SmallVec<[(i128, Var); 4]>,
    pub flags: Vec<(i64, Atom)>,
    pub constant: i128,
}

/// Sums whose terms add up to no more than this, signs aside, leave room in `i128` for slacks.
const LARGEST_SUM: i128 = 1 << 124;

/// A run of a sum reads each term that is not a flag. So one with more of those than this is cut into
/// partial sums, of this many each.
const MOST_TERMS: usize = 512;
const TERMS_IN_A_PART: usize = 32;

impl Lowering<'_> {
    pub(super) fn sum(&mut self, expr: &Expr, guards: &mut Guards) -> Lowered<Sum> {
        let mut summands = Summands { constant: expr.constant, ..Summands::default() };
        for &(weight, ref operand) in &expr.terms {
            match operand {
                Operand::Var(var) => summands.terms.push((weight.into(), self.own(*var)?)),
                Operand::Call(call) if call.is_a_sum_of_flags() => {
                    for literal in self.flags(call, guards)? {
                        self.add_flag(&mut summands, weight, literal);
                    }
                }
                Operand::Call(call) => {
                    summands.terms.push((weight.into(), self.call(call, guards)?))
                }
                Operand::Truth(rule) => {
                    let literal = self.counted(rule)?;
                    self.add_flag(&mut summands, weight, literal);
                }
                Operand::Misuse(message) => return Err(message.to_string()),
            }
        }
        self.merge(summands)
    }

    pub(super) fn add_flag(&self, summands: &mut Summands, weight: i64, literal: Literal) {
        let at_zero = match literal {
            Literal::Constant(truth) => truth,
            Literal::Atom(atom) if self.bounds(atom.var()) == (0, 1) => {
                let sign = if atom.accepts(0) { -1 } else { 1 };
                summands.terms.push((i128::from(weight) * sign, atom.var()));
                atom.accepts(0)
            }
            Literal::Atom(atom) => {
                return summands.flags.extend((weight != 0).then_some((weight, atom)));
            }
        };
        summands.constant =
            summands.constant.saturating_add(i128::from(weight) * i128::from(at_zero));
    }

    /// Adds up the terms of each variable, and takes those that cannot vary into the constant.
    pub(super) fn merge(&mut self, summands: Summands) -> Lowered<Sum> {
        let Summands { mut terms, mut flags, constant } = summands;
        if !flags.is_empty() && !fits_in_64_bits(&terms, &flags, constant, |var| self.bounds(var)) {
            for (weight, atom) in std::mem::take(&mut flags) {
                terms.push((weight.into(), self.as_number(Literal::Atom(atom))?));
            }
        }
        let overflow = || "a sum in it could overflow".to_owned();
        terms.sort_by_rank(|(_, var)| var.index() as u64);
        let mut sum = Sum { flags, ..Sum::default() };
        for same in terms.chunk_by(|a, b| a.1.index() == b.1.index()) {
            let coefficient = i64::try_from(same.iter().map(|term| term.0).sum::<i128>()).ok();
            sum.terms
                .push((coefficient.filter(|&c| c != i64::MIN).ok_or_else(overflow)?, same[0].1));
        }
        if reach(&sum.terms, &sum.flags, constant, |var| self.bounds(var)) > LARGEST_SUM {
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
        let domain = self.storable(sum.bounds, || expr.clone())?;
        Ok(self.shared(Meaning::of_sum(None, &sum.terms, &sum.flags, sum.constant), |own| {
            let helper = own.helper(Some(domain));
            sum.terms.push((-1, helper));
            sum.bounds = (sum.bounds.0 - sum.bounds.1, sum.bounds.1 - sum.bounds.0);
            let Test::Form(form) = own.comparison(sum, Comparison::Equal) else {
                unreachable!("both its sides can vary")
            };
            own.add_definition(helper, form)
        }))
    }

    /// A variable and an offset that add up to `expr`.
    pub(super) fn term(&mut self, expr: &Expr, guards: &mut Guards) -> Lowered<Term> {
        if let [(1, Operand::Var(var))] = *expr.terms {
            let (min, max) = self.bounds(self.own(var)?);
            let shifted = |bound: i64| expr.constant.saturating_add(bound.into());
            self.storable((shifted(min), shifted(max)), || expr.clone())?;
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
            _ => return Test::Form(Form::linear(Linear { terms, comparison, constant }, flags)),
        }
        // For one or two unit terms, the constant lies within their bounds, and so within `i64`.
        let signed = |sign: i64| sign * constant as i64;
        let atom = |atom| Test::Literal(self.simplified(atom));
        match (&*terms, comparison) {
            (&[(1, var)], Comparison::AtMost) => atom(Atom::at_most(var, signed(1))),
            (&[(_, var)], Comparison::AtMost) => atom(Atom::at_least(var, signed(-1))),
            (&[(sign, var)], Comparison::Equal) => atom(Atom::equal(var, signed(sign))),
            (&[(sign, var)], Comparison::NotEqual) => atom(Atom::not_equal(var, signed(sign))),
            // One way to write each link, so that its twins are found.
            (&[(-1, x), (b @ (1 | -1), y)], Comparison::Equal | Comparison::NotEqual) => {
                let terms = [(1, x), (-b, y)][..].into();
                Test::Form(Form::linear(Linear { terms, comparison, constant: -constant }, flags))
            }
            _ => Test::Form(Form::linear(Linear { terms, comparison, constant }, flags)),
        }
    }

    /// Of a long sum, it makes flags of the Booleans, and partial sums of many other terms.
    pub(super) fn add_sum(&mut self, premise: Option<Atom>, mut sum: Arc<linear::Sum>) {
        let fits =
            || fits_in_64_bits(&sum.linear.terms, &[], sum.linear.constant, |var| self.bounds(var));
        if !sum.flags.is_empty() || sum.linear.terms.len() > 3 && fits() {
            let linear::Sum { linear: Linear { terms, .. }, flags } = Arc::make_mut(&mut sum);
            let is_flag = |term: &(i64, Var)| self.bounds(term.1) == (0, 1);
            let more = terms.iter().filter(|term| is_flag(term));
            let more = more.map(|&(weight, var)| (weight, Atom::equal(var, 1)));
            *flags = flags.iter().copied().chain(more).collect();
            terms.retain(|term| !is_flag(term));
            if terms.len() > MOST_TERMS {
                while terms.len() > TERMS_IN_A_PART {
                    *terms = terms
                        .chunks(TERMS_IN_A_PART)
                        .map(|part| (1, self.partial_sum(part)))
                        .collect();
                }
            }
            terms.shrink_to_fit();
        }
        self.add_under(premise, Form::Linear(sum));
    }

    /// A helper that equals a part of a sum that fits in 64 bits.
    fn partial_sum(&mut self, terms: &[(i64, Var)]) -> Var {
        let part = crate::model::sum(terms.iter().map(|&(coefficient, var)| var * coefficient));
        self.define(&part).expect("it is smaller than the whole")
    }
}

pub(crate) fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
