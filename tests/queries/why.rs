//! The steps of an explanation were in force, suffice, and are all needed.

use backtrail::trace::{Explanation, Level, QueryError, Recorder, Trace};
use backtrail::{Atom, Model, Order, Relation, Search, Strategy, sum};
use fastrand::Rng;

use crate::random::{Case, VARS};
use crate::{queens, read, record, trace};

/// Whether `facts` leave the variable of `atom` no declared value against it.
fn implies(trace: &Trace, facts: &[Atom], atom: Atom) -> bool {
    let var = atom.var().index();
    let facts = || facts.iter().filter(|fact| fact.var().index() == var);
    // Between these, nothing changes.
    let declared = &trace.header().variables[var].domain;
    let edges = declared.ranges().flat_map(|run| [*run.start(), *run.end()]);
    let edges = edges.chain(facts().chain([&atom]).map(|fact| fact.value()));
    (edges.flat_map(|edge| edge - 1..=edge + 1))
        .filter(|&value| declared.contains(value) && facts().all(|fact| fact.accepts(value)))
        .all(|value| atom.accepts(value))
}

/// Checks an explanation of `goals` at `node`, and counts its steps.
fn check(trace: &Trace, node: usize, goals: &[Atom], explanation: &Explanation) -> usize {
    let path: Vec<usize> = trace.cursor().unwrap().go_to(node).path().collect();
    let (mut facts, mut needs) = (Vec::new(), goals.to_vec());
    for (at, step) in explanation.steps() {
        let is_recorded = trace.nodes()[at].decision == step.atom
            || trace.changes(at).iter().any(|c| c.atom == step.atom && *c.reason == *step.reason);
        assert!(path.contains(&at) && is_recorded, "{explanation}");
        assert!(step.reason.iter().all(|&atom| implies(trace, &facts, atom)), "{explanation}");
        facts.extend(step.atom);
        needs.extend(step.reason.iter());
    }
    assert!(goals.iter().all(|&goal| implies(trace, &facts, goal)), "{explanation}");
    for (place, fact) in facts.iter().enumerate() {
        // Some need is first met with this fact's help, among those up to some point.
        let is_needed = |end: usize| {
            let without = [&facts[..place], &facts[place + 1..=end]].concat();
            let mut needs = needs.iter().filter(|need| need.var().index() == fact.var().index());
            needs.any(|&need| {
                implies(trace, &facts[..=end], need) && !implies(trace, &without, need)
            })
        };
        assert!((place..facts.len()).any(is_needed), "{fact:?} is idle in {explanation}");
    }
    facts.len()
}

#[test]
fn every_explanation_is_a_proof() {
    const RELATIONS: [Relation; 4] =
        [Relation::Equal, Relation::NotEqual, Relation::AtMost, Relation::AtLeast];
    let (mut steps, mut failures) = (0, 0);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::new(rng);
        let trace = trace(&mut case.search(rng), |search| match seed % 3 {
            0 => drop(search.minimise(sum(&case.vars)).best()),
            1 => drop((search.unique(), search.common())),
            _ => drop(search.node_limit(60).count()),
        });
        // Only then is each step as it was recorded.
        let trace = trace.raw(true);
        let mut cursor = trace.cursor().unwrap();
        for (id, node) in trace.nodes().iter().enumerate() {
            if let Some(failure) = &node.failure {
                let refused = failure.atom.map(|atom| !atom);
                let goals = Vec::from_iter(failure.reason.iter().copied().chain(refused));
                check(&trace, id, &goals, &trace.why_failed(id).unwrap());
                failures += 1;
            }
            for _ in 0..8 {
                let var = case.vars[rng.usize(..VARS)];
                let value = rng.choice(Vec::from_iter(case.model.domain(var).values())).unwrap();
                let atom = Atom::new(var, RELATIONS[rng.usize(..4)], value + rng.i64(-1..=1));
                let why = trace.why(atom, Some(id));
                assert_eq!(why.is_ok(), cursor.go_to(id).domains().is_true(atom), "seed {seed}");
                if let Ok(why) = why {
                    let text = why.to_string();
                    assert!(text.lines().next().unwrap().contains(&trace.header().describe(atom)));
                    steps += check(&trace, id, &[atom], &why);
                }
            }
        }
    }
    assert!(steps > 10_000 && failures > 300, "{steps} steps, {failures} failures");
}

#[test]
fn an_atom_that_no_step_states_is_pieced_together() {
    let mut model = Model::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| model.int(name, 1..=5));
    let mut search = model.search();
    search.assume([Atom::not_equal(x, 2), Atom::not_equal(x, 5), Atom::not_equal(x, 3)]);
    search.assume([Atom::at_least(x, 2), Atom::equal(y, 3), Atom::at_most(z, 2)]);
    let trace = trace(&mut search, Search::first);
    let why = |text| trace.why(trace.header().parse_atom(text).unwrap(), None).unwrap();
    let answers = ["x>=4", "x=4", "y!=5", "z<5", "z!=9"].map(|text| why(text).to_string());
    insta::assert_snapshot!(answers.join("\n"));
}

#[test]
fn a_question_without_an_answer_says_so() {
    let mut search = queens(4, Strategy::Forward);
    let full = trace(&mut search, Search::first);
    let atom = Atom::equal(full.header().var(0), 3);
    let no_answer = |text: &str| QueryError::NoAnswer(text.to_owned());
    assert_eq!(
        full.why(atom, None).unwrap_err(),
        no_answer("q[0] = 3 never became true in this trace")
    );
    assert_eq!(full.why(atom, Some(1)).unwrap_err(), no_answer("q[0] = 3 is not true at node 1"));
    assert_eq!(full.why_failed(0).unwrap_err(), no_answer("node 0 did not fail"));
    assert!(matches!(full.why(atom, Some(99)), Err(QueryError::Invalid(_))));

    let bare =
        read(&record(&mut search, Recorder::new(vec![]).level(Level::Decisions), Search::first));
    let errors = [bare.why(atom, None).err(), bare.why_failed(2).err(), bare.why_not(&[]).err()];
    assert_eq!(errors, [const { Some(QueryError::NeedsRemovals) }; 3]);
}

#[test]
fn a_reason_that_was_not_true_is_pointed_out() {
    let bytes = record(&mut queens(4, Strategy::Forward), Recorder::new(vec![]), Search::first);
    let text = String::from_utf8(bytes)
        .unwrap()
        .replace(r#""reason":[[0,"=",0]]"#, r#""reason":[[0,"=",3]]"#);
    let trace = read(text.as_bytes());
    let why = trace.why(Atom::not_equal(trace.header().var(1), 0), None).unwrap().to_string();
    assert!(why.ends_with("\n  q[0] = 3 is given as a reason, but was not true\n"), "{why}");
}

#[test]
fn a_deep_search_needs_no_stack_and_gives_linear_output() {
    const DEPTH: usize = 100_000;
    let deep = || {
        let mut model = Model::new();
        model.bools("b", DEPTH);
        let dive = trace(model.search().order(Order::Input), Search::first);
        let last = dive.header().var(DEPTH - 1);
        let answer = dive.why_not(&[(last, 1)]).unwrap().to_string();
        assert!(answer.starts_with("The search never got there"));
        assert!(dive.diff(&dive).unwrap().to_string().ends_with("The trees are the same.\n"));

        let mut model = Model::new();
        let [x, y] = ["x", "y"].map(|name| model.int(name, 0..=DEPTH as i64 / 10));
        // Without the third term, the cycle would be refuted at once.
        let gap = model.int("gap", 1..=2);
        model.rule("below", (x + gap).le(y));
        model.rule("above", x.gt(y));
        let chain = trace(&mut model.search(), Search::first).why_failed(0).unwrap();
        assert!(chain.steps().count() > DEPTH / 20);
        [dive.show().to_string(), dive.show().dot().to_string(), chain.to_string()].map(|t| t.len())
    };
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(deep).unwrap();
    assert!(thread.join().unwrap().iter().all(|length| (DEPTH..100 * DEPTH).contains(length)));
}
