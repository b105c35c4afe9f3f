//! Sorting by a number, with one copy of the algorithm.
//!
//! The standard sorts compile to several kilobytes at each place that calls them, which over the whole
//! crate is a tenth of its build. Only the hottest propagators are worth that.

/// Up to this many items are sorted by insertion, which needs no memory.
const MOST_INSERTED: usize = 20;

pub(crate) trait SortByRank<T> {
    /// Sorts by ascending `rank`, and keeps equals in their order.
    fn sort_by_rank<R: Into<i128>>(&mut self, rank: impl Fn(&T) -> R);
}

impl<T> SortByRank<T> for [T] {
    fn sort_by_rank<R: Into<i128>>(&mut self, rank: impl Fn(&T) -> R) {
        if self.len() <= MOST_INSERTED {
            for next in 1..self.len() {
                let (own, mut place) = (rank(&self[next]).into(), next);
                while place > 0 && rank(&self[place - 1]).into() > own {
                    self.swap(place - 1, place);
                    place -= 1;
                }
            }
            return;
        }
        let mut ranks = Vec::with_capacity(self.len());
        for item in &*self {
            ranks.push((rank(item).into(), ranks.len()));
        }
        arrange(ranks, &mut |a, b| self.swap(a, b));
    }
}

/// Calls `swap` so as to put items in the order of their `ranks`, each of which has its item's place.
fn arrange(mut ranks: Vec<(i128, usize)>, swap: &mut dyn FnMut(usize, usize)) {
    ranks.sort_unstable();
    for start in 0..ranks.len() {
        let mut place = start;
        loop {
            let from = std::mem::replace(&mut ranks[place].1, place);
            if from == start || from == place {
                break;
            }
            swap(place, from);
            place = from;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::SortByRank;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = Random::new(0);
        for length in 0..100 {
            let mut items: Vec<(i64, usize)> =
                (0..length).map(|at| (random.within(-9..=9), at)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            items.sort_by_rank(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
