//! The largest or the smallest of some variables, to bounds consistency.
//!
//! It is written for the largest. The smallest is the same with every value negated.

use crate::domain::{Atom, Conflict, Domains, Relation, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

pub(crate) type Maximum = Extremum<1>;
pub(crate) type Minimum = Extremum<-1>;

/// `SIGN · result` is the largest `SIGN · x`. With no `xs` it cannot hold.
#[derive(Clone)]
pub(crate) struct Extremum<const SIGN: i64> {
    xs: Vec<Var>,
    result: Var,
}

// The hints: whose bound moved.
const RESULT: u32 = 0;
const OPERAND: u32 = 1;

impl<const SIGN: i64> Extremum<SIGN> {
    pub fn new(xs: Vec<Var>, result: Var) -> Self {
        Self { xs, result }
    }

    fn low(var: Var, domains: &Domains) -> i64 {
        if SIGN > 0 { domains.min(var) } else { -domains.max(var) }
    }

    fn high(var: Var, domains: &Domains) -> i64 {
        if SIGN > 0 { domains.max(var) } else { -domains.min(var) }
    }

    fn at_least(var: Var, low: i64) -> Atom {
        if SIGN > 0 { Atom::at_least(var, low) } else { Atom::at_most(var, -low) }
    }

    fn at_most(var: Var, high: i64) -> Atom {
        !Self::at_least(var, high + 1)
    }
}

impl<const SIGN: i64> Constraint for Extremum<SIGN> {
    fn scope(&self) -> Vec<Var> {
        self.xs.iter().copied().chain([self.result]).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (result, xs) = values.split_last().expect("the scope ends with the result");
        Some(result) == if SIGN > 0 { xs.iter().max() } else { xs.iter().min() }
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.wake(self.scope(), Wake::Bounds).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let bounds = self.xs.iter().map(|&x| (Self::low(x, domains), Self::high(x, domains)));
        let Some((low, high)) = bounds.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))) else {
            return domains.fail();
        };
        domains.hint(RESULT).impose(Self::at_least(self.result, low))?;
        domains.impose(Self::at_most(self.result, high))?;
        let (floor, ceiling) = (Self::low(self.result, domains), Self::high(self.result, domains));
        domains.hint(OPERAND);
        if ceiling < high {
            self.xs.iter().try_for_each(|&x| domains.impose(Self::at_most(x, ceiling)))?;
        }
        if low == ceiling {
            domains.entailed();
            return Ok(());
        }
        // A hole may take an operand past the bound that it is given, and the result has to follow.
        let mut settled = ceiling == high;
        let mut reaching = self.xs.iter().filter(|&&x| Self::high(x, domains) >= floor);
        if let Some(&only) = reaching.next()
            && reaching.all(|x| x.index() == only.index())
        {
            domains.impose(Self::at_least(only, floor))?;
            settled &= Self::low(only, domains) == floor;
        }
        if settled {
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let Some(atom) = inference.needed() else { return Reason::default() };
        let same_of = |&var: &Var| Atom::new(var, atom.relation(), atom.value());
        let raised = (atom.relation() == Relation::AtLeast) == (SIGN > 0);
        let xs = self.xs.iter();
        match (inference.hint(), raised) {
            (RESULT, true) => {
                let reached = xs.map(same_of).filter(|&bound| inference.past().is_true(bound));
                reached
                    .min_by_key(|bound| inference.past().last_change(bound.var()))
                    .into_iter()
                    .collect()
            }
            (RESULT, false) => xs.map(same_of).collect(),
            (_, true) => {
                let (past, others) =
                    (inference.past(), xs.filter(|x| x.index() != atom.var().index()));
                let high = |&x: &Var| if SIGN > 0 { past.max(x) } else { -past.min(x) };
                let floor = others.clone().map(|x| high(x) + 1).fold(SIGN * atom.value(), i64::max);
                let below = others.map(|&x| Self::at_most(x, floor - 1));
                below.chain([Self::at_least(self.result, floor)]).collect()
            }
            (_, false) => [same_of(&self.result)].into(),
        }
    }
}
