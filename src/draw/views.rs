//! Reads a model's picture, and the values of its variables, into a drawing.

use std::collections::HashMap;

use super::geometry::{Cell, Point};
use super::layout::MOST_CELLS;
use super::{Content, Drawing, Entry, Stroke};
use crate::domain::Var;
use crate::model::{Figure, Model};

const MOST_STRANDS: i64 = 3;

pub fn draw(model: &Model, value_of: &dyn Fn(Var) -> Option<i64>) -> Drawing {
    let mut picture = model.picture();
    if let Some(grid) =
        model.board().filter(|_| !picture.figures.iter().any(Figure::is_on_the_board))
    {
        let cells = grid.cells().iter().map(|var| var.index()).zip(grid.positions()).collect();
        picture.figures.push(Figure::Cells { cells, symbols: Vec::new() });
    }
    let mut reader = Reader { model, value_of, drawing: Drawing::default() };
    picture.figures.into_iter().for_each(|figure| reader.read(figure));
    picture.marks.retain(|mark| !mark.cells.is_empty());
    picture.marks.iter().flat_map(|mark| &mark.cells).for_each(|&cell| reader.reach(cell));
    Drawing { marks: picture.marks, ..reader.drawing }
}

struct Reader<'a> {
    model: &'a Model,
    value_of: &'a dyn Fn(Var) -> Option<i64>,
    drawing: Drawing,
}

impl Reader<'_> {
    fn read(&mut self, figure: Figure) {
        match figure {
            Figure::Cells { cells, symbols } => {
                for (index, cell) in cells {
                    let content = self.value(index).map(|value| self.plain(index, value, &symbols));
                    self.enter(index, cell, content);
                }
            }
            Figure::Colours { cells } => {
                for (index, cell) in cells {
                    let colour = |number| Content::Colour {
                        number,
                        name: self.name(index, number),
                        piece: None,
                    };
                    self.enter(index, cell, self.value(index).map(colour));
                }
            }
            Figure::Successors { cells, depot } => self.successors(&cells, depot.is_some().into()),
            Figure::Columns { vars, symbol } => self.lanes(&vars, &symbol, |lane, at| (at, lane)),
            Figure::Rows { vars, symbol } => self.lanes(&vars, &symbol, |lane, at| (lane, at)),
            Figure::Links { lines } => self.lines(&lines, Point::centre),
            Figure::Sides { lines } => self.lines(&lines, Point::corner),
            Figure::Pieces { pieces } => self.pieces(&pieces),
            Figure::Graph { .. } | Figure::Tasks { .. } | Figure::Unknown => {}
        }
    }

    fn var(&self, index: usize) -> Var {
        self.model.all_vars()[index]
    }

    fn value(&self, index: usize) -> Option<i64> {
        (self.value_of)(self.var(index))
    }

    fn name(&self, index: usize, value: i64) -> String {
        let names = &self.model.words_of(self.var(index)).names;
        let name = usize::try_from(value).ok().and_then(|place| names.get(place));
        name.cloned().unwrap_or_else(|| value.to_string())
    }

    fn plain(&self, index: usize, value: i64, symbols: &[(i64, String)]) -> Content {
        let is_boolean = self.model.words_of(self.var(index)).is_boolean;
        match symbols.iter().find(|symbol| symbol.0 == value) {
            Some((_, symbol)) => Content::Symbol(symbol.clone()),
            None if !is_boolean => Content::Value(self.name(index, value)),
            None if value == 0 => Content::Nothing,
            None => Content::Shading,
        }
    }

    fn reach(&mut self, (row, col): Cell) {
        self.drawing.height = self.drawing.height.max(row.saturating_add(1));
        self.drawing.width = self.drawing.width.max(col.saturating_add(1));
    }

    fn enter(&mut self, index: usize, cell: Cell, content: Option<Content>) {
        self.reach(cell);
        let content = content.unwrap_or(Content::Nothing);
        self.drawing.entries.push(Entry { var: index, cell, content });
    }

    fn lanes(&mut self, vars: &[usize], symbol: &str, cell: fn(usize, usize) -> Cell) {
        let bounds = vars.iter().filter_map(|&index| self.model.domain(self.var(index)).bounds());
        let Some((least, most)) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return;
        };
        let last = usize::try_from(most - least).unwrap_or(usize::MAX);
        if last.saturating_mul(vars.len()) > MOST_CELLS {
            return self.reach(cell(vars.len() - 1, last));
        }
        for (lane, &index) in vars.iter().enumerate() {
            for (at, value) in (least..=most).enumerate() {
                let is_here = self.value(index) == Some(value);
                self.enter(
                    index,
                    cell(lane, at),
                    is_here.then(|| Content::Symbol(symbol.to_owned())),
                );
            }
        }
    }

    fn lines(&mut self, lines: &[(usize, Cell, Cell)], point: fn(Cell) -> Point) {
        for &(index, from, to) in lines {
            let (from, to) = (point(from), point(to));
            let count = self.value(index).unwrap_or(0).clamp(0, MOST_STRANDS) as u8;
            self.drawing.strokes.push(Stroke { var: index, from, to, count });
            let cells_up_to = |a: isize, b: isize| (a.max(b) as usize).div_ceil(2);
            self.drawing.height = self.drawing.height.max(cells_up_to(from.y, to.y));
            self.drawing.width = self.drawing.width.max(cells_up_to(from.x, to.x));
        }
    }

    fn pieces(&mut self, pieces: &[(usize, String, Vec<Cell>)]) {
        let mut numbers = HashMap::new();
        for (index, name, cells) in pieces {
            let next = numbers.len() as i64;
            let number = *numbers.entry(name).or_insert(next);
            let colour = Content::Colour { number, name: name.clone(), piece: Some(*index) };
            let content = (self.value(*index) == Some(1)).then_some(colour);
            cells.iter().for_each(|&cell| self.enter(*index, cell, content.clone()));
        }
    }

    /// Moves between neighbours are lines. Longer ones would be a tangle, so then the cells are numbered in order.
    fn successors(&mut self, cells: &[(usize, Cell)], first: i64) {
        let place =
            |index| usize::try_from(self.value(index)? - first).ok().filter(|&at| at < cells.len());
        let next = Vec::from_iter(
            cells.iter().enumerate().map(|(own, cell)| place(cell.0).filter(|&next| next != own)),
        );
        let moves = cells
            .iter()
            .zip(&next)
            .filter_map(|(&(index, from), next)| Some((index, from, cells[(*next)?].1)));
        let moves = Vec::from_iter(moves);
        let is_short = moves.iter().all(|(_, a, b)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1);
        let mut order = vec![None; cells.len()];
        if is_short {
            self.drawing.strokes.extend(moves.into_iter().map(|(index, from, to)| Stroke {
                var: index,
                from: Point::centre(from),
                to: Point::centre(to),
                count: 1,
            }));
        } else {
            order = visits(&next);
        }
        for (&(index, cell), step) in cells.iter().zip(order) {
            self.enter(index, cell, step.map(|step| Content::Value(step.to_string())));
        }
    }
}

/// When each place is visited, from 1: first along the paths, from their starts, and then round the cycles.
fn visits(next: &[Option<usize>]) -> Vec<Option<usize>> {
    let mut is_entered = vec![false; next.len()];
    next.iter().flatten().for_each(|&place| is_entered[place] = true);
    let mut starts = Vec::from_iter((0..next.len()).filter(|&place| next[place].is_some()));
    starts.sort_by_key(|&place| is_entered[place]);
    let (mut order, mut steps) = (vec![None; next.len()], 1..);
    for start in starts {
        let mut at = Some(start);
        while let Some(place) = at.filter(|&place| order[place].is_none()) {
            (order[place], at) = (steps.next(), next[place]);
        }
    }
    order
}
