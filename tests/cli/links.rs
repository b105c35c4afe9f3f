//! Links whose text says more than they encode, in every command.

use serde_json::{Value, json};

use crate::command::sudoku;

/// The JSON of a 4×4 puzzle with one cage and these givens.
fn link(givens: &str, rules: &str) -> String {
    let cell = |digit: char| json!({ "given": true, "value": digit.to_digit(10) });
    let cells: Vec<Value> = givens.chars().map(cell).collect();
    let rows = Value::from_iter(cells.chunks(4));
    let cage = r#"[{"cells":["R1C1","R1C2"],"value":"3"}]"#;
    format!(r#"{{"size":4,"grid":{rows},"killercage":{cage},"ruleset":"{rules}"}}"#)
}

const OPEN: &str = "1.343412........";
const UNIQUE: &str = "1.3434122..3.3..";
const COMMANDS: [&str; 12] = [
    "solve",
    "solve --first",
    "solve --all",
    "solve --trace",
    "count",
    "rate",
    "hint",
    "explain",
    "candidates",
    "check - 12..............",
    "convert",
    "convert --to sudokupad",
];

#[test]
fn no_command_answers_without_a_rule_that_it_did_not_read() {
    for command in COMMANDS {
        let open = link(OPEN, "Corners are prime.");
        let status = if command == "convert" { "" } else { "unread" };
        let refused = sudoku(command, &open);
        assert_eq!((refused.code, refused.stdout.trim()), (2, status), "{command}");
        refused.says("\"Corners are prime.\"");
        let plain = sudoku(command, link(OPEN, ""));
        let harmless = sudoku(command, link(UNIQUE, "Corners are prime."));
        let forced = sudoku(&format!("{command} --as-encoded"), &open);
        for run in [&plain, &harmless, &forced] {
            assert!(run.code == 0 && !run.stdout.is_empty(), "{command}: {}", run.stderr);
        }
        assert!(command.starts_with("convert") || forced.stdout == plain.stdout, "{command}");
    }
}

#[test]
fn json_says_what_was_read_and_what_was_not() {
    for command in ["solve", "rate", "hint", "candidates"] {
        for givens in [OPEN, UNIQUE] {
            let run =
                sudoku(&format!("{command} --output json"), link(givens, "Corners are prime."));
            let object: Value = serde_json::from_str(&run.stdout).unwrap();
            assert_eq!(object["rules"], json!(["the 3 cage at r1c1"]));
            assert_eq!(object["unread"], json!(["Corners are prime."]));
            assert_eq!(object["status"] == "unread", givens == OPEN);
        }
    }
}

#[test]
fn an_attempt_may_be_a_link() {
    let attempt = link(UNIQUE, "").replacen(r#"{"given":true,"value":null}"#, r#"{"value":4}"#, 1);
    sudoku(&format!("check {UNIQUE} -"), attempt).expect(1, "r1c2 is wrong: it is not 4.\n");
}

#[test]
fn a_link_carries_the_solution_on_request() {
    for (option, is_carried) in [("", false), (" --solution", true)] {
        let link = sudoku(&format!("convert --to sudokupad{option}"), UNIQUE).stdout;
        assert_eq!(sudoku("convert", link).stdout.contains("solution = "), is_carried);
    }
    sudoku("convert --to sudokupad --solution", OPEN).expect(2, "multiple\n").says("needs one");
}
