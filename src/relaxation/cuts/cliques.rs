//! Of some conditions that exclude each other in pairs, at most one holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::ranking::SortByRank;
use crate::relaxation::program::{Column, Row, Sum};

/// Only this many of the conditions that are most nearly true are looked at.
const MOST_CONDITIONS: usize = 200;

/// A column, and whether it is to be 1.
type Condition = (u32, bool);

pub(super) fn cuts<'a>(
    rows: impl Iterator<Item = &'a Row>,
    columns: &[Column],
    values: &[f64],
) -> (Vec<Row>, usize) {
    let truth = |(column, is_one): Condition| {
        if is_one { values[column as usize] } else { 1.0 - values[column as usize] }
    };
    let is_open = |&column: &u32| {
        columns[column as usize].declared == (0, 1)
            && (0.01..0.99).contains(&values[column as usize])
    };
    let mut conditions = Vec::from_iter(
        (0..columns.len() as u32).filter(is_open).flat_map(|own| [(own, true), (own, false)]),
    );
    conditions.sort_by_rank(|&own| !truth(own).to_bits());
    conditions.truncate(MOST_CONDITIONS);
    let mut numbers = vec![[None; 2]; columns.len()];
    conditions
        .iter()
        .enumerate()
        .for_each(|(number, own)| numbers[own.0 as usize][usize::from(own.1)] = Some(number));

    // For each two that exclude each other, the rules that say so.
    let (mut clashes, mut work) = (BTreeMap::<(usize, usize), Arc<[u32]>>::new(), 0);
    for row in rows {
        let (mut room, mut own) = (row.most, Vec::new());
        for &(column, factor) in &row.terms {
            let (min, max) = columns[column as usize].declared;
            room -= i128::from(factor) * i128::from(if factor > 0 { min } else { max });
            own.extend(
                numbers[column as usize][usize::from(factor > 0)]
                    .map(|number| (number, i128::from(factor.abs()))),
            );
        }
        for (a, b) in own
            .iter()
            .flat_map(|a| own.iter().map(move |b| (a, b)))
            .filter(|(a, b)| a.0 < b.0 && a.1 + b.1 > room)
        {
            clashes.entry((a.0, b.0)).or_insert_with(|| Arc::clone(&row.rules));
        }
        work += 2 * row.terms.len() + 10 * own.len() * own.len();
    }
    let (mut cuts, mut is_used) = (Vec::new(), vec![false; conditions.len()]);
    for first in 0..conditions.len() {
        let (mut clique, mut sum) = (vec![first], Sum::number(-1));
        for next in (0..conditions.len()).filter(|_| !is_used[first]) {
            let rules = clique.iter().map(|&own| clashes.get(&(own.min(next), own.max(next))));
            if let Some(rules) = rules.collect::<Option<Vec<_>>>() {
                sum.rules.extend(rules.into_iter().flat_map(|own| &**own));
                clique.push(next);
            }
        }
        if clique.iter().map(|&own| truth(conditions[own])).sum::<f64>() > 1.05 {
            for (column, is_one) in
                clique.into_iter().inspect(|&own| is_used[own] = true).map(|own| conditions[own])
            {
                sum.terms.push((column, if is_one { 1 } else { -1 }));
                sum.constant += i128::from(!is_one);
            }
            cuts.extend(Row::new(sum, false, columns));
        }
    }
    (cuts, work + 10 * conditions.len() * conditions.len())
}
