//! A division of the board into regions, as the borders that are drawn between them.

use crate::puzzle::{Cell, Puzzle, name};
use crate::{Model, Var, View, all, any};

/// A Boolean for each two neighbouring cells, which is true if a border separates them.
#[derive(Clone, Debug)]
pub struct Division {
    size: Cell,
    borders: Vec<((Cell, Cell), Var<bool>)>,
}

impl Division {
    /// New borders, which `model` shows. Rules must say where they go.
    pub fn shown(puzzle: &Puzzle, model: &mut Model) -> Self {
        let border = |(a, b)| {
            let (first, second) = (name(a), name(b));
            let border = model.bool(format!("{first}|{second}"));
            let apart = format!("a border separates {first} from {second}");
            let together = format!("{first} and {second} are in one region");
            model.words([border], [(true, "a border"), (false, "no border")]);
            model.sentences(border, [(true, apart), (false, together)]);
            ((a, b), border)
        };
        let borders = Vec::from_iter(puzzle.neighbours().concat().into_iter().map(border));
        let side = |&((a, b), border): &((Cell, Cell), _)| ((b, (a.0 + 1, a.1 + 1)), border);
        model.show(View::sides::<bool>(borders.iter().map(side)));
        Self { size: puzzle.size(), borders }
    }

    /// Adds the rules that no border ends inside the board without meeting another.
    pub fn no_loose_ends(&self, model: &mut Model) {
        for &((a, b), top) in self.borders.iter().filter(|own| own.0.0.0 == own.0.1.0) {
            if a.0 + 1 < self.size.0 {
                let (c, d) = ((a.0 + 1, a.1), (b.0 + 1, b.1));
                let sides = [top, self.between(a, c), self.between(b, d), self.between(c, d)];
                let goes_on =
                    |side: usize| sides[side].implies(any((1..4).map(|on| sides[(side + on) % 4])));
                model.rule(
                    format!("no border ends at the bottom right of {}", name(a)),
                    all((0..4).map(goes_on)),
                );
            }
        }
    }

    /// The height and the width of the board.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// Each two neighbours, the earlier first, with their border.
    pub fn borders(&self) -> &[((Cell, Cell), Var<bool>)] {
        &self.borders
    }

    /// The border between two cells.
    ///
    /// # Panics
    /// If they are not neighbours on the board.
    #[track_caller]
    pub fn between(&self, a: Cell, b: Cell) -> Var<bool> {
        let (pair, (height, width)) = ((a.min(b), a.max(b)), self.size);
        let ((row, col), is_level) = (pair.0, a.0 == b.0);
        let place = if is_level {
            row * (width - 1) + col
        } else {
            height * (width - 1) + row * width + col
        };
        match self.borders.get(place) {
            Some(&(own, border)) if own == pair => border,
            _ => panic!("{a:?} and {b:?} are not neighbours"),
        }
    }
}
