//! A trace is the search that ran.

use backtrail::trace::{Ending, Level, Notice, Recorder};
use backtrail::{
    Domain, Limit, Model, Node, Observer, Order, Pass, Restarts, Search, all_different, sum,
};
use fastrand::Rng;

use crate::{queens, read, record};

fn random_search(rng: &mut Rng) -> (Search, Vec<backtrail::Var>) {
    let mut model = Model::new();
    let spread = [1, 40, 100_000][rng.usize(..3)];
    let domain = |rng: &mut Rng| (0..4).map(|_| rng.i64(-2..4) * spread).collect::<Domain>();
    let vars: Vec<_> = (0..5).map(|index| model.int(format!("x{index}"), domain(rng))).collect();
    for _ in 0..3 {
        let [a, b, c] = [(); 3].map(|()| vars[rng.usize(..5)]);
        model.require(match rng.u8(0..4) {
            0 => all_different([a + 0, b + spread, c + 2 * spread]),
            1 => (a + b).le(c) | a.eq(0),
            2 => (a - b).abs().ne(c),
            _ => a.lt(b) ^ c.gt(0),
        });
    }
    let mut search = model.search();
    if rng.bool() {
        search.order(Order::ConflictWeighted).restarts(Restarts::luby(1));
    }
    (search, vars)
}

#[test]
fn the_cursor_rebuilds_the_domains_of_every_node() {
    struct Live(Vec<Vec<Domain>>);
    impl Observer for Live {
        fn node(&mut self, node: &Node) {
            self.0.push(node.model().vars().map(|var| node.domains().domain(var)).collect());
        }
    }
    let mut compared = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (mut search, vars) = random_search(rng);
        let question = |search: &mut Search| match seed % 3 {
            0 => drop(search.minimise(sum(&vars)).best()),
            1 => drop((search.unique(), search.smallest(), search.common())),
            _ => drop(search.count()),
        };
        let (mut untraced, _) = random_search(&mut Rng::with_seed(seed));
        question(search.observe(Live(vec![])));
        let Live(live) = search.take_observer().unwrap();
        let trace = read(&record(&mut search, Recorder::new(vec![]), question)).unwrap();
        assert_eq!((trace.nodes().len(), trace.notice()), (live.len(), None), "seed {seed}");
        if seed % 3 == 2 {
            assert_eq!((untraced.count(), untraced.stats()), (search.count(), search.stats()));
        }
        let (mut cursor, mut order) = (trace.cursor().unwrap(), Vec::from_iter(0..live.len()));
        rng.shuffle(&mut order);
        for node in order {
            let domains = cursor.go_to(node).domains();
            let rebuilt: Vec<_> =
                (0..5).map(|var| domains.domain(trace.header().var(var))).collect();
            assert_eq!(rebuilt, live[node], "seed {seed}, node {node}");
            compared += 1;
        }
    }
    assert!(compared > 3000);
}

#[test]
fn the_format_is_as_documented() {
    insta::assert_snapshot!(record(&mut queens(3).search(), Recorder::new(vec![]), Search::count));
}

#[test]
fn decisions_alone_give_the_same_tree_and_no_cursor() {
    let mut search = queens(6).search();
    let [full, bare] = [Level::Removals, Level::Decisions].map(|level| {
        read(&record(&mut search, Recorder::new(vec![]).level(level), Search::count)).unwrap()
    });
    assert!(
        full.nodes()
            .iter()
            .map(|n| (n.decision, n.size))
            .eq(bare.nodes().iter().map(|n| (n.decision, n.size)))
    );
    assert!(bare.cursor().is_none() && bare.changes(1).is_empty());
    assert_eq!(
        bare.end().map(|end| (end.nodes, end.solutions, end.ending)),
        Some((search.stats().nodes, 4, Ending::Exhausted))
    );
    assert!(full.children(0).eq([1, 1 + full.nodes()[1].size]));
}

#[test]
fn a_further_pass_and_a_limit_are_marked() {
    let questions = |search: &mut Search| (search.unique(), search.smallest());
    let trace = read(&record(&mut queens(6).search(), Recorder::new(vec![]), questions)).unwrap();
    assert!(
        trace.roots().map(|root| trace.nodes()[root].pass).eq([Pass::Solutions, Pass::Smallest])
    );
    let stopped =
        read(&record(queens(6).search().node_limit(0), Recorder::new(vec![]), Search::count))
            .unwrap();
    assert_eq!(stopped.end().map(|end| end.ending), Some(Ending::Stopped(Limit::Nodes)));
}

#[test]
fn the_cap_stops_the_recording_and_not_the_search() {
    let mut search = queens(8).search();
    let (count, text) = search.record_with(Recorder::new(vec![]).cap(5000), Search::count);
    let text = String::from_utf8(text.unwrap()).unwrap();
    let trace = read(&text).unwrap();
    assert!((4800..5200).contains(&text.len()));
    assert_eq!(
        (count, trace.notice(), trace.end().map(|end| end.solutions)),
        (Ok(92), Some(Notice::Cut), Some(92))
    );
}

#[test]
fn a_full_disk_and_a_second_problem_are_errors() {
    let mut search = queens(8).search();
    let (count, full) =
        search.record_with(Recorder::new(std::io::Cursor::new([0; 2000])), Search::count);
    assert!(count == Ok(92) && full.is_err());
    let (_, twice) = search
        .record_with(Recorder::new(vec![]), |search| (search.first(), search.reset().first()));
    assert!(twice.unwrap_err().to_string().starts_with("a trace holds one problem"));
}

#[test]
fn a_deep_trace_needs_no_stack() {
    let deep = || {
        let mut model = Model::new();
        model.bools("b", 100_000);
        let trace =
            read(&record(&mut model.search(), Recorder::new(vec![]), Search::first)).unwrap();
        trace.cursor().unwrap().go_to(100_000).path().count()
    };
    assert_eq!(
        std::thread::Builder::new().stack_size(256 * 1024).spawn(deep).unwrap().join().unwrap(),
        100_001
    );
}
