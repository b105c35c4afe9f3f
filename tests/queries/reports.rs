//! `show`, `stats`, `why`, `diff` and DOT.

use backtrail::trace::{Level, Reader, Recorder, Summary, TextTrace};
use backtrail::{Atom, Model, Search, Strategy, sum};
use fastrand::Rng;

use crate::random::Case;
use crate::{queens, read, record, trace};

fn summary(bytes: &[u8]) -> Summary {
    Summary::read(&mut Reader::new(bytes).unwrap()).unwrap()
}

#[test]
fn a_recorded_search_reads_as_a_live_one() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::new(rng);
        let mut search = case.search(rng);
        let question = |search: &mut Search| match seed % 3 {
            0 => drop(search.minimise(sum(&case.vars)).best()),
            1 => drop((search.unique(), search.smallest(), search.conflicting_rules())),
            _ => drop(search.count()),
        };
        question(search.observe(TextTrace::new(Vec::new())));
        let live = search.take_observer::<TextTrace<Vec<u8>>>().unwrap().finish().unwrap();
        let bytes = record(&mut search, Recorder::new(vec![]), question);
        assert_eq!(
            read(&bytes).show().to_string(),
            String::from_utf8(live).unwrap(),
            "seed {seed}"
        );

        let ((), profile) = search.profile(question);
        assert_eq!(profile.to_string(), summary(&bytes).to_string(), "seed {seed}");
        assert_eq!(profile.to_json(), summary(&bytes).to_json(), "seed {seed}");
        assert_eq!(profile.totals().nodes, search.stats().nodes);
    }
}

#[test]
fn show() {
    let trace = trace(&mut queens(4, Strategy::Forward), Search::count);
    let parts = [
        trace.show().depth(0),
        trace.show().node(1).unwrap(),
        trace.show().node(4).unwrap().depth(1),
    ];
    insta::assert_snapshot!(parts.map(|part| part.to_string()).join("\n"));
}

#[test]
fn dot() {
    let trace = trace(&mut queens(4, Strategy::Forward), Search::count);
    insta::assert_snapshot!(trace.show().depth(2).dot());
}

#[test]
fn stats() {
    let mut search = queens(4, Strategy::Forward);
    let [full, bare] = [Level::Removals, Level::Decisions].map(|level| {
        summary(&record(&mut search, Recorder::new(vec![]).level(level), Search::count))
    });
    insta::assert_snapshot!(format!("{full}\n{}\n\n{bare}\n{}", full.to_json(), bare.to_json()));
}

#[test]
fn the_totals_of_a_cut_trace_are_those_of_the_search() {
    let mut search = queens(8, Strategy::Default);
    let cut = summary(&record(&mut search, Recorder::new(vec![]).cap(5000), Search::count));
    assert_eq!((cut.totals().nodes, cut.totals().solutions), (search.stats().nodes, 92));
    assert!(cut.to_string().contains("The rest counts only the "));
}

#[test]
fn a_profile_follows_the_model_from_one_objective_to_the_next() {
    for seed in 0..100 {
        let case = Case::new(&mut Rng::with_seed(seed));
        let [a, b, c] = [0, 1, 2].map(|var| case.vars[var]);
        let mut search = case.model.search();
        let (nodes, profile) = search.profile(|search| {
            search.minimise(a + 1).best().unwrap();
            let first = search.stats().nodes;
            search.minimise((a - b).abs() + (b - c).abs() + (a - c).abs()).best().unwrap();
            first + search.stats().nodes
        });
        assert_eq!(profile.totals().nodes, nodes, "seed {seed}");
    }
}

#[test]
fn why() {
    let trace = trace(&mut queens(4, Strategy::Forward), Search::count);
    let removal = trace.why(Atom::not_equal(trace.header().var(3), 1), Some(3)).unwrap();
    insta::assert_snapshot!(format!("{removal}\n{}", trace.why_failed(2).unwrap()));
}

#[test]
fn diff() {
    let [naive, forward, default] = [Strategy::Naive, Strategy::Forward, Strategy::Default]
        .map(|strategy| trace(&mut queens(6, strategy), Search::first));
    let stopped = trace(queens(6, Strategy::Forward).node_limit(5), Search::first);
    let pairs = [(&naive, &forward), (&forward, &default), (&forward, &stopped), (&naive, &naive)];
    insta::assert_snapshot!(pairs.map(|(a, b)| a.diff(b).unwrap().to_string()).join("\n----\n"));
}

#[test]
fn a_diff_accounts_for_every_node() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::new(rng);
        let [a, b] = [(); 2].map(|()| trace(&mut case.search(rng), |s| (s.unique(), s.smallest())));
        let (report, growth) =
            (a.diff(&b).unwrap().to_string(), b.nodes().len() as i64 - a.nodes().len() as i64);
        let parts =
            report.lines().filter(|line| line.starts_with("  +") || line.starts_with("  -"));
        let parts =
            parts.map(|line| line.split_whitespace().next().unwrap().parse::<i64>().unwrap());
        assert_eq!(parts.sum::<i64>(), growth, "seed {seed}: {report}");
    }
}

#[test]
fn a_diff_matches_variables_by_name() {
    let of = |names: &[&str]| {
        let mut model = Model::new();
        let vars = Vec::from_iter(names.iter().map(|&name| model.int(name, 1..=2)));
        let x = vars[names.iter().position(|&name| name == "x").unwrap()];
        let others = vars.iter().filter(|var| var.index() != x.index());
        trace(model.search().assume(others.map(|&var| Atom::equal(var, 1))), Search::count)
    };
    let (both, swapped, one) = (of(&["x", "y"]), of(&["y", "x"]), of(&["x"]));
    assert!(both.diff(&swapped).unwrap().to_string().ends_with("\n\nThe trees are the same.\n"));
    for (a, b) in [(&both, &one), (&one, &both)] {
        assert!(a.diff(b).err().unwrap().to_string().contains("different variables: \"y\""));
    }
}

#[test]
fn a_diff_tells_different_solutions_apart() {
    let mut model = Model::new();
    let x = model.int("x", 1..=2);
    let [a, b] =
        [1, 2].map(|value| trace(model.search().assume([Atom::equal(x, value)]), Search::count));
    let report = a.diff(&b).unwrap().to_string();
    assert!(report.contains("only A has\n  x = 1: given\n"), "{report}");
    assert!(report.contains("both are solved, with different values"), "{report}");
}

#[test]
fn names_stay_text() {
    const NASTY: &str = "a\"\\N\n\u{1b}[2J\u{9b}\u{202e}\u{ffff}&lt;\\";
    let mut model = Model::new();
    let [x, y] = [NASTY, "y"].map(|name| model.int(name, 1..=2));
    model.rule(NASTY, (x + y).ne(3) | x.gt(y + 5));
    model.rule(NASTY, x.ne(y) | x.gt(y + 6));
    let bytes = record(&mut model.search(), Recorder::new(vec![]), Search::count);
    let (trace, stats) = (read(&bytes), summary(&bytes));
    let texts = [
        trace.show().to_string(),
        trace.show().dot().to_string(),
        trace.why_failed(1).unwrap().to_string(),
        trace.why_not(&[(x, 1)]).unwrap().to_string(),
        trace.diff(&crate::trace(&mut model.search(), Search::step)).unwrap().to_string(),
        trace.why_not(&[(x, 1), (x, 2)]).unwrap_err().to_string(),
        stats.to_string(),
        stats.to_json(),
    ];
    for text in &texts {
        assert!(text.contains("[2J"), "{text}");
        assert!(
            !text.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !text.contains("N\n"),
            "{text}"
        );
    }
    assert!(
        texts[1]
            .contains(r#"[label="a\"\\N\\n\\u{1b}[2J\\u{9b}\\u{202e}\\u{ffff}&amp;lt;\\ = 1"]"#)
    );
    let json: serde_json::Value = serde_json::from_str(&texts[7]).unwrap();
    assert_eq!(json["rules"][0]["name"], NASTY);
}
