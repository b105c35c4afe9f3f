//! Of any two rectangles, one is left of, right of, above or below the other.
//!
//! When only one of the four is possible, it is enforced on the bounds. A run looks only at the
//! pairs in which a rectangle has changed.

use std::sync::Arc;

use crate::domain::{Atom, Conflict, Domain, Domains, Relation, Reversible, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

/// x, y, width and height.
type Rectangle<T = Var> = [T; 4];

/// `start + size ≤ next`
#[derive(Clone, Copy)]
struct Before<T = Var> {
    start: T,
    size: T,
    next: T,
}

fn ways_apart<T: Copy>(a: &Rectangle<T>, b: &Rectangle<T>) -> [Before<T>; 4] {
    [(a, b, 0), (b, a, 0), (a, b, 1), (b, a, 1)].map(|(first, second, axis)| Before {
        start: first[axis],
        size: first[axis + 2],
        next: second[axis],
    })
}

impl Before {
    fn is_possible(self, domains: &Domains) -> bool {
        domains.min(self.start) + domains.min(self.size) <= domains.max(self.next)
    }

    /// Adds why it was impossible, or else the bounds from which it gave the inference.
    fn explain(self, inference: &Inference<'_>, reason: &mut Reason) {
        let (Self { start, size, next }, past) = (self, inference.past());
        let (earliest, least, latest) = (past.min(start), past.min(size), past.max(next));
        let is = |var: Var, atom: Atom| var.index() == atom.var().index();
        let (earliest, latest) = match inference.needed() {
            _ if earliest + least > latest => {
                let edge = inference.given().max(next).min(earliest + least - 1);
                (Some(edge + 1 - least), Some(edge))
            }
            Some(atom) if atom.relation() == Relation::AtLeast => {
                (Some(earliest.min(atom.value() - least)), None)
            }
            Some(atom) if is(start, atom) && !is(size, atom) => {
                (None, Some(latest.max(atom.value() + least)))
            }
            _ => (Some(earliest), Some(latest)),
        };
        reason.push(Atom::at_least(size, least));
        reason.extend(earliest.map(|value| Atom::at_least(start, value)));
        reason.extend(latest.map(|value| Atom::at_most(next, value)));
    }

    fn enforce(self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.set_min(self.next, domains.min(self.start) + domains.min(self.size))?;
        domains.set_max(self.start, domains.max(self.next) - domains.min(self.size))?;
        domains.set_max(self.size, domains.max(self.next) - domains.min(self.start))
    }
}

/// A number that falls whenever a bound moves that [`Before`] reads.
fn slack(&[x, y, width, height]: &Rectangle, domains: &Domains) -> u64 {
    let play = |var| domains.max(var).abs_diff(domains.min(var));
    let growth = |var| Domain::LIMIT.abs_diff(domains.min(var));
    play(x) + play(y) + growth(width) + growth(height)
}

/// A pair's hint is its number modulo this, since the highest hints are the engine's.
const PAIR_HINTS: usize = 1 << 31;

/// The hint of a size's being at least 0, which needs no reason.
const NOT_NEGATIVE: u32 = PAIR_HINTS as u32;

#[derive(Clone)]
pub(crate) struct Apart {
    rectangles: Arc<[Rectangle]>,
    /// Each rectangle's slack when it was last compared with all the others.
    compared_at: Vec<Reversible<u64>>,
}

impl Apart {
    /// `vars` are x, y, width and height for each rectangle in turn.
    pub fn new(vars: &[Var]) -> Self {
        Self { rectangles: vars.as_chunks().0.into(), compared_at: Vec::new() }
    }

    fn hint(&self, first: usize, second: usize) -> u32 {
        ((first * self.rectangles.len() + second) % PAIR_HINTS) as u32
    }

    fn separate(&self, first: usize, second: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let mut possible = ways_apart(&self.rectangles[first], &self.rectangles[second])
            .into_iter()
            .filter(|way| way.is_possible(domains));
        match (possible.next(), possible.next()) {
            (None, _) => domains.hint(self.hint(first, second)).fail(),
            (Some(only), None) => only.enforce(domains.hint(self.hint(first, second))),
            _ => Ok(()),
        }
    }
}

impl Constraint for Apart {
    fn scope(&self) -> Vec<Var> {
        self.rectangles.as_flattened().to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let rectangles: &[Rectangle<i64>] = values.as_chunks().0;
        let are_apart = |a, b| ways_apart(a, b).iter().any(|way| way.start + way.size <= way.next);
        rectangles.iter().enumerate().all(|(index, a @ &[_, _, width, height])| {
            width >= 0 && height >= 0 && rectangles[..index].iter().all(|b| are_apart(a, b))
        })
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        for &[x, y, width, height] in &*self.rectangles {
            setup.wake([x, y], Wake::Bounds).wake([width, height], Wake::Min);
        }
        self.compared_at = self.rectangles.iter().map(|_| setup.reversible(u64::MAX)).collect();
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.hint(NOT_NEGATIVE);
        for &[_, _, width, height] in &*self.rectangles {
            domains.set_min(width, 0)?;
            domains.set_min(height, 0)?;
        }
        for (first, &cell) in self.compared_at.iter().enumerate() {
            let slack = slack(&self.rectangles[first], domains);
            if slack != domains.get(cell) {
                domains.set(cell, slack);
                for second in (0..self.rectangles.len()).filter(|&second| second != first) {
                    self.separate(first, second, domains)?;
                }
            }
        }
        Ok(())
    }

    /// Why the ways apart of the hinted pair were impossible, and what the last one implied. If there
    /// are so many pairs that they share hints, it names them all.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (count, mut reason) = (self.rectangles.len(), Reason::default());
        if inference.hint() == NOT_NEGATIVE {
            return reason;
        }
        for pair in (inference.hint() as usize..count * count).step_by(PAIR_HINTS) {
            for way in ways_apart(&self.rectangles[pair / count], &self.rectangles[pair % count]) {
                way.explain(inference, &mut reason);
            }
        }
        reason
    }
}
