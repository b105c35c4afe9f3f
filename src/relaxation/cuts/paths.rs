//! Flow-path cuts, for amounts that are 0 unless a switch is on (Van Roy and Wolsey, 1987). In lot sizing they are the
//! (l, S) inequalities.
//!
//! Equations are added up one after another, each cancelling an outflow of the sum so far. Every such sum says that its
//! inflows meet a demand. An inflow that comes late in the path need only meet the demand that is added from there on,
//! so its switch times that demand may take its place.

use crate::relaxation::program::{Column, Row, Sum};

const LONGEST_PATH: usize = 12;

/// Longer equations are no balances of flow.
const MOST_TERMS: usize = 30;

struct Inflow {
    column: u32,
    /// The largest that it has had.
    factor: i128,
    /// The demand before it came into the sum.
    earlier: i128,
}

struct Network<'a> {
    columns: &'a [Column],
    values: &'a [f64],
    /// By column: its equations, and the column without which it is at its least, with the row that says so.
    balances: Vec<Vec<&'a Row>>,
    switches: Vec<Option<(u32, &'a Row)>>,
}

/// The cuts that `values` break, and the work that it took.
pub(super) fn cuts<'a>(
    rows: impl Iterator<Item = &'a Row>,
    columns: &'a [Column],
    values: &'a [f64],
) -> (Vec<Row>, usize) {
    let mut network = Network {
        columns,
        values,
        balances: vec![Vec::new(); columns.len()],
        switches: vec![None; columns.len()],
    };
    let is_amount =
        |column: u32| columns[column as usize].declared.1 - columns[column as usize].declared.0 > 1;
    let (mut starts, mut cuts, mut work) = (Vec::new(), Vec::new(), columns.len());
    for row in rows {
        if row.is_equation && row.terms.len() <= MOST_TERMS {
            row.terms
                .iter()
                .filter(|term| is_amount(term.0))
                .for_each(|term| network.balances[term.0 as usize].push(row));
            starts.push(row);
        } else if let [a, b] = *row.terms {
            for ((amount, factor), (switch, _)) in [(a, b), (b, a)] {
                let next = i128::from(factor) * i128::from(network.least(amount) + 1);
                if is_amount(amount)
                    && columns[switch as usize].declared == (0, 1)
                    && factor > 0
                    && next > row.most
                {
                    network.switches[amount as usize] = Some((switch, row));
                }
            }
        }
    }
    starts.retain(|row| row.terms.iter().any(|term| network.switches[term.0 as usize].is_some()));
    for (row, sign) in starts.into_iter().flat_map(|row| [(row, 1), (row, -1)]) {
        cuts.extend(network.deepest_from(Sum::default().plus(sign, &row.sum()), row, &mut work));
    }
    (cuts, work)
}

impl<'a> Network<'a> {
    fn least(&self, column: u32) -> i64 {
        self.columns[column as usize].declared.0
    }

    fn flow(&self, column: u32) -> f64 {
        self.values[column as usize] - self.least(column) as f64
    }

    /// Follows the largest outflows from `sum`, which is 0 by `first`.
    fn deepest_from(&self, mut sum: Sum, first: &'a Row, work: &mut usize) -> Option<Row> {
        let (mut path, mut inflows, mut demand) = (vec![first], Vec::<Inflow>::new(), 0);
        let (mut best, mut deepest) = (None, 0.0);
        while path.len() <= LONGEST_PATH {
            *work += 10 * sum.terms.len() * (1 + inflows.len() / 8);
            for &(column, factor) in sum.terms.iter().filter(|term| term.1 < 0) {
                match inflows.iter_mut().find(|own| own.column == column) {
                    Some(known) => known.factor = known.factor.max(-factor),
                    None => inflows.push(Inflow { column, factor: -factor, earlier: demand }),
                }
            }
            let needed = sum
                .terms
                .iter()
                .fold(sum.constant, |total, term| total + term.1 * i128::from(self.least(term.0)));
            demand = demand.max(needed);
            if let Some(cut) = self.cut(&inflows, demand, &sum.rules) {
                let depth = (cut.activity(self.values) - cut.most as f64) / cut.norm();
                if depth > deepest {
                    (best, deepest) = (Some(cut), depth);
                }
            }
            let onward = |&(column, factor): &(u32, i128)| {
                let row = *self.balances[column as usize]
                    .iter()
                    .find(|&&row| !path.iter().any(|&used| std::ptr::eq(used, row)))?;
                let own = i128::from(row.terms.iter().find(|term| term.0 == column)?.1);
                (factor > 0 && factor % own == 0 && self.flow(column) > 1e-3).then_some((
                    self.flow(column),
                    row,
                    -factor / own,
                ))
            };
            let Some((_, row, multiple)) =
                sum.terms.iter().filter_map(onward).max_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            let Some(longer) = sum.plus(multiple, &row.sum()).tidy() else { break };
            sum = longer;
            path.push(row);
        }
        best
    }

    /// That `inflows` meet `demand`, each by itself or by its switch, whichever is less.
    fn cut(&self, inflows: &[Inflow], demand: i128, rules: &[u32]) -> Option<Row> {
        let mut cut = Sum { rules: rules.to_vec(), ..Sum::number(demand) };
        for &Inflow { column, factor, earlier } in inflows {
            let is_less = |own: &(u32, &Row)| {
                (demand - earlier) as f64 * self.flow(own.0) <= factor as f64 * self.flow(column)
            };
            if let Some((switch, row)) = self.switches[column as usize].filter(is_less) {
                cut.terms.push((switch, earlier - demand));
                cut.rules.extend(&*row.rules);
            } else {
                cut.terms.push((column, -factor));
                cut.constant += factor * i128::from(self.least(column));
            }
        }
        Row::new(cut, false, self.columns)
    }
}
