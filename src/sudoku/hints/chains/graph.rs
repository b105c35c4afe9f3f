//! The links that chains are made of. Of two nodes with a strong link at least one is true, and of two
//! with a weak link at most one.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use smallvec::{SmallVec, smallvec};

use crate::sudoku::hints::Position;
use crate::sudoku::hints::position::Indices;
use crate::sudoku::{Cell, HouseKind};

/// The claim that one of `cells` holds `digit`. With one cell it is a candidate, and with more a group.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub digit: u8,
    pub cells: SmallVec<[Cell; 3]>,
}

/// Why a link is strong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// A cell has two candidates.
    Cell,
    /// A digit has two places in a house.
    House(HouseKind),
    /// A digit's places in a house fall into two parts, each of which lies in another house.
    Grouped,
}

pub(in crate::sudoku::hints) struct Graph {
    /// The candidates in reading order, and then the groups.
    pub(super) nodes: Vec<Node>,
    pub(super) candidates: usize,
    pub(super) strong: Vec<SmallVec<[(usize, Link); 4]>>,
    /// Empty for a node with no strong link, as no chain goes through it.
    pub(super) weak: Vec<FixedBitSet>,
    /// The nodes that have a strong link.
    pub(super) linked: FixedBitSet,
}

impl Graph {
    pub fn new(position: &Position) -> Self {
        let numbers = position.numbered_candidates();
        let node = |&(cell, digit): &(Cell, u8)| Node { digit, cells: smallvec![cell] };
        let mut nodes: Vec<Node> = numbers.all.iter().map(node).collect();
        let mut links = Vec::new();
        for (cell, _) in position.open_cells().filter(|(_, digits)| digits.len() == 2) {
            let first = numbers.in_cell(cell).start;
            links.push(([first, first + 1], Link::Cell));
        }
        let mut groups = HashMap::new();
        for (index, house) in position.sudoku.houses().iter().enumerate() {
            for digit in position.digits().iter() {
                let places = position.indices_of(digit, house);
                let link =
                    if places.len() == 2 { Link::House(house.kind()) } else { Link::Grouped };
                for parts in halves(position, index, places) {
                    let ends = parts.map(|part| {
                        let cells = part.iter().map(|at| house.cells()[usize::from(at)]).collect();
                        let node = Node { digit, cells };
                        match node.cells[..] {
                            [cell] => numbers.of(cell, digit),
                            _ => *groups.entry(node).or_insert_with_key(|node| {
                                nodes.push(node.clone());
                                nodes.len() - 1
                            }),
                        }
                    });
                    links.push((ends, link));
                }
            }
        }

        let count = nodes.len();
        let (mut strong, mut linked) =
            (vec![SmallVec::new(); count], FixedBitSet::with_capacity(count));
        for ([a, b], link) in links {
            strong[a].push((b, link));
            strong[b].push((a, link));
            linked.extend([a, b]);
        }
        let mut weak = vec![FixedBitSet::new(); count];
        for at in linked.ones() {
            let Node { digit, cells } = &nodes[at];
            weak[at].grow(count);
            weak[at]
                .extend(position.seeing_all(cells, *digit).map(|cell| numbers.of(cell, *digit)));
            if let [cell] = cells[..] {
                let others = numbers.in_cell(cell);
                weak[at].extend(others.filter(|&other| other != at));
            }
        }
        let candidates = numbers.all.len();
        let mut graph = Self { nodes, candidates, strong, weak, linked };
        graph.link_groups(|cell, digit| numbers.of(cell, digit));
        graph
    }

    /// A node excludes a group if it excludes each of its candidates.
    fn link_groups(&mut self, number: impl Fn(Cell, u8) -> usize) {
        for group in self.candidates..self.nodes.len() {
            let Node { digit, cells } = &self.nodes[group];
            let members: SmallVec<[usize; 3]> =
                cells.iter().map(|&cell| number(cell, *digit)).collect();
            for at in self.linked.ones() {
                if members.iter().all(|&member| self.weak[at].contains(member)) {
                    self.weak[at].insert(group);
                }
            }
        }
    }
}

/// The ways to split a digit's `places` in a house into two nodes.
fn halves(position: &Position, house: usize, places: Indices) -> SmallVec<[[Indices; 2]; 2]> {
    if let (2, Some(first)) = (places.len(), places.smallest()) {
        let first = Indices::from_iter([first]);
        return smallvec![[first, places - first]];
    }
    let crossings = position.crossings(house);
    let is_node = |part: Indices| {
        part.len() == 1 || crossings.iter().any(|&(_, shared)| (part - shared).is_empty())
    };
    let splits = crossings.iter().map(|&(_, shared)| [places & shared, places - shared]);
    splits.filter(|&[group, rest]| group.len() > 1 && !rest.is_empty() && is_node(rest)).collect()
}
