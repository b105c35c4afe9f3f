//! The solver library under the system's MiniZinc and under the current one.

use crate::minizinc::installed;
use crate::run::{Folder, Ran};

const CURRENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/flatzinc/current/minizinc.js");

/// Flattens `m.mzn` to `old.fzn` and `new.fzn`, which must raise no warning.
fn flattened(model: &str) -> Folder {
    let folder = installed(&[("m.mzn", model)]);
    flatten(&folder, &["minizinc"], "--fzn old.fzn");
    flatten(&folder, &["node", CURRENT], "--warn-non-authoritative-names --fzn new.fzn");
    folder
}

fn flatten(folder: &Folder, program: &[&str], flags: &str) {
    let mut command = folder.command(program[0], "");
    let flags = format!("-c --solver solvers/backtrail.msc m.mzn {flags}");
    let ran = Ran::from(command.args(&program[1..]).args(flags.split(' ')).output().unwrap());
    assert_eq!((ran.code, &*ran.err), (0, ""), "{program:?}");
}

#[test]
#[ignore = "needs MiniZinc, and `npm ci` in tests/flatzinc/current"]
fn each_global_reaches_its_propagator() {
    let graph = "[1, 1, 2], [2, 3, 3]";
    let globals = [
        ("all_different", "all_different(x)".to_owned()),
        ("all_different_except_0", "alldifferent_except_0(x)".into()),
        ("bin_packing_load", "bin_packing(3, x, [2, 1, 2])".into()),
        ("bin_packing_load", "bin_packing_capa([2, 3, 3], x, [2, 1, 2])".into()),
        ("bin_packing_load", "bin_packing_load(y, x, [2, 1, 2])".into()),
        ("circuit", "circuit(x)".into()),
        ("connected", format!("connected({graph}, p, q)")),
        ("connected", format!("reachable(3, 3, {graph}, x[1], p, q)")),
        ("acyclic", format!("tree(3, 3, {graph}, x[1], p, q)")),
        ("acyclic", format!("path(3, 3, {graph}, x[1], x[2], p, q)")),
        ("count", "count(x, y[1], y[2])".into()),
        ("cumulative", "cumulative(x, y, [1, 2, 1], 3)".into()),
        ("cumulative_opt", "cumulative(o, y, [1, 2, 1], 3)".into()),
        ("diffn", "diffn_nonstrict(x, y, [1, 2, 1], [2, 1, 0])".into()),
        ("disjunctive_opt", "disjunctive(o, y)".into()),
        ("disjunctive_opt", "disjunctive_strict(o, y)".into()),
        ("diffn", "diffn(x, y, [1, 2, 1], [2, 1, 2])".into()),
        ("disjunctive", "disjunctive(x, y)".into()),
        ("disjunctive", "disjunctive_strict(x, y)".into()),
        ("global_cardinality", "global_cardinality(x, [0, 1, 2], y)".into()),
        ("global_cardinality", "global_cardinality_closed(x, [0, 1, 2], y)".into()),
        ("global_cardinality", "global_cardinality(x, [0, 1], [1, 0], [2, 1])".into()),
        ("global_cardinality", "global_cardinality_closed(x, [0, 1], [1, 0], [2, 2])".into()),
        ("inverse", "inverse(x, y)".into()),
        ("lex_less", "lex_less(x, y)".into()),
        ("lex_less", "lex_less(p, q)".into()),
        ("lex_lesseq", "lex_lesseq(x, y)".into()),
        ("lex_lesseq", "lex_lesseq(p, q)".into()),
        ("regular", "regular(x, 2, 2, [|1, 2|1, 0|], 1, {2})".into()),
        ("regular", "regular(x, 2, 0..1, array2d(1..2, 0..1, [1, 2, 2, 1]), 1, {2})".into()),
        ("subcircuit", "subcircuit(x)".into()),
        ("table", "table(x, [|0, 1, 2|3, 3, 1|])".into()),
        ("table", "table(p, [|true, false, true|false, false, true|true, true, false|])".into()),
    ];
    // One model for all, since the current MiniZinc takes a second to start.
    let declare = "array[1..3] of var 0..3: x, array[1..3] of var 0..3: y, array[1..3] of var bool: p, array[1..3] of var bool: q, array[1..3] of var opt 0..3: o";
    let items =
        globals.iter().map(|(_, global)| format!("constraint let {{ {declare} }} in {global};\n"));
    let folder = flattened(&format!("include \"globals.mzn\";\n{}", items.collect::<String>()));
    for file in ["old.fzn", "new.fzn"] {
        let text = std::fs::read_to_string(folder.0.path().join(file)).unwrap();
        for (name, global) in &globals {
            // A tree and a path are connected too.
            let uses = |(other, _): &&(&str, String)| {
                other == name || (*name, *other) == ("connected", "acyclic")
            };
            let found = text.matches(&format!("constraint backtrail_{name}(")).count();
            assert_eq!(found, globals.iter().filter(uses).count(), "{file}: {global}");
        }
        assert!(folder.out(&format!("solve {file}")).contains("----------"));
    }
}

#[test]
#[ignore = "needs MiniZinc, and `npm ci` in tests/flatzinc/current"]
fn both_versions_count_alike_where_their_own_libraries_differ() {
    let automaton = "regular(x, 2, 2, [|1, 2|2, 1|], 1, {2})";
    let models = [
        (16, format!("array[1..2] of var 0..3: x; var bool: b; constraint b <-> {automaton};")),
        (2, format!("array[1..2] of var int: x; constraint {automaton};")),
        (4, "var set of 1..2: t; var bool: b; constraint b <-> {} <= t;".into()),
        (7, "var -3..3: x; var int: y = x * x * x - x; var bool: b; constraint b <-> y in 1..infinity;".into()),
    ];
    for (count, model) in models {
        let folder = flattened(&format!("include \"regular.mzn\"; {model}"));
        for file in ["old.fzn", "new.fzn"] {
            assert_eq!(
                folder.out(&format!("solve --count {file}")),
                format!("{count}\n"),
                "{file}: {model}"
            );
        }
    }
}

#[test]
#[ignore = "needs MiniZinc, and `npm ci` in tests/flatzinc/current"]
fn optional_tasks_mean_what_their_definitions_say() {
    let tasks = "array[1..3] of var opt 0..2: s; array[1..3] of var 0..2: d;";
    let globals = [
        "disjunctive(s, d)",
        "disjunctive_strict(s, d)",
        "cumulative(s, d, [1, 2, 1], 2)",
        "alternative(s[1], d[1], s[2..3], d[2..3])",
        "span(s[1], d[1], s[2..3], d[2..3])",
        "diffn_nonstrict([deopt(own) | own in s], [0, 1, 0], [d[1], 1, 2], [2, 1, 2])",
    ];
    for global in globals {
        let folder = flattened(&format!("include \"globals.mzn\"; {tasks} constraint {global};"));
        // Without our library, MiniZinc decomposes it.
        flatten(&folder, &["minizinc"], "-G std --fzn std.fzn");
        let counts = ["std.fzn", "old.fzn", "new.fzn"]
            .map(|file| folder.out(&format!("solve --count {file}")));
        assert!(
            counts[0] != "0\n" && counts.iter().all(|count| *count == counts[0]),
            "{global}: {counts:?}"
        );
        folder.out("solve --html page.html old.fzn");
    }
}

#[test]
#[ignore = "needs MiniZinc, and `npm ci` in tests/flatzinc/current"]
fn the_json_form_gives_what_the_text_gives() {
    let folder = flattened(
        "include \"all_different.mzn\"; array[0..1, 1..2] of var {1, 2, 4, 5}: x; var bool: b;
        constraint all_different(array1d(x)) :: domain /\\ (b <-> x[0, 1] in {2, 5});
        solve :: seq_search([int_search(array1d(x), input_order, indomain_max)]) minimize x[0, 1] - x[1, 1];",
    );
    flatten(&folder, &["node", CURRENT], "--fzn-format json --fzn new.fzn.json");
    assert!(
        std::fs::read_to_string(folder.0.path().join("new.fzn.json")).unwrap().starts_with('{')
    );
    let lines = |file| {
        let mut lines: Vec<_> =
            folder.out(&format!("solve -a {file}")).lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    assert_eq!(lines("new.fzn.json"), lines("new.fzn"));
}
