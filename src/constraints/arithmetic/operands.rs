//! Narrowing an operand by the bounds of others. The hint records which were read.

use super::interval::Interval;
use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Inference, Reason};

// The bits of a hint: the bounds of the first, second or third variable of the scope were read.
pub(super) const X: u32 = 1;
pub(super) const Y: u32 = 2;
pub(super) const Z: u32 = 4;
/// The target's own bounds were read.
const OWN: u32 = 8;
/// Whether those operands could be zero was read too.
pub(super) const ZEROS: u32 = 16;

/// Keeps `var` within `allowed`, which follows from the operands in `read`.
#[inline]
pub(super) fn confine(
    var: Var,
    allowed: Interval,
    read: u32,
    domains: &mut Domains,
) -> Result<(), Conflict> {
    domains.hint(read).set_min(var, allowed.min)?;
    domains.set_max(var, allowed.max)
}

/// Moves each bound of `var` into one of `parts`, which follow from the operands in `read`.
#[inline]
pub(super) fn confine_to_either(
    var: Var,
    [first, second]: [Interval; 2],
    read: u32,
    domains: &mut Domains,
) -> Result<(), Conflict> {
    confine(var, first | second, read, domains)?;
    if first.is_empty() || second.is_empty() {
        return Ok(());
    }
    let now = Interval::of(var, domains);
    confine(var, (first & now) | (second & now), read | OWN, domains)
}

/// The `shorter` reason if there is one and it was true, or else as [`explain`].
pub(super) fn explain_by(
    shorter: Option<Reason>,
    scope: &[Var],
    inference: &Inference<'_>,
) -> Reason {
    let was_true = |reason: &Reason| reason.iter().all(|&atom| inference.past().is_true(atom));
    shorter.filter(was_true).unwrap_or_else(|| explain(scope, inference))
}

/// The bounds of the operands that the hint names.
pub(super) fn explain(scope: &[Var], inference: &Inference<'_>) -> Reason {
    let (hint, past) = (inference.hint(), inference.past());
    let named = scope.iter().zip([X, Y, Z]).filter(|&(_, bit)| hint & bit != 0);
    let read = named.map(|(&var, _)| var);
    let own = inference.atom().filter(|_| hint & OWN != 0).map(Atom::var);
    let mut reason = inference.bounds_of(read.clone().chain(own));
    if hint & ZEROS != 0 {
        let straddling = read.filter(|&var| past.min(var) < 0 && past.max(var) > 0);
        let not_zero = straddling.map(|var| Atom::not_equal(var, 0));
        reason.extend(not_zero.filter(|&atom| past.is_true(atom)));
    }
    reason
}
