//! Draws a board with box characters.
//!
//! A board has a row and a column of characters for its cells, and one for the gaps between them. If nothing lies
//! in the gaps but walls from one edge to the other, as in a plain Sudoku, it is *compact*: the empty gaps go.

mod lattice;
mod slot;

use std::collections::{BTreeMap, BTreeSet};

use self::lattice::Lattice;
use self::slot::{Alignment, Slot, Weight, width};
use super::geometry::{DOWN, LEFT, Point, RIGHT, UP};
use super::layout::{Caption, Layout, Ruling, arrow};

/// With wider cells and no gaps, a board would look squashed.
const WIDEST_COMPACT_CELL: usize = 3;

pub fn draw(layout: &Layout) -> String {
    if layout.squares.is_empty() {
        return String::new();
    }
    let lattice = Lattice::of(layout);
    let spacing = Spacing::of(layout, &lattice);
    let mut screen = Screen::default();
    for (row, &y) in (0..).zip(&spacing.rows) {
        let slots =
            (layout.start.x..=layout.end.x).map(|x| spacing.spell(&lattice, Point { y, x }));
        screen.put(row, 0, slots.collect());
    }
    layout.captions.iter().for_each(|caption| screen.add_caption(caption, &spacing, layout.end));
    screen.text()
}

/// Where the points of a board go among the characters.
struct Spacing {
    /// The `y` of each row that is drawn.
    rows: Vec<isize>,
    /// How many columns each `x` has.
    widths: BTreeMap<isize, usize>,
    /// Text stands at the right of its cell, and a space before each wall.
    is_tabular: bool,
}

impl Spacing {
    fn of(layout: &Layout, lattice: &Lattice) -> Self {
        let above = layout.captions.iter().filter(|caption| caption.way.y != 0);
        let longest_word = above.flat_map(words).map(|word| width(&word)).max().unwrap_or(0);
        let widest = |parity: isize, margin: fn(&Slot) -> usize| {
            let slots = lattice.0.iter().filter(|(point, _)| point.x.rem_euclid(2) == parity);
            slots.map(|(_, slot)| width(&slot.text) + margin(slot)).max().unwrap_or(0)
        };
        let narrow = widest(1, |slot| 1 + usize::from(slot.fill.is_some())).max(longest_word + 1);
        let walls = straight_walls(layout, lattice).filter(|_| narrow <= WIDEST_COMPACT_CELL);
        let (ys, xs) = (layout.start.y..=layout.end.y, layout.start.x..=layout.end.x);
        let Some((level, upright)) = walls else {
            let (cell, gap) = (widest(1, |_| 0).max(longest_word).max(3), widest(0, |_| 0).max(1));
            let widths = xs.map(|x| (x, if x % 2 == 0 { gap } else { cell })).collect();
            return Self { rows: ys.collect(), widths, is_tabular: false };
        };
        let is_tabular = lattice.0.values().all(|slot| slot.fill.is_none());
        let columns = |x| match x % 2 {
            0 if upright.contains(&x) => (x, 1 + usize::from(is_tabular && x > 0)),
            0 => (x, 0),
            _ => (x, narrow),
        };
        let rows = ys.filter(|y| y % 2 != 0 || level.contains(y)).collect();
        Self { rows, widths: xs.map(columns).collect(), is_tabular }
    }

    fn spell(&self, lattice: &Lattice, point: Point) -> String {
        let mut slot = lattice.0.get(&point).cloned().unwrap_or_default();
        if slot.is_bare() {
            slot.fill = lattice.fill_around(point);
        }
        self.fit(slot, point.x)
    }

    fn fit(&self, mut slot: Slot, x: isize) -> String {
        if self.is_tabular {
            slot.alignment = Alignment::Right;
        }
        match self.widths[&x] {
            0 => String::new(),
            columns => slot.spelt(columns),
        }
    }

    fn column(&self, x: isize) -> isize {
        self.widths.range(..x).map(|own| own.1).sum::<usize>() as isize
    }

    fn row(&self, y: isize) -> isize {
        self.rows.partition_point(|&own| own < y) as isize
    }
}

/// The `y` of each level wall and the `x` of each upright one, if the gaps hold nothing but walls right across.
fn straight_walls(
    layout: &Layout,
    lattice: &Lattice,
) -> Option<(BTreeSet<isize>, BTreeSet<isize>)> {
    let walls = Vec::from_iter(layout.walls.union(&layout.partitions));
    let level = BTreeSet::from_iter(walls.iter().map(|side| side.y).filter(|y| y % 2 == 0));
    let upright = BTreeSet::from_iter(walls.iter().map(|side| side.x).filter(|x| x % 2 == 0));
    let size = layout.end - layout.start;
    let sides = level.len() * size.x as usize + upright.len() * size.y as usize;
    let is_plain = |(point, slot): (&Point, &Slot)| {
        (point.is_centre() || slot.text.is_empty())
            && slot.arms.iter().all(|arm| matches!(arm, Weight::None | Weight::Heavy))
    };
    (layout.ruling == Ruling::Cells && 2 * walls.len() == sides && lattice.0.iter().all(is_plain))
        .then_some((level, upright))
}

/// Its lines, if it is above or below the board.
fn words(Caption { way, text, .. }: &Caption) -> Vec<String> {
    match *way {
        UP | DOWN => text.split_whitespace().map(str::to_owned).collect(),
        LEFT | RIGHT => vec![text.clone()],
        _ => vec![format!("{text}{}", arrow(-*way))],
    }
}

/// Pieces of text by row and column, which may be negative.
#[derive(Default)]
struct Screen(BTreeMap<isize, Vec<(isize, String)>>);

impl Screen {
    fn put(&mut self, row: isize, column: isize, text: String) {
        self.0.entry(row).or_default().push((column, text));
    }

    fn add_caption(&mut self, caption: &Caption, spacing: &Spacing, end: Point) {
        let Point { y, x } = caption.centre + caption.way + caption.way;
        let words = words(caption);
        let top = if y < 0 { -(words.len() as isize) } else { spacing.row(y) };
        for (row, text) in (top..).zip(words) {
            if x < 0 {
                self.put(row, -1 - width(&text) as isize, text);
            } else if x > end.x {
                self.put(row, spacing.column(end.x + 1) + 1, text);
            } else {
                self.put(row, spacing.column(x), spacing.fit(Slot { text, ..Slot::default() }, x));
            }
        }
    }

    fn text(self) -> String {
        let left = self.0.values().flatten().map(|piece| piece.0).min().unwrap_or(0);
        let line = |mut pieces: Vec<(isize, String)>| {
            pieces.sort_by_key(|piece| piece.0);
            let mut line = String::new();
            for (column, text) in pieces {
                line += &" ".repeat(((column - left) as usize).saturating_sub(width(&line)));
                line += &text;
            }
            format!("{}\n", line.trim_end())
        };
        self.0.into_values().map(line).collect()
    }
}
