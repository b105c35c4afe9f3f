//! Inferences in the model's own words.

use std::collections::HashSet;

use super::{Grounds, Header, Inferred, LearntClause};
use crate::domain::{Atom, Relation};
use crate::propagation::Pattern;
use crate::search::Pass;

/// A sentence names at most this many rules beside its own. The recorded trace has them all.
const MOST_OTHER_RULES: usize = 8;

impl Header {
    /// A change in words, such as `r4c7 ≠ 5: row 4 has 5 at r4c2`.
    pub fn describe_change(&self, change: &Inferred) -> String {
        match change.atom {
            Some(atom) => format!("{}: {}", self.describe(atom), self.why(change)),
            None => self.why(change),
        }
    }

    /// A conflict in words, such as `row 4 has no place for 5`.
    pub fn describe_failure(&self, failure: &Inferred) -> String {
        let Some(atom) = failure.atom else { return self.why(failure) };
        let (needed, why) = (self.describe(atom), self.why(failure));
        match failure.grounds {
            Grounds::Decision | Grounds::Refutation => {
                format!("{needed} is to be tried, but is ruled out")
            }
            Grounds::Objective => format!("a better solution needs {needed}, which is ruled out"),
            _ if self.variables[atom.var().index()].sentences.is_empty() => {
                format!("{needed} leaves it no value: {why}")
            }
            _ => format!("{}, yet {needed}: {why}", self.describe(!atom)),
        }
    }

    /// A learnt clause in words, such as `r1c1 ≠ 5 or r2c4 = 3, from row 1 and the clause of #7`.
    pub fn describe_clause(&self, clause: &LearntClause) -> String {
        let atoms: Vec<String> = clause.atoms.iter().map(|&atom| self.describe(atom)).collect();
        let mut sources = self.rule_names(&clause.rules);
        sources.extend(clause.clauses.iter().copied().map(clause_name));
        let from = if sources.is_empty() { "" } else { ", from " };
        format!("{}{from}{}", atoms.join(" or "), listed(&sources))
    }

    /// Rules of one name, as from `require` in a loop, are named once.
    pub(super) fn rule_names(&self, rules: &[usize]) -> Vec<String> {
        let mut seen = HashSet::new();
        let names = rules.iter().map(|&rule| &*self.rules[rule].name);
        names.filter(|&name| seen.insert(name)).map(str::to_owned).collect()
    }

    /// The part after the colon.
    pub(super) fn why(&self, inferred: &Inferred) -> String {
        let Inferred { atom, grounds, reason, .. } = inferred;
        let (name, rule) = (
            |atom: &Atom| self.name(atom.var()),
            |rule: usize| match &self.rules[rule].name {
                name if grounds.rules().next() == Some(rule) => self.with_others(name, inferred),
                name => name.clone(),
            },
        );
        let about = atom.or(reason.first().copied());
        let value = |value: i64| {
            about.map_or_else(|| value.to_string(), |atom| self.describe_value(atom.var(), value))
        };
        let pattern = reason.pattern().filter(|_| inferred.argument.is_none());
        match (*grounds, pattern, &**reason) {
            (Grounds::Decision, ..) => "decided".to_owned(),
            (Grounds::Refutation, ..) => "the other branch".to_owned(),
            (Grounds::Learnt(node), ..) => {
                format!("{}{}", self.with_others(&clause_name(node), inferred), self.since(reason))
            }
            (Grounds::Assumption, ..) => "given".to_owned(),
            (Grounds::Objective, ..) => "only a better solution will do".to_owned(),
            (Grounds::Rule(one), Some(Pattern::Taken), [holder]) => {
                format!("{} has {} at {}", rule(one), value(holder.value()), name(holder))
            }
            (Grounds::Rule(one), Some(Pattern::TakenTwice), [first, second]) => {
                format!(
                    "{} has {} at both {} and {}",
                    rule(one),
                    value(first.value()),
                    name(first),
                    name(second)
                )
            }
            (Grounds::Rule(one), Some(Pattern::OnlyPlace(only)), _) => {
                format!("{} has no other place for {}", rule(one), value(only))
            }
            (Grounds::Rule(one), Some(Pattern::NoPlace(missing)), _) => {
                format!("{} has no place for {}", rule(one), value(missing))
            }
            (Grounds::Rules(one, other), Some(Pattern::Confined(confined)), _) => {
                format!(
                    "{} can have {} only where it meets {}",
                    rule(one),
                    value(confined),
                    rule(other)
                )
            }
            (Grounds::Rule(one), ..) => format!("{}{}", rule(one), self.since(reason)),
            (Grounds::Rules(one, other), ..) => {
                format!("{} and {}{}", rule(one), rule(other), self.since(reason))
            }
        }
    }

    /// The first rule or clause of an inference comes with its argument and all else that it rests on, as in
    /// `the cage (with row 1)`.
    fn with_others(&self, name: &str, inferred: &Inferred) -> String {
        let mut others = self.rule_names(&inferred.other_rules);
        others.retain(|other| other != name);
        others.extend(inferred.other_clauses.iter().copied().map(clause_name));
        if others.len() > MOST_OTHER_RULES {
            let more = others.drain(MOST_OTHER_RULES - 1..).count();
            others.push(format!("{more} more"));
        }
        match (&inferred.argument, listed(&others)) {
            (None, _) if others.is_empty() => name.to_owned(),
            (None, others) => format!("{name} (with {others})"),
            (Some(argument), _) if others.is_empty() => format!("{name} ({argument})"),
            (Some(argument), others) => format!("{name} ({argument}; with {others})"),
        }
    }

    fn since(&self, atoms: &[Atom]) -> String {
        let stated: HashSet<i128> = atoms.iter().map(|atom| atom.key()).collect();
        let is_known = |bound: Atom| stated.contains(&bound.key()) || self.declares(bound);
        // Bounds that meet read as one value.
        let plainest = |&atom: &Atom| {
            let (var, value) = (atom.var(), atom.value());
            let is_bound = matches!(atom.relation(), Relation::AtMost | Relation::AtLeast);
            let meet = is_bound
                && is_known(Atom::at_most(var, value))
                && is_known(Atom::at_least(var, value));
            if meet { Atom::equal(var, value) } else { atom }
        };
        let mut said = HashSet::new();
        let atoms = atoms.iter().map(plainest).filter(|atom| said.insert(atom.key()));
        let atoms: Vec<String> = atoms.map(|atom| self.describe(atom)).collect();
        if atoms.is_empty() { String::new() } else { format!(", since {}", atoms.join(", ")) }
    }
}

fn clause_name(node: u64) -> String {
    format!("the clause of #{node}")
}

/// As in `a, b and c`.
pub(super) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The line that marks a further pass; `None` for one that a search begins with.
pub(super) fn pass(pass: Pass) -> Option<&'static str> {
    match pass {
        Pass::Solutions | Pass::Optimum => None,
        Pass::Smallest => Some("again, for the smallest solution"),
        Pass::Common => Some("again, for what all solutions share"),
        Pass::Conflict => Some("again, for the rules that conflict"),
    }
}
