//! The kinds whose board is divided by borders.

use std::collections::{BTreeMap, BTreeSet};

use backtrail::puzzle::rules::{Division, Twins};
use backtrail::puzzle::{Cell, Clue, KINDS, Kind, Puzzle, Symbol};
use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Direction, Filling};
use fastrand::Rng;

use super::{agrees, arrow, flood, number, scatter, step};
use crate::brute_force::compare;

type Area = BTreeSet<Cell>;

fn is_connected(area: &Area) -> bool {
    area.first().is_some_and(|&first| flood(first, |_, _, next| area.contains(&next)) == *area)
}

/// Every division into connected areas of which each `is_region`.
fn divisions(puzzle: &Puzzle, is_region: impl Fn(&Puzzle, &Area) -> bool) -> Vec<Filling> {
    let cells = Vec::from_iter(puzzle.cells());
    let area = |set: u32| {
        Area::from_iter((0..cells.len()).filter(|at| set >> at & 1 == 1).map(|at| cells[at]))
    };
    let fits = |area: Area| is_region(puzzle, &area) && is_connected(&area);
    let regions = Vec::from_iter((1..1 << cells.len()).filter(|&set| fits(area(set))));
    let (mut open, mut all) = (vec![(0_u32, BTreeMap::new())], Vec::new());
    while let Some((covered, region_of)) = open.pop() {
        let first = covered.trailing_ones();
        if first as usize == cells.len() {
            let pairs = puzzle.neighbours().concat().into_iter();
            let side = |(a, b): (Cell, Cell)| {
                ((b, (a.0 + 1, a.1 + 1)), (region_of[&a] != region_of[&b]).into())
            };
            all.push(Filling { sides: pairs.map(side).collect(), ..Filling::default() });
        }
        for &set in
            regions.iter().filter(|&&set| set.trailing_zeros() == first && set & covered == 0)
        {
            let more = area(set).into_iter().map(|cell| (cell, set));
            open.push((covered | set, region_of.clone().into_iter().chain(more).collect()));
        }
    }
    all
}

fn clues<'a>(puzzle: &'a Puzzle, area: &'a Area) -> impl Iterator<Item = (Cell, &'a Clue)> {
    area.iter().filter_map(|cell| Some((*cell, puzzle.clues.get(cell)?)))
}

/// How many rows it has cells in, and how many columns.
fn extent(area: &Area) -> (usize, usize) {
    let count = |part: fn(&Cell) -> usize| BTreeSet::from_iter(area.iter().map(part)).len();
    (count(|cell| cell.0), count(|cell| cell.1))
}

#[test]
fn shikaku() {
    let clue = |rng: &mut Rng| if rng.bool() { Clue::of(None) } else { number(rng, 1..=4) };
    let is_region = |puzzle: &Puzzle, area: &Area| {
        matches!(Vec::from_iter(clues(puzzle, area))[..], [(_, clue)] if agrees(clue, area.len()))
            && extent(area).0 * extent(area).1 == area.len()
    };
    compare(
        "shikaku",
        60,
        |rng, board| scatter(board(rng.usize(1..=3), rng.usize(3..=4)), rng, 3, clue),
        |puzzle| divisions(puzzle, is_region),
        |_, _| true,
    );
}

#[test]
fn sashigane() {
    let clue = |rng: &mut Rng| match rng.u8(..5) {
        0 => Clue::of(None),
        1 => Symbol::Circle.into(),
        2 => Clue { symbol: Some(Symbol::Circle), ..Clue::of(rng.i64(3..=5)) },
        _ => arrow(rng, Clue::default()),
    };
    let is_region = |puzzle: &Puzzle, area: &Area| {
        let ways = |cell| {
            let goes_on =
                |&way: &Direction| step(cell, way).is_some_and(|next| area.contains(&next));
            Vec::from_iter(Direction::ALL.into_iter().filter(goes_on))
        };
        let is_bend = |cell: Cell| {
            area.iter().all(|other| other.0 == cell.0 || other.1 == cell.1)
                && matches!(ways(cell)[..], [one, other] if one != other.opposite())
        };
        area.iter().any(|&cell| is_bend(cell))
            && clues(puzzle, area).all(|(cell, clue)| {
                clue.arrow.is_none_or(|way| ways(cell) == [way])
                    && clue.symbol.is_none_or(|_| is_bend(cell) && agrees(clue, area.len()))
            })
    };
    compare(
        "sashigane",
        60,
        |rng, board| scatter(board(rng.usize(2..=3), 4), rng, 6, clue),
        |puzzle| divisions(puzzle, is_region),
        |_, _| true,
    );
}

/// The same for all areas of one shape.
fn outline(area: &Area) -> Option<Vec<(i64, i64)>> {
    let mut cells = Vec::from_iter(area.iter().map(|&(row, col)| (row as i64, col as i64)));
    let image = |turns| {
        cells
            .iter_mut()
            .for_each(|(a, b)| (*a, *b) = if turns == 4 { (*b, *a) } else { (*b, -*a) });
        cells.sort_unstable();
        Vec::from_iter(cells.iter().map(|cell| (cell.0 - cells[0].0, cell.1 - cells[0].1)))
    };
    (0..8).map(image).min()
}

/// Half of its cells are grey, often in a block.
fn chocolate(mut puzzle: Puzzle, rng: &mut Rng) -> Puzzle {
    puzzle = scatter(puzzle, rng, 8, |rng| number(rng, 1..=4));
    let (mut cells, blur) = (Vec::from_iter(puzzle.cells()), rng.usize(1..8));
    cells.sort_by_cached_key(|cell| cell.1 + rng.usize(..blur));
    for &cell in &cells[..cells.len() / 2] {
        puzzle.clues.entry(cell).or_default().symbol = Some(Symbol::Grey);
    }
    puzzle
}

fn is_grey(puzzle: &Puzzle, cell: &Cell) -> bool {
    puzzle.clues.get(cell).is_some_and(|clue| clue.symbol.is_some())
}

#[test]
fn double_choco() {
    let is_region = |puzzle: &Puzzle, area: &Area| {
        let (grey, white): (Area, Area) = area.iter().partition(|cell| is_grey(puzzle, cell));
        grey.len() == white.len()
            && clues(puzzle, area).all(|(_, clue)| agrees(clue, grey.len()))
            && is_connected(&grey)
            && outline(&grey) == outline(&white)
    };
    compare(
        "dbchoco",
        60,
        |rng, board| chocolate(board(rng.usize(1..=3), 4), rng),
        |puzzle| divisions(puzzle, is_region),
        |_, _| true,
    );
}

#[test]
fn twins_keep_every_solution_and_give_true_reasons() {
    let kind = Kind::find("dbchoco", KINDS).unwrap();
    let checked = check_constraint(Consistency::Sound, |case| {
        let rng = &mut Rng::with_seed(case.number(0..=1 << 30) as u64);
        let (height, width) = [(1, 6), (2, 3), (3, 2), (2, 4)][rng.usize(..4)];
        let puzzle = chocolate(Puzzle::new(kind, height, width).unwrap(), rng);
        let grey = puzzle.cells().filter(|cell| is_grey(&puzzle, cell));
        Twins::new(&Division::shown(&puzzle, case.model()), grey, puzzle.numbers())
    });
    checked.unwrap();
}
