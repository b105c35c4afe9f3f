//! What two all-different rules imply together. If rule A has as many values as variables, and can
//! have some value only among the variables that it shares with B, the rest of B cannot have it.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::AllDifferent;
use super::window::Window;
use crate::domain::{Atom, Conflict, Domain, Domains, Reversible, Var};
use crate::propagation::{Constraint, Inference, Pattern, Priority, Reason, Setup, Wake};

/// Where a rule A meets another, B, in two variables or more that are not fixed from the start.
#[derive(Clone)]
pub(crate) struct Meeting {
    /// B's place among the rules given to [`meetings`].
    pub other: usize,
    /// The other positions in A's scope.
    pub outside: SmallVec<[u32; 8]>,
    /// The other variables of B.
    pub rest: Vec<Var>,
}

/// For each of `rules` that is `tight`, where it meets the others. All of them must be plain.
pub(crate) fn meetings(
    rules: &[&AllDifferent],
    tight: impl Fn(usize) -> bool,
    declared: &Domains,
) -> Vec<Vec<Meeting>> {
    if !(0..rules.len()).any(&tight) {
        return vec![Vec::new(); rules.len()];
    }
    // All the rules that have some number in them share one variable for it, but do not meet there.
    let open = |rule: usize| {
        rules[rule].terms.iter().map(|term| term.var).filter(|&var| !declared.is_fixed(var))
    };
    let mut rules_of = vec![SmallVec::<[usize; 4]>::new(); declared.vars().len()];
    for rule in 0..rules.len() {
        open(rule).for_each(|var| rules_of[var.index()].push(rule));
    }
    let is_in = |var: Var, rule: usize| rules_of[var.index()].binary_search(&rule).is_ok();
    let meetings_of = |index: usize| -> Vec<Meeting> {
        let terms = &*rules[index].terms;
        let mut shared: BTreeMap<usize, usize> = BTreeMap::new();
        for &other in open(index).flat_map(|var| &rules_of[var.index()]) {
            *shared.entry(other).or_default() += 1;
        }
        shared.retain(|&other, &mut count| count >= 2 && count < open(other).count());
        let meeting = |other: usize| Meeting {
            other,
            outside: (0..).zip(terms).filter(|(_, t)| !is_in(t.var, other)).map(|p| p.0).collect(),
            rest: rules[other].scope().into_iter().filter(|&var| !is_in(var, index)).collect(),
        };
        shared.into_keys().map(meeting).collect()
    };
    (0..rules.len())
        .map(|index| if tight(index) { meetings_of(index) } else { Vec::new() })
        .collect()
}

/// All the meetings of one rule A. The hint of an inference is the meeting's place.
#[derive(Clone)]
pub(crate) struct Overlaps {
    rule: AllDifferent,
    meetings: Vec<Meeting>,
    windows: Vec<Window>,
    families: Vec<Family>,
    /// By window and then by meeting, the values that the rest of B has been denied.
    denied: Vec<Reversible<u64>>,
    /// In the window at hand: the values of each variable of A, and those that are confined to each meeting.
    values: Vec<u64>,
    confined: Vec<u64>,
}

/// Meetings that share no variable, so that one pass over A serves them all.
#[derive(Clone)]
struct Family {
    /// Each meeting's place, and the positions in it.
    members: Vec<(usize, SmallVec<[u32; 8]>)>,
    /// The positions that are in none.
    outside: SmallVec<[u32; 8]>,
}

fn families(meetings: &[Meeting], positions: u32) -> Vec<Family> {
    let mut families = Vec::<Family>::new();
    for (place, meeting) in meetings.iter().enumerate() {
        let is_inside = |position: &u32| meeting.outside.binary_search(position).is_err();
        let inside: SmallVec<_> = (0..positions).filter(is_inside).collect();
        let has_room =
            |family: &Family| inside.iter().all(|own| family.outside.binary_search(own).is_ok());
        let home = families.iter().position(has_room).unwrap_or_else(|| {
            families.push(Family { members: Vec::new(), outside: (0..positions).collect() });
            families.len() - 1
        });
        families[home].outside.retain(|position| !is_inside(position));
        families[home].members.push((place, inside));
    }
    families
}

impl Overlaps {
    pub fn new(
        rule: AllDifferent,
        values: &Domain,
        meetings: Vec<Meeting>,
        declared: &Domains,
    ) -> Self {
        Self {
            windows: Window::cover(values, &rule.terms, declared),
            families: families(&meetings, rule.terms.len() as u32),
            denied: Vec::new(),
            values: vec![0; rule.terms.len()],
            confined: vec![0; meetings.len()],
            rule,
            meetings,
        }
    }
}

impl Constraint for Overlaps {
    fn scope(&self) -> Vec<Var> {
        let rests = self.meetings.iter().flat_map(|meeting| &meeting.rest);
        self.rule.scope().into_iter().chain(rests.copied()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (own, rests) = values.split_at(self.rule.terms.len());
        let mut rests = rests.iter();
        self.rule.holds(own)
            && self.meetings.iter().all(|meeting| {
                let is_outside =
                    |value| meeting.outside.iter().any(|&at| own[at as usize] == value);
                let mut rest = rests.by_ref().take(meeting.rest.len());
                rest.all(|&value| !own.contains(&value) || is_outside(value))
            })
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        let cells = 0..self.windows.len() * self.meetings.len();
        self.denied = cells.map(|_| setup.reversible(0)).collect();
        // The rules themselves check a full assignment; this adds nothing to their meaning.
        setup
            .wake(self.rule.scope(), Wake::Any)
            .priority(Priority::Low)
            .checks_itself()
            .explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for (window, denied) in self.windows.iter().zip(self.denied.chunks(self.meetings.len())) {
            let mut unplaced = window.values;
            for (term, kept) in self.rule.terms.iter().zip(&mut self.values) {
                let (values, fixed) = window.read(term, domains);
                (*kept, unplaced) = (values, unplaced & !fixed);
            }
            let union = |positions: &[u32]| {
                positions.iter().fold(0, |all, &at| all | self.values[at as usize])
            };
            for Family { members, outside } in &self.families {
                let mut once = union(outside);
                let mut twice = once;
                for (meeting, inside) in members {
                    let own = union(inside);
                    (self.confined[*meeting], once, twice) = (own, once | own, twice | once & own);
                }
                members.iter().for_each(|member| self.confined[member.0] &= unplaced & !twice);
            }
            for (hint, ((meeting, &cell), confined)) in
                (0..).zip(self.meetings.iter().zip(denied).zip(&self.confined))
            {
                let confined = confined & !domains.get(cell);
                if confined != 0 {
                    domains.set(cell, domains.get(cell) | confined);
                    domains.hint(hint);
                    for &var in &meeting.rest {
                        domains.remove_window(var, window.origin, confined)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let value = inference.atom().expect("it fails only by removing").value();
        let outside = self.meetings[inference.hint() as usize].outside.iter();
        let atoms = outside.map(|&at| Atom::not_equal(self.rule.terms[at as usize].var, value));
        atoms.collect::<Reason>().shaped(Pattern::Confined(value))
    }
}
