//! Tables over one-word domains that are quicker to read afresh than to keep up to date.

use crate::domain::{Conflict, Domains, Var, ones};

/// One variable, with a set for each of its values.
#[derive(Clone)]
struct Sets {
    var: Var,
    /// By the bit of the value.
    sets: Box<[u64]>,
}

impl Sets {
    fn new(var: Var, members: impl Iterator<Item = (i64, u64)>, declared: &Domains) -> Self {
        let origin = declared.origin(var);
        let mut sets = vec![0; (declared.max(var) - origin) as usize + 1];
        members.for_each(|(value, member)| sets[(value - origin) as usize] |= member);
        Self { var, sets: sets.into() }
    }

    /// The union of the sets of the values left.
    #[inline]
    fn union(&self, domains: &Domains) -> u64 {
        ones(domains.word(self.var)).fold(0, |union, bit| union | self.sets[bit])
    }

    /// Removes the values whose sets do not meet `live`.
    #[inline]
    fn keep_meeting(&self, live: u64, domains: &mut Domains) -> Result<(), Conflict> {
        let is_dead = |bit: usize| u64::from(self.sets[bit] & live == 0) << bit;
        let dead = ones(domains.word(self.var)).fold(0, |dead, bit| dead | is_dead(bit));
        domains.remove_bits(self.var, dead)
    }
}

/// Two variables. The set of a value is the other variable's values that go with it.
#[derive(Clone)]
pub(super) struct Pairs([Sets; 2]);

impl Pairs {
    pub fn new(vars: [Var; 2], rows: &[&[i64]], declared: &Domains) -> Self {
        Self([(0, 1), (1, 0)].map(|(own, other)| {
            let partners = rows.iter().map(|row| (row[own], declared.bit(vars[other], row[other])));
            Sets::new(vars[own], partners, declared)
        }))
    }

    #[inline]
    pub fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let fewer = usize::from(domains.size(self.0[1].var) < domains.size(self.0[0].var));
        let (own, other) = (&self.0[fewer], self.0[1 - fewer].var);
        let supported = own.union(domains) & domains.word(other);
        if supported == 0 {
            return domains.fail();
        }
        let unsupported = domains.word(other) & !supported;
        domains.hint(1 - fewer as u32).remove_bits(other, unsupported)?;
        own.keep_meeting(supported, domains.hint(fewer as u32))?;
        if domains.is_fixed(own.var) || domains.is_fixed(other) {
            domains.entailed();
        }
        domains.at_fixpoint();
        Ok(())
    }
}

/// At most 64 rows. The set of a value is the rows that hold it.
#[derive(Clone)]
pub(super) struct FewRows {
    columns: Box<[Sets]>,
    all: u64,
}

impl FewRows {
    pub fn new(vars: &[Var], rows: &[&[i64]], declared: &Domains) -> Self {
        let column = |(position, &var): (usize, &Var)| {
            let holders = rows.iter().enumerate().map(|(at, row)| (row[position], 1 << at));
            Sets::new(var, holders, declared)
        };
        let all = (0..rows.len()).map(|row| 1 << row).sum();
        Self { columns: vars.iter().enumerate().map(column).collect(), all }
    }

    #[inline]
    pub fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let live = self.columns.iter().fold(self.all, |live, column| live & column.union(domains));
        if live == 0 {
            return domains.fail();
        }
        let mut open = 0;
        for (position, column) in (0..).zip(&self.columns) {
            if !domains.is_fixed(column.var) {
                column.keep_meeting(live, domains.hint(position))?;
                open += usize::from(!domains.is_fixed(column.var));
            }
        }
        if open <= 1 {
            domains.entailed();
        }
        domains.at_fixpoint();
        Ok(())
    }
}
