//! A maximum matching between terms and values, and the values that every such matching needs.
//!
//! Term `x` *points at* term `y` if it could take the value that `y` is matched with. It really can
//! if `y` finds another: by a chain that ends at a free value, or one that comes round to `x`.
//! Régin, "A filtering algorithm for constraints of difference in CSPs", 1994.

use crate::constraints::components::Components;

const NONE: u32 = u32::MAX;

/// A bipartite graph with a matching. Terms and values are numbered densely from 0.
#[derive(Clone, Default)]
pub(super) struct Matching {
    /// Term `x` can take the values `edges[starts[x]..starts[x + 1]]`.
    starts: Vec<u32>,
    edges: Vec<u32>,
    mate: Vec<u32>,
    owner: Vec<u32>,
    /// The terms that the last search for a free value reached, and the term each was reached from.
    reached: Vec<u32>,
    reached_from: Vec<u32>,
    components: Components,
}

impl Matching {
    /// Forgets the graph and the matching, keeping their memory.
    pub fn clear(&mut self) {
        for &value in self.mate.iter().filter(|&&value| value != NONE) {
            self.owner[value as usize] = NONE;
        }
        self.mate.clear();
        self.edges.clear();
        self.starts.clear();
        self.starts.push(0);
        self.reached_from.clear();
        self.reached.clear();
    }

    /// Adds a term and matches it. If that is impossible, the error lists terms that have fewer
    /// values between them than there are terms.
    pub fn add(&mut self, values: impl Iterator<Item = u32>) -> Result<(), &[u32]> {
        let term = self.mate.len() as u32;
        for value in values {
            if self.owner.len() <= value as usize {
                self.owner.resize(value as usize + 1, NONE);
            }
            self.edges.push(value);
        }
        self.starts.push(self.edges.len() as u32);
        self.mate.push(NONE);
        self.reached_from.push(NONE);
        if self.augment(term) { Ok(()) } else { Err(&self.reached) }
    }

    /// Searches breadth first from the unmatched `start` for a free value, and shifts the matches.
    fn augment(&mut self, start: u32) -> bool {
        for term in self.reached.drain(..) {
            self.reached_from[term as usize] = NONE;
        }
        self.reached.push(start);
        let mut next = 0;
        while let Some(&(mut term)) = self.reached.get(next) {
            next += 1;
            for edge in self.starts[term as usize]..self.starts[term as usize + 1] {
                let mut value = self.edges[edge as usize];
                let owner = self.owner[value as usize];
                if owner == NONE {
                    while term != NONE {
                        self.owner[value as usize] = term;
                        value = std::mem::replace(&mut self.mate[term as usize], value);
                        term = self.reached_from[term as usize];
                    }
                    return true;
                }
                if self.reached_from[owner as usize] == NONE {
                    self.reached_from[owner as usize] = term;
                    self.reached.push(owner);
                }
            }
        }
        false
    }

    /// Finds the strongly connected components, which [`is_spoken_for`](Self::is_spoken_for) reads.
    pub fn analyse(&mut self) {
        let Self { starts, edges, mate, owner, components, .. } = self;
        // One more node owns the free values and points at every term, so the chains that end at one lie in its component.
        let free = mate.len();
        let values = |term: usize| {
            if term == free {
                &mate[..]
            } else {
                &edges[starts[term] as usize..starts[term + 1] as usize]
            }
        };
        components
            .find(free + 1, values, |value| Some((*owner.get(value as usize)?).min(free as u32)));
    }

    /// Whether the terms of the graph need `value` so much that `term`, which may be an outsider
    /// (`None`), cannot have it.
    pub fn is_spoken_for(&self, value: u32, term: Option<u32>) -> bool {
        match self.owner.get(value as usize) {
            None | Some(&NONE) => false,
            Some(&owner) => {
                let is_with_owner = |other| self.components.together(owner, other);
                !is_with_owner(self.mate.len() as u32) && !term.is_some_and(is_with_owner)
            }
        }
    }

    /// The values that the terms of the graph cannot do without, in no particular order.
    pub fn vital_values(&self) -> impl Iterator<Item = u32> {
        self.mate.iter().copied().filter(|&value| self.is_spoken_for(value, None))
    }

    pub fn values_of(&self, term: u32) -> &[u32] {
        &self.edges[self.starts[term as usize] as usize..self.starts[term as usize + 1] as usize]
    }
}
