//! Fish: a digit's places in some lines lie in as many lines across them, but perhaps for some *fins*.

use super::position::Indices;
use super::subsets::find_locked;
use super::{Hint, Position, Technique, words};
use crate::sudoku::{Cell, Digits, House, HouseKind};

/// One digit's places, along the rows or along the columns.
struct Lines<'a> {
    position: &'a Position<'a>,
    digit: u8,
    is_rows: bool,
    places: Vec<Indices>,
}

pub(super) fn plain(position: &Position, count: usize, technique: Technique) -> Option<Hint> {
    Lines::all(position).find_map(|lines| {
        find_locked((0..).zip(lines.places.iter().copied()), (count, count), |base, cover| {
            let others = (0..position.size() as u8).filter(|&line| !base.contains(line));
            let lines = &lines;
            let crossings =
                others.flat_map(|line| cover.iter().map(move |at| lines.cell(line, at)));
            let removed = position.removable(crossings, Digits::from_iter([lines.digit]))?;
            let why = format!("{}.", lines.words(base, cover));
            Some(Hint::removing(technique, removed, &why, &position.words))
        })
    })
}

/// The fins lie in one box, so only that box loses candidates. This takes in the sashimi fish.
pub(super) fn finned(position: &Position, count: usize, technique: Technique) -> Option<Hint> {
    let boxes = position.sudoku.houses().iter().filter(|house| house.kind() == HouseKind::Box);
    Lines::all(position).take_while(|_| position.has_time()).find_map(|lines| {
        boxes.clone().find_map(|house| lines.with_fins_in(house, count, technique))
    })
}

impl<'a> Lines<'a> {
    fn all(position: &'a Position) -> impl Iterator<Item = Self> {
        [HouseKind::Row, HouseKind::Column].into_iter().flat_map(move |kind| {
            position.digits().iter().map(move |digit| {
                let lines = position.sudoku.houses().iter().filter(|house| house.kind() == kind);
                let places = lines.map(|line| position.indices_of(digit, line)).collect();
                Self { position, digit, is_rows: kind == HouseKind::Row, places }
            })
        })
    }

    fn cell(&self, line: u8, across: u8) -> Cell {
        let (line, across) = (line.into(), across.into());
        if self.is_rows { (line, across) } else { (across, line) }
    }

    fn with_fins_in(&self, house: &House, count: usize, technique: Technique) -> Option<Hint> {
        let inside: Vec<(u8, u8)> = (self.position.places(house, self.digit))
            .map(
                |(row, col)| {
                    if self.is_rows { (row as u8, col as u8) } else { (col as u8, row as u8) }
                },
            )
            .collect();
        let inside_of =
            |line| inside.iter().filter(move |place| place.0 == line).map(|place| place.1);
        let targets: Indices = inside.iter().map(|&(_, across)| across).collect();
        targets.iter().find_map(|target| {
            let open = (0..).zip(&self.places).filter(|(_, places)| !places.is_empty());
            let sets = open.map(|(line, &places)| {
                (line, (places - inside_of(line).collect()) | Indices::from_iter([target]))
            });
            find_locked(sets, (count, count), |base, cover| {
                let select = |in_base: bool| -> Vec<Cell> {
                    let chosen = inside.iter().filter(|&&(line, across)| {
                        base.contains(line) == in_base && cover.contains(across) != in_base
                    });
                    chosen.map(|&(line, across)| self.cell(line, across)).collect()
                };
                let fins =
                    Some(select(true)).filter(|fins| !fins.is_empty() && cover.len() == count)?;
                let removed =
                    self.position.removable(select(false), Digits::from_iter([self.digit]))?;
                let why = format!(
                    "{}, but for {} in {}.",
                    self.words(base, cover),
                    words::cells(fins),
                    house.name()
                );
                Some(Hint::removing(technique, removed, &why, &self.position.words))
            })
        })
    }

    fn words(&self, base: Indices, cover: Indices) -> String {
        let numbers =
            |lines: Indices| words::list(lines.iter().map(|at| (at + 1).to_string()), "and");
        let (along, across) = if self.is_rows { ("rows", "columns") } else { ("columns", "rows") };
        let (symbol, base, cover) =
            (self.position.words.digit(self.digit), numbers(base), numbers(cover));
        format!("Every place for {symbol} in {along} {base} is in {across} {cover}")
    }
}
