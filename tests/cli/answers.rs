//! What is printed for each kind of puzzle, and the exit code.

use serde_json::{Value, json};

use crate::command::{backtrail, run, sudoku};
use crate::puzzles::*;

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn an_answer_has_the_shape_of_its_puzzle() {
    sudoku("solve examples/puzzles/sudoku.txt", "").expect(0, &grid(EASY_SOLVED)).says_nothing();
    sudoku("solve examples/puzzles/sudoku-classics.txt", "")
        .expect(0, &lines(&[EASY_SOLVED, HARD_SOLVED]));
    sudoku("solve", grid(EASY) + &grid(HARD))
        .expect(0, &(grid(EASY_SOLVED) + "\n" + &grid(HARD_SOLVED)));
}

#[test]
fn output_chooses_another_shape() {
    sudoku("solve --output grid", EASY).expect(0, &grid(EASY_SOLVED));
    sudoku("solve --output line", grid(EASY)).expect(0, &lines(&[EASY_SOLVED]));
    insta::assert_snapshot!(sudoku("solve --output pretty", EASY).stdout, @r"
    ┌───────┬───────┬───────┐
    │ 5 3 4 │ 6 7 8 │ 9 1 2 │
    │ 6 7 2 │ 1 9 5 │ 3 4 8 │
    │ 1 9 8 │ 3 4 2 │ 5 6 7 │
    ├───────┼───────┼───────┤
    │ 8 5 9 │ 7 6 1 │ 4 2 3 │
    │ 4 2 6 │ 8 5 3 │ 7 9 1 │
    │ 7 1 3 │ 9 2 4 │ 8 5 6 │
    ├───────┼───────┼───────┤
    │ 9 6 1 │ 5 3 7 │ 2 8 4 │
    │ 2 8 7 │ 4 1 9 │ 6 3 5 │
    │ 3 4 5 │ 2 8 6 │ 1 7 9 │
    └───────┴───────┴───────┘
    ");
}

#[test]
fn of_several_solutions_the_smallest_is_printed_with_a_note() {
    sudoku("solve", lines(&[EASY_SOLVED, TWO_WAYS, &empty()]))
        .expect(0, &lines(&[EASY_SOLVED, EASY_SOLVED, EMPTY_SMALLEST]))
        .says("<stdin>:2: multiple solutions")
        .says("<stdin>:3: multiple solutions");
}

#[test]
fn first_proves_nothing() {
    let outcome = sudoku("solve --first --output json", TWO_WAYS);
    assert_eq!(objects(&outcome.stdout)[0]["status"], "solved");
    outcome.says_nothing();
}

#[test]
fn the_gravest_outcome_decides_the_exit_code() {
    let solve =
        |puzzles: &[&str]| sudoku("solve --strategy naive --time-limit 50ms", lines(puzzles));
    let (none, endless) = (unsolvable(), endless_for_naive());
    sudoku("solve", lines(&[&none, EASY]))
        .expect(1, &lines(&["none", EASY_SOLVED]))
        .says(":1: no solution");
    sudoku("solve", clashing()).expect(1, "invalid\n").says(":1: r9c8 and r9c9 are both 5");
    solve(&[&endless, &clashing()]).expect(3, "unknown\ninvalid\n").says(":1: the time limit");
    solve(&["?", &endless, &clashing()]).expect(2, "malformed\nunknown\ninvalid\n");
}

#[test]
fn json_has_status_solution_nodes_and_error() {
    let input = lines(&[EASY, TWO_WAYS, &unsolvable(), &clashing(), "\"\x1b"]);
    let found = objects(&sudoku("solve --output json", input).stdout);
    let digits: Vec<u8> = EASY_SOLVED.bytes().map(|digit| digit - b'0').collect();
    let rows: Vec<&[u8]> = digits.chunks(9).collect();
    assert_eq!(found[0], json!({"status": "unique", "solution": rows, "nodes": 1}));
    assert_eq!((&found[1]["status"], &found[1]["solution"]), (&json!("multiple"), &json!(rows)));
    assert_eq!(found[2], json!({"status": "none", "solution": null, "nodes": 1}));
    let clash = "r9c8 and r9c9 are both 5";
    assert_eq!(
        found[3],
        json!({"status": "invalid", "solution": null, "nodes": 1, "error": clash})
    );
    assert_eq!((&found[4]["status"], &found[4]["nodes"]), (&json!("malformed"), &json!(0)));
    assert!(found[4]["error"].as_str().unwrap().starts_with("<stdin>:5: the line is not"));
}

#[test]
fn stronger_strategies_reach_the_same_answer_in_fewer_nodes() {
    // Without its 1 at r8c5, this puzzle needs hidden singles.
    let puzzle = EASY.replace("419", "4.9");
    let [naive, forward, default] = ["naive", "forward", "default"].map(|strategy| {
        objects(&sudoku(&format!("solve --output json --strategy {strategy}"), &puzzle).stdout)
            .remove(0)
    });
    for (weaker, stronger) in [(&naive, &forward), (&forward, &default)] {
        assert_eq!(weaker["solution"], stronger["solution"]);
        assert!(weaker["nodes"].as_u64() > stronger["nodes"].as_u64());
    }
}

#[test]
fn count_prints_a_number_for_each_puzzle() {
    sudoku("count --limit 0", lines(&[EASY, TWO_WAYS]) + &grid(HARD)).expect(0, "1\n2\n1\n");
    sudoku("count", lines(&[&unsolvable(), &clashing()])).expect(1, "0\n0\n").says("both 5");
    sudoku("count --limit 100", lines(&[&empty(), EASY])).expect(3, "100+\n1\n");
    sudoku("count --strategy naive --time-limit 10ms", endless_for_naive()).expect(3, "0+\n");
    sudoku("count", lines(&["?", EASY])).expect(2, "malformed\n1\n");
}

#[test]
fn all_lists_each_puzzles_solutions_apart() {
    let input = lines(&[TWO_WAYS, &unsolvable(), &clashing(), EASY]);
    sudoku("solve --all --strategy forward", &input).expect(
        1,
        &lines(&[EASY_SOLVED, TWO_WAYS_LARGER, "", "none", "", "invalid", "", EASY_SOLVED]),
    );
    let found = objects(&sudoku("solve --all --output json", &input).stdout);
    assert_eq!(found.iter().map(|object| &object["line"]).collect::<Vec<_>>(), [1, 1, 2, 3, 4]);
}

#[test]
fn a_list_that_the_time_limit_cuts_ends_with_unknown() {
    let outcome = sudoku("solve --all --time-limit 50ms", empty());
    assert_eq!((outcome.code, outcome.stdout.lines().last()), (3, Some("unknown")));
}

#[test]
fn a_trace_goes_to_standard_error_and_changes_no_answer() {
    let input = lines(&[EASY, TWO_WAYS, &unsolvable()]);
    for task in ["solve --output json", "solve --first", "solve --all", "count"] {
        sudoku(&format!("{task} --trace --threads 4"), &input)
            .expect(1, &sudoku(task, &input).stdout)
            .says("# <stdin>:1\n#0 root\n")
            .says("# <stdin>:3\n#0 root\n");
    }
}

#[test]
fn the_general_store_gives_the_same_output() {
    let (command, input) = ("sudoku solve --output json", lines(&[HARD, &empty()]));
    let general = run(backtrail(command).env("BACKTRAIL_KERNEL", "off"), &input);
    assert_eq!(general, run(&mut backtrail(command), &input));
}

#[test]
fn threads_share_the_count_of_a_single_puzzle() {
    let sparse = "123456789456789123789123456".to_owned() + "2316745" + &".".repeat(47);
    for threads in [1, 3] {
        sudoku(&format!("count --limit 0 -p {threads}"), &sparse).expect(0, "633312\n");
    }
    sudoku("count --limit 50000 -p 3", empty()).expect(3, "50000+\n");
}

#[test]
fn a_converted_puzzle_has_the_same_answer() {
    for form in ["toml", "f-puzzles", "sudokupad"] {
        let converted = sudoku(&format!("convert --to {form}"), EASY).stdout;
        assert!(!converted.contains(EASY));
        sudoku("solve --output line", converted).expect(0, &lines(&[EASY_SOLVED])).says_nothing();
    }
    sudoku("convert", lines(&[EASY, EASY])).expect(2, "").says("holds one puzzle");
}
