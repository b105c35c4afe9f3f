//! The few values that a case draws from, so that even in a huge range they meet and add up.

use std::ops::RangeInclusive;

use crate::domain::Domain;
use crate::random::Random;

/// A range with no more values than this is its own pool.
const MOST_TAKEN_WHOLE: u64 = 10;

/// Some values of `range`, ascending. One seed gives pools of one shape, whatever the range.
pub(super) fn pool(seed: u64, range: &RangeInclusive<i64>) -> Vec<i64> {
    let (low, high) = (*range.start(), *range.end());
    if high.abs_diff(low) < MOST_TAKEN_WHOLE {
        return range.clone().collect();
    }
    let random = &mut Random::new(seed);
    let multiples = |step: i64| vec![-step, 0, step, 2 * step];
    let (centres, width) = match random.below(16) {
        0..=4 => (vec![0], random.within(4..=9)),
        5..=6 => (vec![3], 7),
        // Across the end of a word.
        7 => (vec![0, 64], 4),
        // Spans that are stored as a word, as a bitset, and as bounds with gaps.
        8 => (multiples(random.within(2..=20)), 2),
        9..=10 => (multiples(random.within(64..=5000)), random.within(1..=3)),
        11 => (multiples(random.within(20_000..=400_000)), random.within(1..=3)),
        12..=13 => (vec![low, 0, high], 3),
        14 => (vec![*random.pick(&[low, high])], 6),
        _ => ((0..3).map(|_| random.within(low..=high)).collect(), 3),
    };
    let runs = centres.into_iter().map(|centre: i64| {
        let first = centre.saturating_sub(width / 2).clamp(low, high - (width - 1));
        first..=first + (width - 1)
    });
    Domain::from_ranges(runs).values().collect()
}

/// `size` values of `pool`: neighbours half of the time, and otherwise any.
pub(super) fn draw(random: &mut Random, pool: &[i64], size: usize) -> Domain {
    if random.one_in(2) {
        return pool[random.index(pool.len() - size + 1)..][..size].into();
    }
    let mut left = pool.to_vec();
    (0..size).map(|_| left.swap_remove(random.index(left.len()))).collect()
}
