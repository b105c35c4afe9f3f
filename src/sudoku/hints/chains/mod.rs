//! Alternating inference chains. Strong and weak links take turns, with a strong one at each end. If
//! the first node is false the last is then true, so a candidate that excludes both can go.

mod graph;
mod notation;
mod shapes;

pub(super) use graph::Graph;
pub(super) use shapes::Shape;

use fixedbitset::FixedBitSet;

use super::{Hint, Position};

/// The shapes of any length, each with how many links it counts for beyond its own: a plain shape is
/// easier to follow than a slightly shorter mixed one.
const LONG_SHAPES: [(Shape, usize); 5] = [
    (Shape::X_CHAIN, 0),
    (Shape::XY_CHAIN, 0),
    (Shape::GROUPED_X_CHAIN, 1),
    (Shape::ALTERNATING, 1),
    (Shape::GROUPED, 2),
];

pub(super) fn find(position: &Position, shape: Shape) -> Option<Hint> {
    shortest(position, shape).map(|(_, hint)| hint)
}

pub(super) fn skyscraper(position: &Position) -> Option<Hint> {
    find(position, Shape::SKYSCRAPER_IN_ROWS)
        .or_else(|| find(position, Shape::SKYSCRAPER_IN_COLUMNS))
}

/// The chain of any shape that is easiest to follow.
pub(super) fn easiest(position: &Position) -> Option<Hint> {
    let (mut least, mut easiest) = (usize::MAX, None);
    for (shape, handicap) in LONG_SHAPES {
        if let Some((links, hint)) =
            shortest(position, shape.up_to(least.saturating_sub(handicap + 1)))
        {
            (least, easiest) = (links + handicap, Some(hint));
        }
    }
    easiest
}

/// The shortest chain of this shape that removes something, and its number of strong links.
pub(super) fn shortest(position: &Position, mut shape: Shape) -> Option<(usize, Hint)> {
    let graph = position.graph();
    let (mut search, mut best) = (ChainSearch::new(graph), None);
    for start in graph.linked.ones().take_while(|_| position.has_time()) {
        if let Some(chain) = search.starting_at(start, &shape) {
            shape.longest = chain.len() / 2 - 1;
            best = Some(chain);
        }
    }
    let chain = best?;
    let excluded = graph.excluded_by(chain[0], chain[chain.len() - 1]);
    let removed = excluded.map(|at| (graph.nodes[at].cells[0], graph.nodes[at].digit)).collect();
    let nodes: Vec<_> = chain.iter().map(|&at| &graph.nodes[at]).collect();
    let why = notation::sentence(&nodes, position);
    Some((chain.len() / 2, Hint::removing(shape.technique, removed, &why, &position.words)))
}

impl Graph {
    /// The candidates that have a weak link with both nodes.
    fn excluded_by(&self, first: usize, last: usize) -> impl Iterator<Item = usize> {
        common(&self.weak[first], &self.weak[last]).take_while(|&at| at < self.candidates)
    }
}

/// A word at a time, which the bitset's own intersection is not.
fn common<'a>(a: &'a FixedBitSet, b: &'a FixedBitSet) -> impl Iterator<Item = usize> + 'a {
    let words = a.as_slice().iter().zip(b.as_slice()).map(|(a, b)| a & b).enumerate();
    words.flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let lowest = word.trailing_zeros() as usize;
            word &= word.checked_sub(1)?;
            Some(index * usize::BITS as usize + lowest)
        })
    })
}

/// A breadth-first search of what follows if one node is false.
struct ChainSearch<'a> {
    graph: &'a Graph,
    /// The linked nodes that are not yet known to be false.
    undenied: FixedBitSet,
    is_true: FixedBitSet,
    /// For each node, the true one that makes it false, and the false one that makes it true.
    denied_by: Vec<usize>,
    forced_by: Vec<usize>,
    /// The latest nodes to become false, and to become true.
    denied: Vec<usize>,
    forced: Vec<usize>,
}

impl<'a> ChainSearch<'a> {
    fn new(graph: &'a Graph) -> Self {
        let count = graph.nodes.len();
        Self {
            graph,
            undenied: graph.linked.clone(),
            is_true: FixedBitSet::with_capacity(count),
            denied_by: vec![0; count],
            forced_by: vec![0; count],
            denied: Vec::new(),
            forced: Vec::new(),
        }
    }

    /// The nodes of the shortest useful chain from `start`.
    fn starting_at(&mut self, start: usize, shape: &Shape) -> Option<Vec<usize>> {
        let Graph { nodes, strong, weak, linked, .. } = self.graph;
        self.undenied.clone_from(linked);
        self.undenied.remove(start);
        self.is_true.clear();
        self.denied.clear();
        self.denied.push(start);
        for before in 0..shape.longest {
            self.forced.clear();
            for &from in &self.denied {
                for &(to, link) in &strong[from] {
                    if (shape.strong)(before, link) && !self.is_true.put(to) {
                        self.forced_by[to] = from;
                        self.forced.push(to);
                    }
                }
            }
            let is_useful = |&&end: &&usize| {
                (shape.ends)(&nodes[start], &nodes[end])
                    && (!shape.is_loop || weak[start].contains(end))
                    && self.graph.excluded_by(start, end).next().is_some()
            };
            // What one strong link removes is a matter for the basic techniques.
            if let Some(&end) = self.forced.iter().filter(|_| before > 0).find(is_useful) {
                return Some(self.chain(start, end));
            } else if self.forced.is_empty() || before + 1 == shape.longest {
                break;
            }
            self.denied.clear();
            for &from in &self.forced {
                let known = self.denied.len();
                let next = common(&weak[from], &self.undenied);
                self.denied.extend(next.filter(|&to| (shape.weak)(&nodes[from], &nodes[to])));
                for &to in &self.denied[known..] {
                    self.undenied.remove(to);
                    self.denied_by[to] = from;
                }
            }
        }
        None
    }

    fn chain(&self, start: usize, end: usize) -> Vec<usize> {
        let mut chain = vec![end, self.forced_by[end]];
        while let Some(&denied) = chain.last().filter(|&&denied| denied != start) {
            let forced = self.denied_by[denied];
            chain.extend([forced, self.forced_by[forced]]);
        }
        chain.reverse();
        chain
    }
}
