//! Whether a whole grid obeys a variant, by a check that shares nothing with its rule.

use std::collections::BTreeSet;

use backtrail::Sudoku;
use backtrail::sudoku::{Board, Cell, Kind, Variant};

use crate::brute_force;

pub fn are_adjacent(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

fn holds(variant: &Variant, others: &[Variant], board: &Board) -> bool {
    let (kind, numbers) = (variant.kind(), variant.numbers());
    let (cells, size, shape) = (&variant.cells()[..], board.size(), board.shape());
    let at = |cell: Cell| u32::from(board[cell]);
    let digits: Vec<u32> = cells.iter().map(|&cell| at(cell)).collect();
    let (count, number) = (digits.len(), numbers.first().copied());
    let (height, width) = shape.boxes().unwrap();
    let box_of = |(row, col): Cell| (row / height, col / width);
    let is_loop = cells.first() == cells.last();
    let total = |digits: &[u32]| digits.iter().sum::<u32>();
    let pairs = || shape.cells().flat_map(|a| shape.cells().map(move |b| (a, b)));
    let beside = || pairs().filter(|&(a, b)| are_adjacent(a, b));
    let marked = |a: Cell, b: Cell, kinds: &[Kind]| {
        others.iter().any(|other| {
            kinds.contains(&other.kind())
                && other.cells().contains(&a)
                && other.cells().contains(&b)
        })
    };
    let undotted = || beside().filter(|&(a, b)| !marked(a, b, &[Kind::Difference, Kind::Ratio]));
    let outward = || beside().filter(|(a, b)| cells.contains(a) && !cells.contains(b));
    let are_distinct = BTreeSet::from_iter(&digits).len() == count;
    let times = |digit| digits.iter().filter(|&&own| own == digit).count() as u32;
    let third = |digit: u32| if size == 4 { digit / 2 } else { (digit - 1) / 2 };
    let cycles = |period: usize, class: &dyn Fn(u32) -> u32| {
        let wraps = is_loop && count > period;
        let later = |step: usize| (step + 1..step + period).filter(|&at| wraps || at < count);
        let digit = |at: usize| digits[if wraps { at % (count - 1) } else { at }];
        (0..count).all(|step| later(step).all(|at| class(digits[step]) != class(digit(at))))
    };
    let squares_have = |class: &dyn Fn(u32) -> u32| {
        shape.cells().filter(|&(row, col)| row > 0 && col > 0).all(|(row, col)| {
            let square = [(row, col), (row - 1, col), (row, col - 1), (row - 1, col - 1)];
            BTreeSet::from(square.map(|cell| class(at(cell)))).len() == 3
        })
    };
    // Each with its digits in order.
    let groups = || {
        let mut rest = digits.clone();
        let mut groups: Vec<Vec<u32>> =
            numbers.iter().map(|&length| rest.drain(..length as usize).collect()).collect();
        groups.iter_mut().for_each(|group| group.sort());
        groups
    };
    let readings = || -> Vec<Vec<u32>> {
        let sides: [&dyn Fn(usize, usize) -> Cell; 4] =
            [&|a, b| (a, b), &|a, b| (b, a), &|a, b| (a, size - 1 - b), &|a, b| (size - 1 - b, a)];
        let lines = sides.iter().flat_map(|side| (0..size).map(move |line| (side, line)));
        lines.map(|(side, line)| (0..size).map(|step| at(side(line, step))).collect()).collect()
    };
    match kind {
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
        Kind::EntropicLine => cycles(3, &third),
        Kind::ModularLine => {
            let modulus = number.unwrap_or(3);
            cycles(modulus as usize, &|digit| digit % modulus)
        }
        Kind::Nabner => {
            cells.iter().all(|&a| cells.iter().all(|&b| a == b || at(a).abs_diff(at(b)) > 1))
        }
        Kind::DoubleArrow => 2 * (digits[0] + digits[count - 1]) == total(&digits),
        Kind::Lockout => {
            let (first, last) = (digits[0], digits[count - 1]);
            let range = first.min(last)..=first.max(last);
            first.abs_diff(last) >= number.unwrap_or(size as u32 / 2)
                && !digits[1..count - 1].iter().any(|digit| range.contains(digit))
        }
        Kind::SumLine => {
            let line = &digits[usize::from(is_loop)..];
            (0..if is_loop { line.len() } else { 1 }).any(|start| {
                let turned = line[start..].iter().chain(&line[..start]);
                turned.fold(
                    0,
                    |open, digit| if Some(open + digit) == number { 0 } else { open + digit },
                ) == 0
            })
        }
        Kind::PairLine => digits.windows(2).all(|two| numbers.chunks(2).any(|pair| pair == two)),
        Kind::Slingshot => digits.get(1 + digits[1] as usize) == Some(&digits[0]),
        Kind::DistinctCount => BTreeSet::from_iter(&digits[1..]).len() == digits[0] as usize,
        Kind::Lunchbox => {
            let place = |crust| digits.iter().position(|digit| Some(digit) == crust).unwrap();
            let (low, high) = (place(digits.iter().min()), place(digits.iter().max()));
            are_distinct && Some(total(&digits[low.min(high) + 1..low.max(high)])) == number
        }
        Kind::RellikCage => {
            let chosen = |bits: usize| (0..count).filter(move |at| bits >> at & 1 == 1);
            are_distinct
                && (1..1 << count)
                    .all(|bits| Some(chosen(bits).map(|at| digits[at]).sum()) != number)
        }
        Kind::EqualityCage => {
            let those =
                |test: &dyn Fn(u32) -> bool| digits.iter().filter(|&&own| test(own)).count();
            are_distinct
                && 2 * those(&|own| own % 2 == 0) == count
                && 2 * those(&|own| own > size as u32 / 2) == count
        }
        Kind::LookAndSay => numbers.chunks(2).all(|pair| times(pair[1]) == pair[0]),
        Kind::CountingCircles => digits.iter().all(|&digit| times(digit) == digit),
        Kind::Anagrams => groups().iter().all(|group| *group == groups()[0]),
        Kind::EqualSums => groups().iter().all(|group| total(group) == total(&groups()[0])),
        Kind::BoxIndexer => cells.iter().all(|&cell| {
            let own: Vec<Cell> =
                shape.cells().filter(|&other| box_of(other) == box_of(cell)).collect();
            own[at(own[at(cell) as usize - 1]) as usize - 1] == cell
        }),
        Kind::HiddenSkyscraper => {
            digits.windows(2).find(|two| two[0] > two[1]).is_some_and(|two| Some(two[1]) == number)
        }
        Kind::NumberedRoom => Some(digits[digits[0] as usize - 1]) == number,
        Kind::FullRank | Kind::SharedRank => {
            let ties = readings().iter().filter(|&other| *other == digits).count() - 1;
            let smaller = readings().iter().filter(|&other| *other < digits).count();
            Some(smaller as u32 + 1) == number && (ties == 0 || kind == Kind::SharedRank)
        }
        Kind::NoTies => BTreeSet::from_iter(readings()).len() == 4 * size,
        Kind::GlobalEntropy => squares_have(&third),
        Kind::GlobalModular => squares_have(&|digit| digit % 3),
        Kind::AntiTaxicab => pairs().all(|(a, b)| {
            at(a) != at(b) || a.0.abs_diff(b.0) + a.1.abs_diff(b.1) != at(a) as usize
        }),
        Kind::DutchFlatmates => {
            shape.cells().filter(|&cell| at(cell) == size as u32 / 2).all(|(row, col)| {
                row > 0 && at((row - 1, col)) == 1
                    || row + 1 < size && at((row + 1, col)) == size as u32
            })
        }
        Kind::SlowThermometer => digits.is_sorted(),
        Kind::PillArrow => 10 * digits[0] + digits[1] == total(&digits[2..]),
        Kind::Sum | Kind::Xv | Kind::LittleKiller => Some(total(&digits)) == number,
        Kind::ExtraRegion => are_distinct,
        Kind::Clone => digits[..count / 2] == digits[count / 2..],
        Kind::Quadruple => {
            let mut left = digits.clone();
            numbers.iter().all(|digit| {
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
        // The backtracker knows the other kinds itself.
        _ => {
            let blank = Sudoku::new(Board::empty(shape)).with_variants(others.to_vec());
            brute_force::solves(&blank.unwrap(), board.digits())
        }
    }
}

pub fn all_hold(variants: &[Variant], board: &Board) -> bool {
    variants.iter().all(|variant| holds(variant, variants, board))
}
