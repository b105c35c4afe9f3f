//! Branches on the literal that has been in the most recent conflicts (VSIDS), the way that it last
//! went (Pipatsrisawat and Darwiche's phase saving).
//!
//! The invariant: every open literal with some activity is in the heap.

use fixedbitset::FixedBitSet;

use crate::propagation::{Lit, Literals};
use crate::random::Random;

/// Each conflict counts this many times as much as the one before.
const GROWTH: f64 = 1.05;

/// All scores are scaled down when they near the end of `f64`.
const CEILING: f64 = 1e100;

/// A literal's first activity is raised by up to this share of itself.
const MOST_NOISE: f64 = 1e-3;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Score {
    activity: f64,
    /// Its place in the heap.
    place: u32,
    /// The one of the pair that was last true.
    phase: Lit,
}

pub(in crate::search) struct Activity {
    /// By the literal's number.
    scores: Vec<Score>,
    /// Numbers with their activities, the highest first.
    heap: Vec<(f64, u32)>,
    increment: f64,
    /// Unless it is 0, it breaks the ties between literals.
    pub salt: u64,
}

impl Default for Activity {
    fn default() -> Self {
        Self { scores: Vec::new(), heap: Vec::new(), increment: 1.0, salt: 0 }
    }
}

impl Activity {
    /// Credits a literal that is true.
    #[inline]
    pub fn bump(&mut self, lit: Lit) {
        if self.scores.len() <= lit.number() {
            self.scores
                .resize(lit.number() + 1, Score { activity: 0.0, place: ABSENT, phase: lit });
        }
        let score = &mut self.scores[lit.number()];
        if score.activity == 0.0 && self.salt != 0 {
            let noise = Random::in_series(self.salt, lit.index() as u64).fraction();
            score.activity = self.increment * MOST_NOISE * noise;
        }
        score.activity += self.increment;
        if score.place != ABSENT {
            let (place, item) = (score.place as usize, (score.activity, lit.number() as u32));
            self.sift_up(place, item);
        }
    }

    pub fn age(&mut self) {
        self.increment *= GROWTH;
        if self.increment > CEILING {
            let activities = self.scores.iter_mut().map(|score| &mut score.activity);
            let in_heap = self.heap.iter_mut().map(|item| &mut item.0);
            activities.chain(in_heap).for_each(|activity| *activity /= CEILING);
            self.increment /= CEILING;
        }
    }

    /// Takes back a literal that was true.
    #[inline]
    pub fn reopen(&mut self, lit: Lit) {
        let Some(score) = self.scores.get_mut(lit.number()) else { return };
        score.phase = lit;
        if score.place == ABSENT && score.activity > 0.0 {
            let item = (score.activity, lit.number() as u32);
            self.heap.push(item);
            self.sift_up(self.heap.len() - 1, item);
        }
    }

    /// The most active open literal, if any has been in a conflict.
    pub fn most_active(&mut self, literals: &Literals) -> Option<Lit> {
        loop {
            let score = &mut self.scores[self.heap.first()?.1 as usize];
            if literals.is_open(score.phase) {
                return Some(score.phase);
            }
            score.place = ABSENT;
            let last = self.heap.pop()?;
            if !self.heap.is_empty() {
                self.sift_down(last);
            }
        }
    }

    /// Forgets the numbers that are not `in_use`.
    pub fn keep_only(&mut self, in_use: &FixedBitSet) {
        for (number, score) in self.scores.iter_mut().enumerate() {
            score.place = ABSENT;
            score.activity *= f64::from(in_use.contains(number));
        }
        for (_, number) in std::mem::take(&mut self.heap) {
            self.reopen(self.scores[number as usize].phase);
        }
    }

    #[inline]
    fn put(&mut self, place: usize, item: (f64, u32)) {
        self.heap[place] = item;
        self.scores[item.1 as usize].place = place as u32;
    }

    #[inline]
    fn sift_up(&mut self, mut place: usize, item: (f64, u32)) {
        while place > 0 && self.heap[(place - 1) / 2].0 < item.0 {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, item);
    }

    fn sift_down(&mut self, item: (f64, u32)) {
        let mut place = 0;
        while let Some(left) = self.heap.get(2 * place + 1) {
            let is_right = self.heap.get(2 * place + 2).is_some_and(|right| right.0 > left.0);
            let child = 2 * place + 1 + usize::from(is_right);
            if self.heap[child].0 <= item.0 {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, item);
    }
}
