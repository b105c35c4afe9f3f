//! Clauses on two watched literals (Moskewicz and others, "Chaff", 2001).
//!
//! The invariant: the first two atoms of a clause are watched, and at a fixpoint a watched atom is
//! false only if the clause has an atom that was true no later. Backtracking cannot break that, so
//! it costs nothing here.

use super::triggers::Triggers;
use crate::domain::{Atom, Conflict, Domains, Literal, Source};

#[derive(Clone, Copy)]
struct Member {
    literal: Literal,
    /// The trigger of its negation.
    falsified: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    constraint: u32,
    start: u32,
    end: u32,
}

pub(super) struct Clauses {
    members: Vec<Member>,
    /// For each trigger, the clauses that then need a look.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(triggers: &Triggers) -> Self {
        Self { members: Vec::new(), watches: vec![Vec::new(); triggers.len()] }
    }

    pub fn add(
        &mut self,
        constraint: u32,
        atoms: &[Atom],
        triggers: &Triggers,
        declared: &Domains,
    ) {
        let start = self.members.len();
        self.members.extend(atoms.iter().map(|&atom| Member {
            literal: Literal::new(atom, declared),
            falsified: triggers.number(!atom, declared) as u32,
        }));
        let watch = Watch { constraint, start: start as u32, end: self.members.len() as u32 };
        for member in &self.members[start..start + 2] {
            self.watches[member.falsified as usize].push(watch);
        }
    }

    /// Finds each clause another atom to watch, or else makes its other watched atom true.
    #[inline(always)]
    pub fn visit(&mut self, trigger: u32, domains: &mut Domains) -> Result<(), Conflict> {
        let mut place = 0;
        while let Some(&watch) = self.watches[trigger as usize].get(place) {
            let members = &mut self.members[watch.start as usize..watch.end as usize];
            let falsified = usize::from(members[0].falsified != trigger);
            let other = members[1 - falsified].literal;
            if !other.is_true(domains) {
                if let Some(spare) =
                    (2..members.len()).find(|&at| !members[at].literal.is_false(domains))
                {
                    members.swap(falsified, spare);
                    self.watches[trigger as usize].swap_remove(place);
                    self.watches[members[falsified].falsified as usize].push(watch);
                    continue;
                }
                domains.act_as(Source::Constraint(watch.constraint)).impose(other.atom)?;
            }
            place += 1;
        }
        Ok(())
    }
}
