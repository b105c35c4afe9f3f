//! Short reasons for a sum. The bounds of its terms usually add up to more than an inference needs,
//! and that surplus is spent on dropping the latest terms, and then on weakening one.

use smallvec::SmallVec;

use super::{AS_WRITTEN, times};
use crate::domain::{Atom, Literal, Relation, Var};
use crate::propagation::{Inference, Reason};
use crate::ranking::SortByRank;

/// A bound that adds `weight` for each of the `steps` by which it is beyond what is given.
struct Share {
    atom: Atom,
    weight: i64,
    steps: i64,
    changed_at: usize,
}

/// By how much the least that a sum could be, on one side, exceeds the most that it may be.
pub(super) struct Excess<'a> {
    inference: &'a Inference<'a>,
    /// 1 for the sum as it is written, and -1 for its negation.
    sign: i64,
    amount: i128,
    shares: SmallVec<[Share; 8]>,
}

impl<'a> Excess<'a> {
    pub fn new(inference: &'a Inference<'a>, side: u32, constant: i128) -> Self {
        let sign = if side == AS_WRITTEN { 1 } else { -1 };
        Self { inference, sign, amount: -i128::from(sign) * constant, shares: SmallVec::new() }
    }

    pub fn is_positive(&self) -> bool {
        self.amount > 0
    }

    /// Adds terms at their least. One that is `narrowed` is taken to break the bound that it needs.
    pub fn add_terms(&mut self, terms: &[(i64, Var)], narrowed: Option<Atom>) {
        let (past, given) = (self.inference.past(), self.inference.given());
        for &(coefficient, var) in terms {
            let coefficient = self.sign * coefficient;
            if let Some(bound) = narrowed.filter(|bound| bound.var().index() == var.index()) {
                self.amount += times(coefficient, (!bound).value());
                continue;
            }
            let ((then, changed_at), given) = (past.state(var), given.extent(var));
            let (atom, steps) = match coefficient > 0 {
                true => (Atom::at_least(var, then.min), then.min - given.min),
                false => (Atom::at_most(var, then.max), given.max - then.max),
            };
            self.amount += times(coefficient, atom.value());
            if steps > 0 {
                self.shares.push(Share { atom, weight: coefficient.abs(), steps, changed_at });
            }
        }
    }

    /// Adds flags of positive weight. Where one was `decided`, it is taken to go the other way.
    pub fn add_flags(
        &mut self,
        flags: impl Iterator<Item = (i64, Literal)>,
        decided: Option<Atom>,
    ) {
        let (past, given) = (self.inference.past(), self.inference.given());
        for (weight, flag) in flags {
            let flag = if self.sign > 0 { flag } else { !flag };
            self.amount += i128::from(weight * self.sign.min(0));
            if flag.was_true(past) {
                self.amount += i128::from(weight);
                if !flag.was_true(given) {
                    let changed_at = past.last_change(flag.atom.var());
                    self.shares.push(Share { atom: flag.atom, weight, steps: 1, changed_at });
                }
            } else if decided == Some(!flag.atom) {
                self.amount += i128::from(weight);
            }
        }
    }

    /// Bounds that keep the excess positive.
    pub fn into_reason(mut self) -> Reason {
        debug_assert!(self.is_positive(), "the bounds account for the inference");
        let mut surplus = self.amount - 1;
        if self.shares.iter().any(|share| i128::from(share.weight) <= surplus) {
            self.shares.sort_by_rank(|share| -(share.changed_at as i64));
            self.shares.retain(|share| {
                let whole = times(share.weight, share.steps);
                let is_kept = whole > surplus;
                surplus -= if is_kept { 0 } else { whole };
                is_kept
            });
        }
        let weakened = |Share { atom, weight, .. }: Share| {
            if i128::from(weight) > surplus {
                return atom;
            }
            // It could not be dropped, so this is less than its steps; a flag never comes here.
            let steps = (surplus / i128::from(weight)) as i64;
            surplus -= times(weight, steps);
            let step = if atom.relation() == Relation::AtLeast { -steps } else { steps };
            Atom::new(atom.var(), atom.relation(), atom.value() + step)
        };
        self.shares.into_iter().map(weakened).collect()
    }
}
