//! Sets aside each constraint that repeats an earlier one, or that the facts about single variables satisfy.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::Draft;
use crate::constraints::linear::Sum;
use crate::domain::{Atom, Var};
use crate::model::lower::Meaning;
use crate::model::{Form, Posted};

pub(super) fn set_aside(draft: &mut Draft<'_>) {
    let mut is_redundant = satisfied(&draft.constraints);
    mark_repeats(&draft.constraints, &mut is_redundant);
    if is_redundant.contains(&true) {
        let (parts, mut is_redundant) = (draft.to_mut(), is_redundant.into_iter());
        parts
            .set_aside
            .extend(parts.constraints.extract_if(.., |_| is_redundant.next() == Some(true)));
    }
}

fn satisfied(constraints: &[Posted]) -> Vec<bool> {
    let fact = |posted: &Posted| match &posted.form {
        Form::Clause(atoms) if atoms.len() == 1 => Some((atoms[0].var().index(), atoms[0])),
        _ => None,
    };
    let facts: HashMap<usize, Atom> = constraints.iter().filter_map(fact).collect();
    let is_true =
        |atom: Atom| facts.get(&atom.var().index()).is_some_and(|fact| fact.implies(atom));
    let value = |var: Var| {
        facts
            .get(&var.index())
            .map(|fact| fact.value())
            .filter(|&own| is_true(Atom::equal(var, own)))
    };
    let holds = |Sum { linear, flags }: &Sum| {
        let terms = linear
            .terms
            .iter()
            .map(|&(factor, var)| Some(i128::from(factor) * i128::from(value(var)?)));
        flags.is_empty()
            && terms
                .sum::<Option<i128>>()
                .is_some_and(|sum| linear.comparison.accepts(sum, linear.constant))
    };
    let is_satisfied = |posted: &Posted| match &posted.form {
        _ if posted.premise.is_some_and(|premise| is_true(!premise)) => true,
        Form::Clause(atoms) => atoms.len() > 1 && atoms.iter().any(|&atom| is_true(atom)),
        // A `≠` may yet be an edge of a clique.
        Form::Linear(sum) => super::cliques::ends(posted).is_none() && holds(sum),
        _ => false,
    };
    constraints.iter().map(|posted| !facts.is_empty() && is_satisfied(posted)).collect()
}

fn mark_repeats(constraints: &[Posted], is_redundant: &mut [bool]) {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let open = constraints.iter().enumerate().filter(|&(place, _)| !is_redundant[place]);
    let digest = |(place, posted)| Some((hasher.hash_one(Meaning::of_constraint(posted)?), place));
    let mut digests: Vec<(u64, usize)> = open.filter_map(digest).collect();
    digests.sort_unstable();
    for pair in digests.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let (earlier, later) = (&constraints[pair[0].1], &constraints[pair[1].1]);
        let asks_more = matches!((&earlier.form, &later.form),
            (Form::AllDifferent(a), Form::AllDifferent(b)) if b.strength.is_some() && a.strength != b.strength);
        is_redundant[pair[1].1] =
            Meaning::of_constraint(earlier) == Meaning::of_constraint(later) && !asks_more;
    }
}
