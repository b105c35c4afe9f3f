//! From duals in floating point to inferences in integers. Any multiples of the rows give a true inequality, so an error
//! in the duals can only weaken it.

use super::ledger::Ledger;
use super::program::{Column, Meaning, Program, Row};
use crate::domain::{Atom, Conflict, Domains, Var};

/// The largest multiplier, and the largest scale.
const PRECISION: f64 = (1_u64 << 40) as f64;

/// A term that adds less than one part in this many of a unit of the cost is only noise from the simplex.
const NOISE: i128 = 100;

/// `scale · cost ≥ constant + Σ weight · column`
pub(super) struct Inequality {
    scale: i128,
    constant: i128,
    terms: Vec<(i128, Column)>,
    rules: Vec<u32>,
}

/// The largest power of 2 that keeps `largest` within the precision, and is so itself.
pub(super) fn scale_for(largest: f64) -> f64 {
    f64::from_bits((PRECISION / largest.max(1.0)).to_bits() & !0 << 52).max(1.0)
}

impl Inequality {
    /// Adds up `rows` by their duals, with the objective or for a ray without. Gives the steps that it took too.
    pub fn derive(program: &Program, rows: &[(&Row, f64)], has_objective: bool) -> (Self, usize) {
        let precision = scale_for(rows.iter().fold(0.0, |largest, own| own.1.abs().max(largest)));
        let (objective, mut work) = (&program.objective, program.columns.len());
        let scale = if has_objective { precision as i128 } else { 0 };
        let (mut constant, mut rules) = (scale * objective.constant, objective.rules.clone());
        let mut weights = vec![0; program.columns.len()];
        objective.terms.iter().for_each(|&(column, cost)| weights[column as usize] = scale * cost);
        for &(row, dual) in rows {
            let most = if row.is_equation { PRECISION } else { 0.0 };
            let multiple = (dual * precision).clamp(-PRECISION, most) as i64;
            if multiple != 0 {
                constant += i128::from(multiple) * row.most;
                for &(column, factor) in &row.terms {
                    weights[column as usize] -= i128::from(multiple) * i128::from(factor);
                }
                rules.extend(&*row.rules);
                work += row.terms.len();
            }
        }
        rules.sort_unstable();
        rules.dedup();
        let terms = weights.into_iter().zip(program.columns.iter().copied());
        (Self { scale, constant, terms: terms.filter(|term| term.0 != 0).collect(), rules }, work)
    }

    pub fn size(&self) -> usize {
        self.terms.len()
    }

    /// A weaker one, without the terms that could never tell.
    pub fn thinned(mut self) -> Self {
        self.terms.retain(|&(weight, Column { meaning, declared: (min, max) })| {
            let tells = NOISE * weight.abs() * i128::from(max - min) >= self.scale
                && !matches!(meaning, Meaning::Hidden);
            if !tells {
                self.constant += weight * i128::from(if weight > 0 { min } else { max });
            }
            tells
        });
        self
    }

    /// The least that its right side can be, and the most that one term can add to that.
    #[inline]
    fn range(&self, domains: &Domains) -> (i128, i128) {
        self.terms.iter().fold((self.constant, 0), |(least, widest), &(weight, ref column)| {
            let (min, max) = column.bounds(domains);
            let bound = if weight > 0 { min } else { max };
            (least + weight * i128::from(bound), widest.max(weight.abs() * i128::from(max - min)))
        })
    }

    /// Narrows each column that would take `cost` past its ceiling. If it `raises`, it also raises the cost.
    pub fn apply(
        &self,
        cost: Var,
        raises: bool,
        ledger: &Ledger,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let ((least, widest), scale, ceiling) =
            (self.range(domains), self.scale, domains.max(cost));
        let slack = scale * i128::from(ceiling) - least;
        let rises = slack < 0 || raises && least > scale * i128::from(domains.min(cost));
        if !rises && (widest <= slack || scale == 0) {
            return Ok(());
        }
        let (mut shares, mut narrowings) = (Vec::new(), Vec::new());
        for &(weight, ref column) in &self.terms {
            let (min, max) = column.bounds(domains);
            let (bound, declared) =
                if weight > 0 { (min, column.declared.0) } else { (max, column.declared.1) };
            if bound != declared {
                let atom = if weight > 0 { column.at_least(min) } else { column.at_most(max) };
                shares.extend(atom.map(|atom| (atom, weight * i128::from(bound - declared))));
            }
            if slack >= 0 && weight.abs() * i128::from(max - min) > slack {
                let room = if max - min == 1 { 0 } else { (slack / weight.abs()) as i64 };
                let atom = if weight > 0 {
                    column.at_most(min + room)
                } else {
                    column.at_least(max - room)
                };
                let surplus = weight.abs() * i128::from(room + 1) - slack - 1;
                narrowings.extend(atom.map(|atom| (atom, surplus)));
            }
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
        let ceiling = Some(Atom::at_most(cost, ceiling));
        narrowings.into_iter().try_for_each(|(atom, surplus)| {
            domains.hint(records.note(surplus, 0, ceiling)).impose(atom)
        })
    }
}
