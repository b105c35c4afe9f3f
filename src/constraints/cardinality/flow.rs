//! Items placed in bins, each bin holding a number between two bounds.
//!
//! Bin `u` *leads to* bin `v` if an item in `u` could move to `v`. A load is repaired by moving an
//! item along each step of a path, and an item can be in another bin exactly when a cycle, which may
//! pass through the bins' slack, leads back from there. Régin, "Generalized arc consistency for
//! global cardinality constraint", 1996.

use crate::constraints::components::Components;

#[derive(Clone, Default)]
pub(super) struct Bin {
    pub least: i64,
    pub most: i64,
    items: Vec<u32>,
    visit: Visit,
}

impl Bin {
    fn load(&self) -> i64 {
        self.items.len() as i64
    }

    fn has_room(&self) -> bool {
        self.load() < self.most
    }

    fn has_spare(&self) -> bool {
        self.load() > self.least
    }
}

/// How the last search for a path came to a bin.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Visit {
    #[default]
    Never,
    Start,
    ByItem(u32),
}

/// Why there is no placement, in terms of the bins that [`Flow::reached`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// The items in the reached bins can go nowhere else, and are too many for them.
    Overfull,
    /// The items in the reached bins can go nowhere else, which leaves too few for the other bins.
    Underfull,
}

#[derive(Clone, Default)]
pub(super) struct Flow {
    pub bins: Vec<Bin>,
    /// The bins that each item can be in, ascending. No list is empty.
    pub choices: Vec<Vec<u32>>,
    /// Each item's bin. The next placement starts from it, since most of it usually still fits.
    homes: Vec<u32>,
    queue: Vec<u32>,
    /// Where each bin leads, and last the slack.
    arcs: Vec<Vec<u32>>,
    components: Components,
}

impl Flow {
    pub fn new(items: usize, bins: usize) -> Self {
        Self {
            bins: vec![Bin::default(); bins],
            choices: vec![Vec::new(); items],
            homes: vec![u32::MAX; items],
            arcs: vec![Vec::new(); bins + 1],
            ..Self::default()
        }
    }

    /// Puts every item in a bin of its choice, with every load within its bounds.
    pub fn place(&mut self) -> Result<(), Cut> {
        self.bins.iter_mut().for_each(|bin| bin.items.clear());
        for (item, (home, choices)) in (0..).zip(self.homes.iter_mut().zip(&self.choices)) {
            if choices.binary_search(home).is_err() {
                let roomy = choices.iter().find(|&&bin| self.bins[bin as usize].has_room());
                *home = *roomy.unwrap_or(&choices[0]);
            }
            self.bins[*home as usize].items.push(item);
        }
        let overfull = |bin: &Bin| bin.load() > bin.most;
        while self.bins.iter().any(overfull) {
            self.shift(overfull, Bin::has_room).ok_or(Cut::Overfull)?;
        }
        let underfull = |bin: &Bin| bin.load() < bin.least;
        while self.bins.iter().any(underfull) {
            self.shift(Bin::has_spare, underfull).ok_or(Cut::Underfull)?;
        }
        Ok(())
    }

    /// Moves a unit of load by a shortest path from a bin that `gives` to one that `takes`.
    fn shift(&mut self, gives: impl Fn(&Bin) -> bool, takes: impl Fn(&Bin) -> bool) -> Option<()> {
        let mut to = self.find_path(gives, takes)?;
        while let Visit::ByItem(item) = self.bins[to as usize].visit {
            let from = std::mem::replace(&mut self.homes[item as usize], to);
            self.bins[from as usize].items.retain(|&other| other != item);
            self.bins[to as usize].items.push(item);
            to = from;
        }
        Some(())
    }

    fn find_path(
        &mut self,
        gives: impl Fn(&Bin) -> bool,
        takes: impl Fn(&Bin) -> bool,
    ) -> Option<u32> {
        self.queue.clear();
        for (number, bin) in (0..).zip(&mut self.bins) {
            bin.visit = if gives(bin) { Visit::Start } else { Visit::Never };
            self.queue.extend((bin.visit == Visit::Start).then_some(number));
        }
        let mut next = 0;
        while let Some(&from) = self.queue.get(next) {
            next += 1;
            for place in 0..self.bins[from as usize].items.len() {
                let item = self.bins[from as usize].items[place];
                for &to in &self.choices[item as usize] {
                    let bin = &mut self.bins[to as usize];
                    if bin.visit == Visit::Never {
                        bin.visit = Visit::ByItem(item);
                        if takes(bin) {
                            return Some(to);
                        }
                        self.queue.push(to);
                    }
                }
            }
        }
        None
    }

    /// After a placement has failed, which side of the [`Cut`] `bin` is on.
    pub fn reached(&self, bin: u32) -> bool {
        self.bins[bin as usize].visit != Visit::Never
    }

    pub fn home(&self, item: usize) -> u32 {
        self.homes[item]
    }

    /// After a placement, finds the cycles that [`allows`](Self::allows) reads.
    pub fn analyse(&mut self) {
        let (slack, arcs) = self.arcs.split_last_mut().expect("the slack is a node");
        slack.clear();
        for ((number, bin), arcs) in (0..).zip(&self.bins).zip(arcs) {
            arcs.clear();
            bin.items.iter().for_each(|&item| arcs.extend(&self.choices[item as usize]));
            arcs.extend(bin.has_room().then_some(self.bins.len() as u32));
            slack.extend(bin.has_spare().then_some(number));
        }
        self.components.find(self.arcs.len(), |bin| &self.arcs[bin], Some);
    }

    /// Whether some placement has `item` in `bin`, which is one of its choices.
    pub fn allows(&self, item: usize, bin: u32) -> bool {
        self.components.together(self.homes[item], bin)
    }
}
