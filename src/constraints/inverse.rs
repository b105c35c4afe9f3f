//! Two permutations that undo each other: `f[i] = j` exactly when `g[j] = i`.
//!
//! Each of those equivalences is kept domain consistent, which finds the naked and the hidden
//! singles of both permutations. A run passes on only the values lost since the last.

use crate::domain::{Atom, Conflict, Domains, Relation, Reversible, Var, ones};
use crate::propagation::{Constraint, Inference, Reason, Setup};

#[derive(Clone)]
pub(crate) struct Inverse {
    /// `f`, then `g`. A hint is the place here of the variable that was narrowed.
    vars: Vec<Var>,
    length: usize,
    /// The values of `f` and of `g` that name position 0 of the other.
    firsts: [i64; 2],
    /// For each variable in turn, the values whose loss has not been passed on, 64 to a cell.
    seen: Vec<Reversible<u64>>,
    is_in_range: Reversible<bool>,
}

impl Inverse {
    /// `vars` are `f`, then `g`, which is as long.
    pub fn new(vars: &[Var], firsts: [i64; 2]) -> Self {
        let (seen, is_in_range) = Default::default();
        Self { vars: vars.to_vec(), length: vars.len() / 2, firsts, seen, is_in_range }
    }

    /// The least value of the variable at `place`.
    #[inline]
    fn first(&self, place: usize) -> i64 {
        self.firsts[usize::from(place >= self.length)]
    }

    /// The place and the value on the other side that mean the same as `value` at `place`.
    #[inline]
    fn mirror(&self, place: usize, value: i64) -> (usize, i64) {
        let named = (value - self.first(place)) as usize;
        match place.checked_sub(self.length) {
            None => (self.length + named, self.firsts[1] + place as i64),
            Some(position) => (named, self.firsts[0] + position as i64),
        }
    }

    /// A bit for each of the 64 variables from `start` on that may have lost something. Which have is
    /// hard to predict, so they are all found before any is acted on.
    #[inline]
    fn suspects(&self, start: usize, domains: &Domains) -> u64 {
        let places = start..self.vars.len().min(start + 64);
        places.rfold(0, |suspects, place| {
            let left = || domains.window(self.vars[place], self.first(place));
            suspects << 1 | u64::from(self.length > 64 || domains.get(self.seen[place]) != left())
        })
    }

    /// Passes on what the variable at `place` has lost, and tells whether that was anything.
    fn pass_on(&self, place: usize, domains: &mut Domains) -> Result<bool, Conflict> {
        let (var, words) = (self.vars[place], self.length.div_ceil(64));
        let mut changed = false;
        for (origin, &cell) in
            (self.first(place)..).step_by(64).zip(&self.seen[place * words..][..words])
        {
            let seen = domains.get(cell);
            let lost = if seen == 0 { 0 } else { seen & !domains.window(var, origin) };
            if lost != 0 {
                changed = true;
                domains.set(cell, seen & !lost);
                for bit in ones(lost) {
                    let (other, value) = self.mirror(place, origin + bit as i64);
                    domains.hint(other as u32).remove(self.vars[other], value)?;
                }
            }
        }
        if changed && let Some(value) = domains.value(var) {
            let (other, value) = self.mirror(place, value);
            domains.hint(other as u32).fix(self.vars[other], value)?;
        }
        Ok(changed)
    }
}

impl Constraint for Inverse {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (f, g) = values.split_at(self.length);
        let named = |value: i64| g.get(value.wrapping_sub(self.firsts[0]) as usize);
        (self.firsts[1]..).zip(f).all(|(i, &j)| named(j) == Some(&i))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let word_from = |origin: usize| u64::MAX >> (64 - (self.length - origin).min(64));
        let words = self.vars.iter().flat_map(|_| (0..self.length).step_by(64).map(word_from));
        self.seen = words.map(|word| setup.reversible(word)).collect();
        self.is_in_range = setup.reversible(false);
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if !domains.get(self.is_in_range) {
            for (place, &var) in self.vars.iter().enumerate() {
                domains.set_min(var, self.first(place))?;
                domains.set_max(var, self.first(place) + self.length as i64 - 1)?;
            }
            domains.set(self.is_in_range, true);
        }
        let mut again = true;
        while std::mem::take(&mut again) {
            for start in (0..self.vars.len()).step_by(64) {
                for bit in ones(self.suspects(start, domains)) {
                    again |= self.pass_on(start + bit, domains)?;
                }
            }
        }
        domains.at_fixpoint();
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let atom = inference.atom().expect("it fails only by narrowing");
        if matches!(atom.relation(), Relation::AtLeast | Relation::AtMost) {
            return Reason::default();
        }
        let (other, value) = self.mirror(inference.hint() as usize, atom.value());
        [Atom::new(self.vars[other], atom.relation(), value)].into()
    }
}
