//! What the views on a model's board show, by place.

use std::collections::BTreeMap;

use super::Figure;
use crate::domain::{Atom, Var};
use crate::model::Model;

type Place = (usize, usize);

/// The values on a board, as far as they are known. A line goes by its two ends, the earlier first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filling {
    /// By `(row, column)`.
    pub cells: BTreeMap<(usize, usize), i64>,
    /// How many lines join the centres of two neighbouring cells.
    pub lines: BTreeMap<(Place, Place), i64>,
    /// The same for two neighbouring corners. A corner goes by the cell below and to the right of it.
    pub sides: BTreeMap<(Place, Place), i64>,
}

impl Model {
    /// The variables of the views that it [shows](Self::show), layers aside.
    pub fn shown_vars(&self) -> Vec<Var> {
        let indices = self.picture().figures.iter().flat_map(Figure::vars).collect::<Vec<_>>();
        indices.into_iter().map(|index| self.all_vars()[index]).collect()
    }

    /// What its views of cells, lines and sides show for these values. A long line is split at each cell.
    pub fn filling(&self, value_of: impl Fn(Var) -> Option<i64>) -> Filling {
        let (mut filling, value) =
            (Filling::default(), |index: usize| value_of(self.all_vars()[index]));
        for figure in self.picture().figures {
            let (known, lines) = match figure {
                Figure::Cells { cells, .. } | Figure::Colours { cells } => {
                    filling
                        .cells
                        .extend(cells.into_iter().filter_map(|(var, at)| Some((at, value(var)?))));
                    continue;
                }
                Figure::Links { lines } => (&mut filling.lines, lines),
                Figure::Sides { lines } => (&mut filling.sides, lines),
                _ => continue,
            };
            for (var, from, to) in lines {
                let Some(count) = value(var) else { continue };
                steps(from.min(to), from.max(to)).for_each(|step| _ = known.insert(step, count));
            }
        }
        filling
    }

    /// The reverse: what `filling` says of its variables, and then what is filled in where it has none. Of a long line,
    /// each part that is filled in counts.
    pub fn entries(&self, filling: &Filling) -> (Vec<Atom>, Filling) {
        let (mut entries, mut strays) = (Vec::new(), filling.clone());
        let mut enter = |var: usize, value: Option<&i64>| {
            entries.extend(value.map(|&own| Atom::equal(self.all_vars()[var], own)))
        };
        for figure in self.picture().figures {
            let (known, stray, lines) = match figure {
                Figure::Cells { cells, .. } | Figure::Colours { cells } => {
                    cells
                        .iter()
                        .for_each(|(var, at)| enter(*var, strays.cells.remove(at).as_ref()));
                    continue;
                }
                Figure::Links { lines } => (&filling.lines, &mut strays.lines, lines),
                Figure::Sides { lines } => (&filling.sides, &mut strays.sides, lines),
                _ => continue,
            };
            for (var, from, to) in lines {
                for step in steps(from.min(to), from.max(to)) {
                    stray.remove(&step);
                    enter(var, known.get(&step));
                }
            }
        }
        entries.dedup();
        strays.cells.retain(|_, value| *value != 0);
        [&mut strays.lines, &mut strays.sides]
            .into_iter()
            .for_each(|lines| lines.retain(|_, count| *count != 0));
        (entries, strays)
    }
}

/// A line that is neither level nor upright is one step.
fn steps(from: Place, to: Place) -> impl Iterator<Item = (Place, Place)> {
    let next = move |(row, col): Place| match (from.0 == to.0, from.1 == to.1) {
        (true, _) => (row, col + 1),
        (_, true) => (row + 1, col),
        _ => to,
    };
    let starts = std::iter::successors(Some(from), move |&at| Some(next(at)));
    starts.take_while(move |&at| at != to).map(move |at| (at, next(at)))
}
