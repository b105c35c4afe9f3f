//! Searches the ways to fill the cells of one rule, where cells that see each other differ.
//!
//! The search is of the puzzle's model without its other rules, so it has every solution of the puzzle.

use std::collections::BTreeSet;

use crate::model::Form;
use crate::sudoku::hints::Position;
use crate::sudoku::{Cell, Digits, Sudoku};
use crate::{Atom, Branching, Limit, Model, Order, Search, Var, all_different};

/// A player does not go through the ways to fill more cells than this, or than a house has.
const MOST_CELLS: usize = 12;
/// A candidate stays if this many failures do not settle it.
const MOST_FAILURES: u64 = 2_000;

pub(super) struct Filler {
    pub name: String,
    pub cells: Vec<Cell>,
    /// The model with this rule alone.
    alone: Model,
    /// A search of that and the houses.
    search: Option<Search>,
    /// Ways to fill the cells. While one fits the candidates, its digits need no search.
    fillings: Vec<Vec<u8>>,
    /// The latest domains of the cells in which nothing could be removed.
    settled: Vec<Digits>,
}

impl Filler {
    /// One for each rule that says more than that some cells differ.
    pub fn all(sudoku: &Sudoku) -> Vec<Self> {
        let model = sudoku.model();
        let posted = model.constraints().iter();
        let others =
            posted.filter(|posted| !matches!(posted.required(), Some(Form::AllDifferent(_))));
        let rules: BTreeSet<u32> = others.map(|posted| posted.rule).collect();
        let stated = rules.into_iter().filter(|&rule| !model.label(rule).is_definition());
        let fillers = stated.map(|rule| {
            let alone = model.restricted(|other| other == rule);
            let (name, cells) = (model.label(rule).to_string(), cells_of(rule, &alone, sudoku));
            Self { name, cells, alone, search: None, fillings: Vec::new(), settled: Vec::new() }
        });
        fillers
            .filter(|filler| filler.cells.len() <= MOST_CELLS.max(sudoku.shape().size()))
            .collect()
    }

    /// The candidates of its cells that no filling has.
    pub fn unsupported(&mut self, position: &Position) -> Result<Vec<(Cell, u8)>, Limit> {
        let domains: Vec<Digits> = self.cells.iter().map(|&cell| position.domain(cell)).collect();
        if domains == self.settled {
            return Ok(Vec::new());
        }
        let fits = |filling: &Vec<u8>| {
            filling.iter().zip(&domains).all(|(&digit, own)| own.contains(digit))
        };
        self.fillings.retain(fits);
        let (sudoku, mut removed) = (position.sudoku, Vec::new());
        for (index, &cell) in self.cells.iter().enumerate() {
            for digit in position.candidates(cell).iter() {
                if self.fillings.iter().any(|filling| filling[index] == digit) {
                    continue;
                }
                let search = self.search.get_or_insert_with(|| {
                    search_of(&with_houses(&self.alone, &self.cells, sudoku), &self.cells, sudoku)
                });
                match fill(search, &self.cells, (cell, digit), position)? {
                    Filling::Found(digits) => self.fillings.push(digits),
                    Filling::Impossible => removed.push((cell, digit)),
                    Filling::Unknown => {}
                }
            }
        }
        if removed.is_empty() {
            self.settled = domains;
        }
        Ok(removed)
    }

    /// Whether the rule alone might allow one of the `removed` candidates.
    pub fn needs_houses(&self, position: &Position, removed: &[(Cell, u8)]) -> Result<bool, Limit> {
        let mut search = search_of(&self.alone, &self.cells, position.sudoku);
        for &candidate in removed {
            if !matches!(fill(&mut search, &self.cells, candidate, position)?, Filling::Impossible)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

enum Filling {
    Found(Vec<u8>),
    Impossible,
    Unknown,
}

/// Fills `cells` from their candidates, with `digit` in `cell`.
fn fill(
    search: &mut Search,
    cells: &[Cell],
    (cell, digit): (Cell, u8),
    position: &Position,
) -> Result<Filling, Limit> {
    let sudoku = position.sudoku;
    let lacking = cells.iter().flat_map(|&cell| {
        (position.digits() - position.domain(cell))
            .iter()
            .map(move |digit| !sudoku.atom(cell, digit))
    });
    let atoms: Vec<Atom> = lacking.chain([sudoku.atom(cell, digit)]).collect();
    // Each variable outside the rule takes a node too.
    let nodes = 2 * MOST_FAILURES + sudoku.model().all_vars().len() as u64;
    match position.budget.limit(search.reset().assume(atoms).node_limit(nodes)).first() {
        Ok(Some(found)) => {
            let digits = cells.iter().map(|&cell| found.get(sudoku.cells()[cell]) as u8);
            Ok(Filling::Found(digits.collect()))
        }
        Ok(None) => Ok(Filling::Impossible),
        Err(Limit::Nodes) => Ok(Filling::Unknown),
        Err(limit) => Err(limit),
    }
}

fn search_of(model: &Model, cells: &[Cell], sudoku: &Sudoku) -> Search {
    let vars = cells.iter().map(|&cell| sudoku.cells()[cell]);
    let mut search = model.search();
    search.branch(Branching::on(vars).order(Order::FewestValues)).order(Order::Input);
    search
}

fn with_houses(alone: &Model, cells: &[Cell], sudoku: &Sudoku) -> Model {
    let (mut model, grid) = (alone.clone(), sudoku.cells());
    for house in sudoku.houses() {
        let shared: Vec<_> = cells.iter().filter(|cell| house.cells().contains(cell)).collect();
        if shared.len() > 2 {
            model.require(all_different(grid.region(shared)));
        }
    }
    for (index, &cell) in cells.iter().enumerate() {
        for &peer in cells[..index].iter().filter(|other| sudoku.peers(cell).contains(other)) {
            model.require(grid[cell].ne(grid[peer]));
        }
    }
    model
}

/// The cells that `rule` constrains, itself or through other variables. They are the model's first ones.
fn cells_of(rule: u32, alone: &Model, sudoku: &Sudoku) -> Vec<Cell> {
    let size = sudoku.shape().size();
    let scopes = alone.constraints().iter().map(|posted| (posted.rule, posted.scope()));
    let (own, mut others): (Vec<_>, Vec<_>) = scopes.partition(|&(owner, _)| owner == rule);
    let mut waiting: Vec<Var> = own.into_iter().flat_map(|(_, scope)| scope).collect();
    let mut cells = BTreeSet::new();
    while let Some(var) = waiting.pop() {
        if var.index() < size * size {
            cells.insert((var.index() / size, var.index() % size));
        } else if alone.domain(var).size() > 1 {
            let definitions = others
                .extract_if(.., |(_, scope)| scope.iter().any(|own| own.index() == var.index()));
            waiting.extend(definitions.flat_map(|(_, scope)| scope));
        }
    }
    cells.into_iter().collect()
}
