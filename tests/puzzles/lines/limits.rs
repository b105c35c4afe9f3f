//! Links that are refused, and boards and clues at the ends of their ranges.

use backtrail::puzzle::{KINDS, Puzzle};

fn answers(link: &str) -> u64 {
    Puzzle::from_link(link, KINDS).unwrap().model().search().count().unwrap()
}

/// Question marks round an empty middle, all of which each could reach.
fn diamond() -> String {
    let steps = |at: usize| (2 * at).abs_diff(99);
    (0..10_000).map(|at| if steps(at / 100) + steps(at % 100) == 100 { '.' } else { 'g' }).collect()
}

#[test]
fn a_puzzle_that_cannot_be_modelled_is_refused() {
    for (link, cause) in [
        ("yajilin/2/1/a01", "the 1 at r1c2 has no arrow"),
        ("yajilin/o/2/2/d", "its flag 'o' changes the rules"),
        ("firefly/2/1/0.a", "the ? at r1c1 has no arrow"),
        ("shikaku/2/1/0g", "the 0 at r1c1 must be at least 1"),
        ("sudoku/5/5/zk", "a Sudoku has 4, 6, 9, 16 or 25 of each"),
        (&format!("dbchoco/50/40/{}{}", "0".repeat(400), "z".repeat(100)), "may have 1600"),
        (&format!("shikaku/100/100/{}", diamond()), "could be very large"),
        ("kakuro/1/1/k1", "it ends too soon"),
        ("mashu/2/2/000", "cannot be read from \"0\""),
    ] {
        let error = Puzzle::from_link(link, KINDS).unwrap_err().to_string();
        assert!(error.contains(cause), "{link}: {error}");
    }
}

#[test]
fn stray_punctuation_after_a_link_is_passed_over() {
    assert_eq!(["mashu/2/2/00.0", "mashu/2/2/00%22"].map(answers), [1, 1]);
}

#[test]
fn a_number_too_large_or_an_arrow_off_the_board_leaves_no_answer() {
    for link in [
        "shikaku/2/2/=fffi",
        "fillomino/2/2/=fffi",
        "hashi/2/2/=fff1h",
        "dbchoco/2/2/o=fffi",
        "sudoku/4/4/5u",
        "sashigane/3/2/-ffo",
        "sashigane/3/2/go",
        "firefly/2/2/-4fffc",
        "firefly/2/2/1.c",
        "castle/3/3/011h",
        "yajilin/3/3/11h",
    ] {
        assert_eq!(answers(link), 0, "{link}");
    }
}

#[test]
fn a_board_of_one_empty_cell_is_modelled() {
    let without = [
        "slither/1/1/0",
        "mashu/1/1/0",
        "country/1/1/g",
        "castle/1/1/a",
        "firefly/1/1/a",
        "numlin/1/1/g",
        "hashi/1/1/g",
        "shikaku/1/1/g",
        "sashigane/1/1/k",
        "dbchoco/1/1/0g",
    ];
    assert_eq!(without.map(answers), [0; 10]);
    let with = ["yajilin/1/1/a", "fillomino/1/1/g", "skyscrapers/1/1/j", "kakuro/1/1/k55"];
    assert_eq!(with.map(answers), [1; 4]);
}
