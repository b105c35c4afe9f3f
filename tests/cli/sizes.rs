//! Other sizes, symbols and variants, and the options that say how to read them.

use crate::command::{Dialogue, backtrail, run, sudoku};
use crate::puzzles::*;

const SMALL: &str = "1.....2..3.....4";

/// A solution with boxes of this height and width, in these symbols, less each fifth cell.
fn puzzle_and_solution(
    height: usize,
    width: usize,
    symbols: &[String],
    between: &str,
) -> [String; 2] {
    let size = height * width;
    [5, usize::MAX].map(|period| {
        let cell = |place: usize| {
            let (row, col) = (place / size, place % size);
            let is_blank =
                (row + 2 * col + 1).is_multiple_of(period) && row % 2 == 0 && row < height;
            if is_blank {
                "."
            } else {
                &symbols[(row % height * width + row / height + col) % size]
            }
        };
        (0..size * size).map(cell).collect::<Vec<_>>().join(between) + "\n"
    })
}

#[test]
fn answers_are_in_the_puzzles_symbols_and_every_form_of_them_is_read_back() {
    let letters = |alphabet: &str| alphabet.chars().map(String::from).collect::<Vec<_>>();
    let numbers = |size: usize| (1..=size).map(|number| number.to_string()).collect::<Vec<_>>();
    let kinds = [
        (2, 2, letters("1234"), ""),
        (2, 3, letters("123456"), ""),
        (3, 3, letters("ABCDEFGHI"), ""),
        (3, 4, letters("123456789ABC"), ""),
        (4, 4, letters("0123456789abcdef"), ""),
        (5, 5, letters("ABCDEFGHIJKLMNOPQRSTUVWXY"), ""),
        (4, 4, numbers(16), " "),
        (6, 6, numbers(36), " "),
    ];
    for (height, width, symbols, between) in kinds {
        let [puzzle, solution] = puzzle_and_solution(height, width, &symbols, between);
        sudoku("solve", &puzzle).expect(0, &solution).says_nothing();
        let json = sudoku("solve --output json", &solution).stdout;
        assert!(json.contains("\"solution\":[[1,2,3,4"), "{json}");
        for form in ["line", "grid", "pretty", "json"] {
            let written = sudoku(&format!("solve --output {form}"), puzzle.repeat(2)).stdout;
            sudoku("solve --output json", written).expect(0, &json.repeat(2));
        }
    }
}

#[test]
fn one_batch_may_mix_sizes_and_variants() {
    let input = lines(&[EASY, SMALL, "2x2x:p", "2x2:p", HARD, "2x2k:p,l____________,10c10c10c9c"]);
    sudoku("count --threads 1", input).expect(1, "1\n1\n48\n288\n1\n0\n");
}

#[test]
fn oblong_boxes_are_drawn_and_can_be_turned() {
    let puzzle = "1.....\n..1...\n".to_owned() + &"......\n".repeat(4);
    sudoku("solve", &puzzle).expect(1, "invalid\n").says("give --box 3x2");
    let pretty = sudoku("solve --box 3x2 --output pretty", &puzzle).stdout;
    assert!(pretty.starts_with("┌─────┬─────┬─────┐\n│ 1 2 │ 3 4 │ 5 6 │\n"), "{pretty}");
    assert_eq!(sudoku("solve --output pretty", &pretty).stdout, pretty);
    sudoku("solve --box 3x2", EASY).expect(2, "malformed\n").says("9×9, but 6×6 was asked for");
    sudoku("solve --box 9", EASY).expect(2, "").says("as in 2x3");
}

#[test]
fn symbols_can_be_named_and_messages_use_them() {
    sudoku("solve --symbols WORD", "W.....O..R.....D").expect(0, "WODRRDOWDRWOOWRD\n");
    sudoku("solve --symbols WORD", "DD..............").expect(1, "invalid\n").says("both D");
}

#[test]
fn a_puzzle_may_be_an_argument() {
    let mut command = backtrail("sudoku solve --output line");
    command.args([EASY, &grid(HARD), "2x2:1e2b3e4", &HARD[1..], HARD]);
    run(&mut command, "")
        .expect(
            2,
            &lines(&[EASY_SOLVED, HARD_SOLVED, "1243342143122134", "malformed", HARD_SOLVED]),
        )
        .says("<argument 4>:1: the line has 80 cells");
    sudoku("solve 2024-01-05_0001.txt", "").expect(2, "").says("2024-01-05_0001.txt: ");
    sudoku("solve https://sudokupad.app/a1b2c3", "")
        .expect(2, "malformed\n")
        .says("<argument 1>:1: a short link needs the network");
}

#[test]
fn the_bundled_puzzle_file_has_one_solution() {
    sudoku("count examples/puzzles/sudoku-variants.toml", "").expect(0, "1\n");
}

#[test]
fn a_typed_grid_of_any_form_is_answered_after_its_last_row() {
    let mut dialogue = Dialogue::start("solve --output line");
    for text in [
        "board = [[1,0,0,0],\n[0,0,2,0],\n[0,3,0,0],\n[0,0,0,4]]\n",
        "1,,,\n,,2,\n,3,,\n,,,4\n",
        "1.....2..3.....4\n",
    ] {
        dialogue.send(text);
        assert_eq!(dialogue.receive(1), "1243342143122134\n");
    }
}
