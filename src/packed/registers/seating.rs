//! Chooses lanes so that the permutations take few rounds.
//!
//! This is graph colouring, with windows for colours: a greedy start, then min-conflicts repair.

use super::row::{IDLE, LANES};
use crate::random::Random;

/// Enough to spread a regular network evenly, and quick where nothing would.
const MOST_REPAIRS: usize = 500;

/// A lane for each of `items`, in `vectors` vectors of `windows` windows each, such that no window has
/// many items of any one of `groups`.
pub(super) fn seat(
    items: usize,
    groups: &[Vec<usize>],
    vectors: usize,
    windows: usize,
) -> Vec<usize> {
    let mut plan = Plan::new(items, groups, vectors, windows);
    let mut window = plan.free.len() - 1;
    for item in 0..items {
        // Taking ties in turn keeps a regular pattern regular.
        window = plan.least_crowded(item, window + 1, |window| !plan.free[window].is_empty());
        plan.place(item, window);
    }
    let (greedy, mut random) = (plan.lanes.clone(), Random::new(0));
    for _ in 0..MOST_REPAIRS {
        let first = random.index(items);
        match (first..items).chain(0..first).find(|&item| plan.is_crowded(item)) {
            Some(item) => plan.relocate(item, &mut random),
            None => return plan.lanes,
        }
    }
    greedy
}

struct Plan {
    groups_of: Vec<Vec<usize>>,
    /// For each window, how many items of each group it has.
    seated: Vec<Vec<usize>>,
    /// The count that the largest group cannot avoid.
    share: usize,
    width: usize,
    /// The unused lanes of each window, the lowest last.
    free: Vec<Vec<usize>>,
    lanes: Vec<usize>,
}

impl Plan {
    fn new(items: usize, groups: &[Vec<usize>], vectors: usize, windows: usize) -> Self {
        let mut groups_of = vec![Vec::new(); items];
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|&item| groups_of[item].push(index));
        }
        let (width, windows) = (LANES / windows, vectors * windows);
        let lanes_of = |window: usize| (window * width..(window + 1) * width).rev();
        let usable = |window| lanes_of(window).filter(|lane| lane % LANES != IDLE).collect();
        Self {
            groups_of,
            seated: vec![vec![0; groups.len()]; windows],
            share: groups.iter().map(Vec::len).max().unwrap_or(0).div_ceil(windows),
            width,
            free: (0..windows).map(usable).collect(),
            lanes: vec![0; items],
        }
    }

    fn window_of(&self, item: usize) -> usize {
        self.lanes[item] / self.width
    }

    fn counts(&self, item: usize, window: usize) -> impl Iterator<Item = usize> {
        self.groups_of[item].iter().map(move |&group| self.seated[window][group])
    }

    fn is_crowded(&self, item: usize) -> bool {
        self.counts(item, self.window_of(item)).any(|count| count > self.share)
    }

    /// Ties go to the window `first`, and then to each in turn.
    fn least_crowded(&self, item: usize, first: usize, allowed: impl Fn(usize) -> bool) -> usize {
        let in_turn = (first..self.free.len()).chain(0..first).filter(|&window| allowed(window));
        let least = in_turn.min_by_key(|&window| self.counts(item, window).sum::<usize>());
        least.expect("some window is allowed")
    }

    /// Moves `item` to another window. If that is full, one of its items leaves in turn.
    fn relocate(&mut self, item: usize, random: &mut Random) {
        let from = self.window_of(item);
        let mut to = random.index(self.free.len());
        // A move that is now and then blind gets out of cycles.
        if random.below(8) != 0 {
            to = self.least_crowded(item, to, |window| window != from);
        }
        self.remove(item);
        if !self.free[to].is_empty() {
            return self.place(item, to);
        }
        let there = (0..self.lanes.len()).filter(|&other| self.window_of(other) == to);
        let other = *random.pick(&there.collect::<Vec<_>>());
        self.remove(other);
        self.place(item, to);
        let first = random.index(self.free.len());
        self.place(other, self.least_crowded(other, first, |window| !self.free[window].is_empty()));
    }

    fn place(&mut self, item: usize, window: usize) {
        self.groups_of[item].iter().for_each(|&group| self.seated[window][group] += 1);
        self.lanes[item] = self.free[window].pop().expect("the window has a free lane");
    }

    fn remove(&mut self, item: usize) {
        let window = self.window_of(item);
        self.groups_of[item].iter().for_each(|&group| self.seated[window][group] -= 1);
        self.free[window].push(self.lanes[item]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn most_in_a_window(
        items: usize,
        groups: &[Vec<usize>],
        vectors: usize,
        windows: usize,
    ) -> usize {
        let lanes = seat(items, groups, vectors, windows);
        assert!((0..items).all(|item| !lanes[..item].contains(&lanes[item])));
        assert!(lanes.iter().all(|lane| lane % LANES != IDLE && lane / LANES < vectors));
        let window = |item: &usize| lanes[*item] / (LANES / windows);
        let with = |group: &[usize], item| {
            group.iter().filter(|other| window(other) == window(item)).count()
        };
        groups.iter().flat_map(|group| group.iter().map(|item| with(group, item))).max().unwrap()
    }

    #[test]
    fn the_cells_and_houses_of_sudoku_are_spread_evenly() {
        let houses = |cell: usize| vec![cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        let cells = |house| (0..81).filter(|&cell| houses(cell).contains(&house)).collect();
        let (cells, houses): (Vec<_>, Vec<_>) =
            ((0..27).map(cells).collect(), (0..81).map(houses).collect());
        assert_eq!(most_in_a_window(81, &cells, 3, 1), 3);
        assert_eq!(most_in_a_window(81, &cells, 3, 4), 1);
        assert_eq!(most_in_a_window(27, &houses, 1, 4), 1);
    }

    #[test]
    fn every_item_has_a_lane_where_no_even_spread_exists() {
        let pairs: Vec<_> = (0..31).flat_map(|a| (0..a).map(move |b| vec![a, b])).collect();
        assert_eq!(most_in_a_window(31, &pairs, 1, 4), 2);
    }
}
