//! From duals in floating point to inferences in integers. Any multiples of the rows give a true inequality, so an error
//! in the duals can only weaken it.

use super::ledger::Ledger;
use super::program::{Program, Row};
use crate::domain::{Atom, Conflict, Domains, Var};

/// The largest multiplier, and the largest scale.
const PRECISION: f64 = (1_u64 << 40) as f64;

/// `scale · cost ≥ constant + Σ weights · columns`
#[derive(Default)]
pub(super) struct Inequality {
    scale: i128,
    constant: i128,
    weights: Vec<i128>,
    rules: Vec<u32>,
}

/// The largest power of 2 that keeps `largest` within the precision, and is so itself.
pub(super) fn scale_for(largest: f64) -> f64 {
    f64::from_bits((PRECISION / largest.max(1.0)).to_bits() & !0 << 52).max(1.0)
}

impl Inequality {
    /// Adds up `rows` by their duals, with the objective or for a ray without. Gives the number of terms.
    pub fn derive(
        &mut self,
        program: &Program,
        rows: &[(&Row, f64)],
        has_objective: bool,
    ) -> usize {
        let scale = scale_for(rows.iter().fold(0.0, |largest, own| own.1.abs().max(largest)));
        let (objective, mut work) = (&program.objective, program.columns.len());
        self.scale = if has_objective { scale as i128 } else { 0 };
        self.constant = self.scale * objective.constant;
        self.rules.clone_from(&objective.rules);
        self.weights.clear();
        self.weights.resize(program.columns.len(), 0);
        objective
            .terms
            .iter()
            .for_each(|&(column, cost)| self.weights[column as usize] = self.scale * cost);
        for &(row, dual) in rows {
            let multiple = (dual * scale)
                .clamp(-PRECISION, if row.is_equation { PRECISION } else { 0.0 })
                as i64;
            if multiple != 0 {
                self.constant += i128::from(multiple) * row.most;
                for &(column, factor) in &row.terms {
                    self.weights[column as usize] -= i128::from(multiple) * i128::from(factor);
                }
                self.rules.extend(&*row.rules);
                work += row.terms.len();
            }
        }
        self.rules.sort_unstable();
        self.rules.dedup();
        work
    }

    /// Raises `cost`, and narrows each column that would pass its ceiling. The columns have these `bounds`.
    pub fn apply(
        &self,
        program: &Program,
        bounds: &[(i64, i64)],
        cost: Var,
        ledger: &Ledger,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let (mut least, mut widest, mut shares) = (self.constant, 0, Vec::new());
        let terms =
            || self.weights.iter().zip(bounds).zip(&program.columns).filter(|own| *own.0.0 != 0);
        for ((&weight, &(min, max)), column) in terms() {
            let (bound, declared) =
                if weight > 0 { (min, column.declared.0) } else { (max, column.declared.1) };
            least += weight * i128::from(bound);
            widest = widest.max(weight.abs() * i128::from(max - min));
            if bound != declared {
                let atom = if weight > 0 { column.at_least(min) } else { column.at_most(max) };
                shares.extend(atom.map(|atom| (atom, weight * i128::from(bound - declared))));
            }
        }
        let (scale, ceiling) = (self.scale, domains.max(cost));
        let slack = scale * i128::from(ceiling) - least;
        let rises = least > scale * i128::from(domains.min(cost));
        if !rises && (widest <= slack || scale == 0) {
            return Ok(());
        }
        let mut records = ledger.open();
        records.begin(domains.trail().len(), shares, self.rules.clone());
        if scale == 0 {
            return domains.hint(records.note(least - 1, 0, None)).fail();
        } else if rises {
            let below = (least - 1).div_euclid(scale).min(ceiling.into());
            domains
                .hint(records.note(least - 1 - scale * below, scale, None))
                .set_min(cost, below as i64 + 1)?;
        }
        for ((&weight, &(min, max)), column) in terms() {
            if weight.abs() * i128::from(max - min) > slack {
                let room = if max - min == 1 { 0 } else { (slack / weight.abs()) as i64 };
                let Some(atom) = (if weight > 0 {
                    column.at_most(min + room)
                } else {
                    column.at_least(max - room)
                }) else {
                    continue;
                };
                let surplus = weight.abs() * i128::from(room + 1) - slack - 1;
                domains
                    .hint(records.note(surplus, 0, Some(Atom::at_most(cost, ceiling))))
                    .impose(atom)?;
            }
        }
        Ok(())
    }
}
