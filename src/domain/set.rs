//! A set of integers as a plain value: what a variable is declared with.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::word_origin;
use crate::ranking::SortByRank;

/// A set of integers, kept as runs of consecutive values, so that a huge range costs a few bytes.
///
/// ```
/// use backtrail::Domain;
///
/// assert_eq!(Domain::from([4, 2, 3, 9]).to_string(), "{2..4, 9}");
/// assert_eq!(Domain::from(0..=1_000_000_000).size(), 1_000_000_001);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    /// Inclusive, ascending, and with a gap between any two.
    runs: SmallVec<[(i64, i64); 1]>,
}

impl Domain {
    /// No variable's value may be further from zero than this, 2⁶¹.
    pub const LIMIT: i64 = 1 << 61;

    /// The union of `ranges`, which may come in any order and overlap.
    pub fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let mut runs: SmallVec<[(i64, i64); 1]> =
            ranges.into_iter().filter(|r| !r.is_empty()).map(RangeInclusive::into_inner).collect();
        runs.sort_by_rank(|run| run.0);
        runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1.saturating_add(1);
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        runs.shrink_to_fit();
        Self { runs }
    }

    /// Whether it has no value.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The number of values, or `u64::MAX` for the whole of `i64`.
    pub fn size(&self) -> u64 {
        let lengths = self.runs.iter().map(|(low, high)| high.abs_diff(*low).saturating_add(1));
        lengths.fold(0, u64::saturating_add)
    }

    /// The smallest and the largest value, unless it is empty.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.runs.first()?.0, self.runs.last()?.1))
    }

    /// Whether `value` is in the set.
    pub fn contains(&self, value: i64) -> bool {
        let run = self.runs.partition_point(|&(_, high)| high < value);
        self.runs.get(run).is_some_and(|&(low, _)| low <= value)
    }

    /// Its runs of consecutive values, ascending.
    pub fn ranges(&self) -> impl DoubleEndedIterator<Item = RangeInclusive<i64>> + '_ {
        self.runs.iter().map(|&(low, high)| low..=high)
    }

    /// Its values, ascending.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = i64> + '_ {
        self.ranges().flatten()
    }

    /// The values that are in both.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let mut runs = SmallVec::new();
        for &(low, high) in &self.runs {
            let later = &other.runs[other.runs.partition_point(|run| run.1 < low)..];
            let meeting = later.iter().take_while(|run| run.0 <= high);
            runs.extend(meeting.map(|run| (run.0.max(low), run.1.min(high))));
        }
        Self { runs }
    }

    /// The values that a variable could have, and that are not in the set.
    pub(crate) fn complement(&self) -> Self {
        let within = |value: i64| value.clamp(-Self::LIMIT - 1, Self::LIMIT + 1);
        let starts =
            [-Self::LIMIT].into_iter().chain(self.runs.iter().map(|run| within(run.1) + 1));
        let ends = self.runs.iter().map(|run| within(run.0) - 1).chain([Self::LIMIT]);
        Self::from_ranges(starts.zip(ends).map(|(start, end)| start..=end))
    }

    /// Its values as the bits of words that do not overlap, each with the value of its bit 0.
    pub(crate) fn words(&self) -> Vec<(i64, u64)> {
        let Some((min, max)) = self.bounds() else { return Vec::new() };
        let mut words = vec![(word_origin(min, max), 0)];
        for value in self.values() {
            match words.last_mut() {
                Some((origin, bits)) if value.abs_diff(*origin) < 64 => {
                    *bits |= 1 << (value - *origin)
                }
                _ => words.push((value, 1)),
            }
        }
        words
    }

    /// The runs of values that are missing between its bounds.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = RangeInclusive<i64>> + '_ {
        self.runs.windows(2).map(|pair| pair[0].1 + 1..=pair[1].0 - 1)
    }
}

/// The positions of the set bits of `word`, ascending.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let position = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(position)
    })
}

impl From<RangeInclusive<i64>> for Domain {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self::from_ranges([range])
    }
}

impl From<Range<i64>> for Domain {
    fn from(range: Range<i64>) -> Self {
        Self::from_ranges(range.end.checked_sub(1).map(|last| range.start..=last))
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::from_ranges(values.into_iter().map(|value| value..=value))
    }
}

impl<const N: usize> From<[i64; N]> for Domain {
    fn from(values: [i64; N]) -> Self {
        Self::from_iter(values)
    }
}

impl From<Vec<i64>> for Domain {
    fn from(values: Vec<i64>) -> Self {
        Self::from_iter(values)
    }
}

impl From<&[i64]> for Domain {
    fn from(values: &[i64]) -> Self {
        values.iter().copied().collect()
    }
}

impl From<&Domain> for Domain {
    fn from(domain: &Domain) -> Self {
        domain.clone()
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        for (place, &(low, high)) in self.runs.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { ", " })?;
            match high.abs_diff(low) {
                0 => write!(f, "{low}")?,
                1 => write!(f, "{low}, {high}")?,
                _ => write!(f, "{low}..{high}")?,
            }
        }
        f.write_str("}")
    }
}

impl fmt::Debug for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
