//! `backtrail puzzle hint`, `explain`, `check`, `rate` and `generate`, and their like elsewhere.

use serde_json::Value;

use crate::command::{Outcome, backtrail, run, sudoku};

const SMALL: &str = "slither/3/2/g113h";

fn puzzle(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    run(&mut backtrail(&format!("puzzle {arguments}")), input)
}

/// An attempt at a Nurikabe whose sea is r1c2, r2c1 and r2c2.
fn attempt(rows: &str) -> String {
    format!("pzprv3\nnurikabe\n3\n3\n{}", rows.replace('/', "\n"))
}

#[test]
fn an_explanation_is_told_in_the_words_of_the_kind() {
    insta::assert_snapshot!(puzzle(&format!("explain {SMALL}"), "").stdout);
}

#[test]
fn each_step_is_a_line_of_json_and_their_costs_give_the_score() {
    let lines = puzzle(&format!("explain --output json {SMALL}"), "").stdout;
    let steps =
        Vec::from_iter(lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(steps.iter().all(|step| step["text"].is_string()
        && step["rules"][0].is_string()
        && step["facts"].is_array()));
    assert_eq!(
        steps.iter().map(|step| step["concludes"].as_array().unwrap().len()).sum::<usize>(),
        17
    );
    let score =
        backtrail::explain::rating(steps.iter().map(|step| step["cost"].as_u64().unwrap() as u32));
    puzzle("rate", format!("{SMALL}\nslither/2/1/h\nslither/2/1/00"))
        .expect(1, &format!("{score:.1}\nmultiple\nnone\n"));
}

#[test]
fn an_explanation_ends_at_a_conflict_or_where_nothing_is_forced() {
    let conflict = "There is no solution: “one loop” and “the 0 at r1c2” cannot both hold.\n";
    puzzle("explain slither/2/1/00", "").expect(1, conflict);
    puzzle("explain --output json slither/2/1/h", "").expect(0, "").says("nothing more is forced");
    puzzle(&format!("explain --time-limit 1ns {SMALL}"), "").expect(3, "unknown\n");
}

#[test]
fn a_hint_goes_on_from_the_attempt_and_says_as_much_as_is_asked() {
    let start = attempt("1 # . / . . . / . . 5");
    puzzle("hint --reveal where", &start).expect(0, "Look at r2c1.\n");
    puzzle("hint --reveal rules", &start).expect(0, "Look at r2c1, and use “the 1 at r1c1”.\n");
    assert!(puzzle("hint", &start).stdout.ends_with("): r2c1 is shaded.\n"));
    let classic =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    sudoku("hint --reveal where", classic).expect(0, "Look at r5c5.\n");
    sudoku("hint --reveal rules", classic).expect(0, "Look at r5c5, and use: naked single.\n");
}

#[test]
fn a_check_names_the_mistakes_and_nothing_else() {
    let link = puzzle("convert", attempt("1 . . / . . . / . . 5")).stdout;
    let check = |rows| puzzle(&format!("check {} -", link.trim()), attempt(rows));
    check("1 # . / . . . / . . 5").expect(0, "No mistakes so far.\n");
    check("1 + + / . . . / . . 5").expect(1, "It is wrong that r1c2 is white.\n");
    check("1 # . / # # . / . . 5").expect(0, "Solved, with no mistakes.\n");
    check("2 . . / . . . / . 2 .").expect(2, "").says("another puzzle");
    puzzle("check", "pzprv3\nhashikake\n2\n2\n1 1\n. .\n1\n1\n0 0")
        .expect(1, "The puzzle has no place for the line from r2c1 to r2c2.\n");
    let solved = puzzle(&format!("solve --output pzprv3 {SMALL}"), "").stdout;
    puzzle("hint", solved).expect(0, "Solved, with no mistakes.\n");
}

#[test]
fn a_new_puzzle_is_a_link_and_what_cannot_be_made_is_refused() {
    let links = puzzle("generate masyu --size 4x5 --seed 3 --count 3", "").stdout;
    assert!(
        links.lines().all(|link| link.starts_with("https://puzz.link/p?mashu/5/4/")),
        "{links}"
    );
    puzzle("generate masyu --size 4x5 --seed 3 --count 3 -p 1", "").expect(0, &links);
    puzzle("generate kakuro", "").expect(2, "").says("cannot be listed");
    puzzle("generate numberlink", "").expect(2, "").says("empty board");
    puzzle("generate norinori --symmetry mirror", "").expect(2, "").says("clues in cells");
    puzzle("generate akari --size 4x5 --symmetry rotate90", "").expect(2, "").says("square");
    puzzle("generate akari --score 900- --time-limit 50ms", "").expect(3, "").says("--time-limit");
}

#[test]
fn a_layout_is_filled_with_givens_and_keeps_its_rules() {
    let layout = "size = 4\nthermometers = [\"r1c1 r1c2 r1c3\"]\n";
    let file = sudoku("generate - --seed 1", layout).stdout;
    assert!(
        file.contains("thermometer") && sudoku("generate - --seed 2", layout).stdout != file,
        "{file}"
    );
    sudoku("count", file).expect(0, "1\n");
}

#[test]
fn flatzinc_is_explained_by_the_names_of_its_constraints() {
    let text = |most: i64| {
        format!(
            "var 1..3: x :: output_var; var 1..3: y :: output_var; var 1..3: z;
            constraint int_lt(x, z) :: mzn_constraint_name(\"first\");
            constraint int_lt(z, y) :: mzn_constraint_name(\"second\");
            constraint int_ne(y, {most}) :: mzn_constraint_name(\"third\"); solve satisfy;"
        )
    };
    insta::assert_snapshot!(
        [2, 3].map(|most| run(&mut backtrail("solve - --explain"), text(most)).stdout).concat()
    );
    run(&mut backtrail("solve - --explain"), "var int: x :: output_var; solve satisfy;")
        .expect(2, "")
        .says("no bounds");
}
