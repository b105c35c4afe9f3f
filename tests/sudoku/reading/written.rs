//! A link's written rules and cosmetic marks.
#![cfg(feature = "links")]

use backtrail::Sudoku;
use backtrail::sudoku::{Doubt, Entry, Reader};
use serde_json::{Value, json};

use super::{EASY, sudoku};

// Each is true of the solution of `EASY`.
const CAGE: &str = r#""killercage":[{"cells":["R1C1","R1C2"],"value":"8"}]"#;
const THERMO: &str = r#""thermometer":[{"lines":[["R1C2","R1C1"]]}]"#;
const ARROW: &str = r#""arrow":[{"cells":["R1C5"],"lines":[["R1C5","R1C3","R1C2"]]}]"#;
const WHISPER: &str = r#""whispers":[{"lines":[["R1C7","R1C8"]]}]"#;
const RENBAN: &str = r#""renban":[{"lines":[["R1C2","R1C3"]]}]"#;
const WHITE: &str = r#""difference":[{"cells":["R1C2","R1C3"]}]"#;
const DOTS: &str =
    r#""difference":[{"cells":["R1C2","R1C3"]}],"ratio":[{"cells":["R1C8","R1C9"]}]"#;
const XV: &str = r#""xv":[{"cells":["R1C3","R1C4"],"value":"X"}]"#;
const LITTLE: &str = r#""littlekillersum":[{"cell":"R0C3","direction":"DL","value":"9"}]"#;
const SANDWICH: &str = r#""sandwichsum":[{"cell":"R1C0","value":"0"}]"#;
const NONE: &str = r#""author":"""#;

/// The JSON of a 9×9 link with these givens, keys and written rules.
fn link(givens: &str, keys: &str, rules: &str) -> String {
    let cell = |&digit: &u8| json!({ "value": (digit > 0).then_some(digit), "given": true });
    let rows = Value::from_iter(
        sudoku(givens).board().rows().map(|row| Value::from_iter(row.iter().map(cell))),
    );
    format!(r#"{{"size":9,"grid":{rows},"ruleset":{},{keys}}}"#, json!(rules))
}

fn entry(givens: &str, keys: &str, rules: &str) -> Entry {
    Reader::new().read(&link(givens, keys, rules)).next().unwrap().unwrap()
}

fn unread(keys: &str, rules: &str) -> Vec<String> {
    entry(&".".repeat(81), keys, rules).unread().unwrap().to_vec()
}

/// Why the puzzle that has one solution as encoded is refused.
fn refusal(keys: &str, rules: &str) -> Option<String> {
    let entry = entry(EASY, keys, rules);
    entry.vouch(&mut entry.sudoku().search()).err().map(|doubt| doubt.to_string())
}

#[test]
fn a_restatement_is_read() {
    let all_dots = &format!(r#"{DOTS},"nonconsecutive":true,"negative":["ratio"]"#);
    let both = r#""diagonal+":true,"diagonal-":true"#;
    let restatements = [
        (NONE, "Place the digits 1-9 once each in every row, column and 3×3 box. Have fun!"),
        (NONE, "Classic rules: no digit repeats in a row, a column or a box."),
        (
            CAGE,
            "Digits in a cage don't repeat, and sum to the small clue in its top left corner (if given).",
        ),
        (CAGE, "Killer cages: digits may not\nrepeat. They add up to the total shown."),
        (THERMO, "Digits increase along the grey line, starting at its round end."),
        (THERMO, "Thermos go up from the bulb, e.g. 1-4-5."),
        (
            ARROW,
            "The circled digit equals the sum of those on its arrow. Digits may repeat if other rules allow.",
        ),
        (WHISPER, "Neighbouring digits on a green line differ by at least five."),
        (RENBAN, "A purple line holds a set of non-repeating consecutive digits in any order."),
        (
            DOTS,
            "White dots join consecutive digits; at a black dot, one is double the other. Not all dots are given.",
        ),
        (all_dots, "Normal Kropki rules apply. All dots are given."),
        (XV, "Cells joined by an X sum to 10. There is no negative constraint."),
        (
            LITTLE,
            "Clues outside the grid give the sum of the indicated diagonal, where digits may repeat.",
        ),
        (
            SANDWICH,
            "A clue outside the grid is the total of the digits between the 1 and the 9 in its row.",
        ),
        (both, "Sudoku X. Neither long diagonal repeats a digit."),
        (
            r#""antiknight":true"#,
            "Cells a chess knight’s move apart cannot contain the same digit.",
        ),
        (r#""antiking":true"#, "Anti-king."),
        (
            r#""nonconsecutive":true"#,
            "Orthogonally adjacent cells may not hold consecutive digits.",
        ),
    ];
    let missed: Vec<_> =
        restatements.iter().flat_map(|(keys, rules)| unread(keys, rules)).collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn a_further_rule_is_unread() {
    let only_white_given = &format!(r#"{DOTS},"nonconsecutive":true"#);
    let two_lines = &format!("{THERMO},{WHISPER}");
    let further = [
        (NONE, "Anti-king."),
        (NONE, "Neither long diagonal repeats a digit."),
        (NONE, "Each 2x2 box has different digits."),
        (NONE, "Shaded cells contain 1 to 9."),
        (NONE, "Les diagonales ne répètent aucun chiffre."),
        (NONE, "対角線にも1から9が入ります。"),
        (CAGE, "Each cage adds up to its number, and cells a knight's move apart differ."),
        (CAGE, "Every cage contains a 5."),
        (CAGE, "All cages have the same total."),
        (CAGE, "Adjacent digits are never consecutive."),
        (WHITE, "No such dot has been left out."),
        (CAGE, "No two cages contain the same digits."),
        (WHITE, "All dots are given."),
        (WHITE, "If two adjacent digits are consecutive, a white dot is drawn."),
        (WHITE, "There is a white dot between every pair of consecutive digits."),
        (two_lines, "Thermometers are whisper lines."),
        (WHITE, "The negative constraint applies."),
        (WHITE, "Cells without a dot are not consecutive."),
        (only_white_given, "All dots are given."),
        (only_white_given, "Not all white dots are given."),
        (XV, "No other neighbours add up to 5 or 10."),
        (LITTLE, "Both diagonals contain 1-9."),
        (LITTLE, "Diagonal sudoku rules apply."),
        (r#""diagonal+":true"#, "Digits do not repeat on either diagonal."),
        (r#""antiknight":true"#, "Equal digits are never a king's or a knight's move apart."),
    ];
    let is_unread = |keys, rule| unread(keys, &format!("Normal rules apply. {rule}")) == [rule];
    let passed: Vec<_> = further.iter().filter(|&&(keys, rule)| !is_unread(keys, rule)).collect();
    assert!(passed.is_empty(), "{passed:#?}");
    assert_eq!(unread(r#""title":"Sudoku X""#, ""), ["Sudoku X"]);
    assert_eq!(unread(r#""title":"Night shift""#, ""), [""; 0]);
    assert_eq!(unread(r#""cage":[{"value":"rules: Anti-king."}]"#, ""), ["Anti-king."]);
}

#[test]
fn a_drawing_is_read_only_with_its_rule() {
    let line = r#""line":[{"lines":[["R1C2","R1C3"]],"fromConstraint":"Renban"}]"#;
    assert_eq!(unread(&format!("{RENBAN},{line}"), ""), [""; 0]);
    assert_eq!(unread(&format!("{WHISPER},{line}"), ""), ["a cosmetic line"]);
    assert_eq!(unread(r#""text":[{"cells":["R1C1"],"value":"<"}]"#, ""), ["a cosmetic text <"]);
}

#[test]
fn another_meaning_is_refused_even_if_the_puzzle_is_unique() {
    let changes = [
        (CAGE, "The number on the cage is the product of its digits."),
        (CAGE, "The clue in the corner is found by multiplying."),
        (CAGE, "Digits may repeat within cages."),
        (CAGE, "Digits in a cage need not be different."),
        (CAGE, "The digits of a cage do not sum to its clue."),
        (CAGE, "The clue is the largest digit in the cage."),
        (CAGE, "Every clue is off by one."),
        (CAGE, "One of the cages is lying."),
        (THERMO, "Digits decrease from the bulb."),
        (THERMO, "Digits on a thermometer increase or stay the same."),
        (THERMO, "Digits along a thermometer must not decrease."),
        (ARROW, "The circle holds the average of the digits on the arrow."),
        (WHISPER, "Adjacent digits on a green line differ by at least 4."),
        (WHISPER, "Adjacent digits on a green line differ by at most 5."),
        (WHITE, "Digits at a white dot differ by two."),
        (DOTS, "Black dots join consecutive digits."),
        (XV, "Digits joined by an X sum to 15."),
        (NONE, "Normal Sudoku rules do not apply."),
    ];
    let is_refused =
        |keys, rule| refusal(keys, rule).is_some_and(|why| why.contains("seems to change"));
    let passed: Vec<_> = changes.iter().filter(|(keys, rule)| !is_refused(keys, rule)).collect();
    assert!(passed.is_empty(), "{passed:#?}");
}

#[test]
fn a_unique_solution_vouches_for_other_text() {
    assert_eq!(
        refusal(
            CAGE,
            "For my sister, who does not like cages. Some cages have no total. More at my blog."
        ),
        None
    );
    assert!(refusal(NONE, "Anti-knight.").unwrap().contains("breaks the anti-knight rule"));
    let solution = sudoku(EASY).solve().board().unwrap().digits().to_vec();
    let stated = format!(r#"{CAGE},"solution":{solution:?}"#);
    assert_eq!(refusal(&stated, "Cages show products. Anti-knight."), None);

    let open = entry(&".".repeat(81), &stated, "Anti-knight.");
    let Err(Doubt::Unread(why)) = open.vouch(&mut open.sudoku().search()) else { panic!() };
    assert!(why.contains("several solutions") && why.ends_with("\"Anti-knight.\""), "{why}");
    assert!(link(&".".repeat(81), NONE, "Anti-knight.").parse::<Sudoku>().is_err());
}
