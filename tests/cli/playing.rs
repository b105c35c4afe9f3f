//! `generate`, `rate`, `hint`, `explain`, `check` and `candidates`.

use serde_json::{Value, json};

use crate::command::{backtrail, run, sudoku};
use crate::puzzles::{EASY, EASY_SOLVED, HARD, HARD_SOLVED, TWO_WAYS, clashing, lines, unsolvable};

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_kernel() {
    let arguments = "generate --seed 5 --count 12 --symmetry rotate180 --difficulty medium";
    let puzzles = sudoku(&format!("{arguments} --threads 1"), "").stdout;
    for kernel in ["portable", "off"] {
        let mut command = backtrail(&format!("sudoku {arguments} --threads 3"));
        run(command.env("BACKTRAIL_KERNEL", kernel), "").expect(0, &puzzles).says_nothing();
    }
    assert_eq!(sudoku("rate", &puzzles).stdout.matches("medium").count(), 12);
    assert_ne!(sudoku("generate", "").stdout, sudoku("generate", "").stdout);
}

#[test]
fn generate_takes_a_range_of_scores() {
    for (range, scores) in [("4.2", 4.2..=4.2), ("2.5-4", 2.5..=4.0), ("7-", 7.0..=10.0)] {
        let puzzles = sudoku(&format!("generate --seed 1 --count 3 --score {range}"), "").stdout;
        let ratings = objects(&sudoku("rate --output json", puzzles).stdout);
        let is_within = |rating: &&Value| scores.contains(&rating["score"].as_f64().unwrap());
        assert_eq!(ratings.iter().filter(is_within).count(), 3, "{ratings:?}");
    }
    sudoku("generate --score 5-4", "").expect(2, "").says("the lower score comes first");
    sudoku("generate --score hard", "").expect(2, "").says("expected a score or a range");
}

#[test]
fn what_is_generated_is_read_back() {
    for output in ["line", "grid", "pretty", "json"] {
        for size in [4, 6, 9, 10] {
            let made =
                sudoku(&format!("generate --seed 1 --count 2 --size {size} --output {output}"), "");
            sudoku("count", made.stdout).expect(0, "1\n1\n");
        }
    }
}

#[test]
fn a_request_that_cannot_be_met_ends_with_one_message() {
    sudoku("generate --size 49", "").expect(2, "").says("the largest size is");
    sudoku("generate --size 7", "").expect(2, "").says("no boxes");
    sudoku("generate --size 9 --box 2x3", "").expect(2, "").says("--box makes a 6×6 grid");
    let outcome =
        sudoku("generate --size 4 --difficulty hard --count 1000000 --time-limit 20ms", "");
    assert_eq!(outcome.expect(3, "").stderr.lines().count(), 1);
}

#[test]
fn rate_answers_each_puzzle_with_a_line() {
    let input = lines(&[EASY, HARD, EASY_SOLVED, TWO_WAYS, &unsolvable(), &clashing()]);
    let grades = ["easy (naked single) 1.2", "expert (trial) 10.0", "easy (already full) 0.0"];
    sudoku("rate", input).expect(1, &(lines(&grades) + "multiple\nnone\ninvalid\n"));
    let expected =
        json!({ "status": "unique", "difficulty": "expert", "technique": "trial", "score": 10.0 });
    assert_eq!(objects(&sudoku("rate --output json", HARD).stdout), [expected]);
}

#[test]
fn the_steps_in_json_count_from_one_and_fill_the_grid() {
    let mut grid = HARD.as_bytes().to_vec();
    for step in objects(&sudoku("explain --output json", HARD).stdout) {
        assert!(step["technique"].is_string());
        let list = |key: &str| {
            serde_json::from_value::<Vec<(usize, usize, u8)>>(step[key].clone()).unwrap()
        };
        for (row, col, digit) in list("placed") {
            grid[row * 9 + col - 10] = b'0' + digit;
        }
        for (row, col, digit) in list("removed") {
            assert_ne!(HARD_SOLVED.as_bytes()[row * 9 + col - 10], b'0' + digit);
        }
    }
    assert_eq!(grid, HARD_SOLVED.as_bytes());
}

#[test]
fn a_hint_goes_on_from_the_attempt_but_puts_mistakes_first() {
    sudoku("hint", EASY).expect(0, "Naked single: r5c5 is 5, the only digit left for it.\n");
    let hint = |attempt: &str| sudoku(&format!("hint {EASY} -"), attempt);
    hint(&EASY_SOLVED.replacen('4', ".", 1))
        .expect(0, "Naked single: r1c3 is 4, the only digit left for it.\n");
    hint(&EASY.replacen('.', "1", 1)).expect(1, "r1c3 is wrong: it is not 1.\n");
    hint(EASY_SOLVED).expect(0, "Solved, with no mistakes.\n");
    sudoku("hint", TWO_WAYS).expect(0, "").says("multiple solutions");

    let steps = objects(&sudoku("hint --until-placed --output json", HARD).stdout);
    let first_to_place = steps.iter().position(|step| step["placed"] != json!([]));
    assert!(steps.len() > 1 && first_to_place == Some(steps.len() - 1));
}

#[test]
fn check_names_wrong_entries_and_nothing_else() {
    let check =
        |options: &str, attempt: &str| sudoku(&format!("check {EASY} - {options}"), attempt);
    check("", &EASY.replacen('.', "4", 1)).expect(0, "No mistakes so far; 50 cells to go.\n");
    let attempt = EASY.replacen("53..", "9342", 1);
    check("", &attempt)
        .expect(1, "r1c1 is wrong: it is given as 5, not 9.\nr1c4 is wrong: it is not 2.\n");
    let expected = json!({ "status": "wrong", "entries": [[1, 1, 9], [1, 4, 2]] });
    assert_eq!(objects(&check("--output json", &attempt).stdout), [expected]);
    check("", "1...............").expect(2, "").says("<stdin>:1");
    check("", &lines(&[EASY, EASY])).expect(2, "").says("an attempt is one grid");
}

#[test]
fn words_use_the_symbols_of_the_puzzle() {
    let puzzle = "ABC.CD..B......A";
    sudoku("hint", puzzle).expect(0, "Naked single: r1c4 is D, the only digit left for it.\n");
    sudoku(&format!("check {puzzle} - --symbols A-D"), "...A............")
        .expect(1, "r1c4 is wrong: it is not A.\n");
}

#[test]
fn explain_names_the_clues_that_conflict() {
    let puzzle = "givens = '1.............2.'\nthermometers = ['r1c2 r1c1', 'r3c1 r4c1']\n";
    let heading = "There is no solution. These conflict, and would not without any one of them:";
    let expected = [heading, "  the given 1 at r1c1", "  the thermometer from r1c2 to r1c1"];
    sudoku("explain", puzzle).expect(1, &lines(&expected));
    sudoku("explain", clashing()).expect(1, "invalid\n").says("r9c8 and r9c9 are both 5");
    sudoku("explain", lines(&[EASY, HARD])).expect(2, "").says("takes one puzzle");
}

#[test]
fn candidates_shows_what_is_open_and_what_could_go() {
    let expected = "\
1  2 | 3  4
3  4 | 1  2
-----+-----
24 1 | 24 3
24 3 | 24 1

There are several solutions, which differ in 4 cells.
Any one of these givens would make it unique:
  2 or 4 at r3c1
  2 or 4 at r3c3
  2 or 4 at r4c1
  2 or 4 at r4c3
Any one of these could go without adding a solution:
  the given 1 at r1c1
";
    let text = sudoku("candidates", "12343412.1.3.3.1").stdout;
    assert!(text.starts_with(expected), "{text}");
    let minimal = sudoku("generate --seed 1", "").stdout;
    let object = &objects(&sudoku("candidates --output json", minimal).stdout)[0];
    assert_eq!((&object["status"], &object["spare"]), (&json!("unique"), &json!([])));
}

#[test]
fn candidates_counts_up_to_a_limit() {
    // Of the 288 grids, 12 begin with this row, and half of those have a 3 below the 1.
    let (row, text) = ("1234............", |flags, row| sudoku(flags, row).stdout);
    assert!(text("candidates --count 7", row).contains("  r2c1: 3 in 6, 4 in 6\n"));
    assert!(text("candidates --count 6", row).contains("  r2c1: 3 in 6+, 4 in 6+\n"));
    assert!(text("candidates", row).contains("No one given would make it unique."));
    let object = &objects(&text("candidates --count 100 --output json", row))[0];
    assert_eq!((&object["counts"][0][0], &object["counts"][1][0]), (&json!([12]), &json!([6, 6])));
}

#[test]
fn each_command_has_an_example_and_completions() {
    for command in ["solve", "count", "generate", "hint", "explain", "check", "candidates", "rate"]
    {
        let help = sudoku(&format!("{command} --help"), "").stdout;
        assert!(help.contains(&format!("Example:\n  backtrail sudoku {command} ")), "{help}");
    }
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&mut backtrail(&format!("completions {shell}")), "").stdout;
        assert!(script.contains("candidates") && script.contains("rotate180"), "{shell}");
    }
}

#[test]
fn puzzles_with_unusual_boxes_are_read_back() {
    let made = sudoku("generate --box 3x2 --seed 1 --count 20", "").stdout;
    sudoku("count", made).expect(0, &"1\n".repeat(20));
    let made = sudoku("generate --box 3x2 --seed 1 --output line", "");
    made.says("with --box 3x2");
    sudoku("count --box 3x2", made.stdout).expect(0, "1\n");
    sudoku("generate --size 18", "").expect(2, "").says("the largest size is 16");
}
