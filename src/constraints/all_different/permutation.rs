//! Full filtering for a rule with as many values as terms, all in one word.
//!
//! Each value has an owner, the term that it is matched with, and *leads to* the owner's other
//! values. A term can take another value only along a cycle, so it keeps just those that are in the
//! same strongly connected component as its own. The matching is kept from run to run and repaired.

use super::Term;
use super::window::Window;
use crate::domain::{Conflict, Domains, ones};

#[derive(Clone)]
pub(super) struct Permutation {
    window: Window,
    /// For each value, by its bit: the position of its owner, and the values that the owner has left.
    owners: [u8; 64],
    leads_to: [u64; 64],
}

impl Permutation {
    /// `window` has a value for each term, and no term has any other.
    pub fn new(window: Window) -> Self {
        let mut owners = [0; 64];
        (0..).zip(ones(window.values)).for_each(|(position, value)| owners[value] = position);
        Self { window, owners, leads_to: [0; 64] }
    }

    pub fn filter(&mut self, terms: &[Term], domains: &mut Domains) -> Result<(), Conflict> {
        let mut free = 0;
        for value in ones(self.window.values) {
            let (values, _) = self.window.read(&terms[usize::from(self.owners[value])], domains);
            self.leads_to[value] = values;
            free |= !values & 1 << value;
        }
        while free != 0 {
            let vacated = free.trailing_zeros() as usize;
            match self.rematch(vacated, free, &mut 0) {
                Some(taken) => free &= !(1 << taken),
                None => return domains.fail(),
            }
        }
        let is_open = |&value: &usize| self.leads_to[value] != 1 << value;
        let mut left = ones(self.window.values).filter(is_open).map(|value| 1 << value).sum();
        while left != 0 {
            let component = self.component(left);
            left &= !component;
            for value in ones(component).filter(|&value| self.leads_to[value] & !component != 0) {
                let Term { var, offset } = terms[usize::from(self.owners[value])];
                domains.hint(self.owners[value].into());
                domains.remove_window(var, self.window.origin - offset, !component)?;
            }
        }
        Ok(())
    }

    /// Finds a value for the term that is parked at `vacated`, passing owners on until one takes a
    /// `free` value, which it returns. Terms only trade places, so each always has one.
    fn rematch(&mut self, vacated: usize, free: u64, tried: &mut u64) -> Option<usize> {
        let wanted = self.leads_to[vacated];
        if let Some(value) = ones(wanted & free).next() {
            self.trade(vacated, value);
            return Some(value);
        }
        let untried = wanted & !*tried;
        *tried |= untried;
        ones(untried).find_map(|value| {
            self.trade(vacated, value);
            self.rematch(vacated, free, tried).or_else(|| {
                self.trade(vacated, value);
                None
            })
        })
    }

    fn trade(&mut self, a: usize, b: usize) {
        self.owners.swap(a, b);
        self.leads_to.swap(a, b);
    }

    /// The values among `left` that are on a cycle with its lowest, and that one.
    fn component(&self, left: u64) -> u64 {
        let lowest = left & left.wrapping_neg();
        let (mut ahead, mut frontier) = (lowest, lowest);
        while frontier != 0 && ahead != left {
            frontier = ones(frontier).fold(0, |next, v| next | self.leads_to[v]) & left & !ahead;
            ahead |= frontier;
        }
        let mut behind = lowest;
        loop {
            let join = |behind, v: usize| behind | u64::from(self.leads_to[v] & behind != 0) << v;
            let grown = ones(ahead & !behind).fold(behind, join);
            if grown == behind {
                return behind;
            }
            behind = grown;
        }
    }
}
