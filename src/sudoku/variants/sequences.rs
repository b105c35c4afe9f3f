//! The rules that read a line of cells in order.

use crate::{Expr, Rule, Var, all, any, automaton, relation, sum};

/// Up to this size, the sets of digits are few enough to be an automaton's states.
const LARGEST_WITH_SETS: i64 = 9;

/// A number of more digits might not fit, in a large grid.
const LONGEST_NUMBER: usize = 9;

/// The member for `digit` of a set of used digits, or none where such sets are too many.
fn member(digit: i64, size: i64) -> u64 {
    u64::from(size <= LARGEST_WITH_SETS) << digit
}

/// Any `period` cells in a row are of different classes.
pub fn cycling(
    line: &[Var],
    is_loop: bool,
    period: usize,
    class: impl Fn(i64) -> i64 + Copy + Send + Sync + 'static,
) -> Rule {
    let mut line = line.to_vec();
    if is_loop && line.len() > period {
        line.extend_from_within(1..period - 1);
    }
    let reach = |at: usize| &line[at + 1..line.len().min(at + period)];
    all((0..line.len()).map(|at| match *reach(at) {
        // One table for three cells removes more than three tables for two.
        [b, c] if period == 3 => relation([line[at], b, c], move |digits| {
            let [a, b, c] = digits.map(class);
            a != b && b != c && a != c
        }),
        [_] if period == 3 && at > 0 => true.into(),
        ref others => all(others
            .iter()
            .map(|&other| relation([line[at], other], move |[a, b]| class(a) != class(b)))),
    }))
}

/// No two digits are equal or consecutive.
pub fn without_neighbours(cells: &[Var]) -> Rule {
    let pairs = (0..cells.len()).flat_map(|at| cells[..at].iter().map(move |&b| [cells[at], b]));
    all(pairs.map(|pair| relation(pair, |[a, b]| (a - b).abs() > 1)))
}

/// The digit at `place` says where the line has the number of that place.
pub fn indexing(line: &[Var], place: usize) -> Rule {
    let number = place as i64 + 1;
    all((1..)
        .zip(line)
        .map(|(digit, cell): (i64, &Var)| line[place].eq(digit).iff(cell.eq(number))))
}

/// The line can be cut into stretches that each make `total`, which is below 128.
pub fn in_stretches(line: &[Var], is_loop: bool, total: i64) -> Rule {
    // A bit for each sum that the open stretch may have. A loop may start amid a stretch.
    let any_sum = (1_u128 << total) - 1;
    let step = move |open: u128, digit: i64| {
        Some((open << digit) & any_sum | (open << digit >> total) & 1).filter(|&open| open != 0)
    };
    if !is_loop {
        return automaton(line, 1, step, |open| open == 1);
    }
    // A loop's last stretch must complete its first. One machine for both would have `total` times the states.
    let whole = move |so_far: i64, digit: i64| Some((so_far + digit) % total);
    automaton(&line[1..], any_sum, step, |_| true)
        & automaton(&line[1..], 0, whole, |rest| rest == 0)
}

/// No selection of the digits, which differ, makes `total`, which is below 128.
pub fn without_subset(cells: &[Var], total: i64, size: i64) -> Rule {
    // A bit for each smaller sum that some selection makes.
    let step = move |(sums, used): (u128, u64), digit: i64| {
        let (sums, bit) = (sums | sums << digit, member(digit, size));
        let is_allowed = used & bit == 0 && sums >> total & 1 == 0;
        is_allowed.then_some((sums & ((1 << total) - 1), used | bit))
    };
    automaton(cells, (1, 0), step, |_| true)
}

/// The digits between the smallest and the largest, which all differ, make `total`.
pub fn lunchbox(line: &[Var], total: i64, size: i64) -> Rule {
    /// The smallest and the largest digit so far are the `earlier` and the `later` crust.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    struct Packed {
        earlier: i64,
        later: i64,
        between: i64,
        after: i64,
        used: u64,
    }
    let capped = move |sum: i64| sum.min(total + 1);
    let step = move |old: Packed, digit: i64| {
        let Packed { earlier, later, between, after, used } = old;
        let new = Packed { later: digit, after: 0, used: used | member(digit, size), ..old };
        if used & member(digit, size) != 0 || digit == earlier || digit == later {
            None
        } else if earlier == 0 {
            Some(Packed { earlier: later, ..new })
        } else if (digit < earlier) != (digit < later) {
            Some(Packed { later, after: capped(after + digit), ..new })
        } else if (digit < later) == (later < earlier) {
            Some(Packed { between: capped(between + later + after), ..new })
        } else {
            Some(Packed { earlier: later, between: after, ..new })
        }
    };
    automaton(line, Packed::default(), step, move |last| last.between == total)
}

/// The first X digits of a row or column make `total`, where X is the first.
pub fn x_sum(line: &[Var], total: i64) -> Rule {
    let size = line.len() as i64;
    // The cells still to be added, the sum that they must make, and the digits so far.
    let step = move |(left, rest, used): (Option<i64>, i64, u64), digit: i64| {
        let left = left.unwrap_or(digit);
        let (rest, bit) = (rest - digit, member(digit, size));
        match left {
            0 => Some((Some(0), 0, 0)),
            _ if used & bit != 0 => None,
            1 => (rest == 0).then_some((Some(0), 0, 0)),
            _ => (rest > 0).then_some((Some(left - 1), rest, used | bit)),
        }
    };
    automaton(line, (None, total, 0), step, |(left, ..)| left == Some(0))
}

/// So many digits of a row or column are larger than all before them.
pub fn skyscraper(line: &[Var], count: i64) -> Rule {
    let step = move |(passed, tallest, seen): (i64, i64, i64), digit: i64| {
        let next = (passed + 1, tallest.max(digit), seen + i64::from(digit > tallest));
        // The digits differ, so the tallest of n is at least n.
        (digit != tallest && next.1 >= next.0 && next.2 <= count).then_some(next)
    };
    automaton(line, (0, 0, 0), step, move |(.., seen)| seen == count)
}

/// The first digit that is smaller than one before it is `hidden`.
pub fn first_hidden(line: &[Var], hidden: i64) -> Rule {
    // The tallest so far, until the hidden one has come.
    let step = move |tallest: Option<i64>, digit: i64| match tallest {
        None => (digit != hidden).then_some(None),
        Some(tallest) if digit == hidden => (digit < tallest).then_some(None),
        Some(tallest) => (digit > tallest).then_some(Some(digit)),
    };
    automaton(line, Some(0), step, |tallest| tallest.is_none())
}

/// A row or column has this `rank`, from 1, among itself and the lines that the other `sides` see.
pub fn ranked(line: &[Var], rank: i64, sides: &[Vec<Vec<Var>>]) -> Rule {
    // Each side sees one line for each first digit, so the line has three rivals.
    let (first, rivals_below) = ((rank - 1) / 4 + 1, (rank - 1) % 4);
    let is_below = |other: &Vec<Var>| {
        let from_the_end = numbers(&other[1..]).zip(numbers(&line[1..])).rev();
        let is_less = from_the_end
            .fold(Rule::from(false), |is_rest_less, (theirs, own)| theirs.lt(own + is_rest_less));
        other[0].eq(first) & is_less
    };
    let below = sum(sides.iter().map(|side| any(side.iter().map(is_below))));
    line[0].eq(first) & below.eq(rivals_below)
}

/// Two lines do not read the same.
pub fn differ(line: &[Var], other: &[Var]) -> Rule {
    any(numbers(line).zip(numbers(other)).map(|(a, b)| a.ne(b)))
}

/// The digits of a line, read as a few long numbers.
fn numbers(line: &[Var]) -> impl DoubleEndedIterator<Item = Expr> + ExactSizeIterator {
    let base = line.len() as i64 + 1;
    line.chunks(LONGEST_NUMBER).map(move |digits| {
        digits.iter().fold(0.into(), |number: Expr, digit| number * base + digit)
    })
}
