//! A FlatZinc search is traced in the model's own terms.

use backtrail::trace::Trace;

use crate::run::{Folder, queens};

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
    assert_eq!(
        header.layout.as_ref().map(|board| (board.height, board.width, &board.cells[..])),
        Some((2, 2, &[0, 1, 5, 2][..]))
    );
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
