//! What limits the load of a cumulative resource.

use std::sync::Arc;

use super::bounds::Bounds;
use crate::domain::{Atom, Conflict, Domains, Past, Var};
use crate::propagation::{Setup, Wake};

#[derive(Clone)]
pub(super) enum Capacity {
    Given(Var),
    /// The tasks are rectangles, with time as one axis. Given each one's position and size on the
    /// other axis, the capacity is the length that they span there.
    Span(Arc<[[Var; 2]]>),
}

impl Capacity {
    pub fn watch(&self, setup: &mut Setup<'_>) {
        match self {
            Self::Given(capacity) => setup.wake([*capacity], Wake::Max),
            Self::Span(sides) => setup.wake(sides.as_flattened(), Wake::Bounds),
        };
    }

    /// The most that it can be within `bounds`.
    pub fn most(&self, bounds: impl Bounds) -> i128 {
        let (min, max) = (|var| bounds.min(var), |var| bounds.max(var));
        match self {
            Self::Given(capacity) => max(*capacity).into(),
            Self::Span(sides) => {
                let low = sides.iter().map(|&[position, _]| min(position)).min();
                let high = sides.iter().map(|&[position, size]| max(position) + max(size)).max();
                (high.unwrap_or(0) - low.unwrap_or(0)).into()
            }
        }
    }

    /// Why it could be no more than [`most`](Self::most).
    pub fn limits(&self, past: Past<'_>) -> Vec<Atom> {
        let at_most = |var| Atom::at_most(var, past.max(var));
        match self {
            Self::Given(capacity) => vec![at_most(*capacity)],
            Self::Span(sides) => {
                let low = sides.iter().map(|&[position, _]| past.min(position)).min().unwrap_or(0);
                let high = low + self.most(past) as i64;
                let within = |&[position, size]: &[Var; 2]| {
                    let below = Atom::at_most(position, high - past.max(size));
                    [Atom::at_least(position, low), below, at_most(size)]
                };
                sides.iter().flat_map(within).collect()
            }
        }
    }

    /// Makes room for `load`, and gives the most that it can be.
    pub fn admit(&self, load: i128, domains: &mut Domains) -> Result<i128, Conflict> {
        let most = self.most(&*domains);
        if load > most {
            return domains.fail();
        }
        if let Self::Given(capacity) = self {
            domains.set_min(*capacity, load as i64)?;
        }
        Ok(most)
    }
}
