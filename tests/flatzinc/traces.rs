//! A FlatZinc search is traced in the model's own terms.

use std::process::Stdio;

use backtrail::trace::Trace;

use crate::run::{Folder, Ran, queens};

const NAMED: &str = r#"
var 1..2: X_INTRODUCED_0_; var 1..2: X_INTRODUCED_1_ :: output_var; var 1..2: X_INTRODUCED_2_;
var 1..3: X_INTRODUCED_3_ :: mzn_path("/m/a.mzn|2|1|2|9|id|spare;|0|0|0|0|il|1;");
var int: X_INTRODUCED_4_ :: var_is_introduced :: output_var :: mzn_path("/m/a.mzn|7|1|8|9|ca|forall;/m/a.mzn|7|4|7|4|i=2;/m/a.mzn|8|1|8|9|ca|abs;/std/x.mzn|1|1|1|1|l;");
array [1..4] of var int: g :: output_array([0..1, 1..2]) = [X_INTRODUCED_0_, X_INTRODUCED_1_, 2, X_INTRODUCED_2_];
constraint int_ne(X_INTRODUCED_0_, X_INTRODUCED_1_) :: mzn_constraint_name("the \"top\" row");
constraint int_ne(X_INTRODUCED_1_, X_INTRODUCED_2_) :: mzn_path("/m/a.mzn|5|1|6|9|ca|forall;/m/a.mzn|6|1|6|9|bin|'!=';");
constraint int_lt(X_INTRODUCED_2_, X_INTRODUCED_3_) :: mzn_path("/m/a.mzn|6|1|6|9|ca|f;/std/f.mzn|90|1|90|9|ca|g;");
constraint int_abs(X_INTRODUCED_3_, X_INTRODUCED_4_);
solve satisfy;"#;

#[test]
fn variables_rules_and_the_board_have_the_models_names() {
    let folder = Folder::with(&[("m.fzn", NAMED)]);
    folder.out("solve --record t.jsonl m.fzn");
    let trace = Trace::open(folder.0.path().join("t.jsonl")).unwrap();
    let header = trace.header();
    let variables: Vec<&str> = header.variables.iter().map(|variable| &*variable.name).collect();
    assert_eq!(
        variables,
        ["g[0,1]", "g[0,2]", "g[1,2]", "spare#2", "(abs at a.mzn:8, i=2)", "g[1,1]"]
    );
    let rules: Vec<&str> = header.rules.iter().map(|rule| &*rule.name).collect();
    assert_eq!(rules, ["the \"top\" row", "a.mzn:6", "int_abs(spare#2, (abs at a.mzn:8, i=2))"]);
    let text = std::fs::read_to_string(folder.0.path().join("t.jsonl")).unwrap();
    assert!(text.contains(r#""layout":{"height":2,"width":2,"cells":[0,1,5,2],"#), "{text}");
}

#[test]
fn a_trace_is_of_the_search_that_ran() {
    for goal in ["satisfy", "maximize x3"] {
        let folder = Folder::with(&[("q.fzn", &queens(7, goal))]);
        let plain = folder.out("solve -a -s q.fzn");
        let traced = folder.run("solve -a -s -p 2 --record t.jsonl --html t.html --profile q.fzn");
        let timeless = |out: &str| {
            out.lines().filter(|line| !line.contains("Time")).map(str::to_owned).collect::<Vec<_>>()
        };
        assert_eq!(timeless(&traced.out), timeless(&plain));
        assert!(traced.err.contains("int_lin_ne(q[1], q[2])"), "{}", traced.err);
        let stats: serde_json::Value =
            serde_json::from_str(&folder.out("trace stats --json t.jsonl")).unwrap();
        assert!(plain.contains(&format!("nodes={}\n", stats["nodes"])));
    }
}

#[test]
fn a_trace_says_that_the_time_limit_stopped_it() {
    let folder = Folder::with(&[("q.fzn", &queens(40, "satisfy"))]);
    let ran = folder.run("solve --count -t 1s --record t.jsonl --record-cap 100kB q.fzn");
    // A machine that is slow enough never begins the search.
    let end = || folder.out("trace stats t.jsonl").contains("the time limit was reached");
    assert!(ran.err.contains("wrote no trace") || end(), "{}", ran.err);
}

#[test]
fn a_limit_that_comes_before_the_search_leaves_an_old_page_and_says_so() {
    let folder = Folder::with(&[("old.html", "old")]);
    // Its input never ends.
    let mut command = folder.backtrail("solve -t 10 --html old.html -");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _input = child.stdin.take();
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!(ran.out, "=====UNKNOWN=====\n");
    assert!(ran.err.contains("wrote no trace, page or report"), "{}", ran.err);
    assert_eq!(std::fs::read_to_string(folder.0.path().join("old.html")).unwrap(), "old");
}

#[test]
fn why_is_short_unless_it_is_given_a_depth() {
    let chain = (0..50).map(|i| format!("constraint int_le(x{i}, x{});", i + 1));
    let vars = (0..=50).map(|i| format!("var 0..9: x{i} :: output_var;"));
    let model: String = vars.chain(chain).collect();
    let folder = Folder::with(&[("m.fzn", &(model + "constraint int_le(5, x0); solve satisfy;"))]);
    folder.out("solve --record t.jsonl m.fzn");
    let why = |flags: &str| folder.out(&format!("trace why t.jsonl x50>=5 {flags}"));
    assert_eq!(
        [why("--depth all"), why(""), why("--depth 2")].map(|text| text.lines().count()),
        [51, 32, 4]
    );
    assert!(why("--depth 2").ends_with("  … 48 lines further back\n"));
}
