//! A part of a graph that variables choose, and the rules about its shape.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::global::EdgeShape;
use super::rule::Applied;
use super::{Expr, Global, Graph, Rule, all, any, sum};

/// Some nodes and edges of a [`Graph`], each chosen by a Boolean variable or by any rule.
///
/// If it was made of lists that do not fit the graph, a model refuses each rule about it.
///
/// ```
/// use backtrail::Model;
///
/// let mut model = Model::new();
/// let colour = model.grid(2, 2, 0..=1);
/// for value in 0..=1 {
///     let cells = colour.graph().with_nodes(colour.cells().iter().map(|cell| cell.eq(value)));
///     model.require(cells.region(2));
/// }
/// assert_eq!(model.search().count(), Ok(4));
/// ```
#[derive(Clone, Debug)]
pub struct Subgraph<N = usize> {
    graph: Graph<N>,
    /// For each node, and then for each edge, whether it is chosen.
    flags: Vec<Rule>,
    given: Given,
    misuse: Option<Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Given {
    Nodes,
    Edges,
    Both,
}

fn rules(flags: impl IntoIterator<Item: Into<Rule>>) -> Vec<Rule> {
    flags.into_iter().map(Into::into).collect()
}

impl<N: Clone + Debug + Eq + Hash> Graph<N> {
    /// The nodes whose entries of `nodes` are true, and all the edges between them.
    pub fn with_nodes(&self, nodes: impl IntoIterator<Item: Into<Rule>>) -> Subgraph<N> {
        self.select(rules(nodes), Vec::new(), Given::Nodes)
    }

    /// The edges whose entries of `edges` are true, and their ends.
    pub fn with_edges(&self, edges: impl IntoIterator<Item: Into<Rule>>) -> Subgraph<N> {
        self.select(Vec::new(), rules(edges), Given::Edges)
    }

    /// These nodes and these edges. Each rule about it also says that an edge is chosen only with its ends.
    pub fn subgraph(
        &self,
        nodes: impl IntoIterator<Item: Into<Rule>>,
        edges: impl IntoIterator<Item: Into<Rule>>,
    ) -> Subgraph<N> {
        self.select(rules(nodes), rules(edges), Given::Both)
    }

    fn select(&self, mut nodes: Vec<Rule>, mut edges: Vec<Rule>, given: Given) -> Subgraph<N> {
        let topology = &self.topology;
        let misuse = self.mismatch(
            (given != Given::Edges).then_some(nodes.len()),
            (given != Given::Nodes).then_some(edges.len()),
        );
        let both_ends = |edge| all(topology.ends(edge).map(|end| &nodes[end]));
        let some_edge = |node| any(topology.links(node).iter().map(|link| &edges[link.edge()]));
        match (&misuse, given) {
            (Some(misuse), _) => {
                nodes = vec![misuse.clone(); topology.node_count()];
                edges = vec![misuse.clone(); topology.edge_count()];
            }
            (_, Given::Nodes) => edges = (0..topology.edge_count()).map(both_ends).collect(),
            (_, Given::Edges) => nodes = (0..topology.node_count()).map(some_edge).collect(),
            (_, Given::Both) => {}
        }
        nodes.append(&mut edges);
        Subgraph { graph: self.clone(), flags: nodes, given, misuse }
    }
}

impl<N: Clone + Debug + Eq + Hash> Subgraph<N> {
    /// The graph that it is a part of.
    pub fn graph(&self) -> &Graph<N> {
        &self.graph
    }

    /// It has `node`.
    ///
    /// # Panics
    /// If the graph has no such node.
    #[track_caller]
    pub fn has(&self, node: N) -> Rule {
        self.flags[self.graph.number(&node)].clone()
    }

    /// How many of its edges end at `node`.
    ///
    /// # Panics
    /// If the graph has no such node.
    #[track_caller]
    pub fn degree(&self, node: N) -> Expr {
        sum(self.graph.edges_at(node).map(|edge| &self.edges()[edge]))
    }

    /// It is in one piece, or empty.
    ///
    /// What it cannot reach stays out, and a node or an edge that alone joins two parts of it goes in.
    pub fn connected(&self) -> Rule {
        self.ends_are_chosen() & self.joined(false)
    }

    /// It is [`connected`](Self::connected), and has `size` nodes.
    ///
    /// A node that is too far away stays out, and one without which there would be too little room goes in.
    pub fn region(&self, size: impl Into<Expr>) -> Rule {
        self.ends_are_chosen()
            & self.global(Global::Region(Arc::clone(&self.graph.topology)), vec![size.into()])
    }

    /// It has no cycle. An edge that would close one stays out.
    pub fn acyclic(&self) -> Rule {
        self.ends_are_chosen() & self.edges_form(EdgeShape::Forest, None)
    }

    /// It is [`connected`](Self::connected) and [`acyclic`](Self::acyclic).
    pub fn tree(&self) -> Rule {
        self.connected() & self.edges_form(EdgeShape::Forest, None)
    }

    /// It is one path from `from` to `to`, which visits no node twice. If the two are the same, it is that
    /// node alone, which a subgraph [of edges](Graph::with_edges) cannot be.
    ///
    /// # Panics
    /// If the graph lacks one of the two.
    #[track_caller]
    pub fn path(&self, from: N, to: N) -> Rule {
        let ends = [self.graph.number(&from), self.graph.number(&to)];
        let has_ends = all(ends.map(|end| &self.flags[end]));
        self.edges_form(
            EdgeShape::Path(ends),
            Some(
                has_ends.because("the path has two ends")
                    & self.degrees(&ends).because("a path neither forks nor stops short")
                    & self.connected(),
            ),
        )
    }

    /// It is exactly one loop, which visits no node twice.
    ///
    /// A path may not close while other edges lie outside it, and what lies beyond a single node stays out.
    pub fn single_loop(&self) -> Rule {
        let beside = any(self.edges()).because("there must be a line")
            & self.degrees(&[]).because("a loop neither forks nor ends")
            & self.joined(true);
        self.edges_form(EdgeShape::Loop, Some(beside))
    }

    fn edges(&self) -> &[Rule] {
        &self.flags[self.graph.nodes().len()..]
    }

    /// Each node that it has is the end of two edges, less one for each time that it is among `ends`.
    fn degrees(&self, ends: &[usize]) -> Rule {
        all(self.graph.nodes().iter().enumerate().map(|(number, node)| {
            let wanted = 2 - ends.iter().filter(|&&end| end == number).count() as i64;
            self.degree(node.clone()).eq(&self.flags[number] * wanted)
        }))
    }

    fn ends_are_chosen(&self) -> Rule {
        let edges = self.edges().iter().enumerate().filter(|_| self.given == Given::Both);
        let ends = |edge| all(self.graph.topology.ends(edge).map(|end| &self.flags[end]));
        all(edges.map(|(edge, is_chosen)| is_chosen.implies(ends(edge))).chain(self.misuse.clone()))
    }

    fn edges_form(&self, shape: EdgeShape, beside: Option<Rule>) -> Rule {
        let global = Global::Edges { graph: Arc::clone(&self.graph.topology), shape };
        let applied = Applied { global, flags: self.edges().to_vec(), args: Vec::new(), beside };
        self.misuse.clone().unwrap_or_else(|| Rule::applying(applied))
    }

    fn joined(&self, is_doubly: bool) -> Rule {
        self.global(
            Global::Connected { graph: Arc::clone(&self.graph.topology), is_doubly },
            Vec::new(),
        )
    }

    fn global(&self, global: Global, args: Vec<Expr>) -> Rule {
        let count =
            if self.given == Given::Nodes { self.graph.nodes().len() } else { self.flags.len() };
        Rule::applying(Applied {
            flags: self.flags[..count].to_vec(),
            ..Applied::new(global, args)
        })
    }
}
