//! The sums that killer cages imply, which players call innies and outies.
//!
//! Houses that do not overlap have a known total. Take some cages from it, and what is left says
//! that the area's cells outside those cages, the *innies*, less the cages' cells outside the area,
//! the *outies*, make a known sum. Where those are few, that prunes far more than the cages do.

use std::collections::{BTreeSet, HashSet};

use super::rules::Rules;
use super::variants::Marking;
use super::{Cell, House, HouseKind, Kind, cell_name};
use crate::{Grid, Model, distinct_sum, sum};

/// Longer sums than these, and larger unions of boxes, cost more than they prune.
const MOST_ADDED: usize = 7;
const MOST_WITH_SUBTRACTION: usize = 6;
const MOST_BOXES: usize = 3;

struct Cage<'a> {
    cells: &'a [Cell],
    sum: i64,
}

/// Houses that share no cell.
struct Area<'a> {
    name: String,
    houses: Vec<&'a House>,
}

/// The `added` cells less the `subtracted` ones make `total`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Equation {
    added: Vec<Cell>,
    subtracted: Vec<Cell>,
    total: i64,
}

pub(super) fn add_rules(rules: &Rules, model: &mut Model, grid: &Grid) {
    let cages = disjoint_cages(&rules.markings);
    if cages.is_empty() {
        return;
    }
    let size = rules.shape.size();
    let mut known = HashSet::new();
    for area in areas(rules.houses(), &cages) {
        let mut is_inside = vec![false; size * size];
        area.cells().for_each(|cell| is_inside[rules.shape.place(cell)] = true);
        let is_inside = |&cell: &Cell| is_inside[rules.shape.place(cell)];
        // Taking the cages that lie within it leaves innies, taking all that touch it leaves outies,
        // and taking those that lie mostly within it leaves the fewest cells.
        for least_inside in [|cells| cells, |_| 1, |cells| cells / 2 + 1] {
            let taken = cages.iter().filter(|Cage { cells, .. }| {
                cells.iter().filter(|cell| is_inside(cell)).count() >= least_inside(cells.len())
            });
            let equation = Equation::between(&area, taken, size);
            let are_distinct = equation.is_of_distinct_cells(rules);
            if !equation.is_useful(are_distinct, size) || !known.insert(equation.clone()) {
                continue;
            }
            match are_distinct {
                true => model.rule(
                    equation.name(&area.name),
                    distinct_sum(grid.region(&equation.added), equation.total),
                ),
                false => equation.add_to(model, grid, &area.name),
            };
        }
    }
}

/// The cages with sums, less those that overlap an earlier one.
fn disjoint_cages(markings: &[Marking]) -> Vec<Cage<'_>> {
    let (mut cages, mut caged) = (Vec::new(), HashSet::new());
    for Marking { kind, cells, numbers } in markings {
        if let (Kind::Cage, [sum]) = (kind, &numbers[..])
            && !cells.iter().any(|cell| caged.contains(cell))
        {
            caged.extend(cells.iter().copied());
            cages.push(Cage { cells, sum: (*sum).into() });
        }
    }
    cages
}

/// Each house, each run of rows or of columns, and each few boxes that cages join.
fn areas<'a>(houses: &'a [House], cages: &[Cage<'_>]) -> Vec<Area<'a>> {
    let of_kind = |kind| houses.iter().filter(|house| house.kind() == kind).collect::<Vec<_>>();
    let mut areas: Vec<Area> = houses.iter().map(|house| Area::listing(vec![house])).collect();
    for (kind, word) in [(HouseKind::Row, "rows"), (HouseKind::Column, "columns")] {
        let lines = of_kind(kind);
        for length in 2..=lines.len() {
            areas.extend((1..).zip(lines.windows(length)).map(|(first, run)| Area {
                name: format!("{word} {first} to {}", first + length - 1),
                houses: run.to_vec(),
            }));
        }
    }
    let boxes = of_kind(HouseKind::Box);
    let unions = joined_boxes(&boxes, cages).into_iter();
    areas.extend(unions.map(|union| Area::listing(union.iter().map(|&at| boxes[at]).collect())));
    areas
}

/// The sets of two or more of `boxes`, by index, that cages hold together.
fn joined_boxes(boxes: &[&House], cages: &[Cage<'_>]) -> BTreeSet<BTreeSet<usize>> {
    let box_of = |cell: &Cell| boxes.iter().position(|house| house.cells().contains(cell));
    let mut neighbours = vec![BTreeSet::new(); boxes.len()];
    for cage in cages {
        let touched: Vec<usize> = cage.cells.iter().filter_map(box_of).collect();
        touched.iter().for_each(|&at| neighbours[at].extend(touched.iter().copied()));
    }
    let mut unions: BTreeSet<_> = (0..boxes.len()).map(|at| BTreeSet::from([at])).collect();
    for _ in 1..MOST_BOXES {
        let grown = unions.iter().flat_map(|union| {
            let next = union.iter().flat_map(|&at| &neighbours[at]);
            next.map(|&at| union.iter().copied().chain([at]).collect())
        });
        unions = grown.collect();
    }
    unions.retain(|union| union.len() > 1);
    unions
}

impl<'a> Area<'a> {
    fn listing(houses: Vec<&'a House>) -> Self {
        let names: Vec<&str> = houses.iter().map(|house| house.name()).collect();
        Self { name: names.join(" and "), houses }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.houses.iter().flat_map(|house| house.cells()).copied()
    }
}

impl Equation {
    /// What is left of `area`'s total without the cages that are `taken`, the longer side first.
    fn between<'a>(area: &Area, taken: impl Iterator<Item = &'a Cage<'a>>, size: usize) -> Self {
        let mut total = (area.houses.len() * size * (size + 1) / 2) as i64;
        let mut factors = vec![0_i8; size * size];
        area.cells().for_each(|(row, col)| factors[row * size + col] += 1);
        for cage in taken {
            cage.cells.iter().for_each(|(row, col)| factors[row * size + col] -= 1);
            total -= cage.sum;
        }
        Self::with_factors(&factors, total, size)
    }

    /// Of each cell's factor in reading order, which is 0, 1 or −1.
    pub fn with_factors(factors: &[i8], total: i64, size: usize) -> Self {
        let [innies, outies] = [1, -1].map(|factor| -> Vec<Cell> {
            let places = (0..factors.len()).filter(|&place| factors[place] == factor);
            places.map(|place| (place / size, place % size)).collect()
        });
        if (innies.len(), &outies) >= (outies.len(), &innies) {
            Self { added: innies, subtracted: outies, total }
        } else {
            Self { added: outies, subtracted: innies, total: -total }
        }
    }

    fn is_of_distinct_cells(&self, rules: &Rules) -> bool {
        let sees_earlier = |(place, &cell): (usize, &Cell)| {
            self.added[..place].iter().all(|other| rules.peers(cell).binary_search(other).is_ok())
        };
        self.subtracted.is_empty() && self.added.iter().enumerate().all(sees_earlier)
    }

    fn is_useful(&self, are_distinct: bool, size: usize) -> bool {
        match (self.added.len(), self.subtracted.len()) {
            // Cages that fill an area with the wrong total are a contradiction that search is slow to find.
            (0, _) => self.total != 0,
            (added, 0) if are_distinct => added < size && added <= MOST_ADDED + 1,
            (added, 0) => added <= MOST_ADDED,
            (added, subtracted) => added + subtracted <= MOST_WITH_SUBTRACTION,
        }
    }

    pub fn cells(&self) -> usize {
        self.added.len() + self.subtracted.len()
    }

    pub fn add_to(&self, model: &mut Model, grid: &Grid, source: &str) {
        let difference = sum(grid.region(&self.added)) - sum(grid.region(&self.subtracted));
        model.rule(self.name(source), difference.eq(self.total));
    }

    /// `r1c1 + r1c2 − r4c2 = 7 (from row 1)`
    fn name(&self, source: &str) -> String {
        let added: Vec<String> = self.added.iter().copied().map(cell_name).collect();
        let mut words = if added.is_empty() { "0".to_owned() } else { added.join(" + ") };
        words.extend(self.subtracted.iter().map(|&cell| format!(" − {}", cell_name(cell))));
        format!("{words} = {} (from {source})", self.total)
    }
}
