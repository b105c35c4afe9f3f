//! A model's board as text for a terminal, or as SVG. It all comes from the model's picture.
//!
//! `views` reads the picture into a [`Drawing`], `layout` decides what stands where, and `terminal` and `svg`
//! each draw a layout.

mod geometry;
mod layout;
mod svg;
mod terminal;
mod views;

use std::collections::HashSet;
use std::fmt;

use self::geometry::{Cell, Point};
use self::layout::Layout;
use crate::domain::Var;
use crate::model::{Mark, Model, Solution};

const TOO_LARGE: &str = "The board is too large to draw.";

/// A model's board with its marks, and the values that are known. It prints with box characters, and
/// [`svg`](Self::svg) draws it for paper.
///
/// ```
/// use backtrail::{Mark, Model};
///
/// let mut model = Model::new();
/// model.bool_grid(1, 3);
/// model.show(Mark::clue([(0, 1)], 1));
/// let drawing = model.drawing(|var| Some((model.name(var) == "r1c1").into()));
/// assert_eq!(drawing.to_string(), "┏━━━━━━┓\n┃██ 1 ·┃\n┗━━━━━━┛\n");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Drawing {
    height: usize,
    width: usize,
    entries: Vec<Entry>,
    strokes: Vec<Stroke>,
    marks: Vec<Mark>,
    /// Variables go by their indices, as in a picture.
    doubted: HashSet<usize>,
}

/// What a variable puts in a cell.
#[derive(Clone, Debug)]
struct Entry {
    var: usize,
    cell: Cell,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Nothing,
    Shading,
    Value(String),
    Symbol(String),
    /// A colour's number, and its name. Neighbours that differ in either, or in `piece`, have a wall between them.
    Colour {
        number: i64,
        name: String,
        piece: Option<usize>,
    },
}

/// A variable that says how many lines join two points.
#[derive(Clone, Copy, Debug)]
struct Stroke {
    var: usize,
    from: Point,
    to: Point,
    count: u8,
}

impl Model {
    /// Its board, with the values that `value_of` knows. So `|_| None` draws the blank puzzle.
    ///
    /// It has the marks, and the views of cells and lines that the model [shows](Self::show), or else its first
    /// grid. It has no graphs, tasks or layers. A board of over 250,000 cells is drawn as a notice.
    pub fn drawing(&self, value_of: impl Fn(Var) -> Option<i64>) -> Drawing {
        views::draw(self, &value_of)
    }
}

impl Solution {
    /// The model's [board](Model::drawing) with these values.
    pub fn drawing(&self) -> Drawing {
        self.model().drawing(|var| Some(self.get(var)))
    }
}

impl Drawing {
    /// Shows the cells and lines of `vars` as open, whatever their values: with a `?` in text, and a tint in SVG.
    pub fn doubting(mut self, vars: impl IntoIterator<Item = Var>) -> Self {
        self.doubted.extend(vars.into_iter().map(Var::index));
        self
    }

    /// How many cells it has, down or across.
    #[cfg(feature = "cli")]
    pub(crate) fn longest_side(&self) -> usize {
        self.height.max(self.width)
    }

    /// A whole SVG file, which may also stand in an HTML page.
    pub fn svg(&self) -> String {
        Layout::of(self).map_or_else(|| svg::notice(TOO_LARGE), |layout| svg::draw(&layout))
    }
}

/// Each line ends with a line break. A model with no board has no lines.
impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Layout::of(self) {
            Some(layout) => f.write_str(&terminal::draw(&layout)),
            None => writeln!(f, "{TOO_LARGE}"),
        }
    }
}

/// `text` as it stands in an element of XML or HTML, or in an attribute's single quotes.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace("]]>", "]]&gt;").replace('\'', "&#39;")
}
