//! Which variables must differ from which.

use std::collections::{BTreeMap, BTreeSet};

use crate::domain::{Var, ones};

#[derive(Default)]
pub(crate) struct Peers {
    /// By variable, the places in `rules` of those that it is in, in order.
    rules_of: BTreeMap<usize, Vec<usize>>,
    rules: Vec<Vec<Var>>,
}

impl Peers {
    /// Notes that `vars` all differ. They are the next *lot*.
    pub fn add(&mut self, vars: Vec<Var>) {
        vars.iter()
            .for_each(|var| self.rules_of.entry(var.index()).or_default().push(self.rules.len()));
        self.rules.push(vars);
    }

    pub fn has(&self, var: Var) -> bool {
        self.rules_of.contains_key(&var.index())
    }

    /// Some lots by which the variables of each of `groups` differ. It takes those that are `free` where it can.
    pub fn used(&self, groups: &[Vec<Var>], free: impl Fn(usize) -> bool) -> Vec<usize> {
        let pairs = groups.iter().flat_map(|group| {
            (0..group.len())
                .flat_map(move |at| group[..at].iter().map(move |&other| [group[at], other]))
        });
        let lots = |var: Var| self.rules_of.get(&var.index()).map_or(&[][..], Vec::as_slice);
        let shared = |[a, b]: [Var; 2]| {
            Vec::from_iter(lots(a).iter().copied().filter(|lot| lots(b).contains(lot)))
        };
        let mut choices: Vec<Vec<usize>> = pairs.map(shared).collect();
        choices.retain(|lots| !lots.iter().any(|&lot| free(lot)));
        let mut used = Vec::new();
        let worth = |lot: usize, choices: &[Vec<usize>]| {
            choices.iter().filter(|lots| lots.contains(&lot)).count()
        };
        while let Some(lots) = choices.pop() {
            let Some(best) = lots.into_iter().rev().max_by_key(|&lot| worth(lot, &choices)) else {
                continue;
            };
            choices.retain(|lots| !lots.contains(&best));
            used.push(best);
        }
        used
    }

    /// Those that differ from `var`, some of them more than once.
    fn of(&self, var: Var) -> impl Iterator<Item = Var> {
        let rules = self.rules_of.get(&var.index()).into_iter().flatten();
        let vars = rules.flat_map(|&rule| &self.rules[rule]).copied();
        vars.filter(move |peer| peer.index() != var.index())
    }

    /// Splits at most 64 terms into groups with one coefficient each, taking the largest that it finds first.
    pub fn groups(&self, terms: &[(i64, Var)]) -> Vec<(i64, Vec<Var>)> {
        let partners = |&(coefficient, var): &(i64, Var)| -> u64 {
            let peers: BTreeSet<_> = self.of(var).map(Var::index).collect();
            let fits =
                |&(other, var): &(i64, Var)| other == coefficient && peers.contains(&var.index());
            terms.iter().rfold(0, |bits, term| bits << 1 | u64::from(fits(term)))
        };
        let partners: Vec<u64> = terms.iter().map(partners).collect();
        let (mut groups, mut left) = (Vec::new(), (0..terms.len()).map(|at| 1 << at).sum::<u64>());
        while left != 0 {
            let grown = |(first, second): (usize, usize)| {
                let mut group: u64 = 1 << first | 1 << second;
                let mut fitting = left & partners[first] & partners[second];
                while fitting != 0 {
                    group |= 1 << fitting.trailing_zeros();
                    fitting &= partners[fitting.trailing_zeros() as usize];
                }
                group
            };
            let seeds = ones(left).flat_map(|first| {
                ones(left & partners[first] | 1 << first).map(move |second| (first, second))
            });
            let group = seeds.map(grown).min_by_key(|group| group.count_zeros()).unwrap_or(left);
            let coefficient = terms[group.trailing_zeros() as usize].0;
            groups.push((coefficient, ones(group).map(|at| terms[at].1).collect()));
            left &= !group;
        }
        groups
    }
}
