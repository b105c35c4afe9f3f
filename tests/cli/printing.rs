//! `sudoku print` and `puzzle print`.

use std::fs;

use crate::command::{Outcome, backtrail, run, sudoku};

const SMALL: &str = "1..4.4....4.4..1";
const LOOP: &str = "https://puzz.link/p?slither/2/1/33";

fn puzzle(arguments: &str, input: &str) -> Outcome {
    run(&mut backtrail(&format!("puzzle {arguments}")), input)
}

/// How many boards each page has.
fn pages(html: &str) -> Vec<usize> {
    html.split("<section>").skip(1).map(|page| page.matches("<svg").count()).collect()
}

/// The texts of each board, run together.
fn boards(html: &str) -> Vec<String> {
    let texts = |svg: &str| {
        svg.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1)).collect()
    };
    html.split("<svg")
        .skip(1)
        .map(|svg| texts(svg.split("</g>").next().unwrap()))
        .map(|own: String| own.trim().to_owned())
        .collect()
}

#[test]
fn givens_come_first_and_solutions_on_a_later_page() {
    let outcome = sudoku("print", "1234341221434...");
    outcome.says_nothing();
    assert_eq!((outcome.code, pages(&outcome.stdout)), (0, vec![1, 1]));
    assert_eq!(boards(&outcome.stdout), ["1234341221434", "1234341221434321"]);
    let letters = sudoku("print --symbols ABCD --no-solutions", "ABCDCDABBADCD...");
    assert_eq!(boards(&letters.stdout), ["ABCDCDABBADCD"]);
}

#[test]
fn puzzles_keep_their_order_and_each_rule_is_stated_once() {
    let links = format!("{LOOP}\nhttps://puzz.link/p?shikaku/2/1/2g\n").repeat(3);
    let html = puzzle("print --per-page 4 -p 3", &links).stdout;
    assert_eq!(pages(&html), [4, 2, 6]);
    assert_eq!(boards(&html), ["33", "2"].repeat(6));
    assert_eq!(html.matches("Draw one loop along the sides").count(), 1);
    assert_eq!(pages(&puzzle("print --per-page 5 --no-solutions", &links).stdout), [5, 1]);
}

#[test]
fn a_sudoku_names_what_its_drawing_cannot_show() {
    let file = "title = '<i>Knights & co'\nsize = 6\nanti-knight = true\n\
        whispers = [{ cells = 'r1c1 r1c2', difference = 4 }]\ncages = [{ cells = 'r2c1 r2c2', sum = 7 }]";
    let outcome = sudoku("print --format toml", file);
    for part in [
        "&lt;i>Knights &amp; co",
        "knight&#39;s move",
        "1 to 6",
        "anti-knight rule,",
        "difference is 4",
    ] {
        assert!(
            outcome.stdout.contains(part),
            "no {part:?} in: {}{}",
            outcome.stderr,
            outcome.stdout
        );
    }
    assert_eq!(boards(&outcome.stdout)[0], "7");
}

#[test]
fn a_puzzle_without_a_solution_is_left_out_and_one_with_several_says_so() {
    let sudokus = sudoku("print", format!("11..............\n{SMALL}\n"));
    let links =
        puzzle("print", "https://puzz.link/p?slither/2/1/00\nhttps://puzz.link/p?slither/2/1/h\n");
    for outcome in [sudokus, links] {
        outcome.says(":1: ").says(":2: multiple solutions");
        assert_eq!((outcome.code, pages(&outcome.stdout)), (1, vec![1, 1]));
        assert!(outcome.stdout.contains("One of several solutions."));
    }
}

#[test]
fn a_file_is_replaced_only_by_a_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.html");
    fs::write(&path, LOOP).unwrap();
    let print = |more: &[_], input| run(backtrail("puzzle print -o").arg(&path).args(more), input);
    print(&[&path], "").expect(2, "").says("also an input");
    print(&[], "https://puzz.link/p?slither/2/1/00").expect(1, "").says("no solution");
    print(&[], "https://puzz.link/p?nothing/2/1/00").expect(2, "");
    let too_many = format!("{LOOP}\n").repeat(1001);
    print(&[], &too_many).expect(2, "").says("at most 1000 puzzles");
    assert_eq!(fs::read_to_string(&path).unwrap(), LOOP);
    print(&[], LOOP).expect(0, "").says_nothing();
    assert_eq!(fs::read_to_string(&path).unwrap(), puzzle("print", LOOP).stdout);
}
