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
    /// For each variable in turn, the values whose loss has not been passed on, 64 to a cell.
    seen: Vec<Reversible<u64>>,
}

impl Inverse {
    /// `f` and `g` are equally long.
    pub fn new(f: &[Var], g: &[Var]) -> Self {
        debug_assert_eq!(f.len(), g.len());
        Self { vars: [f, g].concat(), length: f.len(), seen: Vec::new() }
    }

    /// The place and the value on the other side that mean the same as `value` at `place`.
    fn mirror(&self, place: usize, value: i64) -> (usize, i64) {
        match place.checked_sub(self.length) {
            None => (self.length + value as usize, place as i64),
            Some(position) => (value as usize, position as i64),
        }
    }

    /// Passes on what the variable at `place` has lost, and tells whether that was anything.
    fn pass_on(&self, place: usize, domains: &mut Domains) -> Result<bool, Conflict> {
        let (var, words) = (self.vars[place], self.length.div_ceil(64));
        let mut changed = false;
        for (origin, &cell) in (0..).step_by(64).zip(&self.seen[place * words..][..words]) {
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
        (0..).zip(f).all(|(i, &j)| usize::try_from(j).is_ok_and(|j| g.get(j) == Some(&i)))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let word_from = |origin: usize| u64::MAX >> (64 - (self.length - origin).min(64));
        let words = self.vars.iter().flat_map(|_| (0..self.length).step_by(64).map(word_from));
        self.seen = words.map(|word| setup.reversible(word)).collect();
        setup.checks_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for &var in &self.vars {
            domains.set_min(var, 0)?;
            domains.set_max(var, self.length as i64 - 1)?;
        }
        let mut again = true;
        while std::mem::take(&mut again) {
            for place in 0..self.vars.len() {
                again |= self.pass_on(place, domains)?;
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
