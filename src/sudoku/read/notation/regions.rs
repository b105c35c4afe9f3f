//! Gathers cells into regions or cages.

use std::collections::BTreeMap;

use crate::sudoku::{Cell, Variant, cell_name};

/// A partition of the places of a grid, at first each on its own.
pub struct Regions {
    size: usize,
    /// For each place, an earlier one of its region, or itself.
    links: Vec<usize>,
}

impl Regions {
    pub fn new(size: usize) -> Self {
        Self { size, links: (0..size * size).collect() }
    }

    /// The regions of places with equal labels.
    pub fn labelled<L: PartialEq>(labels: &[L]) -> Self {
        let first = |label| labels.iter().take_while(|&other| other != label).count();
        Self { size: labels.len().isqrt(), links: labels.iter().map(first).collect() }
    }

    /// Makes one region of those of two places, and says whether they were two.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.first(one), self.first(other));
        self.links[one.max(other)] = one.min(other);
        one != other
    }

    fn first(&self, mut place: usize) -> usize {
        while self.links[place] != place {
            place = self.links[place];
        }
        place
    }

    pub fn into_cells(self) -> Vec<Vec<Cell>> {
        let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
        for place in 0..self.links.len() {
            regions
                .entry(self.first(place))
                .or_default()
                .push((place / self.size, place % self.size));
        }
        regions.into_values().collect()
    }

    /// A cage for each region that has a sum at one of its places.
    pub fn into_cages(self, sum_at: impl Fn(usize) -> Option<u32>) -> Result<Vec<Variant>, String> {
        let (size, mut cages) = (self.size, Vec::new());
        for cells in self.into_cells() {
            let mut sums = cells.iter().filter_map(|&(row, col)| sum_at(row * size + col));
            let Some(sum) = sums.next() else { continue };
            if sums.any(|other| other != sum) {
                return Err(format!("the cage at {} has two sums", cell_name(cells[0])));
            }
            cages.push(Variant::Cage { cells, sum: Some(sum) });
        }
        Ok(cages)
    }
}
