//! One small learning search, step by step, and what the tools say of it.

use backtrail::trace::{Reader, Recorder, Summary, TextTrace};
use backtrail::{Learning, Model, Order, Search, Tactic, sum};

use crate::{record, trace};

/// Three guests on two chairs that must differ if the host sits first. The cook has no part in it, so
/// a backjump passes over that decision.
fn dinner(learning: Learning) -> Search {
    let mut model = Model::new();
    let [host, _cook, a, b, c] = ["host", "cook", "a", "b", "c"].map(|name| model.int(name, 1..=2));
    model.rule("a and b sit apart", a.ne(b));
    model.rule("b and c sit apart", b.ne(c));
    model.rule("the host parts a and c", host.eq(1).implies(a.ne(c)));
    let mut search = model.search();
    search.order(Order::Input).learning(learning);
    search
}

#[test]
fn a_learning_search_step_by_step() {
    let recorded = trace(&mut dinner(Learning::On), Search::first);
    let mut search = dinner(Learning::On);
    search.observe(TextTrace::new(Vec::new())).first().unwrap();
    let live = search.take_observer::<TextTrace<Vec<u8>>>().unwrap().finish().unwrap();
    assert_eq!(recorded.show().to_string(), String::from_utf8(live).unwrap());
    insta::assert_snapshot!(recorded.show());
}

#[test]
fn the_lines_of_a_learning_search() {
    let bytes = record(&mut dinner(Learning::On), Recorder::new(vec![]), Search::first);
    insta::assert_snapshot!(String::from_utf8(bytes).unwrap());
}

#[test]
fn why_goes_through_a_clause_to_the_rules_behind_it() {
    let recorded = trace(&mut dinner(Learning::On), Search::first);
    let moved = recorded.header().parse_atom("host = 2").unwrap();
    insta::assert_snapshot!(recorded.why(moved, None).unwrap());
}

#[test]
fn stats_and_diff_count_clauses_and_backjumps() {
    let bytes = record(&mut dinner(Learning::On), Recorder::new(vec![]), Search::first);
    let summary = Summary::read(&mut Reader::new(&bytes[..]).unwrap()).unwrap();
    let [plain, learning] =
        [Learning::Off, Learning::On].map(|when| trace(&mut dinner(when), Search::first));
    insta::assert_snapshot!(format!("{summary}\n{}", plain.diff(&learning).unwrap()));
}

#[test]
fn each_improvement_is_credited_to_a_tactic() {
    let mut model = Model::new();
    let x = model.ints("x", 12, 0..=3);
    let gain = sum(x.iter().zip(1..).map(|(x, worth)| x * worth));
    model.require(sum(x.iter().zip((5..).step_by(3)).map(|(x, weight)| x * weight)).le(300));
    let optimise = |search: &mut Search| search.node_limit(5000).maximise(&gain).best();
    let has = |trace: &backtrail::trace::Trace, tactic| {
        trace.nodes().iter().any(|node| node.tactic == Some(tactic))
    };
    let plain = trace(model.search().learning(Learning::Off), optimise);
    assert!(has(&plain, Tactic::Greedy) && has(&plain, Tactic::GraphNeighbourhood));
    let recorded = trace(&mut model.search(), optimise);
    assert!(has(&recorded, Tactic::Relaxation));

    let (_, summary) = model.search().profile(optimise);
    let report: serde_json::Value = serde_json::from_str(&summary.to_json()).unwrap();
    let credited =
        report["tactics"].as_array().unwrap().iter().map(|own| own["solutions"].as_u64().unwrap());
    assert_eq!(credited.sum::<u64>(), recorded.end().unwrap().solutions);
}
