//! Distinct values with a sum, where all the values fit in one word: each is a *digit*, its distance
//! from the word's origin.

use super::subsets::{Verdict, filter};
use super::{EXACT, TAKEN};
use crate::domain::{Conflict, Domains, Var, ones, word_origin};
use crate::propagation::{Inference, Reason};

/// Enough words for a bit for each sum of distinct digits.
const SUM_WORDS: usize = 32;

#[derive(Clone)]
pub(super) struct Digits {
    origin: i64,
    /// The total when every digit is 0.
    base: i64,
    declared: Vec<u64>,
    kept: Vec<u64>,
}

impl Digits {
    /// `None` unless the values fit in a word, and their sums are near what a total can be.
    pub fn new(cells: &[Var], declared: &Domains) -> Option<Self> {
        let min = cells.iter().map(|&cell| declared.min(cell)).min()?;
        let max = cells.iter().map(|&cell| declared.max(cell)).max()?;
        let origin = word_origin(min, max);
        let base = origin.checked_mul(cells.len() as i64)?;
        (max - origin < 64 && base.unsigned_abs() <= 1 << 62).then(|| {
            let declared = cells.iter().map(|&cell| declared.window(cell, origin)).collect();
            Self { origin, base, declared, kept: Vec::new() }
        })
    }

    /// Removes every value that is in no solution, unless there are too many digits, and tells which.
    pub fn filter(
        &mut self,
        cells: &[Var],
        total: Var,
        domains: &mut Domains,
    ) -> Result<bool, Conflict> {
        let Self { origin, base, ref mut kept, .. } = *self;
        kept.clear();
        kept.extend(cells.iter().map(|&cell| domains.window(cell, origin)));
        let taken = kept.iter().filter(|d| d.is_power_of_two()).fold(0, |taken, d| taken | d);
        let mut sums = [0; SUM_WORDS];
        let verdict = match domains.value(total) {
            Some(total) => filter(kept, |sum| base + sum as i64 == total),
            None => filter(kept, |sum| {
                let is_allowed = domains.contains(total, base + sum as i64);
                sums[sum / 64] |= u64::from(is_allowed) << (sum % 64);
                is_allowed
            }),
        };
        match verdict {
            Verdict::TooManyDigits => return Ok(false),
            Verdict::Impossible => return domains.hint(EXACT).fail(),
            Verdict::Filtered => {}
        }
        if !domains.is_fixed(total) {
            self.keep_totals(total, &sums, domains.hint(EXACT))?;
        }
        for (&cell, &kept) in cells.iter().zip(&self.kept) {
            let doomed = domains.window(cell, origin) & !kept;
            if doomed != 0 {
                domains.hint(TAKEN).remove_window(cell, origin, doomed & taken)?;
                domains.hint(EXACT).remove_window(cell, origin, doomed & !taken)?;
            }
        }
        Ok(true)
    }

    fn keep_totals(&self, total: Var, sums: &[u64], domains: &mut Domains) -> Result<(), Conflict> {
        let words = (self.base..).step_by(64).zip(sums.iter().copied());
        let mut totals =
            words.clone().flat_map(|(at, sums)| ones(sums).map(move |b| at + b as i64));
        let min = totals.next().expect("some sum was allowed");
        let max = totals.last().unwrap_or(min);
        domains.set_min(total, min)?;
        domains.set_max(total, max)?;
        for (origin, sums) in words.take_while(|&(origin, _)| origin <= max) {
            domains.remove_window(total, origin, domains.window(total, origin) & !sums)?;
        }
        Ok(())
    }

    /// Names the total, and each cell without which the inference would not follow.
    pub fn explain(&self, cells: &[Var], total: Var, inference: &Inference<'_>) -> Reason {
        let past = inference.past();
        let is_contrary = |var: Var, value: i64| {
            !inference.atom().is_some_and(|a| a.var().index() == var.index() && a.accepts(value))
        };
        let digits_where = |position: usize, keep: &dyn Fn(Var, i64) -> bool| -> u64 {
            let is_kept = |&digit: &usize| keep(cells[position], self.origin + digit as i64);
            ones(self.declared[position]).filter(is_kept).map(|digit| 1 << digit).sum()
        };
        let was_open = |var, value| past.contains(var, value) && is_contrary(var, value);
        let mut digits: Vec<u64> = (0..cells.len()).map(|at| digits_where(at, &was_open)).collect();
        let mut reason = inference.domains_of([total]);
        for (position, &cell) in cells.iter().enumerate() {
            let known =
                std::mem::replace(&mut digits[position], digits_where(position, &is_contrary));
            let allows = |sum| was_open(total, self.base + sum as i64);
            if filter(&mut digits.clone(), allows) != Verdict::Impossible {
                digits[position] = known;
                reason.extend(inference.domains_of([cell]).iter().copied());
            }
        }
        reason
    }
}
