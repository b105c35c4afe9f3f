//! Every release must open a trace of version 1.
//!
//! The fixture is never regenerated or edited: if a test here fails, the reader is at fault. It was
//! composed to use every kind of line and field, so its inferences are not a real search's.

use backtrail::trace::{Ending, Level, Notice, Trace};
use backtrail::{Limit, Pass};

use crate::read;

const FIXTURE: &str = include_str!("fixtures/version-1.jsonl");

#[test]
fn the_header_is_read() {
    let trace = read(FIXTURE).unwrap();
    let header = trace.header();
    assert_eq!(header.level, Level::Removals);
    assert_eq!(format!("{:?}", header.options), r#"{"order": "Input", "strategy": "default"}"#);

    let variables = header.variables.iter().map(|var| (&*var.name, var.is_helper));
    let declared = ["r1c1", "r1c2", "r2c1", "r2c2", "ink"].map(|name| (name, false));
    assert!(variables.eq(declared.into_iter().chain([("part", true)])));
    assert!(header.variables[3].domain.ranges().eq([-1..=-1, 2..=4]));
    assert_eq!(header.variables[4].value_names, ["Red", "Blue"]);

    let rules: Vec<_> = header.rules.iter().map(|rule| (&*rule.name, &rule.vars[..])).collect();
    assert_eq!(rules, [("the box", &[0, 1, 2, 3][..]), ("the \"cage\" ≤ 7", &[1, 3])]);
}

#[test]
#[cfg(feature = "html")]
fn the_layout_is_drawn() {
    let mut page = Vec::new();
    let reader = backtrail::trace::Reader::new(FIXTURE.as_bytes()).unwrap();
    backtrail::trace::write_page(reader, &mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    let drawn = [
        r#"{"cells":[[0,[0,0]],[1,[0,1]],[2,[1,0]],[3,[1,1]]],"kind":"cells""#,
        r#"{"cells":[[0,0],[0,1],[1,0],[1,1]],"kind":"region"}"#,
        r#"{"cells":[[0,1],[1,1]],"kind":"cage","rule":1}"#,
    ];
    drawn.iter().for_each(|part| assert!(page.contains(part), "{part}"));
}

#[test]
fn the_tree_is_read() {
    let trace = read(FIXTURE).unwrap();
    let nodes = trace.nodes();
    let branches = nodes.iter().filter_map(|node| Some((node.parent?, node.is_refutation)));
    assert!(branches.eq([(0, false), (0, true), (2, false)]));
    let roots = trace.roots().map(|root| (root, nodes[root].pass, nodes[root].follows_restart));
    assert!(roots.eq([
        (0, Pass::Solutions, false),
        (4, Pass::Solutions, true),
        (5, Pass::Optimum, false),
        (6, Pass::Smallest, false),
        (7, Pass::Common, false),
        (8, Pass::Conflict, false),
    ]));
    assert_eq!(nodes[4].solution.as_deref(), Some(&[1, 4, 3, 2, 1, 6][..]));

    let end = trace.end().unwrap();
    assert_eq!((end.nodes, end.failures, end.solutions, end.max_depth), (20, 7, 2, 3));
    assert_eq!((end.ending, trace.notice()), (Ending::Stopped(Limit::Time), Some(Notice::Cut)));
}

fn steps(trace: &Trace) -> Vec<String> {
    let (header, mut steps) = (trace.header(), Vec::new());
    for (id, node) in trace.nodes().iter().enumerate() {
        steps.extend(node.decision.map(|atom| header.describe(atom)));
        steps.extend(trace.changes(id).iter().map(|change| header.describe_change(change)));
        steps.extend(node.failure.iter().map(|failure| header.describe_failure(failure)));
    }
    steps
}

#[test]
fn the_inferences_are_read() {
    let expected = [
        "r1c1 = 1: given",
        "r1c2 ≠ 1: the box has 1 at r1c1",
        "r2c1 ≠ 4: the \"cage\" ≤ 7 can have 4 only where it meets the box",
        "r1c2 = 2",
        "r2c2 ≤ 3: the \"cage\" ≤ 7, since r1c2 = 2",
        "the box has no place for 4",
        "r1c2 ≠ 2",
        "r2c2 = 2: the box has no other place for 2",
        "r2c1 = 2",
        "the box has 2 at both r2c1 and r2c2",
        "r1c1 = 1: given",
        "r1c2 = 4: decided",
        "r2c1 = 3: decided",
        "ink = Blue: the other branch",
        "r2c2 = 2: the \"cage\" ≤ 7",
        "part = 6: the \"cage\" ≤ 7",
        "part ≤ 0: only a better solution will do",
        "part ≥ 1 leaves it no value: the \"cage\" ≤ 7",
    ];
    assert_eq!(steps(&read(FIXTURE).unwrap()), expected);
}

/// One trace has room for only one level and one ending.
#[test]
fn the_other_level_and_endings_are_read() {
    let endings = [
        ("answered", Ending::Answered),
        ("exhausted", Ending::Exhausted),
        ("node-limit", Ending::Stopped(Limit::Nodes)),
        ("solution-limit", Ending::Stopped(Limit::Solutions)),
        ("cancelled", Ending::Stopped(Limit::Cancelled)),
    ];
    for (name, ending) in endings {
        let trace = read(&FIXTURE.replace("time-limit", name)).unwrap();
        assert_eq!(trace.end().unwrap().ending, ending);
    }
    let decisions = FIXTURE.replace("removals", "decisions");
    let lines = decisions.split_inclusive('\n').filter(|line| !line.contains("\"change\""));
    let trace = read(&lines.collect::<String>()).unwrap();
    assert_eq!((trace.header().level, trace.nodes().len()), (Level::Decisions, 9));
}
