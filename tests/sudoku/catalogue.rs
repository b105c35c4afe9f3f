//! Each kind of variant against brute force.

use backtrail::sudoku::{Board, Cell, Kind, Shape, Variant};
use backtrail::{Learning, Sudoku};
use fastrand::Rng;

use crate::checker::{all_hold, are_adjacent};
use crate::{brute_force, setter};

/// A jigsaw adds solutions too, and has its own tests.
fn kinds() -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(|&kind| kind != Kind::Jigsaw)
}

/// Any variant of this kind that the grid can have.
fn draw(kind: Kind, shape: Shape, rng: &mut Rng) -> Variant {
    let size = shape.size();
    loop {
        let (length, first) = (rng.usize(..=size + 1), (rng.usize(..size), rng.usize(..size)));
        let turn = |rng: &mut Rng| (rng.isize(-1..=1), rng.isize(-1..=1));
        let (mut step, is_straight) = (turn(rng), rng.bool());
        let next = |&(row, col): &Cell| {
            step = if is_straight { step } else { turn(rng) };
            let next = row.checked_add_signed(step.0).zip(col.checked_add_signed(step.1));
            next.filter(|&next| next != (row, col) && next.0.max(next.1) < size)
        };
        let mut cells: Vec<Cell> = std::iter::successors(Some(first), next).take(length).collect();
        let may_close = |last: &Cell| last.0.abs_diff(first.0).max(last.1.abs_diff(first.1)) == 1;
        if cells.len() > 2 && cells.last().is_some_and(may_close) && rng.bool() {
            cells.push(first);
        }
        let digits =
            |count, rng: &mut Rng| Vec::from_iter((0..count).map(|_| rng.u32(1..=size as u32)));
        let numbers = match kind {
            Kind::PillArrow => vec![2],
            Kind::Quadruple => digits(rng.u8(1..=4), rng),
            Kind::PairLine => digits(20, rng),
            Kind::LookAndSay => {
                digits(2, rng).into_iter().flat_map(|digit| [rng.u32(..3), digit]).collect()
            }
            Kind::Anagrams | Kind::EqualSums => {
                (0..rng.u8(2..=3)).map(|_| rng.u32(1..=3)).collect()
            }
            _ => (0..rng.u8(..2)).map(|_| rng.u32(0..=4 * size as u32)).collect(),
        };
        let variant = kind.with(cells, numbers);
        if variant.check(shape).is_ok() {
            return variant;
        }
    }
}

/// The dots or signs that a rule which says that all are given needs for `solved`.
fn signs(kind: Kind, solved: &Board) -> Vec<Variant> {
    let cells = solved.shape().cells();
    let pairs = cells.clone().flat_map(|a| {
        cells.clone().filter(move |&b| a < b && are_adjacent(a, b)).map(move |b| [a, b])
    });
    let sign = |pair: [Cell; 2]| {
        let [a, b] = pair.map(|cell| u32::from(solved[cell]));
        match kind {
            Kind::AllWhiteDotsGiven if a.abs_diff(b) == 1 => Some(Kind::Difference.with(pair, [1])),
            Kind::AllBlackDotsGiven if a == 2 * b || b == 2 * a => {
                Some(Kind::Ratio.with(pair, [2]))
            }
            Kind::AllDotsGiven if a.abs_diff(b) == 1 => Some(Kind::WhiteDot.on(pair)),
            Kind::AllDotsGiven if a == 2 * b || b == 2 * a => Some(Kind::BlackDot.on(pair)),
            Kind::AllXvGiven if a + b == 5 || a + b == 10 => Some(Kind::Xv.with(pair, [a + b])),
            _ => None,
        }
    };
    pairs.filter_map(sign).collect()
}

fn solutions(sudoku: &Sudoku, learning: Learning) -> Vec<Vec<u8>> {
    let mut search = sudoku.search();
    let found = sudoku.load(search.learning(learning)).solutions();
    let mut found: Vec<_> =
        found.map(|found| sudoku.read(&found.unwrap()).digits().to_vec()).collect();
    found.sort();
    found
}

/// Puzzles with a variant of this kind, each with its solutions, and whether it ruled any grid out.
fn puzzles(kind: Kind, rounds: u64) -> impl Iterator<Item = (Sudoku, Vec<Vec<u8>>, bool)> {
    (0..rounds).map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let size = if seed % 3 == 0 || kind == Kind::Windoku { 4 } else { 6 };
        let shape = Shape::of_size(size).unwrap();
        let blank = Sudoku::new(Board::empty(shape));
        // Random grids hardly ever obey a rule for the whole grid, and for some rules no small grid does.
        let obeying = blank.clone().with_variants([kind.on([])]).ok();
        let solved = obeying.and_then(|ruled| setter::fill(&ruled, &mut rng));
        let solved = solved.or_else(|| setter::fill(&blank, &mut rng)).unwrap();
        let mut tries =
            (0..300).map(|_| [signs(kind, &solved), vec![draw(kind, shape, &mut rng)]].concat());
        let any = tries.next().unwrap();
        let variants =
            tries.find(|variants| seed % 4 > 0 && all_hold(variants, &solved)).unwrap_or(any);
        let plain = blank
            .with_givens(&setter::givens(
                &solved,
                if shape.size() == 4 { 0.0 } else { 0.3 },
                &mut rng,
            ))
            .unwrap();
        let mut expected = brute_force::solutions(&plain, usize::MAX);
        let before = expected.len();
        expected.retain(|digits| all_hold(&variants, &Board::new(shape, digits).unwrap()));
        let narrows = (1..before).contains(&expected.len());
        (plain.with_variants(variants).unwrap(), expected, narrows)
    })
}

#[test]
fn each_kind_agrees_with_brute_force() {
    for kind in kinds() {
        let mut has_narrowed = false;
        for (sudoku, expected, narrows) in puzzles(kind, 12) {
            for learning in [Learning::Off, Learning::On] {
                assert!(solutions(&sudoku, learning) == expected, "{sudoku:?}");
            }
            has_narrowed |= narrows;
        }
        assert!(has_narrowed, "{kind:?} never kept some grids and ruled out others");
    }
}

#[test]
fn hints_are_true_of_every_solution() {
    for kind in kinds() {
        for (sudoku, expected, _) in puzzles(kind, 2) {
            for hint in sudoku.analyse().hints().take(12).map(Result::unwrap) {
                for digits in &expected {
                    let board = Board::new(sudoku.shape(), digits).unwrap();
                    let is_there = |&(cell, digit): &(Cell, u8)| board[cell] == digit;
                    let is_true =
                        hint.placed().iter().all(is_there) && !hint.removed().iter().any(is_there);
                    assert!(is_true, "{hint}: {sudoku:?}");
                }
            }
        }
    }
}

/// A sum over `cells` that `solved` has.
fn sum_in(solved: &Board, cells: Vec<Cell>) -> Variant {
    let total: u32 = cells
        .iter()
        .map(|&cell| u32::from(solved.digits()[cell.0 * solved.shape().size() + cell.1]))
        .sum();
    Kind::Sum.with(cells, [total])
}

#[test]
fn sums_that_crowd_each_other_are_joined_and_lose_no_solution() {
    let blank = Sudoku::new(Board::empty(Shape::of_size(6).unwrap()));
    let mut joined = 0;
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let solved = setter::fill(&blank, &mut rng).unwrap();
        let diagonal = |shift| (0..5).map(|row| (row, row + shift)).collect();
        let variants = [0, 1].map(|shift| sum_in(&solved, diagonal(shift)));
        let plain = blank.clone().with_givens(&setter::givens(&solved, 0.25, &mut rng)).unwrap();
        let mut expected = brute_force::solutions(&plain, usize::MAX);
        expected.retain(|digits| all_hold(&variants, &Board::new(plain.shape(), digits).unwrap()));
        let sudoku = plain.with_variants(variants).unwrap();
        assert!(solutions(&sudoku, Learning::Off) == expected, "{sudoku:?}");
        joined +=
            sudoku.model().rules().filter(|rule| rule.to_string().ends_with("together")).count();
    }
    assert!(joined > 0);
}

/// Only a search that has got stuck turns to the store whose sums know which cells differ.
#[test]
fn a_hard_puzzle_of_sums_has_the_same_solutions_in_every_store() {
    let mut restarts = 0;
    for seed in 0..12 {
        let solved = setter::fill(&Sudoku::empty(), &mut Rng::with_seed(seed)).unwrap();
        let falling = (0..7).map(|shift| (0..9 - shift).map(|row| (row, row + shift)).collect());
        let bent = (0..7).flat_map(|row| {
            [0, 3, 6]
                .map(|col| vec![(row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col + 2)])
        });
        let variants = falling.chain(bent).map(|cells| sum_in(&solved, cells));
        let sudoku = Sudoku::empty().with_variants(variants).unwrap();
        let found = solutions(&sudoku, Learning::Off);
        assert!(found.contains(&solved.digits().to_vec()));
        assert!(found == solutions(&sudoku, Learning::On), "{sudoku:?}");
        let mut search = sudoku.search();
        assert_eq!(sudoku.load(search.learning(Learning::Off)).count(), Ok(found.len() as u64));
        restarts += search.stats().restarts;
    }
    assert!(restarts > 0);
}

#[cfg(all(feature = "links", feature = "toml"))]
#[test]
fn files_and_links_keep_the_solutions() {
    use backtrail::sudoku::{Entry, Reader, Website};

    let mut never_linked = Vec::new();
    for kind in kinds() {
        let mut linked = 0;
        for (sudoku, expected, _) in puzzles(kind, 4) {
            let entry = Entry::from(sudoku.clone());
            let links = [Website::FPuzzles, Website::SudokuPad].map(|site| entry.to_link(site));
            linked += usize::from(links[0].is_ok());
            for text in links.into_iter().flatten().chain([entry.to_file().unwrap()]) {
                let read = Reader::new()
                    .read(&text)
                    .next()
                    .unwrap()
                    .unwrap_or_else(|error| panic!("{error}: {text}"));
                assert!(solutions(read.sudoku(), Learning::Auto) == expected, "{sudoku:?}: {text}");
                assert_eq!(read.unread().unwrap_or_default(), [""; 0], "{kind:?}");
            }
        }
        never_linked.extend((linked == 0).then_some(kind));
    }
    // The manual marks the keys that a link cannot state.
    let manual = include_str!("../../docs/variants.md");
    let marked = kinds().filter(|kind| manual.contains(&format!("`{}` †", kind.key())));
    assert_eq!(never_linked, Vec::from_iter(marked));
}

#[test]
fn leaving_a_sign_out_loses_no_solution() {
    let solved = setter::fill(&Sudoku::empty(), &mut Rng::with_seed(1)).unwrap();
    for kind in [Kind::AllWhiteDotsGiven, Kind::AllBlackDotsGiven, Kind::AllXvGiven] {
        let sudoku = Sudoku::new(solved.clone())
            .with_variants([vec![kind.on([])], signs(kind, &solved)].concat());
        assert!(
            sudoku.unwrap().keeping_variants(|index| index % 2 == 0).solve().board().is_some(),
            "{kind:?}"
        );
    }
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../docs/variants.md");
    for kind in Kind::ALL {
        assert!(manual.contains(&format!("`{}`", kind.key())), "{kind:?}");
    }
}
