//! The rules that read a line of cells in order.

use crate::{Rule, Var, all, automaton, relation};

/// Up to this size, the sets of digits are few enough to be an automaton's states.
const LARGEST_WITH_SETS: usize = 9;

/// Cells one or two steps apart are in different thirds of the digits. The middle third takes up any remainder.
pub fn entropic(line: &[Var], is_loop: bool, size: i64) -> Rule {
    let outer = (size + 1) / 3;
    let third = move |digit| u8::from(digit > outer) + u8::from(digit > size - outer);
    let mut line = line.to_vec();
    if is_loop && line.len() > 3 {
        line.push(line[1]);
    }
    match line[..] {
        [a, b] => relation([a, b], move |[a, b]| third(a) != third(b)),
        _ => all(line.windows(3).map(|three| {
            relation([three[0], three[1], three[2]], move |digits| {
                let [a, b, c] = digits.map(third);
                a != b && b != c && a != c
            })
        })),
    }
}

/// The first X digits of a row or column make `total`, where X is the first.
pub fn x_sum(line: &[Var], total: i64) -> Rule {
    let tracks_digits = line.len() <= LARGEST_WITH_SETS;
    // The cells still to be added, the sum that they must make, and the digits so far.
    let step = move |(left, rest, used): (Option<i64>, i64, u64), digit: i64| {
        let left = left.unwrap_or(digit);
        let (rest, bit) = (rest - digit, u64::from(tracks_digits) << digit);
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
