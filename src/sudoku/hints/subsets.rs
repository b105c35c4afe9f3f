//! Pairs, triples and quads. Each is some sets whose union is no larger than their number: cells and
//! their digits, or digits and their places.

use smallvec::SmallVec;

use super::{Hint, Position, Technique, words};
use crate::sudoku::Digits;

/// Gives `judge` each choice of `count` of the `sets` whose union has at most `most` members, and that
/// union, until it makes something of one.
pub(super) fn find_locked<T>(
    sets: impl Iterator<Item = (u8, Digits)>,
    (count, most): (usize, usize),
    mut judge: impl FnMut(Digits, Digits) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        sets: &[(u8, Digits)],
        (chosen, union): (Digits, Digits),
        (count, most): (usize, usize),
        judge: &mut impl FnMut(Digits, Digits) -> Option<T>,
    ) -> Option<T> {
        if union.len() > most {
            return None;
        } else if chosen.len() == count {
            return judge(chosen, union);
        }
        sets.iter().enumerate().find_map(|(index, &(key, set))| {
            let grown = (chosen | Digits::from_iter([key]), union | set);
            extend(&sets[index + 1..], grown, (count, most), judge)
        })
    }
    let small: SmallVec<[_; 16]> =
        sets.filter(|(_, set)| (1..=most).contains(&set.len())).collect();
    extend(&small, Default::default(), (count, most), &mut judge)
}

pub(super) fn naked(position: &Position, count: usize, technique: Technique) -> Option<Hint> {
    position.sudoku.houses().iter().find_map(|house| {
        let cells = || (0..).zip(house.cells().iter().copied());
        let sets = cells().map(|(at, cell)| (at, position.candidates(cell)));
        find_locked(sets, (count, count), |chosen, digits| {
            let side = |is_chosen| {
                cells()
                    .filter(move |&(at, _)| chosen.contains(at) == is_chosen)
                    .map(|(_, cell)| cell)
            };
            let removed = position.removable(side(false), digits)?;
            let (names, digits) = (words::cells(side(true)), position.words.digits(digits, "and"));
            let why = format!("In {}, {names} must hold {digits} between them.", house.name());
            Some(Hint::removing(technique, removed, &why, &position.words))
        })
    })
}

pub(super) fn hidden(position: &Position, count: usize, technique: Technique) -> Option<Hint> {
    find_hidden(position, count, technique, false)
}

/// One that leaves a hidden single in its house, and so can be seen without pencilmarks.
pub(super) fn direct_hidden(
    position: &Position,
    count: usize,
    technique: Technique,
) -> Option<Hint> {
    find_hidden(position, count, technique, true)
}

fn find_hidden(
    position: &Position,
    count: usize,
    technique: Technique,
    is_direct: bool,
) -> Option<Hint> {
    let all = position.digits();
    position.sudoku.houses().iter().find_map(|house| {
        let sets = all.iter().map(|digit| (digit, position.indices_of(digit, house)));
        find_locked(sets, (count, count), |digits, places| {
            let cells = places.iter().map(|at| house.cells()[usize::from(at)]);
            let removed = position.removable(cells.clone(), all - digits)?;
            if is_direct && !position.leaves_single(house, &removed) {
                return None;
            }
            let (names, digits) = (words::cells(cells), position.words.digits(digits, "and"));
            let why = format!(
                "{} has no places for {digits} but {names}.",
                words::capitalised(house.name())
            );
            Some(Hint::removing(technique, removed, &why, &position.words))
        })
    })
}
