//! What an entry of the catalogue consists of.

use super::Marking;
use super::site::Site;
use crate::sudoku::Cell;
use crate::{Mark, Rule};

/// Makes `Kind` from the entries. The first line of each one's comment is its meaning, in a player's words.
macro_rules! kinds {
    ($(#[doc = $meaning:literal] $(#[doc = $more:literal])* $kind:ident => $definition:expr;)*) => {
        /// A kind of [`Marking`](super::Marking). [`on`](Self::on) and [`with`](Self::with) make a variant of it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = $meaning] $(#[doc = $more])* $kind,)*
        }

        impl Kind {
            /// Every kind. Later releases may add more.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its rule, in one sentence.
            pub fn meaning(self) -> &'static str {
                match self {
                    $(Self::$kind => $meaning.trim(),)*
                }
            }

            pub(in crate::sudoku) fn definition(self) -> Definition {
                match self {
                    $(Self::$kind => $definition,)*
                }
            }
        }
    };
}
pub(super) use kinds;

/// How a marking's cells must lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// There are none: the rule is about the whole grid.
    Switch,
    /// Any cells, each with a rule of its own.
    Cells,
    Group,
    /// Two or more in order. It may cross itself, and is a loop if it ends where it starts.
    Line,
    /// Two that share a side.
    Pair,
    /// Four that share a corner.
    Corner,
    /// A whole row or column, from the side of the clue.
    FromEdge,
    /// A whole diagonal, from the side of the clue.
    Diagonal,
    TwoShapes,
}

/// The numbers that a marking has, with their key in a puzzle file.
#[derive(Clone, Copy)]
pub enum Numbers {
    Without,
    Optional(&'static str),
    Required(&'static str),
    /// At most one for each cell.
    Digits(&'static str),
}

/// How a marking becomes rules of the model.
#[derive(Clone, Copy)]
pub enum Rules {
    /// It only adds houses.
    None,
    One(fn(&Site) -> Rule),
    EachCell(fn(&Site, Cell) -> Rule),
    /// For any two cells of the grid that share a side.
    EachPair(fn(&Site, [Cell; 2]) -> Option<Rule>),
}

pub struct Definition {
    /// In a puzzle file.
    pub key: &'static str,
    /// In f-puzzles' JSON; empty if it has none.
    #[cfg_attr(not(feature = "links"), expect(dead_code))]
    pub link_key: &'static str,
    pub noun: &'static str,
    pub form: Form,
    pub numbers: Numbers,
    pub is_distinct: bool,
    pub need: &'static str,
    /// Whether a marking has what it needs, on a grid of this size.
    pub is_met: fn(&Marking, usize) -> bool,
    pub marks: fn(&Marking) -> Vec<Mark>,
    pub rules: Rules,
}

impl Definition {
    pub(super) fn new(
        key: &'static str,
        link_key: &'static str,
        noun: &'static str,
        form: Form,
    ) -> Self {
        let (numbers, rules) = (Numbers::Without, Rules::None);
        Self {
            key,
            link_key,
            noun,
            form,
            numbers,
            is_distinct: false,
            need: "",
            is_met: |_, _| true,
            marks: |_| Vec::new(),
            rules,
        }
    }

    pub(super) fn numbers(self, numbers: Numbers) -> Self {
        Self { numbers, ..self }
    }

    /// Says that its cells all differ, so that they see each other.
    pub(super) fn distinct(self) -> Self {
        Self { is_distinct: true, ..self }
    }

    pub(super) fn needs(self, need: &'static str, is_met: fn(&Marking, usize) -> bool) -> Self {
        Self { need, is_met, ..self }
    }

    pub(super) fn marks(self, marks: fn(&Marking) -> Vec<Mark>) -> Self {
        Self { marks, ..self }
    }

    pub(super) fn rule(self, rule: fn(&Site) -> Rule) -> Self {
        Self { rules: Rules::One(rule), ..self }
    }

    pub(super) fn each_cell(self, rule: fn(&Site, Cell) -> Rule) -> Self {
        Self { rules: Rules::EachCell(rule), ..self }
    }

    pub(super) fn each_pair(self, rule: fn(&Site, [Cell; 2]) -> Option<Rule>) -> Self {
        Self { rules: Rules::EachPair(rule), ..self }
    }
}

impl Numbers {
    pub fn key(self) -> Option<&'static str> {
        match self {
            Self::Without => None,
            Self::Optional(key) | Self::Required(key) | Self::Digits(key) => Some(key),
        }
    }
}

impl Form {
    /// What `cells`, which are on the grid, lack to have this form.
    pub(super) fn lack(self, cells: &[Cell], size: usize) -> Option<&'static str> {
        let (has_form, need) = match self {
            Self::Switch => (cells.is_empty(), "no cells"),
            Self::Cells | Self::Group => (!cells.is_empty(), "at least 1 cell"),
            Self::Line => (cells.len() >= 2, "at least 2 cells"),
            Self::Pair => (
                matches!(cells, [a, b] if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1),
                "two cells that share a side",
            ),
            Self::Corner => {
                let (top, left) = cells.iter().min().copied().unwrap_or_default();
                let is_near =
                    |&(row, col): &Cell| row <= top + 1 && (left..=left + 1).contains(&col);
                (cells.len() == 4 && cells.iter().all(is_near), "four cells around a corner")
            }
            Self::FromEdge => (
                heading(cells, size).is_some_and(|(down, across)| down * across == 0),
                "a whole row or column, from the side of its clue",
            ),
            Self::Diagonal => (
                heading(cells, size).is_some_and(|(down, across)| down * across != 0),
                "a whole diagonal, from the side of its clue",
            ),
            Self::TwoShapes => (
                !cells.is_empty() && cells.len().is_multiple_of(2),
                "two shapes with as many cells",
            ),
        };
        (!has_form).then_some(need)
    }
}

/// The step, down and across, by which `cells` cross the grid from edge to edge.
pub fn heading(cells: &[Cell], size: usize) -> Option<(isize, isize)> {
    let &first = cells.first()?;
    let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across)));
    steps.filter(|&step| step != (0, 0)).find(|&(down, across)| {
        ray(first, (-down, -across), size).count() == 1
            && ray(first, (down, across), size).eq(cells.iter().copied())
    })
}

/// The cells from `first` to the edge.
pub fn ray(first: Cell, (down, across): (isize, isize), size: usize) -> impl Iterator<Item = Cell> {
    let next =
        move |&(row, col): &Cell| row.checked_add_signed(down).zip(col.checked_add_signed(across));
    std::iter::successors(Some(first), next).take_while(move |&(row, col)| row.max(col) < size)
}
