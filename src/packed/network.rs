//! Recognises a model that can be packed.

use super::planes::Lanes;
use crate::constraints::all_different::{AllDifferent, Meeting, meetings};
use crate::domain::{Atom, Domains, Var};
use crate::ranking::SortByRank;

/// An all-different rule.
#[derive(Clone)]
pub(super) struct Rule {
    pub vars: Vec<Var>,
    /// The values that must have a place in it: all of them if it has as many variables, or else none.
    pub required: u64,
    pub meetings: Vec<Meeting>,
}

/// A network of all-different rules that fits a packed state.
pub(crate) struct Network {
    pub(super) vars: Vec<Var>,
    /// The value that bit 0 of a set of values stands for.
    pub origin: i64,
    pub(super) declared: Vec<u64>,
    /// For each variable, those that share a rule with it.
    pub peers: Vec<Vec<Var>>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only for registers"))]
    pub(super) rules: Vec<Rule>,
    pub(super) lanes: Lanes,
}

impl Network {
    /// `facts` are rules too: like assumptions, they narrow domains but make no rule tight.
    pub fn new(declared: &Domains, rules: &[&AllDifferent], facts: &[Atom]) -> Option<Self> {
        let vars = declared.vars();
        let origin = vars.iter().map(|&var| declared.min(var)).min()?;
        let span = vars.iter().map(|&var| declared.max(var)).max()?.abs_diff(origin) + 1;
        let fits = span <= Lanes::MOST_VALUES as u64
            && vars.len() <= Lanes::MOST * Lanes::MOST_VALUES
            && rules.iter().all(|rule| rule.terms.len() <= Lanes::MOST_VALUES && rule.is_plain());
        if !fits {
            return None;
        }
        let tight: Vec<_> = rules.iter().map(|rule| rule.tight_values(declared)).collect();
        if tight.iter().flatten().count() > Lanes::MOST {
            return None;
        }
        let rule = |(index, meetings): (usize, _)| {
            let values = tight[index].iter().flat_map(|values| values.values());
            let required = values.map(|value| 1 << (value - origin)).sum();
            Rule { vars: rules[index].scope(), required, meetings }
        };
        let meetings = meetings(rules, |rule| tight[rule].is_some(), declared);
        let rules: Vec<Rule> = meetings.into_iter().enumerate().map(rule).collect();
        let lanes = Lanes::new(vars, &rules, span as usize)?;
        let mut values: Vec<u64> = vars.iter().map(|&var| declared.window(var, origin)).collect();
        for fact in facts {
            let accepted = (0..span).filter(|&bit| fact.accepts(origin + bit as i64));
            values[fact.var().index()] &= accepted.map(|bit| 1 << bit).sum::<u64>();
        }
        let peers = peers(vars.len(), &rules);
        Some(Self { vars: vars.to_vec(), origin, declared: values, peers, rules, lanes })
    }
}

fn peers(variables: usize, rules: &[Rule]) -> Vec<Vec<Var>> {
    let mut peers = vec![Vec::new(); variables];
    for Rule { vars, .. } in rules {
        for var in vars {
            peers[var.index()].extend(vars.iter().filter(|peer| peer.index() != var.index()));
        }
    }
    for peers in &mut peers {
        peers.sort_by_rank(|peer: &Var| peer.index() as u64);
        peers.dedup_by_key(|peer| peer.index());
    }
    peers
}
