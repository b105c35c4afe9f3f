//! Rows that say that the capacities which are paid for must hold all the items together.
//!
//! They follow from the other rows, so they raise no bound. But their covers do, and no single row has those.

use super::program::{Program, Row, Sum};

/// An item may take from this many kinds of capacity, such as weight and volume.
const MOST_KINDS: usize = 4;

pub(super) fn totals(Program { columns, rows, .. }: &Program) -> Vec<Row> {
    let is_place = |term: &(u32, i64)| term.1 == 1 && columns[term.0 as usize].declared == (0, 1);
    let items = Vec::from_iter(
        rows.iter()
            .filter(|row| row.is_equation && row.most == 1 && row.terms.iter().all(is_place)),
    );
    // For each column that is a place of an item, how many capacities it takes from.
    let mut uses = vec![None; columns.len()];
    items.iter().flat_map(|item| &item.terms).for_each(|term| uses[term.0 as usize] = Some(0));

    let mut kinds = vec![Sum::default(); MOST_KINDS];
    for row in rows.iter().filter(|row| !row.is_equation && row.terms.len() > 2) {
        let loads = || row.terms.iter().filter(|term| term.1 > 0).map(|term| term.0 as usize);
        let kind = loads().try_fold(0, |kind: usize, column| Some(kind.max(uses[column]?)));
        if let Some(kind) =
            kind.filter(|&kind| kind < MOST_KINDS && loads().count() + 1 == row.terms.len())
        {
            kinds[kind].add(1, &row.sum());
            loads().for_each(|column| uses[column] = Some(kind + 1));
        }
    }
    let total = |mut sum: Sum| {
        let mut loads = vec![0; columns.len()];
        sum.terms
            .extract_if(.., |term| term.1 > 0)
            .for_each(|(column, load)| loads[column as usize] += load);
        // Wherever an item goes, it takes at least its least load.
        for item in &items {
            let least = item.terms.iter().map(|term| loads[term.0 as usize]).min().unwrap_or(0);
            item.terms.iter().for_each(|term| loads[term.0 as usize] -= least);
            sum.constant += least;
            sum.rules.extend(item.rules.iter().filter(|_| least > 0));
        }
        Row::new(sum, false, columns).filter(|row| row.terms.len() > 1)
    };
    kinds.into_iter().filter_map(total).collect()
}
