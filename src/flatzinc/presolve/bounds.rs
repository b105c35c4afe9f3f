//! Finds real bounds for variables that were declared with none, from the linear constraints.
//!
//! Real bounds make sums fit in 64 bits.

use rustc_hash::FxHashMap;

use super::Aliases;
use crate::Domain;
use crate::constraints::linear::Comparison;
use crate::flatzinc::beyond::FAR;
use crate::flatzinc::program::{Condition, Control, Program, var_at};

/// A bound seldom has to travel against the order of the constraints more often than this.
const MOST_SWEEPS: usize = 8;

/// A variable's least value and its greatest, where it has them.
type Range = [Option<i128>; 2];

/// Knows what can be proved of the unbounded variables.
#[derive(Clone, Default)]
pub struct Bounds {
    ranges: FxHashMap<usize, Range>,
    /// Each is `Σ terms ≤ constant`, and has an unbounded variable.
    inequalities: Vec<(Vec<(i128, usize)>, i128)>,
    /// The unbounded variables.
    suspects: Vec<usize>,
}

impl Bounds {
    /// Narrows the domains of `program` to what it finds.
    pub fn infer(program: &mut Program<'_>, aliases: &mut Aliases) {
        let mut bounds = Self::of(program, aliases);
        if bounds.tighten() {
            for index in &bounds.suspects {
                let ends = bounds.ranges[index]
                    .map(|end| end.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64));
                let domain = &mut program.variables[*index].domain;
                let left = domain.intersection(&Domain::from(
                    ends[0].unwrap_or(i64::MIN)..=ends[1].unwrap_or(i64::MAX),
                ));
                *domain = if left.is_empty() { domain.clone() } else { left };
            }
        }
    }

    fn of(program: &Program<'_>, aliases: &mut Aliases) -> Self {
        let mut bounds = Self::default();
        for (index, _) in program.variables.iter().enumerate().filter(|(_, v)| v.is_unbounded()) {
            let root = aliases.view(var_at(index)).root.index();
            let (min, max) = program.variables[root].bounds();
            let range = [(min > -FAR).then_some(min.into()), (max < FAR).then_some(max.into())];
            if range.contains(&None) && bounds.ranges.insert(root, range).is_none() {
                bounds.suspects.push(root);
            }
        }
        for statement in program.statements.iter().filter(|_| !bounds.suspects.is_empty()) {
            if let (Control::Always, Condition::Sum(sum)) =
                (statement.control, &statement.condition)
                && sum.terms.iter().any(|(_, var)| bounds.ranges.contains_key(&var.index()))
            {
                let signs: &[i128] = match sum.comparison {
                    Comparison::AtMost => &[1],
                    Comparison::Equal => &[1, -1],
                    Comparison::NotEqual => &[],
                };
                bounds.inequalities.extend(signs.iter().map(|sign| {
                    (
                        sum.terms.iter().map(|(a, var)| (sign * a, var.index())).collect(),
                        sign * sum.constant,
                    )
                }));
            }
        }
        let terms = bounds.inequalities.iter().flat_map(|(terms, _)| terms);
        for &(_, index) in terms {
            let (min, max) = program.variables[index].bounds();
            bounds.ranges.entry(index).or_insert([Some(min.into()), Some(max.into())]);
        }
        bounds
    }

    /// Tells whether there may still be a solution.
    fn tighten(&mut self) -> bool {
        for _ in 0..MOST_SWEEPS {
            for (terms, constant) in &self.inequalities {
                let least = |&(a, index): &(i128, usize)| {
                    self.ranges[&index][usize::from(a < 0)]?.checked_mul(a)
                };
                let leasts: Vec<Option<i128>> = terms.iter().map(least).collect();
                let unknown = leasts.iter().filter(|least| least.is_none()).count();
                let Some(room) = leasts
                    .iter()
                    .flatten()
                    .try_fold(*constant, |room, least| room.checked_sub(*least))
                else {
                    continue;
                };
                for (&(a, index), own) in terms
                    .iter()
                    .zip(leasts)
                    .filter(|(_, own)| unknown == usize::from(own.is_none()))
                {
                    let Some(most) = room.checked_add(own.unwrap_or(0)) else { continue };
                    // As a bound on `signum(a) · x` from above.
                    let most = most.div_euclid(a.abs()).max(-i128::MAX);
                    let range = self.ranges.get_mut(&index).expect("every term has a range");
                    let end = &mut range[usize::from(a > 0)];
                    *end = Some(a.signum() * end.map_or(most, |end| most.min(a.signum() * end)));
                    if matches!(*range, [Some(min), Some(max)] if min > max) {
                        return false;
                    }
                }
            }
        }
        true
    }
}
