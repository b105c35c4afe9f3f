//! The flags and the output of `backtrail solve`.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::run::{Folder, Ran, queens, solve};

const IN_ORDER: &str = ":: int_search(q, input_order, indomain_min, complete)";

fn statistic(out: &str, name: &str) -> u64 {
    let prefix = format!("%%%mzn-stat: {name}=");
    out.lines().find_map(|line| line.strip_prefix(&prefix)).unwrap().parse().unwrap()
}

/// A solution comes at once, but that no other is better is a pigeonhole problem. Pigeon `j` is in hole
/// `xj - j`, which hides that from presolve.
fn endless_proof() -> String {
    let mut text = "var 1..30: most :: output_var;\n".to_owned();
    for j in 0..30 {
        text += &format!("var {}..{}: x{j};\n", 1 + j, 30 + j);
        text += &format!("constraint int_lin_le([1,-1], [x{j},most], {j});\n");
        text.extend(
            (0..j).map(|i| format!("constraint int_lin_ne([1,-1], [x{j},x{i}], {});\n", j - i)),
        );
    }
    text + "solve minimize most;"
}

#[test]
fn a_complete_search_alone_ends_with_the_double_line() {
    let text = queens(4, &format!("{IN_ORDER} satisfy"));
    let [first, second] = ["2, 4, 1, 3", "3, 1, 4, 2"]
        .map(|rows| format!("q = array1d(1..4, [{rows}]);\n----------\n"));
    assert_eq!(solve("", &text).out, first);
    assert_eq!(solve("-n 2", &text).out, format!("{first}{second}"));
    for flags in ["-a", "-n 3", "-n 0"] {
        assert_eq!(solve(flags, &text).out, format!("{first}{second}==========\n"));
    }
    assert_eq!(solve("--count", &text).out, "2\n");
    let none = solve("", &queens(3, "satisfy"));
    assert_eq!((none.code, &*none.out), (0, "=====UNSATISFIABLE=====\n"));
}

#[test]
fn improvements_are_shown_only_on_request() {
    let text = "var 1..3: x :: output_var;\nsolve :: int_search([x], input_order, indomain_min, complete) maximize x;";
    let shown = |values: &[u8]| {
        values.iter().map(|x| format!("x = {x};\n----------\n")).collect::<String>()
    };
    assert_eq!(solve("", text).out, shown(&[3]) + "==========\n");
    assert_eq!(solve("-a", text).out, shown(&[1, 2, 3]) + "==========\n");
    assert_eq!(solve("-i", text).out, shown(&[1, 2, 3]) + "==========\n");
    assert_eq!(solve("-n 2", text).out, shown(&[1, 2]));
    assert_eq!(solve("--count", text).out, "3\n");
}

#[test]
fn arrays_keep_their_index_sets_and_constants() {
    let text = "var bool: p; var 0x10..0o20: _x :: output_var; var 3..99: y :: output_var = _x;
        array [1..4] of var bool: b :: output_array([0..1, -2..-1]) = [p, true, false, p];
        array [1..0] of var int: none :: output_array([1..0]) = [];
        constraint bool_eq(b[1], true); solve satisfy;";
    assert_eq!(
        solve("", text).out,
        "_x = 16;\ny = 16;\nb = array2d(0..1, -2..-1, [true, true, false, true]);\nnone = array1d(1..0, []);\n----------\n"
    );
}

#[test]
fn fixed_sets_are_output() {
    let text = "array [1..2] of var set of 1..9: s :: output_array([1..2]) = [{}, {1, 2, 5}]; solve satisfy;";
    assert_eq!(solve("", text).out, "s = array1d(1..2, [{}, {1, 2, 5}]);\n----------\n");
}

#[test]
fn an_alias_keeps_its_domain_and_an_empty_one_has_no_solution() {
    assert_eq!(
        solve("--count", "var 1..9: x :: output_var; var 4..20: y = x; solve satisfy;").out,
        "6\n"
    );
    for declaration in [
        "var 1..0: x;",
        "var {}: x;",
        "var 1..3: x = 4;",
        "var 1..2: x; array [1..1] of var 3..4: a = [x];",
    ] {
        assert_eq!(
            solve("--count", &format!("{declaration} solve satisfy;")).out,
            "0\n",
            "{declaration}"
        );
    }
}

#[test]
fn an_objective_and_a_search_array_may_be_constants() {
    let text = "int: k = 12; array [1..2] of int: c = [4, 5]; var 2..3: x :: output_var;
        solve :: int_search(c, input_order, indomain_min, complete) minimize k;";
    let out = solve("-s", text).out;
    assert!(
        out.starts_with("x = 2;\n----------\n==========\n") && out.ends_with("%%%mzn-stat-end\n"),
        "{out}"
    );
    assert_eq!(statistic(&out, "objective"), 12);
}

/// Runs with a time limit, doubled until the outcome `is_reached`: a slow machine needs more time for the same work.
fn with_enough_time(flags: &str, text: &str, is_reached: impl Fn(&Ran) -> bool) -> Ran {
    let mut runs = (0..8).map(|doublings| solve(&format!("{flags} -t {}", 200 << doublings), text));
    runs.find(is_reached).expect("no limit was enough")
}

#[test]
fn free_search_and_annotations_restart() {
    let restarts = |flags, annotation| {
        let text = endless_proof().replace("solve", annotation);
        let ran = with_enough_time(flags, &text, |ran| statistic(&ran.out, "failures") > 5_000);
        statistic(&ran.out, "restarts")
    };
    let annotated = "solve :: int_search([x0], input_order, indomain_min, complete)";
    assert_eq!(restarts("-s --learn off", annotated), 0);
    assert!(restarts("-s -f", annotated) > 0);
    assert!(restarts("-s", &format!("{annotated} :: restart_luby(5)")) > 0);
}

#[test]
fn every_order_finds_every_solution() {
    let orders = ["indomain_split_random", "outdomain_median", "outdomain_random"];
    for (variables, values) in
        ["impact", "first_fail"].into_iter().flat_map(|own| orders.map(|values| (own, values)))
    {
        let goal = format!(":: int_search(q, {variables}, {values}, complete) satisfy");
        let ran = solve("--count", &queens(8, &goal));
        assert_eq!((&*ran.out, &*ran.err), ("92\n", ""), "{goal}");
    }
}

#[test]
fn the_last_of_two_flags_counts_and_no_threads_means_all() {
    assert_eq!(solve("--count --count -p 0", &queens(6, "satisfy")).out, "4\n");
    assert_eq!(solve("-n 1 -n 3", &queens(6, "satisfy")).out.matches("----------").count(), 3);
}

#[test]
fn statistics_have_the_standard_names() {
    let out = solve("-a -s", &queens(6, "satisfy")).out;
    assert_eq!(
        ["nSolutions", "intVariables", "boolVariables"].map(|name| statistic(&out, name)),
        [4, 6, 0]
    );
}

#[test]
fn an_objective_without_a_bound_is_unbounded() {
    let text = "var int: x :: output_var; var int: y; constraint int_lin_le([1, -1], [y, x], -2); solve maximize x;";
    assert_eq!(solve("", text).out, "=====UNBOUNDED=====\n");
}

#[test]
fn the_json_form_is_read() {
    let text = r#"{
        "variables": {"x": {"type": "int", "domain": [[1, 2], [4, 5]]}, "b": {"type": "bool"}},
        "arrays": {"a": {"a": ["x", 7], "dims": [[1, 2]]}},
        "constraints": [{"id": "int_le_reif", "args": ["x", 4, "b"]}, {"id": "bool_eq", "args": ["b", true]}],
        "output": ["x"], "solve": {"method": "maximize", "objective": "x"}, "version": "1.0"}"#;
    let folder = Folder::with(&[("m.fzn.json", text), ("cut.fzn.json", &text[..90])]);
    assert_eq!(folder.out("solve m.fzn.json"), "x = 4;\n----------\n==========\n");
    let cut = folder.run("solve cut.fzn.json");
    assert!(cut.code == 2 && cut.err.contains("cut.fzn.json:"), "{}", cut.err);
}

#[test]
fn the_json_form_refuses_the_least_number_as_the_text_form_does() {
    let text = r#"{"variables": {}, "arrays": {}, "output": [], "solve": {"method": "satisfy"},
        "constraints": [{"id": "int_le", "args": [-9223372036854775808, 1]}]}"#;
    let ran = Folder::with(&[("m.fzn.json", text)]).run("solve m.fzn.json");
    assert!(ran.code == 2 && ran.err.contains("does not fit in 64 bits"), "{}", ran.err);
}

#[test]
fn a_set_in_the_json_form_may_be_wide_and_have_gaps() {
    let solved = |domain: &str, constraint: &str| {
        let text = format!(
            r#"{{"variables": {{"x": {{"type": "int", "domain": {domain}}}}}, "arrays": {{}},
            "constraints": [{{"id": "int_le", "args": [7, "x"]}}{constraint}],
            "output": ["x"], "solve": {{"method": "minimize", "objective": "x"}}}}"#
        );
        Folder::with(&[("m.fzn.json", &text)]).out("solve m.fzn.json")
    };
    let (gapped, best) = ("[[0, 6], [8, 1000000000]]", "x = 8;\n----------\n==========\n");
    assert_eq!(solved(gapped, ""), best);
    let member = format!(r#", {{"id": "set_in", "args": ["x", {{"set": {gapped}}}]}}"#);
    assert_eq!(solved("[[0, 1000000000]]", &member), best);
}

#[test]
fn the_installed_solver_is_one_path_that_takes_flatzinc() {
    let folder = crate::minizinc::installed(&[("q.fzn", &queens(4, "satisfy"))]);
    let configuration = std::fs::read(folder.0.path().join("solvers/backtrail.msc")).unwrap();
    let configuration: serde_json::Value = serde_json::from_slice(&configuration).unwrap();
    for args in ["q.fzn", "-a -p 1 q.fzn", "q.fzn -n 2"] {
        let mut solver = folder.command(configuration["executable"].as_str().unwrap(), args);
        assert_eq!(Ran::from(solver.output().unwrap()).out, folder.out(&format!("solve {args}")));
    }
    assert!(folder.run("slove q.fzn").err.contains("unrecognized subcommand"));
}

#[test]
fn a_file_name_cannot_turn_the_terminal_around() {
    let err = Folder::with(&[]).run("solve a\u{202e}b.fzn").err;
    assert!(err.contains("b.fzn") && !err.contains('\u{202e}'), "{err}");
}

#[test]
fn a_seed_decides_the_random_orders() {
    let text = queens(12, ":: int_search(q, first_fail, indomain_random, complete) satisfy");
    assert_eq!(solve("-r 7", &text).out, solve("-r 7", &text).out);
    assert_ne!(solve("-r 7", &text).out, solve("-r -8", &text).out);
}

#[test]
fn a_time_limit_gives_the_best_so_far() {
    for flags in ["", "-p 2"] {
        let ran = with_enough_time(flags, &endless_proof(), |ran| !ran.out.contains("UNKNOWN"));
        assert_eq!((ran.code, &*ran.out), (0, "most = 30;\n----------\n"));
    }
    let counted = solve("--count -t 200", &queens(30, "satisfy"));
    assert!(counted.code == 3 && counted.out.ends_with("+\n"), "{}", counted.out);
}

#[test]
fn a_cycle_of_differences_is_settled_without_walking_it() {
    let answer = |constraints: &str| {
        let vars =
            "var 0..1000000000000000: x; var 0..1000000000000000: y; var bool: b :: output_var;";
        let text =
            format!("{vars} constraint int_lt(x, y); constraint {constraints}; solve satisfy;");
        solve("-a -t 60s", &text).out
    };
    for cycle in ["int_max(y, y, x)", "int_abs(y, x)", "array_int_minimum(y, [x, x])"] {
        assert_eq!(answer(cycle), "=====UNSATISFIABLE=====\n", "{cycle}");
    }
    let only = |value: bool| format!("b = {value};\n----------\n==========\n");
    assert_eq!(answer("int_lt_reif(y, x, b)"), only(false));
    assert_eq!(answer("int_eq_imp(y, x, b)"), only(false));
    assert_eq!(answer("int_lt_reif(x, y, b)"), only(true));
}

#[test]
fn conditions_are_ruled_out_only_by_real_cycles() {
    for (gap, c) in (-2..=2).flat_map(|gap| (-3..=3).map(move |c| (gap, c))) {
        let text = format!(
            "var 0..9999: x; var 0..9999: y; var 0..9999: z; var bool: b :: output_var;
            constraint int_max(x, x, z); constraint int_lin_le([1, -1], [z, y], {gap});
            constraint int_lin_le([1, -1], [y, x], 2);
            constraint int_lin_le_reif([1, -1], [y, x], {c}, b); solve satisfy;"
        );
        let out = solve("-a", &text).out;
        for value in [false, true] {
            let is_possible = (-gap..=2).any(|difference| (difference <= c) == value);
            assert_eq!(out.contains(&format!("b = {value}")), is_possible, "{text}");
        }
    }
}

#[test]
fn a_time_limit_ends_one_endless_propagation() {
    let cycles = [
        "int_lt(x, y); constraint int_times(y, 1, x)",
        "int_lin_le([2, -2, 1], [x, y, z], -1); constraint int_lin_le([2, -2, 1], [y, x, z], -1)",
    ];
    for cycle in cycles {
        let text = format!(
            "var 0..1000000000000000: x; var 0..1000000000000000: y; var 0..1: z; constraint {cycle}; solve satisfy;"
        );
        let out = solve("-t 100", &text).out;
        assert!(
            ["=====UNKNOWN=====\n", "=====UNSATISFIABLE=====\n"].contains(&&*out),
            "{cycle}: {out}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_signal_gives_the_best_so_far() {
    let folder = Folder::with(&[("m.fzn", &endless_proof())]);
    for signal in ["-INT", "-TERM"] {
        let mut child = folder
            .backtrail("solve -v m.fzn")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("objective 30")));
        assert!(
            folder
                .command("sh", "-c")
                .arg(format!("kill {signal} {}", child.id()))
                .status()
                .unwrap()
                .success()
        );
        let mut out = String::new();
        child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        assert_eq!((child.wait().unwrap().code(), &*out), (Some(0), "most = 30;\n----------\n"));
    }
}

#[test]
fn a_closed_pipe_ends_the_search() {
    let folder = Folder::with(&[("m.fzn", &queens(30, "satisfy"))]);
    let mut child = folder.backtrail("solve -a m.fzn").stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_unknown_annotation_is_one_warning() {
    let ran = solve(
        "",
        "var 1..1: x :: output_var :: shiny([a(\"b\", 1.5e3)]) :: shiny; solve :: shiny satisfy;",
    );
    assert_eq!((ran.code, &*ran.out), (0, "x = 1;\n----------\n"));
    assert_eq!(ran.err, "backtrail: warning: the annotation `shiny` is ignored\n");
}

#[test]
fn without_minizinc_it_says_how_to_get_it() {
    let folder = Folder::with(&[("m.mzn", "solve satisfy;")]);
    let ran = crate::run::Ran::from(
        folder.backtrail("solve m.mzn").env("PATH", folder.0.path()).output().unwrap(),
    );
    assert!(ran.code == 2 && ran.err.contains("apt install minizinc"), "{}", ran.err);
}

#[test]
fn learning_can_be_turned_on_and_off_and_changes_no_answer() {
    let text = queens(8, &format!("{IN_ORDER} satisfy"));
    let [on, off] = ["on", "off"].map(|when| solve(&format!("-a -s --learn {when}"), &text).out);
    assert_eq!(on.split("%%%").next(), off.split("%%%").next());
    assert!(statistic(&on, "nogoods") > 0 && statistic(&off, "nogoods") == 0);
    assert!(solve("--learn maybe", &text).err.contains("it may be auto, on or off"));
}

#[test]
fn the_statistics_have_the_proved_bound() {
    let proved = solve("-s", &queens(6, "maximize x1")).out;
    assert_eq!((statistic(&proved, "objective"), statistic(&proved, "objectiveBound")), (5, 5));
    let stopped = solve("-s -n 1", &queens(6, &format!("{IN_ORDER} maximize x1"))).out;
    assert_eq!((statistic(&stopped, "objective"), statistic(&stopped, "objectiveBound")), (2, 6));
}

#[test]
fn a_warm_start_is_tried_first_and_a_wrong_one_loses_nothing() {
    for (flags, rest) in [("", ""), ("", IN_ORDER), ("-f", IN_ORDER)] {
        let first = |hints| {
            let ran =
                solve(flags, &queens(6, &format!(":: warm_start([x1,x2],{hints}) {rest} satisfy")));
            assert_eq!(ran.err, "");
            ran.out
        };
        assert!(first("[4,1]").contains("[4, 1, 5, 2, 6, 3]"));
        assert!(first("[1,1]").ends_with("----------\n"));
    }
    let relaxed =
        solve("", &queens(6, &format!("{IN_ORDER} :: relax_and_reconstruct(q, 80) maximize x1")));
    assert!(
        relaxed.out.contains("[5, ")
            && relaxed.out.ends_with("==========\n")
            && relaxed.err.is_empty()
    );
}
