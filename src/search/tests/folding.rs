//! Once auxiliary variables are folded away, each step still follows from the rules and the facts that it names.

use std::collections::HashSet;

use super::models::{Sample, Values, accept, holds};
use crate::testing::HASTY;
use crate::trace::{Grounds, Inferred, Reader, Recorder, TextTrace, Trace};
use crate::*;

#[test]
fn a_folded_step_names_all_that_it_rests_on_and_no_auxiliary_variable() {
    let mut folded = 0;
    for seed in super::seeds(300) {
        let Sample { model, vars, assignments, rules, .. } = Sample::new(seed);
        // A user's own constraint may give wrong reasons.
        if model.to_string().contains("constraint(") {
            continue;
        }
        let mut search = model.search();
        search.budgets(HASTY).node_limit(40);
        let bytes = search.record_with(Recorder::new(Vec::new()), Search::count).1.unwrap();
        let trace = Trace::read(Reader::new(&bytes[..]).unwrap()).unwrap();
        _ = search.observe(TextTrace::new(Vec::new())).count();
        let live = search.take_observer::<TextTrace<Vec<u8>>>().unwrap().finish().unwrap();
        assert_eq!(trace.show().to_string(), String::from_utf8(live).unwrap(), "seed {seed}");

        let is_own = |atom: &Atom| atom.var().index() < vars.len();
        let mut checked = HashSet::new();
        for (id, node) in trace.nodes().iter().enumerate() {
            let through_another = |change: &&Inferred| !change.reason.iter().all(is_own);
            let changes = trace.changes(id).iter().filter(through_another);
            for atom in changes.filter_map(|change| change.atom).filter(is_own) {
                let explanation = trace.why(atom, Some(id)).unwrap();
                assert!(!explanation.to_string().contains("was not true"), "seed {seed}");
                let is_choice = |&(at, step): &(usize, &Inferred)| {
                    step.atom == trace.nodes()[at].decision
                        || matches!(step.grounds, Grounds::Decision | Grounds::Refutation)
                };
                let choices =
                    Vec::from_iter(explanation.steps().filter(is_choice).map(|own| own.1.atom));
                for (_, step) in explanation.steps().filter(|step| !is_choice(step)) {
                    let (atom, words) = (step.atom.unwrap(), trace.header().describe_change(step));
                    let is_shown = |fact: &Atom| is_own(fact) || choices.contains(&Some(*fact));
                    assert!(
                        is_own(&atom) && step.reason.iter().all(is_shown),
                        "seed {seed}: {words}"
                    );
                    if words.contains("clause")
                        || !step.reason.iter().all(is_own)
                        || !checked.insert(words.clone())
                    {
                        continue;
                    }
                    let named = Vec::from_iter(
                        step.grounds.rules().chain(step.other_rules.iter().copied()),
                    );
                    let is_exception = |values: &&Values| {
                        accept(&step.reason, values)
                            && accept(&[!atom], values)
                            && named.iter().all(|&rule| holds(&rules[rule], values))
                    };
                    assert_eq!(assignments.iter().find(is_exception), None, "seed {seed}: {words}");
                }
                folded += 1;
            }
            if node.failure.is_some() {
                assert!(
                    !trace.why_failed(id).unwrap().to_string().contains("was not true"),
                    "seed {seed}"
                );
            }
        }
    }
    assert!(folded > 500, "{folded}");
}
