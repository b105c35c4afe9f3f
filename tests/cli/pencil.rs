//! `backtrail puzzle`

use crate::command::{Outcome, backtrail, run};

const DOMINO: &str = "https://puzz.link/p?slither/2/1/33";
const EMPTY: &str = "https://puzz.link/p?slither/2/1/h";

fn puzzle(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    run(&mut backtrail(&format!("puzzle {arguments}")), input)
}

#[test]
fn a_link_is_read_in_every_way_that_people_write_it() {
    for link in [
        DOMINO,
        "http://pzv.jp/p.html?slither/2/1/33",
        "puzz.link/p?slither_edit/2/1/33",
        "slither/2/1/33",
        "https://puzz.link/p?slither%2F2%2F1%2F33",
    ] {
        puzzle(&format!("solve --output line {link}"), "").expect(0, "11\n").says_nothing();
    }
    let page =
        format!("\u{feff}Two for today\r\n1. [Small]({DOMINO})\r\n\r\n\"again\",\"{DOMINO}\"");
    puzzle("solve --output line", page).expect(0, "11\n11\n").says_nothing();
}

#[test]
fn each_puzzle_of_a_batch_has_its_own_status() {
    let batch = format!("{DOMINO}\nslither/2/1/00\nslither/2/1/3!\n{DOMINO}\n");
    puzzle("solve --output line", batch).expect(2, "11\nnone\nmalformed\n11\n").says(":3");
    puzzle("solve --output line slither/2/1/00", "").expect(1, "none\n");
}

#[test]
fn what_cannot_be_solved_as_it_is_meant_is_refused_by_name() {
    for (link, cause) in [
        ("https://puzz.link/p?tentaisho/2/2/00", "tentaisho"),
        ("https://puzz.link/p?slither/v:/2/1/33", "a variant"),
        ("https://puzz.link/p?slither/101/1/", "from 1 to 100"),
    ] {
        puzzle(&format!("solve --output line {link}"), "").expect(2, "malformed\n").says(cause);
    }
    puzzle("solve --kind chess", "").expect(2, "").says("chess");
    puzzle("solve --output line", "2 2\n- -\n- -").expect(2, "malformed\n").says("name its kind");
    puzzle("solve --output line --kind masyu", DOMINO).expect(2, "malformed\n").says("Slitherlink");
}

#[test]
fn several_answers_show_what_they_share_and_where_two_differ() {
    let outcome = puzzle(&format!("solve --output json {EMPTY}"), "");
    outcome.says("multiple solutions: in one, ");
    let record: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert!(record["status"] == "multiple" && record["solution"] != record["other"], "{record}");
    assert_eq!(record["common"], serde_json::json!({}));
    let all = puzzle(&format!("solve --all --output line {EMPTY}"), "").stdout;
    assert_eq!(std::collections::BTreeSet::from_iter(all.lines()), ["01", "10", "11"].into());
}

#[test]
fn a_solved_board_is_read_again_as_its_puzzle() {
    let board = puzzle(&format!("solve --output pzprv3 {DOMINO}"), "").stdout;
    assert!(board.starts_with("pzprv3"), "{board}");
    puzzle("convert --to link", board).expect(0, &format!("{DOMINO}\n"));
}

#[test]
fn an_answer_is_drawn() {
    insta::assert_snapshot!(
        puzzle("solve --kind slitherlink examples/puzzles/slitherlink.txt", "").stdout
    );
    assert!(puzzle(&format!("solve --output svg {DOMINO}"), "").stdout.ends_with("</svg>\n"));
}
