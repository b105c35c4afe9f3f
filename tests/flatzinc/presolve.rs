//! What presolving takes out, and what it knows of variables without bounds.

use backtrail::flatzinc::Problem;

use crate::run::solve;

#[test]
fn literals_and_aliases_need_no_variables() {
    let hidden = ["0..9: shifted", "bool: p", "bool: q", "bool: r", "0..1: i", "0..1: j"];
    let text = &(hidden.map(|var| format!("var {var} :: var_is_introduced;")).concat()
        + "var 1..5: x :: output_var; var 1..5: y :: output_var;
        constraint int_lin_eq([1,-1], [shifted,x], 2);
        constraint int_eq_reif(shifted, 5, p); constraint bool2int(p, i);
        constraint int_le_reif(y, 2, q); constraint bool_not(q, r); constraint bool2int(r, j);
        constraint int_lin_le([-1,1], [i,j], -1); solve satisfy;");
    let size = Problem::load(text, false).unwrap().size();
    assert_eq!((size.variables, size.constraints), (2, 1));
    assert_eq!(solve("--count", text).out, "2\n");
}

#[test]
fn long_chains_of_definitions_take_no_stack() {
    let mut text = "var bool: b0 :: output_var; var 0..9: x0 :: output_var;\n".to_owned();
    text.extend((1..=50_000).map(|i| format!("var bool: b{i}; var int: x{i};\n")));
    text.extend((0..50_000).rev().map(|i| {
        format!(
            "constraint bool_clause([b{i}, b{0}], []); constraint int_plus(x{i}, 1, x{0});\n",
            i + 1
        )
    }));
    assert_eq!(
        solve("--count", &(text + "constraint int_le(x50000, 50003); solve satisfy;")).out,
        "8\n"
    );
}

#[test]
fn a_bound_of_ours_is_owned_up_to_only_if_it_could_matter() {
    let covering = "var int: x; var int: y; var int: o :: output_var;
        constraint int_lin_le([-3,-5], [x,y], -31); constraint int_le(0, x); constraint int_le(0, y);
        constraint int_lin_eq([4,7,-1], [x,y,o], 0); solve minimize o;";
    let ran = solve("", covering);
    assert_eq!((&*ran.out, &*ran.err), ("o = 42;\n----------\n==========\n", ""));

    let ran = solve("", "var int: x :: output_var; solve satisfy;");
    assert_eq!((&*ran.out, &*ran.err), ("x = 0;\n----------\n", ""));

    let ran = solve("", "var int: x :: output_var; solve maximize x;");
    assert_eq!(ran.out, "=====UNBOUNDED=====\n");
}

#[test]
fn no_claim_rests_on_a_bound_of_ours() {
    let variables = "var int: x :: output_var; var int: y; var 0..9: z :: output_var;";
    let solve = |flags, rules: &str, goal| {
        let rules = rules.split("; ").map(|rule| format!("constraint {rule};"));
        solve(flags, &format!("{variables} {} solve {goal};", rules.collect::<String>()))
    };
    for rules in [
        "int_times(2000000000, 2000000000, y)",
        "int_le(2000000000, x); int_times(x, x, y)",
        "int_le(4, x); int_pow(x, 31, y)",
        "int_le(9, x); int_lin_le([500000000000000000, -1], [x, y], 0)",
        "int_le(9000000000, x); int_div(y, 9000000000, x)",
        "int_le(1152921504606846976, x); int_lt(x, y)",
    ] {
        let ran = solve("", rules, "satisfy");
        assert_eq!(ran.out, "=====UNKNOWN=====\n", "{rules}");
        assert!(ran.err.contains("has no bounds"), "{}", ran.err);
    }
    // Only a value beyond our bounds lets z be other than 0.
    let steep = "int_lin_eq([2000000000, -1], [z, x], 0); int_times(x, x, y)";
    let only = "x = 0;\nz = 0;\n----------\n";
    assert_eq!(solve("-a", steep, "satisfy").out, only);
    assert_eq!(solve("--count", steep, "satisfy").out, "1+\n");
    assert_eq!(solve("", steep, "maximize z").out, only);
    assert!(!solve("-s", steep, "maximize z").out.contains("objectiveBound"));
    assert_eq!(solve("", steep, "minimize z").out, only.to_owned() + "==========\n");

    for (rules, count) in [
        ("int_times(x, x, y); int_le(y, 100); int_eq(z, 0)", 21),
        ("int_pow(z, 3, x); int_div(x, 2, y)", 10),
        ("int_abs(x, z); int_max(x, z, y)", 19),
        ("int_lt(x, y); int_lin_le([1, -1], [y, x], 0)", 0),
        ("int_times(z, z, 50)", 0),
    ] {
        let ran = solve("--count", rules, "satisfy");
        assert_eq!((ran.out, &*ran.err), (format!("{count}\n"), ""), "{rules}");
    }
}

#[test]
fn every_function_takes_unbounded_variables() {
    let cases =
        [("plus", 8), ("times", 15), ("div", 0), ("mod", 3), ("pow", 243), ("min", 3), ("max", 5)];
    for (function, result) in cases {
        let text = format!(
            "var int: x; var int: y; var int: z :: output_var; constraint int_{function}(x, y, z);
            constraint int_lin_eq([1,1], [x,y], 8); constraint int_lin_eq([2,1], [x,y], 11); solve satisfy;"
        );
        assert_eq!(solve("", &text).out, format!("z = {result};\n----------\n"), "{function}");
    }
}

#[test]
fn a_cycle_of_differences_is_refuted_at_once() {
    for cycle in [
        "int_lt(x, y); constraint int_lt(y, x)",
        "int_le(x, y); constraint int_le(y, z); constraint int_lin_le([1,-1], [z,x], -1)",
    ] {
        let text =
            format!("var int: x; var int: y; var int: z; constraint {cycle}; solve satisfy;");
        assert_eq!(solve("-t 20s", &text).out, "=====UNSATISFIABLE=====\n");
    }
}

#[test]
fn an_explanation_does_not_credit_what_a_lookup_or_a_table_removes_to_another_rule() {
    let rules =
        ["array_int_element(i, [2, 5, 8], r)", "backtrail_table([i, r], [1, 2, 2, 5, 3, 8])"];
    for (rule, domain) in
        rules.into_iter().flat_map(|rule| ["1..9", "1..9000"].map(|own| (rule, own)))
    {
        let text = format!(
            "var {domain}: r :: output_var; var 1..3: i :: output_var;
            constraint {rule}; constraint int_le(r, 4); solve satisfy;"
        );
        let steps = solve("--explain", &text).out;
        assert!(steps.contains("(i, r)”: r ") && !steps.contains("“int_le(r)”: r = 2"), "{steps}");
    }
}
