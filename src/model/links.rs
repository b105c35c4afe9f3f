//! Variables for the lines that join the centres of a grid's cells.

use std::ops::Deref;

use super::grid::{Position, cell_name};
use super::{Direction, Graph, Model, Named, Rule, Subgraph, Words, all};
use crate::domain::Var;

/// A Boolean variable for each two cells that share a side, which is true if a line joins their centres.
///
/// It derefs to the [`Subgraph`] of the links that are true, and so has all the rules of one.
///
/// ```
/// use backtrail::{Direction, Model};
///
/// let mut model = Model::new();
/// let line = model.links(3, 3);
/// model.require(line.single_loop() & !line.has((1, 1)));
/// let ring = model.search().unique().unwrap();
/// assert_eq!(ring.evaluate(line.runs((0, 0), Direction::Right, 2)), Some(1));
/// ```
#[derive(Clone, Debug)]
pub struct Links {
    size: (usize, usize),
    vars: Vec<Var<bool>>,
    subgraph: Subgraph<Position>,
}

impl Model {
    /// New variables for the links among `height` by `width` cells, with names such as `r1c1–r1c2`.
    pub fn links(&mut self, height: usize, width: usize) -> Links {
        self.unnamed().links(height, width)
    }

    /// A Boolean for whether there is a line, with the `sentence` to make of `a line` or `no line`.
    pub(super) fn line(&mut self, name: String, sentence: impl Fn(&str) -> String) -> Var<bool> {
        let (var, names) = (self.bool(name), ["no line", "a line"]);
        let sentences = names.map(sentence).into();
        let words = Words { names: names.map(str::to_owned).into(), sentences, is_boolean: true };
        let entry = self.parts.entry(var.as_int());
        self.parts_mut().names_mut().set_words(entry, words);
        var
    }
}

impl Named<'_> {
    /// As [`Model::links`].
    pub fn links(self, height: usize, width: usize) -> Links {
        let graph = Graph::grid(height, width);
        let ends = Vec::from_iter(graph.edges().map(|(a, b)| (self.cell(a), cell_name(b))));
        let link = |(a, b): (String, String)| {
            self.model
                .line([&a, "–", &b].concat(), |line| [line, " joins ", &a, " and ", &b].concat())
        };
        let vars: Vec<_> = ends.into_iter().map(link).collect();
        let links = Links { size: (height, width), subgraph: graph.with_edges(&vars), vars };
        self.model.lay_out_lines(&links);
        links
    }
}

impl Links {
    /// All its variables, in the order of the edges of [`Graph::grid`].
    pub fn vars(&self) -> &[Var<bool>] {
        &self.vars
    }

    /// The link between two cells.
    ///
    /// # Panics
    /// If they are not neighbours in the grid.
    #[track_caller]
    pub fn between(&self, a: (usize, usize), b: (usize, usize)) -> Var<bool> {
        match self.graph().edge_between(&a, &b) {
            Some(edge) => self.vars[edge],
            None => panic!("{a:?} and {b:?} are not neighbours"),
        }
    }

    /// A line goes straight from `cell` in `direction` for at least `length` links. It is false where the
    /// grid has no room for that.
    ///
    /// # Panics
    /// If there is no such cell.
    #[track_caller]
    pub fn runs(&self, cell: (usize, usize), direction: Direction, length: usize) -> Rule {
        self.graph().number(&cell);
        let cells: Vec<_> =
            [cell].into_iter().chain(direction.ray(cell, self.size).take(length)).collect();
        match cells.len() > length {
            true => all(cells.windows(2).map(|pair| self.between(pair[0], pair[1]))),
            false => false.into(),
        }
    }
}

impl Deref for Links {
    type Target = Subgraph<(usize, usize)>;

    fn deref(&self) -> &Self::Target {
        &self.subgraph
    }
}
