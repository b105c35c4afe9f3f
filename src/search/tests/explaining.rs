//! Explanations against brute force: each step follows from its premises and needs them all, and the steps end at just
//! what all the answers share.

use super::models::{Sample, Values, accept, holds};
use crate::explain::{Step, Verdict};
use crate::*;

/// Whether the premises leave no assignment that does not satisfy all of `concludes`, or with none, any at all.
fn imply(sample: &Sample, rules: &[Label], facts: &[Atom], concludes: &[Atom]) -> bool {
    let is_exception = |values: &Values| {
        accept(facts, values)
            && (concludes.is_empty() || !accept(concludes, values))
            && rules.iter().all(|rule| holds(&sample.rules[rule.index()], values))
    };
    !sample.assignments.iter().any(is_exception)
}

fn check(sample: &Sample, step: &Step, seed: u64) {
    let Step { rules, facts, concludes, .. } = step;
    assert!(imply(sample, rules, facts, concludes), "seed {seed}: {step}");
    for spared in 0..rules.len() {
        let rest = [&rules[..spared], &rules[spared + 1..]].concat();
        assert!(!imply(sample, &rest, facts, concludes), "seed {seed}, rule {spared}: {step}");
    }
    for spared in 0..facts.len() {
        let rest = [&facts[..spared], &facts[spared + 1..]].concat();
        assert!(!imply(sample, rules, &rest, concludes), "seed {seed}, fact {spared}: {step}");
    }
}

#[test]
fn each_step_follows_from_its_premises_and_none_is_spare() {
    let (mut suppositions, mut conflicts, mut dead_ends) = (0, 0, 0);
    for seed in super::seeds(300) {
        let mut sample = Sample::new(seed);
        let answer = sample.vars[sample.random.index(3)..].to_vec();
        sample.model.answer::<i64>(&answer);
        let is_asked = |atom: &Atom| answer.iter().any(|var| var.index() == atom.var().index());
        let mut known =
            Vec::from_iter((0..sample.random.below(4)).map(|_| sample.atom()).filter(is_asked));
        let solutions = sample.such_that(&known);

        let mut explanation = sample.model.explain();
        let steps = Vec::from_iter(explanation.knowing(known.clone()).map(Result::unwrap));
        for step in &steps {
            check(&sample, step, seed);
            assert!(
                [&step.facts, &step.concludes, &step.supposed].into_iter().flatten().all(is_asked),
                "seed {seed}: {step}"
            );
            let possible =
                Vec::from_iter(sample.assignments.iter().filter(|values| accept(&known, values)));
            assert!(
                possible.iter().all(|values| accept(&step.facts, values)),
                "seed {seed}: {step}"
            );
            assert!(
                step.concludes
                    .iter()
                    .all(|&own| possible.iter().any(|values| !accept(&[own], values))),
                "seed {seed}: {step}"
            );
            assert_eq!(step.is_conflict(), solutions.is_empty(), "seed {seed}: {step}");
            known.extend(&step.concludes);
            suppositions += usize::from(!step.supposed.is_empty());
        }
        if solutions.is_empty() {
            assert_eq!(steps.len(), 1, "seed {seed}");
            conflicts += 1;
            continue;
        }
        for &var in &answer {
            let values = Domain::from_iter(solutions.iter().map(|values| values[var.index()]));
            assert_eq!(explanation.domain(var), values, "seed {seed}");
        }
        dead_ends += usize::from(!explanation.is_complete());
    }
    assert!(
        suppositions > 50 && conflicts > 20 && dead_ends > 20,
        "{suppositions} {conflicts} {dead_ends}"
    );
}

#[test]
fn a_check_names_just_the_entries_that_no_answer_has() {
    let mut kinds = [0; 4];
    for seed in super::seeds(300) {
        let mut sample = Sample::new(seed);
        let entries = Vec::from_iter((0..3).map(|_| sample.atom()));
        let admits = |atoms: &[Atom]| !sample.such_that(atoms).is_empty();
        let wrong = Vec::from_iter(entries.iter().copied().filter(|&entry| !admits(&[entry])));
        let (kind, is_right) = match sample.model.explain().check(&entries).unwrap() {
            Verdict::NoSolution => (0, !admits(&[])),
            Verdict::Right => (1, admits(&entries)),
            Verdict::Wrong(named) => (2, admits(&[]) && named == wrong),
            Verdict::Incompatible(named) => {
                let is_needed = |at: usize| admits(&[&named[..at], &named[at + 1..]].concat());
                (3, wrong.is_empty() && !admits(&named) && (0..named.len()).all(is_needed))
            }
        };
        assert!(is_right, "seed {seed}");
        kinds[kind] += 1;
        match sample.model.evident() {
            Some(values) => assert_eq!(sample.such_that(&values), sample.solutions, "seed {seed}"),
            None => assert!(sample.solutions.is_empty(), "seed {seed}"),
        }
    }
    assert!(kinds.iter().all(|&count| count > 3), "{kinds:?}");
}
