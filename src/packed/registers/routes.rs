//! The permutations that gather domains into the lanes of rules, and scatter conclusions back.

use std::marker::PhantomData;

use super::row::{LANES, RANKS, Ranks};
use crate::packed::vector::Permute;

/// Permutations, in *rounds* of one for each view and rank. A lane that reads `n` lanes of one window
/// takes `n` rounds.
pub(super) struct Routes<V> {
    indices: Vec<Ranks>,
    vector: PhantomData<fn(V)>,
}

impl<V: Permute> Routes<V> {
    pub fn new() -> Self {
        Self { indices: vec![Ranks::filled(V::NOWHERE); V::WINDOWS], vector: PhantomData }
    }

    /// How many permutations each rank takes.
    pub fn cost(&self) -> usize {
        self.indices.len()
    }

    /// Has lane `to` read lane `from`, in the first round in which it is free to for `rank`.
    pub fn connect(&mut self, rank: usize, from: usize, to: usize) {
        let (lane, (mut view, index)) = (rank * LANES + to, V::route(from, to));
        while self.indices[view].get(lane) != V::NOWHERE {
            view += V::WINDOWS;
            if view >= self.indices.len() {
                self.indices.extend(Self::new().indices);
            }
        }
        self.indices[view].set(lane, index);
    }

    /// In each lane, the values that any of its seats has, and those that more than one has.
    #[inline(always)]
    pub fn gather(&self, cpu: V::Cpu, seats: [V; RANKS]) -> (V, V) {
        let [mut once, mut twice] = [V::splat(cpu, 0); 2];
        self.for_each_view(
            #[inline(always)]
            |view, indices| {
                let [a, b, c] = each!(|rank| seats[rank].permute(view, indices.load(cpu, rank)));
                let (any, two) = (a.or(b).or(c), a.and(b).or(c.and(a.or(b))));
                twice = twice.or(two).or(once.and(any));
                once = once.or(any);
            },
        );
        (once, twice)
    }

    /// In each seat, the values that any of its rules has.
    #[inline(always)]
    pub fn scatter(&self, cpu: V::Cpu, rules: V) -> [V; RANKS] {
        let mut seats = [V::splat(cpu, 0); RANKS];
        self.for_each_view(
            #[inline(always)]
            |view, indices| {
                seats = each!(|rank| seats[rank].or(rules.permute(view, indices.load(cpu, rank))));
            },
        );
        seats
    }

    #[inline(always)]
    fn for_each_view(&self, mut visit: impl FnMut(usize, &Ranks)) {
        // One round is usual, and is quicker outside the loop.
        let (first, later) = self.indices.split_at(V::WINDOWS);
        for (view, indices) in first.iter().enumerate() {
            visit(view, indices);
        }
        for round in later.chunks_exact(V::WINDOWS) {
            for (view, indices) in round.iter().enumerate() {
                visit(view, indices);
            }
        }
    }
}
