//! What stands beside a puzzle: the name of a variant, or a line in the place of a puzzle.

use backtrail::sudoku::Variant;

use super::*;

/// Which of the text's puzzles are read, and which refused.
fn verdicts(text: &str) -> Vec<bool> {
    read(text).iter().map(Result::is_ok).collect()
}

#[test]
fn a_puzzle_under_the_name_of_a_variant_is_refused() {
    let grid = SPACED.write(&sudoku(EASY));
    let names = "Diagonal|Sudoku X|X-Sudoku|SUDOKUX|Anti-knight|anti king|Hyper Sudoku|Windoku|Killer|\
        Jigsaw #4|Non-consecutive|Thermo|Arrows|Odd/even|Variant: fortress|Both diagonals hold 1 to 9.";
    for name in names.split('|') {
        let texts = [
            format!("{name}\n{grid}"),
            format!("{name}\nby Anon\n\n{grid}"),
            format!("{grid}{name}\n"),
            format!("# {name}\n{EASY}"),
            format!("{EASY}\n# {name}"),
            format!("{EASY} {name}"),
            format!("{name},{EASY}"),
            format!("{name},,,,,,,,\n{}", style("@\n", ",", "").write(&sudoku(EASY))),
            format!("{{\"title\": \"{name}\", \"puzzle\": \"{EASY}\"}}"),
            format!("{{\"puzzle\": \"{EASY}\", \"about\": {{\"tags\": [\"{name}\"]}}}}"),
            format!("<name>{name}</name>\n<game data='{EASY}'/>"),
        ];
        for text in texts {
            let is_refused = matches!(&read(&text)[..], [Err(cause)] if cause.contains("names a"));
            assert!(is_refused, "{:?}, for:\n{text}", verdicts(&text));
        }
        let list = format!("{HARD}\n{HARD}\n{EASY},{name}\n{HARD}");
        assert_eq!(verdicts(&list), [true, true, false, true], "{name}");
    }
}

#[test]
fn so_is_one_in_a_link_or_a_record_that_names_one() {
    let texts = [
        "https://example.org/sudokux.aspx?bd=@",
        "https://example.org/killer/@",
        "https://dailyjigsaw.example.org/#@",
        "https://example.org/?p=@&variant=fortress",
        "https://example.org/?p=@&antiknight=1",
        "https://example.org/?p=@&type=x",
        "https://example.org/?p=@&rules=anti%2Dking",
        r#"{"variant": "x", "puzzle": "@"}"#,
        r#"{"puzzle": "@", "type": "X"}"#,
        r#"{"puzzle": "@", "isDiagonal": true}"#,
        r#"{"puzzle": "@", "constraints": [{"kind": "fortress"}]}"#,
        r#"{"kind": "windoku", "puzzles": [{"puzzle": "@"}]}"#,
        "{'puzzle': '@', 'variant': 'hyper'}",
        "<game type='diagonal' data='@'/>",
    ];
    for text in texts {
        assert_eq!(verdicts(&text.replace('@', EASY)), [false], "{text}");
    }
}

#[test]
fn a_name_holds_for_its_own_puzzles() {
    assert_eq!(verdicts(&format!("Diagonal\n{EASY}\n{HARD}\nEasy\n{EASY}")), [false, false, true]);
    let text = format!("Sudoku X\nNo. 1\n{EASY}\nNo. 2\n{HARD}\nClassic\n{EASY}");
    assert_eq!(verdicts(&text), [false, false, true]);
    let records = r#"{"p": "@"}|{"p": "@", "variant": "x"}|{"p": "@"}"#;
    assert_eq!(verdicts(&records.replace('@', EASY).replace('|', "\n")), [true, false, true]);
    let list = style("[@],", ",", "0").within("[", "]").write(&sudoku(EASY));
    let records = records.replace("\"@\"", &list).replace('|', "\n");
    assert_eq!(verdicts(&records), [true, false, true]);
    assert_eq!(verdicts(&format!("Sudoku X\n--------\nNo. 1\n{EASY}")), [false]);
}

#[test]
fn a_name_that_is_met_or_denied_is_no_fault() {
    let diagonals = [Variant::FallingDiagonal, Variant::RisingDiagonal];
    assert_reads("Diagonal\n2x2x:p", &[&sudoku(&".".repeat(16)).with_variants(diagonals).unwrap()]);
    let titles = "Diagonal symmetry|Symmetry: diagonal|Sudoku X-Wing practice|Sudoku XML export|\
        A narrow path|16x16 Sudoku|Variant: classic|No cages|Rows, columns and regions";
    for title in titles.split('|') {
        assert_reads(&format!("{title}\n{EASY}"), &[&sudoku(EASY)]);
    }
    let record =
        format!(r#"{{"puzzle": "{EASY}", "variant": null, "killer": false, "cages": []}}"#);
    assert_reads(&record, &[&sudoku(EASY)]);
}

#[test]
fn a_line_in_the_place_of_a_puzzle_is_refused() {
    let lines = "N/A|NA|-|#N/A|#REF!|NULL|None|TBD|ERROR|Error: timeout|Not found|?|https://example.org/p/k3xq|\
        www.example.org/p/3|<https://example.org/p>|{\"puzzle\": null}|{\"puzzle\": \"N/A\"}";
    for line in lines.split('|') {
        for between in ["\n", "\n\n"] {
            assert_eq!(verdicts(&[EASY, line, HARD].join(between)), [true, false, true], "{line}");
            assert_eq!(verdicts(&[line, HARD].join(between)), [false, true], "{line}");
            assert_eq!(verdicts(&[EASY, line].join(between)), [true, false], "{line}");
        }
    }
    for text in ["Ann,@\nBob,\nCy,@", "Day 1: @\nDay 2: lost\nDay 3: @", "@,easy\n,hard\n@,easy"] {
        assert_eq!(verdicts(&text.replace('@', EASY)), [true, false, true], "{text}");
    }
    let grid = SPACED.write(&sudoku(EASY));
    assert_eq!(verdicts(&format!("{grid}\nN/A\n\n{grid}")), [true, false, true]);
    let source = "https://example.org/p/k3xq";
    assert_reads(&format!("{source}\n{grid}{source}"), &[&sudoku(EASY)]);
}
