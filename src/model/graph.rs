//! Graphs, as the ground that rules about connection are stated on.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::Global;
use super::expr::exprs;
use super::grid::positions;
use super::rule::Applied;
use super::{Expr, Rule, all};
use crate::constraints::graph::Topology;

/// An undirected graph, whose nodes are of any type that can be hashed. It has no variables: rules are
/// about a [`Subgraph`](crate::Subgraph) of it, or divide it into [`regions`](Self::regions). A clone is cheap.
///
/// ```
/// use backtrail::{Graph, Model};
///
/// let roads = Graph::new(["a", "b", "c"], [("a", "b"), ("b", "c"), ("a", "c")]);
/// let mut model = Model::new();
/// let is_used = model.bools("used", 3);
/// model.require(roads.with_edges(&is_used).path("a", "c"));
/// assert_eq!(model.search().count(), Ok(2));
/// ```
#[derive(Clone, Debug)]
pub struct Graph<N = usize> {
    nodes: Arc<[N]>,
    numbers: Arc<HashMap<N, usize>>,
    pub(super) topology: Arc<Topology>,
}

impl Graph<(usize, usize)> {
    /// The `(row, column)` of `height` by `width` cells in reading order, with an edge between each two that
    /// share a side. The edges are in the order of [`Grid::adjacent_pairs`](crate::Grid::adjacent_pairs).
    pub fn grid(height: usize, width: usize) -> Self {
        let onward = |(row, col)| [((row, col), (row, col + 1)), ((row, col), (row + 1, col))];
        let edges = positions(height, width).flat_map(onward);
        Self::new(
            positions(height, width),
            edges.filter(|&(_, (row, col))| row < height && col < width),
        )
    }
}

impl<N: Clone + Debug + Eq + Hash> Graph<N> {
    /// A graph of these nodes and edges, in this order. Two edges may have the same ends.
    ///
    /// # Panics
    /// If a node is given twice, or an edge has an end that is no node.
    #[track_caller]
    pub fn new(
        nodes: impl IntoIterator<Item = N>,
        edges: impl IntoIterator<Item = (N, N)>,
    ) -> Self {
        let (nodes, mut numbers): (Arc<[N]>, _) = (nodes.into_iter().collect(), HashMap::new());
        for (number, node) in nodes.iter().enumerate() {
            assert!(
                numbers.insert(node.clone(), number).is_none(),
                "the graph has the node {node:?} twice"
            );
        }
        let (mut graph, mut ends) =
            (Self { nodes, numbers: numbers.into(), topology: Arc::default() }, Vec::new());
        for (a, b) in edges {
            ends.push([graph.number(&a), graph.number(&b)]);
        }
        graph.topology = Topology::new(graph.nodes.len(), ends).into();
        graph
    }

    /// Its nodes.
    pub fn nodes(&self) -> &[N] {
        &self.nodes
    }

    /// The ends of each edge.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (N, N)> + Clone {
        let ends = (0..self.topology.edge_count()).map(|edge| self.topology.ends(edge));
        ends.map(|[a, b]| (self.nodes[a].clone(), self.nodes[b].clone()))
    }

    /// The places among its [`edges`](Self::edges) of those that end at `node`.
    ///
    /// # Panics
    /// If it has no such node.
    #[track_caller]
    pub fn edges_at(&self, node: N) -> impl Iterator<Item = usize> + Clone {
        self.topology.links(self.number(&node)).iter().map(|link| link.edge())
    }

    /// The edges that are `joined` divide all the nodes into connected regions, and each node's region has as
    /// many nodes as its entry of `sizes`. An edge that is not joined may still lie within a region.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let size = model.grid(1, 4, 1..=4);
    /// let cells = size.graph();
    /// model.require(cells.regions(cells.edges().map(|(a, b)| size[a].eq(size[b])), &size));
    /// assert_eq!(model.search().count(), Ok(4)); // 4444, 1333, 3331 and 1221
    /// ```
    pub fn regions(
        &self,
        joined: impl IntoIterator<Item: Into<Rule>>,
        sizes: impl IntoIterator<Item: Into<Expr>>,
    ) -> Rule {
        let (joined, sizes) =
            (joined.into_iter().map(Into::into).collect::<Vec<_>>(), exprs(sizes));
        if let Some(misuse) = self.mismatch(Some(sizes.len()), Some(joined.len())) {
            return misuse;
        }
        let topology = Arc::clone(&self.topology);
        let agree = joined.iter().enumerate().map(|(edge, is_joined)| {
            let [a, b] = self.topology.ends(edge);
            is_joined.implies(sizes[a].eq(&sizes[b]))
        });
        let agree = all(agree);
        Rule::applying(Applied { flags: joined, ..Applied::new(Global::Regions(topology), sizes) })
            & agree
    }

    #[track_caller]
    pub(super) fn number(&self, node: &N) -> usize {
        match self.numbers.get(node) {
            Some(&number) => number,
            None => panic!("the graph has no node {node:?}"),
        }
    }

    pub(super) fn edge_between(&self, a: &N, b: &N) -> Option<usize> {
        let (&a, &b) = (self.numbers.get(a)?, self.numbers.get(b)?);
        self.topology.links(a).iter().find(|link| link.node() == b).map(|link| link.edge())
    }

    /// A rule that no model takes, unless lists of these lengths fit its nodes and its edges.
    pub(super) fn mismatch(&self, nodes: Option<usize>, edges: Option<usize>) -> Option<Rule> {
        let counts =
            [("nodes", nodes, self.nodes.len()), ("edges", edges, self.topology.edge_count())];
        counts.into_iter().find_map(|(things, given, count)| {
            let given = given.filter(|&given| given != count)?;
            Some(Rule::misuse(format!(
                "its graph has {count} {things}, but it has a list of {given} for them"
            )))
        })
    }
}
