//! f-puzzles' JSON and links.
#![cfg(all(feature = "links", feature = "toml"))]

use backtrail::sudoku::{Entry, Kind, Variant, Website};

use super::*;

/// A 4×4 puzzle with a 1 at the top left, and these further keys.
fn json(keys: &str) -> String {
    let rows = ",[{},{},{},{}]".repeat(3);
    format!(
        r#"{{"size":4,"grid":[[{{"value":1,"given":true}},{{"value":2}},{{}},{{}}]{rows}],{keys}}}"#
    )
}

fn entry(text: &str) -> Entry {
    Reader::new().read(text).next().unwrap().unwrap()
}

#[test]
fn each_key_means_what_the_editor_means() {
    let text = json(
        r#""title":"5” of “snow”",
        "antiking":false, "arrow":[{"cells":["R2C2","R2C1"],"lines":[["R2C2","R3C2","R3C3"]]}],
        "diagonal+":true, "difference":[{"cells":["R1C1","R1C2"]},{"cells":["R4C1","R4C2"],"value":"2"}],
        "minimum":[{"cell":"R1C1"},{"cell":"R4C4"}], "negative":["xv"],
        "sandwichsum":[{"cell":"R0C2","value":"0"},{"cell":"R3C0"}], "xsum":[{"cell":"R2C5","value":"4"}]"#,
    );
    let variants = [
        Kind::PillArrow.with([(1, 0), (1, 1), (2, 1), (2, 2)], [2]),
        Variant::RisingDiagonal,
        Variant::WhiteDot((0, 0), (0, 1)),
        Kind::Difference.with([(3, 0), (3, 1)], [2]),
        Kind::Minimum.on([(0, 0), (3, 3)]),
        Kind::AllXvGiven.on([]),
        Variant::ColumnSandwich { column: 1, sum: 0 },
        Kind::XSum.with([(1, 3), (1, 2), (1, 1), (1, 0)], [4]),
    ];
    assert_reads(&text, &[&sudoku("1...............").with_variants(variants).unwrap()]);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let link = entry(EASY).to_link(Website::FPuzzles).unwrap();
    let faults = [
        (json(r#""nabner":[{"lines":[["R1C1","R1C2"]]}]"#), "1: the rule `nabner` is not"),
        (json(r#""negative":["quadruple"]"#), "1: the rule `negative quadruple` is not"),
        (
            json(r#""killercage":[{"cells":["R1C1"],"value":"<3"}]"#),
            "1: in `killercage`: \"<3\" is not",
        ),
        (json(r#""renban":[{"lines":[["R1C1","R1C5"]]}]"#), "1: r1c5 is outside"),
        (json(r#""solution":[1,2,3,4,1,2,3,4,1,2,3,4,1,2,3,4]"#), "1: the stated solution breaks"),
        (link[..link.len() - 30].into(), "1: the link is damaged or cut short"),
        ("https://sudokupad.app/a1b2c3d4e5".into(), "1: a short link needs the network"),
        ("https://f-puzzles.com/?id=abcd1234".into(), "1: a short link needs the network"),
    ];
    for (text, start) in faults {
        assert_refused(&text, start);
    }
}

#[test]
fn drawings_and_words_that_no_rule_explains_get_a_warning() {
    let warning = |keys| entry(&json(keys)).warning().map(String::from);
    assert!(
        warning(r#""line":[{"lines":[["R1C1","R1C2"]]}]"#).unwrap().contains("a cosmetic line")
    );
    let rules = r#""antiknight":true,"ruleset":"Normal sudoku rules apply. Digits a knight's move apart differ. Corners are prime.""#;
    assert!(warning(rules).unwrap().contains("\"Corners are prime.\""));
    for (sentence, is_covered) in [
        ("", true),
        ("Fill each row, column and 3x3 box with the digits 1 to 9.", true),
        ("Equal digits are never a knight's move apart.", true),
        ("Anti-king sudoku rules apply.", false),
        ("Kropki rules apply.", false),
        ("The negative constraint applies.", false),
    ] {
        let warning =
            entry(&json(&rules.replace("Corners are prime.", sentence))).warning().is_some();
        assert_eq!(warning, !is_covered, "{sentence}");
    }
}

#[test]
fn a_file_survives_the_way_through_a_link() {
    let file = "title = 'A \"B\"'\nrules = 'one'\nregions = 'AAAB CABB CCDB CDDD'\n\
        cages = [{ sum = 3, cells = 'r1c1-2' }]\nthermometers = ['r4-2c4']\narrows = ['r3c3 r4c3-2']\n\
        sandwich.rows.2 = 0\ndiagonals = 'falling'\nkropki = { all-given = false, black = ['r1c1-2'] }";
    for text in [file, include_str!("../../../examples/puzzles/sudoku-variants.toml")] {
        let back = entry(&entry(text).to_link(Website::SudokuPad).unwrap()).to_file().unwrap();
        assert_eq!(entry(&back).sudoku(), entry(text).sudoku(), "{back}");
    }
    assert!(entry(file).to_file().unwrap().contains(r#"title = "A \"B\"""#));
}
