//! A puzzle as it is printed: its drawing, and the words that a player needs with it.

use std::collections::HashMap;

use super::variants::Marking;
use super::variants::definition::{Link, Numbers};
use super::variants::form::Form;
use super::{Board, Cell, Entry, Symbols, cell_name};
use crate::{Drawing, Mark, View};

const SUDOKU: (&str, &str) = (
    "Sudoku",
    "Put a digit in each cell, so that none repeats in a row, a column or a box with a thick border.",
);
const PENCILMARKS: (&str, &str) =
    ("pencilmarks", "A cell that starts with small digits holds one of them.");

impl Entry {
    /// With its givens and its variants, and with its pencilmarks unless it has a `solution`.
    pub(crate) fn drawing(&self, solution: Option<&Board>) -> Drawing {
        let (sudoku, symbols) = (self.sudoku(), self.symbols());
        let (mut model, grid, size) =
            (sudoku.model().clone(), sudoku.cells(), sudoku.shape().size());
        model.show(View::symbols(
            grid,
            (1..=size as u8).map(|digit| (digit.into(), symbols.name(digit))),
        ));
        for (place, cell) in grid.positions().enumerate() {
            let candidates = sudoku.pencilmarks().map(|marks| marks[place]);
            let digits = match (sudoku.board()[cell], solution) {
                (0, None) => Vec::from_iter(
                    candidates.filter(|own| own.len() < size).unwrap_or_default().iter(),
                ),
                (0, Some(_)) => Vec::new(),
                (given, _) => vec![given],
            };
            model.show(Mark::clue(
                [cell],
                Vec::from_iter(digits.iter().map(|&own| symbols.name(own))).join(" "),
            ));
        }
        let digits = grid.cells().iter().zip(solution.map_or(&[][..], Board::digits));
        let digits =
            HashMap::<_, _>::from_iter(digits.map(|(var, &digit)| (var.index(), digit.into())));
        model.drawing(|var| digits.get(&var.index()).copied())
    }

    /// Its title and its author, if it has them.
    pub(crate) fn heading(&self) -> String {
        let notes = self.notes.clone().unwrap_or_default();
        let title = if notes.title.is_empty() { SUDOKU.0 } else { &notes.title };
        if notes.author.is_empty() {
            title.to_owned()
        } else {
            format!("{title}, by {}", notes.author)
        }
    }

    /// The name and the words of each of its rules, once.
    pub(crate) fn named_rules(&self) -> Vec<(&'static str, &'static str)> {
        let mut rules = vec![SUDOKU];
        rules.extend(self.sudoku().pencilmarks().map(|_| PENCILMARKS));
        for Marking { kind, .. } in self.sudoku().markings() {
            let rule = (kind.definition().noun, kind.meaning());
            rules.extend((!rules.contains(&rule)).then_some(rule));
        }
        rules
    }

    /// Sentences for what its drawing does not tell: its digits, which rules it has, and what some marks are.
    pub(crate) fn legends(&self) -> Vec<String> {
        let (sudoku, mut legends) = (self.sudoku(), Vec::new());
        let size = sudoku.shape().size();
        let digits = Vec::from_iter((1..=size as u8).map(|digit| self.symbols().name(digit)));
        if *self.symbols() != Symbols::default() {
            legends.push(format!("Its digits are {}.", digits.join(" ")));
        } else if size != 9 {
            legends.push(format!("Its digits are 1 to {size}."));
        }
        let names = Vec::from_iter(self.named_rules().into_iter().skip(1).map(|rule| rule.0));
        legends.extend((!names.is_empty()).then(|| format!("With: {}.", names.join(", "))));
        let markings = sudoku.markings();
        legends.extend(
            markings
                .iter()
                .filter(|own| !own.is_plain_among(markings))
                .map(|own| own.in_full(size)),
        );
        legends
    }
}

impl Marking {
    fn marks(&self) -> Vec<Mark> {
        (self.kind.definition().marks)(self)
    }

    /// Whether its marks tell all of it, even without their colours.
    fn is_plain_among(&self, all: &[Self]) -> bool {
        let (definition, marks) = (self.kind.definition(), self.marks());
        let look = |marks: &[Mark]| marks.first().map(|mark| (mark.kind, mark.cells.len() == 1));
        let is_alike =
            |other: &Self| other.kind != self.kind && look(&other.marks()) == look(&marks);
        let hides_numbers =
            !self.numbers.is_empty() && marks.iter().all(|mark| mark.text.is_empty());
        match definition.form {
            Form::Switch | Form::Regions | Form::Row | Form::Column => true,
            Form::TwoShapes | Form::Groups => false,
            _ if marks.is_empty() || hides_numbers => false,
            // Those that f-puzzles draws itself have a look that players know.
            _ => matches!(definition.link, Link::Key(_)) || !all.iter().any(is_alike),
        }
    }

    fn in_full(&self, size: usize) -> String {
        let definition = self.kind.definition();
        let names = |cells: &[Cell]| Vec::from_iter(cells.iter().copied().map(cell_name)).join(" ");
        let groups = match definition.form {
            Form::Groups => self.groups(),
            Form::TwoShapes => self.cells.chunks(self.cells.len() / 2).map(Vec::from).collect(),
            _ => Vec::new(),
        };
        let details = match definition.numbers {
            _ if !groups.is_empty() => {
                Vec::from_iter(groups.iter().map(|own| names(own))).join("; ")
            }
            Numbers::List(key) => format!("{key} {:?}", self.numbers),
            _ => return self.legend(size),
        };
        format!("There is {self}: {details}.")
    }
}
