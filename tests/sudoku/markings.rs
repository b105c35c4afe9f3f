//! Each kind of marking against a check of whole grids that shares nothing with its rule.

use std::collections::BTreeSet;

use backtrail::sudoku::{Board, Cell, Kind, Marking, Shape, Variant};
use backtrail::{Learning, Sudoku};
use fastrand::Rng;

use crate::{brute_force, setter};

fn are_adjacent(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

fn holds(marking: &Marking, others: &[Variant], board: &Board) -> bool {
    let (cells, size, shape) = (marking.cells(), board.size(), board.shape());
    let at = |cell: Cell| u32::from(board[cell]);
    let digits: Vec<u32> = cells.iter().map(|&cell| at(cell)).collect();
    let (count, number) = (digits.len(), marking.numbers().first().copied());
    let (height, width) = shape.boxes().unwrap();
    let box_of = |(row, col): Cell| (row / height, col / width);
    let is_loop = cells.first() == cells.last();
    let total = |digits: &[u32]| digits.iter().sum::<u32>();
    let pairs = || shape.cells().flat_map(|a| shape.cells().map(move |b| (a, b)));
    let beside = || pairs().filter(|&(a, b)| are_adjacent(a, b));
    let marked = |a: Cell, b: Cell, kinds: &[Kind]| {
        others.iter().any(|other| {
            matches!(other, Variant::Marking(own) if kinds.contains(&own.kind()) && own.cells().contains(&a) && own.cells().contains(&b))
        })
    };
    let undotted = || beside().filter(|&(a, b)| !marked(a, b, &[Kind::Difference, Kind::Ratio]));
    let outward = || beside().filter(|(a, b)| cells.contains(a) && !cells.contains(b));
    match marking.kind() {
        Kind::Whisper => digits
            .windows(2)
            .all(|two| two[0].abs_diff(two[1]) >= number.unwrap_or(size as u32 / 2)),
        Kind::Renban => {
            let mut set: Vec<u32> =
                cells.iter().collect::<BTreeSet<_>>().into_iter().map(|&cell| at(cell)).collect();
            set.sort();
            set.windows(2).all(|two| two[0] + 1 == two[1])
        }
        Kind::Palindrome => digits.iter().eq(digits.iter().rev()),
        Kind::BetweenLine => {
            let (first, last) = (digits[0], digits[count - 1]);
            digits[1..count - 1]
                .iter()
                .all(|digit| (first.min(last) + 1..first.max(last)).contains(digit))
        }
        Kind::RegionSumLine => {
            let line = &cells[..count - usize::from(is_loop)];
            let mut sums: Vec<u32> = line
                .chunk_by(|&a, &b| box_of(a) == box_of(b))
                .map(|part| part.iter().map(|&cell| at(cell)).sum())
                .collect();
            if is_loop && sums.len() > 1 && box_of(line[0]) == box_of(line[line.len() - 1]) {
                sums[0] += sums.pop().unwrap();
            }
            sums.iter().all(|&sum| sum == sums[0])
        }
        Kind::Zipper => {
            let wanted =
                if count % 2 == 1 { digits[count / 2] } else { digits[0] + digits[count - 1] };
            (0..count / 2).all(|step| digits[step] + digits[count - 1 - step] == wanted)
        }
        Kind::EntropicLine => {
            let third = |step: usize| {
                if size == 4 {
                    [0, 1, 1, 2][digits[step] as usize - 1]
                } else {
                    (digits[step] - 1) / 2
                }
            };
            let closes = !is_loop || count <= 3 || third(count - 2) != third(1);
            closes
                && (0..count).all(|step| {
                    (step + 1..count.min(step + 3)).all(|later| third(step) != third(later))
                })
        }
        Kind::SlowThermometer => digits.is_sorted(),
        Kind::PillArrow => 10 * digits[0] + digits[1] == total(&digits[2..]),
        Kind::Sum | Kind::Xv | Kind::LittleKiller => Some(total(&digits)) == number,
        Kind::ExtraRegion => digits.iter().collect::<BTreeSet<_>>().len() == count,
        Kind::Clone => digits[..count / 2] == digits[count / 2..],
        Kind::Quadruple => {
            let mut left = digits.clone();
            marking.numbers().iter().all(|digit| {
                left.iter().position(|own| own == digit).map(|at| left.remove(at)).is_some()
            })
        }
        Kind::Difference => Some(digits[0].abs_diff(digits[1])) == number,
        Kind::Ratio => {
            digits[0] * number.unwrap() == digits[1] || digits[1] * number.unwrap() == digits[0]
        }
        Kind::GreaterThan => digits[0] > digits[1],
        Kind::Odd => digits.iter().all(|digit| digit % 2 == 1),
        Kind::Even => digits.iter().all(|digit| digit % 2 == 0),
        Kind::Minimum => outward().all(|(a, b)| at(a) < at(b)),
        Kind::Maximum => outward().all(|(a, b)| at(a) > at(b)),
        Kind::ColumnIndexer => cells
            .iter()
            .all(|&(row, col)| at((row, at((row, col)) as usize - 1)) as usize == col + 1),
        Kind::RowIndexer => cells
            .iter()
            .all(|&(row, col)| at((at((row, col)) as usize - 1, col)) as usize == row + 1),
        Kind::XSum => Some(total(&digits[..digits[0] as usize])) == number,
        Kind::Skyscraper => {
            Some(
                (0..count)
                    .filter(|&step| digits[..step].iter().all(|&before| before < digits[step]))
                    .count() as u32,
            ) == number
        }
        Kind::DisjointGroups => pairs().all(|(a, b)| {
            a == b || at(a) != at(b) || (a.0 % height, a.1 % width) != (b.0 % height, b.1 % width)
        }),
        Kind::NonConsecutive => beside().all(|(a, b)| at(a) != at(b) + 1),
        Kind::AllWhiteDotsGiven => undotted().all(|(a, b)| at(a) != at(b) + 1),
        // The dots of these tests show the ratio 2.
        Kind::AllBlackDotsGiven => undotted().all(|(a, b)| at(a) != 2 * at(b)),
        Kind::AllXvGiven => {
            beside().all(|(a, b)| marked(a, b, &[Kind::Xv]) || ![5, 10].contains(&(at(a) + at(b))))
        }
        kind => panic!("{kind:?} has no check"),
    }
}

/// Any marking of this kind that the grid can have.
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
        let cells: Vec<Cell> = std::iter::successors(Some(first), next).take(length).collect();
        let numbers = match kind {
            Kind::PillArrow => vec![2],
            Kind::Quadruple => (0..rng.u8(1..=4)).map(|_| rng.u32(1..=size as u32)).collect(),
            _ => (0..rng.u8(..2)).map(|_| rng.u32(1..=3 * size as u32)).collect(),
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
            Kind::AllXvGiven if a + b == 5 || a + b == 10 => Some(Kind::Xv.with(pair, [a + b])),
            _ => None,
        }
    };
    pairs.filter_map(sign).collect()
}

fn all_hold(variants: &[Variant], board: &Board) -> bool {
    variants
        .iter()
        .all(|variant| matches!(variant, Variant::Marking(own) if holds(own, variants, board)))
}

fn solutions(sudoku: &Sudoku, learning: Learning) -> Vec<Vec<u8>> {
    let mut search = sudoku.search();
    let found = sudoku.load(search.learning(learning)).solutions();
    let mut found: Vec<_> =
        found.map(|found| sudoku.read(&found.unwrap()).digits().to_vec()).collect();
    found.sort();
    found
}

/// Puzzles with a marking of this kind, each with its solutions, and whether it ruled any grid out.
fn puzzles(kind: Kind, rounds: u64) -> impl Iterator<Item = (Sudoku, Vec<Vec<u8>>, bool)> {
    (0..rounds).map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let shape = Shape::of_size(if seed % 3 == 0 { 4 } else { 6 }).unwrap();
        let blank = Sudoku::new(Board::empty(shape));
        // Random grids are hardly ever non-consecutive, and none of size 4 is.
        let hard = blank.clone().with_variants(
            (kind == Kind::NonConsecutive && shape.size() == 6).then(|| kind.on([])),
        );
        let solved = setter::fill(&hard.unwrap(), &mut rng).unwrap();
        let mut tries =
            (0..300).map(|_| [signs(kind, &solved), vec![draw(kind, shape, &mut rng)]].concat());
        let any = tries.next().unwrap();
        let variants =
            tries.find(|variants| seed % 4 > 0 && all_hold(variants, &solved)).unwrap_or(any);
        let plain = blank
            .with_givens(&setter::givens(
                &solved,
                if shape.size() == 4 { 0.0 } else { 0.25 },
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
    for &kind in Kind::ALL {
        let mut has_narrowed = false;
        for (sudoku, expected, narrows) in puzzles(kind, 16) {
            for learning in [Learning::Off, Learning::On] {
                assert!(solutions(&sudoku, learning) == expected, "{sudoku:?}");
            }
            has_narrowed |= narrows;
        }
        assert!(has_narrowed, "{kind:?} never kept some grids and ruled out others");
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

    for &kind in Kind::ALL {
        for (sudoku, expected, _) in puzzles(kind, 4) {
            let entry = Entry::from(sudoku.clone());
            let links = [Website::FPuzzles, Website::SudokuPad].map(|site| entry.to_link(site));
            assert!(links[0].is_ok() || matches!(kind, Kind::Sum | Kind::PillArrow), "{sudoku:?}");
            for text in links.into_iter().flatten().chain([entry.to_file().unwrap()]) {
                let read = Reader::new()
                    .read(&text)
                    .next()
                    .unwrap()
                    .unwrap_or_else(|error| panic!("{error}: {text}"));
                assert!(solutions(read.sudoku(), Learning::Auto) == expected, "{sudoku:?}: {text}");
                assert_eq!(read.warning(), None);
            }
        }
    }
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
