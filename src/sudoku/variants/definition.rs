//! What an entry of the catalogue consists of.

use super::form::Form;
use super::site::Site;
use super::{Kind, Marking};
use crate::sudoku::{Cell, House};
use crate::{Mark, Rule};

/// Makes `Kind` from the entries. The first line of each one's comment is its meaning, in a player's words.
macro_rules! kinds {
    ($(#[doc = $meaning:literal] $(#[doc = $more:literal])* $kind:ident => $definition:expr;)*) => {
        /// A kind of [`Variant`](super::Variant). [`on`](Self::on) and [`with`](Self::with) make a variant of it.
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

/// The numbers that a marking has, with their key in a puzzle file.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(feature = "links", feature = "toml")), expect(dead_code))]
pub enum Numbers {
    Without,
    Optional(&'static str),
    /// If it is left out, it follows from the size.
    Usually(&'static str, fn(u32) -> u32),
    Required(&'static str),
    List(&'static str),
    /// The length of each of its groups.
    Lengths,
}

/// How f-puzzles' JSON states a kind.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "links"), expect(dead_code))]
pub enum Link {
    Never,
    /// Under this key, which the editor and SudokuPad both know.
    Key(&'static str),
    /// As the editor's plug-ins do: under this name in lower case without spaces, and again as a
    /// drawing that says which name it is from.
    Plugin(&'static str),
}

/// How a marking becomes rules of the model.
#[derive(Clone, Copy)]
pub enum Rules {
    /// It only adds houses.
    None,
    One(fn(&Site) -> Rule),
    EachCell(fn(&Site, Cell) -> Rule),
    /// Rules all over the grid, with their names.
    Many(fn(&Site) -> Vec<(String, Rule)>),
}

#[cfg_attr(not(feature = "links"), expect(dead_code))]
pub struct Definition {
    /// In a puzzle file.
    pub key: &'static str,
    pub noun: &'static str,
    pub form: Form,
    pub numbers: Numbers,
    pub link: Link,
    /// The words by which a setter's written rules name it.
    pub names: &'static str,
    /// Those in which they restate it, beyond its meaning.
    pub words: &'static str,
    /// How a hint recalls it, where `{rule}` is its name; or empty if its meaning serves.
    pub reminder: &'static str,
    pub need: &'static str,
    /// Whether a marking has what it needs, on a grid of this size.
    pub is_met: fn(&Marking, usize) -> bool,
    /// Whether its cells all differ, so that they see each other.
    pub is_distinct: bool,
    /// Whether it only compares digits with each other, unless it has an optional number.
    pub is_relative: bool,
    /// The steps, down and across, between any two cells that it makes differ.
    pub moves: &'static [(usize, isize)],
    /// The signs of which it says that none is missing.
    pub all_given: &'static [Kind],
    /// The houses that it adds to these, on a grid of this size.
    pub houses: fn(&Marking, &[House], usize) -> Vec<House>,
    pub marks: fn(&Marking) -> Vec<Mark>,
    pub rules: Rules,
}

impl Definition {
    pub(super) fn new(key: &'static str, noun: &'static str, form: Form) -> Self {
        let has_groups = matches!(form, Form::Groups | Form::Regions);
        Self {
            key,
            noun,
            form,
            numbers: if has_groups { Numbers::Lengths } else { Numbers::Without },
            link: Link::Never,
            names: "",
            words: "",
            reminder: "",
            need: "",
            is_met: |_, _| true,
            is_distinct: false,
            is_relative: false,
            moves: &[],
            all_given: &[],
            houses: |_, _, _| Vec::new(),
            marks: |_| Vec::new(),
            rules: Rules::None,
        }
    }

    pub(super) fn numbers(self, numbers: Numbers) -> Self {
        Self { numbers, ..self }
    }

    pub(super) fn link(self, link: Link) -> Self {
        Self { link, ..self }
    }

    pub(super) fn called(self, names: &'static str, words: &'static str) -> Self {
        Self { names, words, ..self }
    }

    pub(super) fn reminder(self, reminder: &'static str) -> Self {
        Self { reminder, ..self }
    }

    pub(super) fn needs(self, need: &'static str, is_met: fn(&Marking, usize) -> bool) -> Self {
        Self { need, is_met, ..self }
    }

    pub(super) fn relative(self) -> Self {
        Self { is_relative: true, ..self }
    }

    pub(super) fn distinct(self) -> Self {
        Self { is_distinct: true, ..self }
    }

    pub(super) fn moves(self, moves: &'static [(usize, isize)]) -> Self {
        Self { moves, ..self }
    }

    pub(super) fn all_given(self, all_given: &'static [Kind]) -> Self {
        Self { all_given, ..self }
    }

    pub(super) fn houses(self, houses: fn(&Marking, &[House], usize) -> Vec<House>) -> Self {
        Self { houses, ..self }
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

    pub(super) fn rules(self, rules: fn(&Site) -> Vec<(String, Rule)>) -> Self {
        Self { rules: Rules::Many(rules), ..self }
    }
}

impl Numbers {
    #[cfg(any(feature = "links", feature = "toml"))]
    pub fn key(self) -> Option<&'static str> {
        match self {
            Self::Without | Self::Lengths => None,
            Self::Optional(key) | Self::Usually(key, _) | Self::Required(key) | Self::List(key) => {
                Some(key)
            }
        }
    }

    /// What `marking` lacks to have such numbers.
    pub(super) fn lack(self, marking: &Marking) -> Option<String> {
        match (self, marking.numbers.len()) {
            (Self::Without, 1..) => Some("no number".into()),
            (Self::Optional(key) | Self::Usually(key, _), 2..) | (Self::Required(key), 0 | 2..) => {
                Some(format!("one number, its {key}"))
            }
            (Self::Lengths, count)
                if count < 2 || marking.numbers.contains(&0) || !marking.has_lengths() =>
            {
                Some("two or more groups of cells".into())
            }
            _ => None,
        }
    }
}

#[cfg(feature = "links")]
impl Link {
    pub fn key(self) -> Option<String> {
        match self {
            Self::Never => None,
            Self::Key(key) => Some(key.into()),
            Self::Plugin(name) => Some(name.to_lowercase().replace(' ', "")),
        }
    }
}
