//! f-puzzles' JSON and links.
#![cfg(all(feature = "links", feature = "toml"))]

use backtrail::sudoku::{Digits, Entry, Kind, Variant, Website};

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
        (json(r#""chaos":[{"lines":[["R1C1","R1C2"]]}]"#), "1: the rule `chaos` is not"),
        (json(r#""negative":["quadruple"]"#), "1: the rule `negative quadruple` is not"),
        (
            json(r#""killercage":[{"cells":["R1C1"],"value":"<3"}]"#),
            "1: in `killercage`: \"<3\" is not",
        ),
        (json(r#""renban":[{"lines":[["R1C1","R1C5"]]}]"#), "1: r1c5 is outside"),
        (json(r#""solution":[1,2,3,4,1,2,3,4,1,2,3,4,1,2,3,4]"#), "1: the stated solution breaks"),
        (json(r#""solution":"1234""#), "1: in `solution`: a 4×4 grid has 16 cells"),
        (json(r#""solution":".1.............4""#), "1: the stated solution breaks"),
        (json(r#""xsum":[{"cell":"R2C2","value":"4"}]"#), "1: in `xsum`: \"R2C2\" does not look"),
        (link[..link.len() - 30].into(), "1: the link is damaged or cut short"),
        ("https://sudokupad.app/a1b2c3d4e5".into(), "1: a short link needs the network"),
        ("https://f-puzzles.com/?id=abcd1234".into(), "1: a short link needs the network"),
    ];
    for (text, start) in faults {
        assert_refused(&text, start);
    }
}

#[test]
fn plug_ins_and_older_editors_are_read() {
    let line = [(0, 1), (1, 1), (2, 2)];
    let keys = [
        ("modularline", Kind::ModularLine),
        ("nabner", Kind::Nabner),
        ("doublearrow", Kind::DoubleArrow),
        ("lockout", Kind::Lockout),
    ];
    let variants = |keys: &str| entry(&json(keys)).sudoku().variants().to_vec();
    for (key, kind) in keys {
        let keys = format!(r#""{key}":[{{"lines":[["R1C2","R2C2","R3C3"]]}}]"#);
        assert_eq!(variants(&keys), [kind.on(line)]);
    }
    assert_eq!(variants(r#""boxindexer":[{"cells":["R1C2"]}]"#), [Kind::BoxIndexer.on([(0, 1)])]);
    for (cell, direction, cells) in
        [("R0C3", "DL", [(0, 1), (1, 0)]), ("R5C2", "UR", [(3, 2), (2, 3)])]
    {
        let keys = format!(
            r#""littlekillersum":[{{"cell":"{cell}","direction":"{direction}","value":"5"}}]"#
        );
        assert_eq!(variants(&keys), [Kind::LittleKiller.with(cells, [5])]);
    }
    let odd = entry(&json(r#""title":"""#).replace(r#"{"value":2}"#, r#"{"parity":"Odd"}"#));
    assert_eq!(odd.sudoku().variants(), [Kind::Odd.on([(0, 1)])]);
}

#[test]
fn fog_changes_nothing() {
    let fog = entry(&json(
        r#""fogofwar":["R2C2"], "foglight":["R1C1"], "negative":["foglight"], "triggereffect":[{"trigger":{}}],
        "cage":[{"cells":["R3C3"],"value":"FOW"}], "ruleset":"Correct digits clear the fog. No guessing is required.""#,
    ));
    assert_eq!((fog.sudoku(), fog.unread()), (&sudoku("1..............."), Some(&[][..])));
}

#[test]
fn a_solution_may_be_a_list_or_a_text() {
    let list = "1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1";
    for solution in
        [format!("[{list}]"), format!("{list:?}"), format!("{:?}", list.replace(',', ""))]
    {
        let file = entry(&json(&format!(r#""solution":{solution}"#))).to_file().unwrap();
        assert!(file.contains("1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1"), "{file}");
    }
}

#[test]
fn what_a_player_has_entered_is_the_attempt_and_not_the_puzzle() {
    let text = json(r#""title":"""#).replacen("{}", r#"{"centerPencilMarks":[3,4]}"#, 1);
    let marks =
        (0..16).map(|at| if at == 2 { Digits::from_iter([3, 4]) } else { Digits::up_to(4) });
    let attempt = sudoku("12..............").with_pencilmarks(marks).unwrap();
    assert_eq!(
        (entry(&text).sudoku(), entry(&text).attempt()),
        (&sudoku("1..............."), &attempt)
    );
    let draft = entry(&text.replace(r#","given":true"#, ""));
    assert_eq!((draft.sudoku(), draft.attempt()), (&sudoku("................"), &attempt));
}

/// The JSON in the link of a puzzle.
fn exported(text: &str) -> serde_json::Value {
    let link = entry(text).to_link(Website::FPuzzles).unwrap();
    let json = lz_str::decompress_from_base64(link.split_once("load=").unwrap().1).unwrap();
    serde_json::from_str(&String::from_utf16(&json).unwrap()).unwrap()
}

#[test]
fn a_link_shows_a_player_every_rule() {
    let link = exported(
        "size = 4\nrules = 'Have fun.'\nanti-king = true\ngivens = 'r4c4=1/2'\ncolumn-indexers = 'r1-2c1'\n\
         whispers = [{ cells = 'r1c1-2', difference = 3 }]\nlockout-lines = ['r3c1-3']",
    );
    let rules = link["ruleset"].as_str().unwrap();
    for words in [
        "Have fun.\n",
        "a king's move apart differ",
        "small digits holds one of them",
        "the whisper line from r1c1 to r1c2, whose difference is 3",
        "the lockout line from r3c1 to r3c3, whose difference is 2",
        "a column indexer in each of r1c1, r2c1",
    ] {
        assert!(rules.contains(words), "{rules}");
    }
    assert_eq!(link["grid"][3][3]["centerPencilMarks"], serde_json::json!([1, 2]));
    assert_eq!(link["cage"][2]["fromConstraint"], "Column Indexer");
    assert_eq!(exported(&link.to_string())["ruleset"], rules);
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
