//! Mixed-integer rounding, in integers: of a row of the tableau (Gomory's cuts), of one row, and of a cover of one.
//!
//! Take `Σ aⱼzⱼ ≤ b` over integers `zⱼ ≥ 0`. If `f` is superadditive and never falls, `Σ f(aⱼ)zⱼ ≤ f(b)` holds too.

use crate::ranking::SortByRank;
use crate::relaxation::program::{Column, Row, Sum};

/// `f` rises in at most this many steps from one multiple of its divisor to the next.
const FINENESS: i128 = 600;

/// How many divisors are tried.
const MOST_DIVISORS: usize = 6;

const WHOLE: f64 = 1e-4;

/// A term `aⱼzⱼ`: the distance of a column from one of its declared bounds, or else the slack of a row.
#[derive(Clone, Copy)]
struct Term<'a> {
    factor: i128,
    /// Of `zⱼ`, in the solution that is to be cut off.
    value: f64,
    subject: Subject<'a>,
}

#[derive(Clone, Copy)]
enum Subject<'a> {
    Column { column: u32, is_from_top: bool },
    Slack(&'a Row),
}

pub(super) struct Base<'a> {
    columns: &'a [Column],
    terms: Vec<Term<'a>>,
    most: i128,
    rules: Vec<u32>,
}

/// The function of Nemhauser and Wolsey, in whole steps.
#[derive(Clone, Copy)]
struct Rounding {
    divisor: i128,
    remainder: i128,
}

impl Rounding {
    fn of(self, number: i128) -> i128 {
        let (size, quotient) = (self.divisor - self.remainder, number.div_euclid(self.divisor));
        let (steps, rest) = (size.min(FINENESS), number - quotient * self.divisor - self.remainder);
        steps * quotient + if rest > 0 { rest * steps / size } else { 0 }
    }
}

impl<'a> Base<'a> {
    /// The sum of these multiples of `rows`. Each column is measured from the bound that its value is nearer to.
    pub fn new(
        rows: &[(&'a Row, i64)],
        columns: &'a [Column],
        values: &[f64],
        scratch: &mut [i128],
    ) -> Self {
        let (mut base, mut touched) =
            (Self { columns, terms: Vec::new(), most: 0, rules: Vec::new() }, Vec::new());
        for &(row, multiple) in rows.iter().filter(|own| own.1 != 0) {
            for &(column, factor) in &row.terms {
                touched.extend((scratch[column as usize] == 0).then_some(column));
                scratch[column as usize] += i128::from(multiple) * i128::from(factor);
            }
            base.most += i128::from(multiple) * row.most;
            base.rules.extend(&*row.rules);
            if !row.is_equation {
                let value = (row.most as f64 - row.activity(values)).max(0.0);
                base.terms.push(Term {
                    factor: multiple.into(),
                    value,
                    subject: Subject::Slack(row),
                });
            }
        }
        for column in touched {
            let (factor, (min, max)) =
                (std::mem::take(&mut scratch[column as usize]), columns[column as usize].declared);
            let subject = Subject::Column { column, is_from_top: false };
            let mut term = Term { factor, value: values[column as usize] - min as f64, subject };
            base.most -= factor * i128::from(min);
            if 2.0 * term.value > (max - min) as f64 {
                base.most -= complement(&mut term, columns);
            }
            base.terms.extend((factor != 0).then_some(term));
        }
        base.terms.sort_by_rank(|term| term.value <= WHOLE);
        base
    }

    pub fn size(&self) -> usize {
        self.terms.len()
    }

    /// The terms that count in the solution. They come first.
    fn positive(&self) -> &[Term<'a>] {
        &self.terms[..self.terms.partition_point(|term| term.value > WHOLE)]
    }

    /// The best cut for a divisor among the factors of the columns that are between their bounds.
    pub fn by_factors(&self) -> Option<Row> {
        let mut divisors = Vec::new();
        for term in
            self.positive().iter().filter(|term| matches!(term.subject, Subject::Column { .. }))
        {
            divisors.extend(
                Some(term.factor.abs())
                    .filter(|own| !divisors.contains(own) && divisors.len() < MOST_DIVISORS),
            );
        }
        self.by_one_of(divisors.iter().flat_map(|&divisor| [divisor, divisor / 2]))
    }

    pub fn by_one_of(&self, divisors: impl Iterator<Item = i128>) -> Option<Row> {
        let (mut best, mut most) = (None, 0.0);
        for divisor in divisors.filter(|&divisor| divisor > 1) {
            let rounding = Rounding { divisor, remainder: self.most.rem_euclid(divisor) };
            // With a remainder near either end, the cut is weak or has huge numbers.
            if 100 * rounding.remainder < divisor
                || divisor > FINENESS && 100 * (divisor - rounding.remainder) < divisor
            {
                continue;
            }
            let (mut excess, mut norm) = (-rounding.of(self.most) as f64, 0.0);
            for term in self.positive() {
                let factor = rounding.of(term.factor) as f64;
                (excess, norm) = (excess + factor * term.value, norm + factor * factor);
            }
            if excess > 0.0 && excess * excess > most * norm {
                (best, most) = (Some(rounding), excess * excess / norm);
            }
        }
        self.cut(best?)
    }

    /// For a knapsack: takes items that together are too heavy, the fullest first, and rounds by the heaviest.
    pub fn by_cover(mut self) -> Option<Row> {
        let columns = self.columns;
        self.terms.retain(|term| matches!(term.subject, Subject::Column { .. }));
        for term in self.terms.iter_mut().filter(|term| term.factor < 0) {
            self.most -= complement(term, columns);
        }
        let range = |term: &Term| range(term, columns) as f64;
        self.terms.sort_by_rank(|term| ((range(term) - term.value) * 1e6) as i64);
        let mut heaviest = 0;
        for term in &mut self.terms {
            if self.most >= 0 {
                heaviest = heaviest.max(term.factor);
                self.most -= complement(term, columns);
            }
        }
        let divisor = Some(heaviest).filter(|_| self.most < 0 && heaviest > 0)?;
        self.cut(Rounding { divisor, remainder: self.most.rem_euclid(divisor) })
    }

    fn cut(&self, rounding: Rounding) -> Option<Row> {
        let mut sum = Sum { rules: self.rules.clone(), ..Sum::number(-rounding.of(self.most)) };
        for term in &self.terms {
            let factor = Some(rounding.of(term.factor)).filter(|own| own.abs() < 1 << 24)?;
            match term.subject {
                _ if factor == 0 => {}
                Subject::Column { column, is_from_top } => {
                    let (min, max) = self.columns[column as usize].declared;
                    let (factor, bound) = if is_from_top { (-factor, max) } else { (factor, min) };
                    sum.terms.push((column, factor));
                    sum.constant -= factor * i128::from(bound);
                }
                Subject::Slack(row) => {
                    sum.terms.extend(
                        row.terms.iter().map(|&(column, own)| (column, -factor * i128::from(own))),
                    );
                    sum.constant += factor * row.most;
                }
            }
        }
        Row::new(sum, false, self.columns)
    }
}

fn range(term: &Term<'_>, columns: &[Column]) -> i64 {
    let Subject::Column { column, .. } = term.subject else {
        unreachable!("a slack has only one bound")
    };
    columns[column as usize].declared.1 - columns[column as usize].declared.0
}

/// Measures a column from its other bound, and gives what that takes from the right-hand side.
fn complement(term: &mut Term<'_>, columns: &[Column]) -> i128 {
    let range = range(term, columns);
    if let Subject::Column { is_from_top, .. } = &mut term.subject {
        *is_from_top ^= true;
    }
    (term.factor, term.value) = (-term.factor, range as f64 - term.value);
    -term.factor * i128::from(range)
}
