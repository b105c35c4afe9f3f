//! `array[index] = result`, with the index counted from 0.
//!
//! An index stays while its entry can equal the result, and a result while an entry at such an index
//! can take it. A result with too many values to visit keeps only its bounds up to date.

mod constant;
mod unsupported;
mod variable;

pub(crate) use constant::ConstantElement;
pub(crate) use variable::Element;

use crate::domain::{Atom, Conflict, Domains, Past, Var};
use crate::propagation::Reason;

// The hints: what was narrowed.
const RANGE: u32 = 0;
const INDEX: u32 = 1;
const RESULT: u32 = 2;
const ENTRY: u32 = 3;

fn cut_to_range(index: Var, length: usize, domains: &mut Domains) -> Result<(), Conflict> {
    domains.hint(RANGE).set_min(index, 0)?;
    domains.set_max(index, length as i64 - 1)
}

/// Atoms that kept `index` from all of `positions`, with one bound for all that lay beyond it.
fn ruled_out(index: Var, positions: impl Iterator<Item = usize>, past: Past<'_>) -> Reason {
    let (min, max) = (past.min(index), past.max(index));
    let (mut reason, mut below, mut above) = (Reason::default(), None, None);
    for position in positions.map(|position| position as i64) {
        if position < min {
            below = Some(Atom::at_least(index, position + 1));
        } else if position > max {
            above = above.or(Some(Atom::at_most(index, position - 1)));
        } else {
            reason.push(Atom::not_equal(index, position));
        }
    }
    reason.extend(below.into_iter().chain(above));
    reason
}
