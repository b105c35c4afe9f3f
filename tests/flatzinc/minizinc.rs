//! The solver library and the driver, with the real MiniZinc.

use std::collections::BTreeSet;

use crate::run::{Folder, Ran};

pub const QUEENS: &str = r#"include "globals.mzn";
int: n;
array[1..n] of var 1..n: q;
constraint :: "rows" all_different(q);
constraint all_different([q[i] + i | i in 1..n]);
constraint all_different([q[i] - i | i in 1..n]);
solve :: int_search(q, input_order, indomain_min) satisfy;
output ["rows \(q)\n"];
"#;

pub fn installed(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.out("minizinc install --dir solvers");
    folder
}

fn minizinc(folder: &Folder, args: &str) -> String {
    let mut command = folder.command("minizinc", &format!("--solver backtrail {args}"));
    let ran = Ran::from(
        command.env("MZN_SOLVER_PATH", folder.0.path().join("solvers")).output().unwrap(),
    );
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

#[test]
#[ignore = "needs MiniZinc"]
fn either_program_can_call_the_other() {
    let folder = installed(&[("q.mzn", QUEENS), ("4.dzn", "n = 4;")]);
    let both = "rows [2, 4, 1, 3]\n----------\nrows [3, 1, 4, 2]\n----------\n==========\n";
    assert_eq!(minizinc(&folder, "-a -r 1 -t 60000 q.mzn 4.dzn"), both);
    assert_eq!(folder.out("solve -a q.mzn 4.dzn"), both);
    assert_eq!(folder.out("solve --count -p 2 q.mzn -D n=8"), "92\n");
    assert_eq!(folder.out("solve q.mzn -D n=3"), "=====UNSATISFIABLE=====\n");
    let ran = folder.run("solve q.mzn");
    assert!(ran.code == 2 && ran.err.contains("could not compile"), "{}", ran.err);
}

#[test]
#[ignore = "needs MiniZinc"]
fn an_exported_sudoku_has_as_many_solutions() {
    let puzzle = "size = 4\ngivens = \"1... .... .... ....\"\nthermometers = [\"r2c3 r2c4\"]\n";
    let folder = installed(&[("p.toml", puzzle)]);
    let model = folder.out("sudoku convert --to minizinc p.toml");
    std::fs::write(folder.0.path().join("p.mzn"), model).unwrap();
    assert_eq!(folder.out("solve --count p.mzn"), "36\n");
    assert_eq!(folder.out("sudoku count p.toml"), "36\n");
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_trace_speaks_of_the_model() {
    let folder = installed(&[("q.mzn", QUEENS)]);
    folder.out("solve --record ours.jsonl q.mzn -D n=4");
    minizinc(&folder, "--keep-paths --record theirs.jsonl q.mzn -D n=4");
    for trace in ["ours", "theirs"] {
        let shown = folder.out(&format!("trace show {trace}.jsonl"));
        assert!(
            ["q[2] ≠ 1: rows", "q[2] ≠ 2: q.mzn:6"].iter().all(|step| shown.contains(step)),
            "{shown}"
        );
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn an_optional_variable_is_printed_as_minizinc_prints_it() {
    let folder = installed(&[("m.mzn", "var opt 1..3: x;")]);
    let ours = folder.out("solve -a m.mzn");
    assert!(ours.contains("x = <>;") && ours == minizinc(&folder, "-a m.mzn"), "{ours}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs MiniZinc"]
fn a_full_disk_is_an_error() {
    let (folder, full) =
        (Folder::with(&[("q.mzn", QUEENS)]), std::fs::File::create("/dev/full").unwrap());
    let ran = Ran::from(folder.backtrail("solve q.mzn -D n=4").stdout(full).output().unwrap());
    assert!(ran.code == 2 && ran.err.contains("No space"), "{}", ran.err);
}

/// The header of the trace of `model`, which must leave no other file behind.
fn header_of(model: &str) -> serde_json::Value {
    let folder = Folder::with(&[("m.mzn", model)]);
    assert_eq!(folder.run("solve --record t.jsonl m.mzn").err, "");
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 2);
    let trace = std::fs::read_to_string(folder.0.path().join("t.jsonl")).unwrap();
    serde_json::from_str(trace.lines().next().unwrap()).unwrap()
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_trace_has_a_models_enums_tasks_and_indices() {
    let header = header_of(
        "include \"globals.mzn\"; enum Job = {Wash, Dry, Fold};
        array[Job, 1..2] of var 0..9: s; var Job: first;
        constraint forall(m in 1..2)(disjunctive([s[j, m] | j in Job], [2, 3, 1]));
        constraint s[first, 1] = 0; solve maximize s[Dry, 2];",
    );
    let figures = &header["picture"]["figures"];
    assert_eq!([&figures[0]["name"], &figures[1]["name"]], ["m.mzn:3 (m=1)", "m.mzn:3 (m=2)"]);
    assert_eq!(figures[1]["tasks"][2]["name"], "s[Fold,2]");
    let first = header["variables"].as_array().unwrap().iter().find(|own| own["name"] == "first");
    assert_eq!(first.unwrap()["values"][2], "Dry");
    assert_eq!(
        (&header["picture"]["title"], &header["objective"]["negated"]),
        (&"m.mzn".into(), &true.into())
    );
}

#[test]
#[ignore = "needs MiniZinc"]
fn annotations_say_how_a_model_looks() {
    let header = header_of(
        r#"include "backtrail_page.mzn";
        array[1..2, 1..2] of var 1..2: x; array[1..1, 1..2] of var bool: b; array[1..2] of var bool: e;
        constraint :: "sum" (x[1, 1] + x[1, 2] = 3) :: mark_cage([|1, 1|1, 2|], "3");
        solve :: draw([draw_cells(x), draw_cells(b), draw_symbols(b, "*"), draw_symbols(x, ["a", "b"]),
          draw_colours(x), draw_columns(x[1, ..], "Q"), draw_rows(x[1, ..], "Q"),
          draw_lines([|1, 1, 1, 2|1, 1, 2, 1|], e), draw_sides([|1, 1, 1, 2|1, 1, 2, 1|], e),
          draw_nodes([1, 2], [2, 1], x[2, ..]), draw_edges([1, 2], [2, 1], e), draw_tasks("t", x[1, ..], [1, 2]),
          mark_thermometer([|2, 1|2, 2|])]) satisfy;"#,
    );
    let kinds = |list: &str| {
        let items = header["picture"][list].as_array().unwrap().iter();
        items.map(|item| item["kind"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        kinds("figures"),
        "cells cells cells cells colours columns rows links sides graph tasks"
    );
    assert_eq!(kinds("marks"), "cage thermometer");
    let cage = &header["picture"]["marks"][0];
    assert_eq!(header["rules"][cage["rule"].as_u64().unwrap() as usize]["name"], "sum");
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_condition_that_is_counted_is_fully_reified() {
    // Only a pick of 3 turns to the label 2, and exactly one of the two must.
    let model = "array[1..3] of opt 1..2: label = [2, <>, 1];
        array[1..2] of var 1..3: pick;
        function var 1..3: turn(var 1..3: k) = k mod 3 + 1;
        constraint count(i in 1..2)(label[turn(pick[i])] = 2) = 1;";
    assert_eq!(installed(&[("m.mzn", model)]).out("solve --count m.mzn"), "4\n");
}

/// Each file of the library, against the decomposition that it replaces.
#[test]
#[ignore = "needs MiniZinc"]
fn every_mapped_global_means_what_minizinc_says() {
    let constraints = [
        "all_different(x) :: domain /\\ all_different(y) :: bounds",
        "alldifferent_except_0(x) /\\ lex_less(y, x)",
        "bin_packing_load(y, x, array1d(0..2, [1, 0, 2]))",
        "bin_packing_capa(array1d(0..1, [2, 3]), x, array1d(0..2, [2, 1, 2])) /\\ bin_packing(3, y, array1d(0..2, [2, 1, 2]))",
        "bin_packing(3, [x[0], y[0], 50 * (x[1] = y[1]), 50], [2, 2, 2, 1]) /\\ x[2] = y[2]",
        "circuit(x) :: domain /\\ subcircuit(y)",
        "circuit(array1d(1..1, [x[0]])) /\\ circuit(y)",
        "connected([1, 1, 2, 2], [2, 3, 3, 3], [v > 0 | v in x], [y[0] = 1, y[1] = 1, y[2] = 1, y[2] > 1])",
        "reachable(3, 3, [1, 1, 2], [2, 3, 3], x[0], [v > 0 | v in x], [v = 1 | v in y])",
        "tree(3, 3, [1, 1, 2], [2, 3, 3], x[0], [v > 0 | v in x], [v = 1 | v in y])",
        "tree([0, 0, 1], [1, 2, 2], x[0], array1d(0..2, [v > 0 | v in x]), [v = 1 | v in y])",
        "path(3, 3, [1, 1, 2], [2, 3, 3], x[0], x[1], [v > 0 | v in x], [v = 1 | v in y])",
        "path([0, 0, 1], [1, 2, 2], x[0], x[1], array1d(0..2, [v > 0 | v in x]), [v = 1 | v in y])",
        "count(x, y[0], y[1]) /\\ count(x, 1, y[2])",
        "cumulative(x, y, array1d(0..2, [1, 2, 1]), 3)",
        "diffn([x[0], x[1]], [x[2], 1], [y[0], 2], [y[1], y[2]])",
        "diffn([x[0], x[1]], [x[2], 1], [y[0] - 1, 2], [y[1], y[2]])",
        "disjunctive(x, y)",
        "disjunctive_strict(x, y)",
        "global_cardinality(x, array1d(0..2, [0, 2, 2]), y)",
        "global_cardinality(x, array1d(0..2, [0, 1, 3]), y) :: domain",
        "global_cardinality_low_up(x, [0, 1], [1, 0], [2, 1]) /\\ global_cardinality_low_up_closed(y, [1, 2], [1, 1], [2, 2])",
        "inverse(x, array1d(1..3, y)) :: domain",
        "lex_lesseq(x, y) /\\ lex_less([x[0] = 1, x[1] = 1], [y[0] = 1, y[1] = 1]) /\\ lex_lesseq([y[2] = 0], [x[2] = 0])",
        "regular(x ++ y, 2, 2, [|1, 2|1, 0|], 1, {2})",
        "table(x, array2d(1..2, 0..2, [0, 1, 2, 3, 3, 1])) /\\ table([y[0] = 1, y[1] = 1], [|true, false|false, false|])",
        "pow(x[0] - 1, 3) = y[0] - 1 /\\ max(x) = min(y) + 1",
        "let { var set of 0..3: s } in x[0] in s /\\ not (x[1] in s) /\\ card(s) = y[0]",
        "all_different(x) \\/ (x[0] < y[0] /\\ 2 * x[1] + y[1] != y[2])",
    ];
    for constraint in constraints {
        let model = format!(
            "include \"globals.mzn\"; include \"nosets.mzn\"; array[0..2] of var 0..3: x; array[0..2] of var 0..3: y; constraint {constraint};"
        );
        let folder = installed(&[("m.mzn", &model)]);
        let solutions = |flags| {
            minizinc(&folder, flags)
                .split("----------")
                .map(|text| text.trim().to_owned())
                .collect::<BTreeSet<_>>()
        };
        assert_eq!(solutions("-a m.mzn"), solutions("-a -G std m.mzn"), "{constraint}");
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn introduced_variables_are_folded_or_read_as_their_parts() {
    let model = r#"
enum Colour = {Red, Green, Blue};
array[1..3] of var Colour: c;
array[1..3] of var 0..5: s;
constraint :: "neighbours differ or are far apart"
    forall(i in 1..2)(c[i] != c[i + 1] \/ abs(s[i] - s[i + 1]) >= 4);
constraint :: "at most one is red" sum(i in 1..3)(c[i] = Red) <= 1;
constraint :: "green ones start late" forall(i in 1..3)(c[i] = Green -> s[i] >= 3);
solve :: int_search(s ++ c, input_order, indomain_min) minimize max(s) + sum(i in 1..3)(c[i] = Blue);"#;
    let folder = installed(&[("m.mzn", model)]);
    folder.out("solve --record t.jsonl m.mzn");
    let (shown, raw) = (folder.out("trace show t.jsonl"), folder.out("trace show --raw t.jsonl"));
    insta::assert_snapshot!(shown);
    let part = "|s[1] - s[2]| ≥ 4 (in “neighbours differ or are far apart (i=1)”)";
    assert!(raw.contains(part) && !raw.contains("X_INTRODUCED"), "{raw}");
}
