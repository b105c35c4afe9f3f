//! Text that is not FlatZinc, or not for us.

use backtrail::flatzinc::Problem;

use crate::catalogue::catalogue;
use crate::generator::{Form, Sample, Twist};
use crate::run::{Folder, solve};

#[test]
fn each_fault_has_its_line_its_column_and_its_cause() {
    let deep = format!("solve :: {} satisfy;", "a([".repeat(100_000));
    let texts = [
        "",
        "var 1..3: x\nsolve satisfy;",
        "var 1..3: x;\nvar bool: x;",
        "var 1..3: x;\nconstraint int_le(x, y);",
        "var 1..3: x;\nconstraint int_le(x);",
        "var 1..3: x;\nconstraint bool_not(x, true);",
        "var 1..3: x;\nconstraint int_lin_le([1,2], [x], 3);",
        "var 1..3: x;\nconstraint int_lin_le([x], [x], 3);",
        "var 1..3: x;\nconstraint gecode_circuit(0, [x]);",
        "var 1..3: x;\nconstraint int_le(x, 99999999999999999999);",
        "var 1..3: x;\nconstraint int_le(x, 9000000000000000000);",
        "var 1..3: x;\nconstraint int_lin_le([9000000000000000000], [x], 1);",
        "var 1..3: x;\nconstraint backtrail_regular([x], 1, 1, [2], 1, {1});",
        "var 0.0..1.0: f;",
        "constraint float_le(1.0, 2.0);",
        "var set of 1..3: s;",
        "array [1..3] of int: a = [1, 2];",
        "array [1..2] of var int: a :: output_array([1..3]) = [1, 2];",
        "array [1..999999999999] of var 0..1: a;",
        "var bool: b = 3;",
        "% é\nvar 1..3: x :: name(\"é);",
        "var 1..3: é;",
        "solve minimize [];",
        "solve satisfy; solve satisfy;",
        &deep,
    ];
    let messages = texts.map(|text| Problem::load(text, true).err().unwrap().to_string());
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn the_command_names_the_file() {
    let ran = solve("", "var 1..3: x;\n  constraint nonsense(x);");
    assert!(
        ran.code == 2
            && ran.out.is_empty()
            && ran.err.starts_with("backtrail: m.fzn:2:14: the constraint `nonsense`"),
        "{}",
        ran.err
    );
    let ran = Folder::with(&[]).run("solve absent.fzn");
    assert!(ran.code == 2 && ran.err.contains("cannot read absent.fzn"), "{}", ran.err);
}

#[test]
fn any_line_end_and_a_byte_order_mark_are_read() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}% note{end}var 1..3: x :: output_var;{end}solve satisfy;{end}");
        assert_eq!(solve("--count", &text).out, "3\n");
    }
}

#[test]
fn no_mutation_panics() {
    let pieces = [
        "[",
        "]",
        "(",
        ")",
        ",",
        ";",
        "::",
        "..",
        "-",
        "0",
        "1.5e",
        "\"",
        "\\",
        "é",
        "{}",
        "[]",
        "true",
        "v1",
        "9223372036854775807",
        "1152921504606846976",
        "_reif",
    ];
    let (entries, mut loaded) = (catalogue(), 0);
    for seed in 0..6000 {
        let mut sample = Sample::new(seed, Twist::AcrossZero);
        sample.add(&entries[seed as usize % entries.len()], Form::Plain);
        let (annotation, rng) = (sample.annotation(), &mut sample.rng);
        let mut text = format!("{}solve {annotation} minimize v0;", sample.text);
        let start =
            rng.usize(if seed % 4 == 0 { 0 } else { text.find("constraint").unwrap() }..text.len());
        text.replace_range(
            start..text.len().min(start + rng.usize(..3)),
            rng.choice(pieces).unwrap(),
        );
        if let Ok(problem) = Problem::load(&text, true) {
            let settings = backtrail::flatzinc::Settings {
                task: backtrail::flatzinc::Task::List(3),
                is_free: false,
                seed,
            };
            problem.run(
                problem.search(settings).time_limit(std::time::Duration::from_millis(50)),
                settings,
                |_| {},
            );
            loaded += 1;
        }
    }
    assert!((100..5000).contains(&loaded), "{loaded} mutants were FlatZinc");
}
