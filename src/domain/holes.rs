//! The values missing between the bounds of a domain that is too wide for one word.
//!
//! A bound that moves past a hole leaves it here, so moving a bound and undoing that cost O(1).

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::Domain;

/// Up to this span, a bit for each value is cheaper than a list of gaps.
pub(super) const BITSET_SPAN: u64 = 1 << 14;

#[derive(Clone)]
pub(super) enum Holes {
    /// A set bit for each missing value from `origin` on. It grows as far as the last hole.
    Bits { origin: i64, missing: FixedBitSet },
    /// Disjoint runs of missing values: the first of each, and its last.
    Gaps(BTreeMap<i64, i64>),
}

impl Holes {
    pub fn of(domain: &Domain, min: i64, max: i64) -> Self {
        if max.abs_diff(min) >= BITSET_SPAN {
            return Self::Gaps(domain.gaps().map(|gap| gap.into_inner()).collect());
        }
        let mut missing = FixedBitSet::new();
        for gap in domain.gaps() {
            let [first, last] = [gap.start(), gap.end()].map(|value| (value - min) as usize);
            missing.grow(last + 1);
            missing.insert_range(first..last + 1);
        }
        Self::Bits { origin: min, missing }
    }

    /// An empty set of the same kind, for a domain that begins at `origin`.
    pub fn like(&self, origin: i64) -> Self {
        match self {
            Self::Bits { .. } => Self::Bits { origin, missing: FixedBitSet::new() },
            Self::Gaps(_) => Self::Gaps(BTreeMap::new()),
        }
    }

    pub fn punch(&mut self, value: i64) {
        match self {
            Self::Bits { origin, missing } => missing.grow_and_insert((value - *origin) as usize),
            Self::Gaps(gaps) => drop(gaps.insert(value, value)),
        }
    }

    /// Undoes `punch`.
    pub fn fill(&mut self, value: i64) {
        match self {
            Self::Bits { origin, missing } => missing.remove((value - *origin) as usize),
            Self::Gaps(gaps) => drop(gaps.remove(&value)),
        }
    }

    /// The ends of a run of missing values that includes `value`; not always the longest such run.
    #[inline]
    pub fn around(&self, value: i64) -> Option<(i64, i64)> {
        match self {
            Self::Bits { origin, missing } => {
                missing.contains((value - origin) as usize).then_some((value, value))
            }
            Self::Gaps(gaps) => {
                let (&first, &last) = gaps.range(..=value).next_back()?;
                (value <= last).then_some((first, last))
            }
        }
    }

    /// The first value from `value` upward that is not missing.
    #[inline]
    pub fn skip_up(&self, mut value: i64) -> i64 {
        while let Self::Bits { .. } = self {
            match self.window(value).trailing_ones() {
                64 => value += 64,
                missing => return value + i64::from(missing),
            }
        }
        while let Some((_, last)) = self.around(value) {
            value = last + 1;
        }
        value
    }

    /// The first value from `value` downward that is not missing.
    #[inline]
    pub fn skip_down(&self, mut value: i64) -> i64 {
        while let Some((first, _)) = self.around(value) {
            value = first - 1;
        }
        value
    }

    /// A bit for each of the 64 values from `first` on, set if the value is missing.
    #[inline]
    pub fn window(&self, first: i64) -> u64 {
        match self {
            Self::Bits { origin, missing } if usize::BITS == 64 => {
                let start = first.wrapping_sub(*origin) as usize;
                let block = |index: usize| *missing.as_slice().get(index).unwrap_or(&0) as u128;
                ((block(start / 64) | block(start / 64 + 1) << 64) >> (start % 64)) as u64
            }
            _ => self.window_by_runs(first),
        }
    }

    #[inline(never)]
    fn window_by_runs(&self, first: i64) -> u64 {
        match self {
            Self::Bits { .. } => {
                (0..64).filter(|bit| self.around(first + bit).is_some()).map(|bit| 1 << bit).sum()
            }
            Self::Gaps(gaps) => {
                let runs = gaps.range(..first + 64).rev().take_while(|run| *run.1 >= first);
                let bits = |(&low, &high): (&i64, &i64)| {
                    u64::MAX << (low - first).max(0) & u64::MAX >> (first + 63 - high).max(0)
                };
                runs.map(bits).sum()
            }
        }
    }

    /// How many values are missing between `min` and `max`, which are not missing themselves.
    pub fn count(&self, min: i64, max: i64) -> u64 {
        match self {
            Self::Bits { origin, missing } => {
                let place = |value: i64| ((value - origin) as usize).min(missing.len());
                missing.count_ones(place(min)..place(max)) as u64
            }
            Self::Gaps(gaps) => {
                gaps.range(min..=max).map(|(first, last)| (last - first) as u64 + 1).sum()
            }
        }
    }

    /// The runs missing between `min` and `max`, which are not missing themselves, ascending.
    pub fn between(&self, min: i64, max: i64) -> Vec<(i64, i64)> {
        match self {
            Self::Bits { origin, missing } => {
                let (mut runs, mut value) = (Vec::new(), min);
                while value < max.min(origin + missing.len() as i64) {
                    let next = self.skip_up(value);
                    runs.extend((next > value).then_some((value, next - 1)));
                    value = next + i64::from(self.window(next).trailing_zeros());
                }
                runs
            }
            Self::Gaps(gaps) => gaps.range(min..=max).map(|(&a, &b)| (a, b)).collect(),
        }
    }
}
