//! Narrows the declared domains: to the sets that variables must be in, and, for those without bounds, to what the
//! linear constraints allow. Real bounds make sums fit in 64 bits.

use rustc_hash::FxHashMap;

use super::program::{Comparison, Condition, Control, LARGEST_VALUE, Program, Variable};
use crate::Domain;

/// A bound seldom has to change its direction of travel more often than this.
const MOST_SWEEPS: usize = 8;

/// A variable's least value and its greatest, where it has them.
type Range = [Option<i128>; 2];

/// `Σ terms ≤ constant`, by the indices of the variables.
type Inequality = (Vec<(i128, usize)>, i128);

/// Narrows variables to the values that tables list. An explanation does without this, or it would credit those removals to
/// other rules.
pub(super) fn keep_listed_values(program: &mut Program<'_>) {
    for (var, values) in std::mem::take(&mut program.listed_values) {
        keep_only(&mut program.variables[var.index()], &values);
    }
}

pub(super) fn narrow(program: &mut Program<'_>) {
    let Program { variables, statements, .. } = program;
    statements.retain(|statement| match (statement.control, &statement.condition) {
        (Control::Always, Condition::Member(var, values)) => {
            !keep_only(&mut variables[var.index()], values)
        }
        _ => true,
    });
    let mut inequalities = Vec::new();
    for statement in statements.iter() {
        if let (Control::Always, Condition::Sum(sum)) = (statement.control, &statement.condition)
            && sum.vars().any(|var| variables[var.index()].is_unbounded())
        {
            let signs: &[i128] = match sum.comparison {
                Comparison::AtMost => &[1],
                Comparison::Equal => &[1, -1],
                Comparison::NotEqual => &[],
            };
            let terms = |sign| {
                sum.terms
                    .iter()
                    .filter(|term| term.0 != 0)
                    .map(|(a, var)| (sign * a, var.index()))
                    .collect()
            };
            inequalities.extend(signs.iter().map(|&sign| (terms(sign), sign * sum.constant)));
        }
    }
    let range = |&(_, index): &(i128, usize)| {
        let ((min, max), [below, above]) =
            (variables[index].bounds(), variables[index].reaches_beyond);
        (index, [(!below).then_some(min.into()), (!above).then_some(max.into())])
    };
    let mut ranges = inequalities.iter().flat_map(|own: &Inequality| &own.0).map(range).collect();
    for _ in 0..MOST_SWEEPS {
        inequalities.iter().for_each(|inequality| tighten(inequality, &mut ranges));
        inequalities.reverse();
    }
    for (index, range) in ranges {
        let [min, max] =
            range.map(|end| end.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64));
        if variables[index].is_unbounded() {
            keep_only(
                &mut variables[index],
                &(min.unwrap_or(i64::MIN)..=max.unwrap_or(i64::MAX)).into(),
            );
        }
    }
}

/// Unless no value would be left: the search then finds that, and can say why.
fn keep_only(variable: &mut Variable<'_>, values: &Domain) -> bool {
    let left = variable.domain.intersection(values);
    let Some((min, max)) = values.bounds().filter(|_| !left.is_empty()) else { return false };
    let [below, above] = variable.reaches_beyond;
    variable.reaches_beyond = [below && min < -LARGEST_VALUE, above && max > LARGEST_VALUE];
    variable.domain = left;
    true
}

fn tighten((terms, constant): &Inequality, ranges: &mut FxHashMap<usize, Range>) {
    let least = |&(a, index): &(i128, usize)| ranges[&index][usize::from(a < 0)]?.checked_mul(a);
    let leasts: Vec<Option<i128>> = terms.iter().map(least).collect();
    let unknown = leasts.iter().filter(|least| least.is_none()).count();
    let room = leasts.iter().flatten().try_fold(*constant, |room, least| room.checked_sub(*least));
    for (&(a, index), own) in
        terms.iter().zip(leasts).filter(|(_, own)| unknown == usize::from(own.is_none()))
    {
        let Some(most) = room.and_then(|room| room.checked_add(own.unwrap_or(0))) else { continue };
        // As a bound on `signum(a) · x` from above.
        let most = most.div_euclid(a.abs()).max(-i128::MAX);
        let end = &mut ranges.get_mut(&index).expect("every term has a range")[usize::from(a > 0)];
        *end = Some(a.signum() * end.map_or(most, |end| most.min(a.signum() * end)));
    }
}
