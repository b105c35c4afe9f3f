//! Each technique, on pencilmarks that hold its pattern and nothing else.

use backtrail::Sudoku;
use backtrail::sudoku::{Cell, Digits, Hint, Shape, Technique, Variant};

/// Rows, columns and digits are written as strings of numbers from 1.
struct Marks(Vec<Digits>);

const ALL: &str = "123456789";

fn numbers(text: &str) -> impl Iterator<Item = u8> + Clone {
    text.bytes().map(|byte| byte - b'0')
}

/// Each of `digits` in each cell where `rows` cross `cols`.
fn block(rows: &str, cols: &str, digits: &str) -> Vec<(Cell, u8)> {
    let has = |lines, line: usize| numbers(lines).any(|number| usize::from(number) == line + 1);
    let cells = Shape::CLASSIC.cells().filter(|&(row, col)| has(rows, row) && has(cols, col));
    cells.flat_map(|cell| numbers(digits).map(move |digit| (cell, digit))).collect()
}

impl Marks {
    fn full() -> Self {
        Self(vec![Digits::up_to(9); 81])
    }

    fn without(mut self, rows: &str, cols: &str, digits: &str) -> Self {
        for ((row, col), digit) in block(rows, cols, digits) {
            self.0[row * 9 + col] = self.0[row * 9 + col] - Digits::from_iter([digit]);
        }
        self
    }

    fn only(self, row: &str, col: &str, digits: &str) -> Self {
        self.without(row, col, &ALL.replace(|digit| digits.contains(digit), ""))
    }

    fn hint(self) -> Hint {
        first_hint(&Sudoku::empty().with_pencilmarks(self.0).unwrap())
    }
}

fn first_hint(sudoku: &Sudoku) -> Hint {
    sudoku.analyse().hints().next().unwrap().unwrap()
}

#[track_caller]
fn removes(hint: Hint, technique: Technique, removed: Vec<(Cell, u8)>, why: &str) {
    assert_eq!(
        (hint.technique(), hint.placed(), hint.removed()),
        (technique, &[][..], &removed[..])
    );
    assert_eq!(hint.to_string().split_once(" Remove ").unwrap().0, why);
}

#[test]
fn singles() {
    let naked = Marks::full().only("2", "3", "5").hint();
    assert_eq!((naked.technique(), naked.placed()), (Technique::NakedSingle, &[((1, 2), 5)][..]));
    let hidden = Marks::full().without("2", "12456789", "5").hint();
    assert_eq!(
        (hidden.technique(), hidden.placed()),
        (Technique::HiddenSingle, &[((1, 2), 5)][..])
    );
    assert_eq!(hidden.to_string(), "r2c3 is 5, as 5 has no other place in row 2.");
}

#[test]
fn pointing_and_claiming() {
    let (hint, why) =
        (Marks::full().without("23", "123", "5").hint(), "Every place for 5 in box 1 is in row 1.");
    removes(hint, Technique::Pointing, block("1", "456789", "5"), why);
    let (hint, why) = (
        Marks::full().without("456789", "4", "5").hint(),
        "Every place for 5 in column 4 is in box 2.",
    );
    removes(hint, Technique::Claiming, block("123", "56", "5"), why);
}

#[test]
fn naked_subsets() {
    let why = "In row 1, r1c1 and r1c5 must hold 1 and 2 between them.";
    removes(
        Marks::full().only("1", "15", "12").hint(),
        Technique::NakedPair,
        block("1", "2346789", "12"),
        why,
    );

    let marks = Marks::full().only("1", "1", "12").only("5", "1", "23").only("9", "1", "13");
    let why = "In column 1, r1c1, r5c1 and r9c1 must hold 1, 2 and 3 between them.";
    removes(marks.hint(), Technique::NakedTriple, block("234678", "1", "123"), why);

    let why = "In row 4, r4c1, r4c2, r4c5 and r4c9 must hold 2, 4, 6 and 8 between them.";
    let hint = Marks::full().only("4", "1259", "2468").hint();
    removes(hint, Technique::NakedQuad, block("4", "34678", "2468"), why);
}

#[test]
fn hidden_subsets() {
    let hint = Marks::full().without("1", "2346789", "12").hint();
    let why = "Row 1 has no places for 1 and 2 but r1c1 and r1c5.";
    removes(hint, Technique::HiddenPair, block("1", "15", "3456789"), why);

    let hint = Marks::full().without("234678", "1", "123").without("1", "1", "3").hint();
    let why = "Column 1 has no places for 1, 2 and 3 but r1c1, r5c1 and r9c1.";
    removes(hint, Technique::HiddenTriple, block("159", "1", "456789"), why);

    let hint = Marks::full().without("4", "34678", "2468").hint();
    let why = "Row 4 has no places for 2, 4, 6 and 8 but r4c1, r4c2, r4c5 and r4c9.";
    removes(hint, Technique::HiddenQuad, block("4", "1259", "13579"), why);
}

#[test]
fn fish() {
    let hint = Marks::full().without("15", "1345689", "4").hint();
    let why = "Every place for 4 in rows 1 and 5 is in columns 2 and 7.";
    removes(hint, Technique::XWing, block("2346789", "27", "4"), why);

    let hint = Marks::full().without("234678", "258", "4").without("1", "2", "4").hint();
    let why = "Every place for 4 in columns 2, 5 and 8 is in rows 1, 5 and 9.";
    removes(hint, Technique::Swordfish, block("159", "134679", "4"), why);
}

#[test]
fn xy_wing() {
    let marks = Marks::full().only("1", "1", "12").only("1", "5", "13").only("5", "1", "23");
    let why = "If r1c1 is 1, r1c5 is 3; if it is 2, r5c1 is 3. So no cell that sees both is 3.";
    removes(marks.hint(), Technique::XyWing, block("5", "5", "3"), why);
}

#[test]
fn a_trial_tells_its_way_to_the_contradiction() {
    let marks = Marks::full().only("1", "1", "12").only("1", "5", "13");
    let hint = marks.only("5", "5", "34").only("5", "2", "45").only("2", "2", "15").hint();
    let text = hint.to_string();
    assert_eq!((hint.technique(), hint.removed()), (Technique::Trial, &[((0, 0), 1)][..]));
    assert!(text.starts_with("Suppose that r1c1 is 1. Then "), "{text}");
    assert!(text.contains("r1c5 is 3") && text.contains("r2c2 is 5"), "{text}");
    assert!(text.ends_with("a contradiction. Remove 1 from r1c1."), "{text}");
}

#[test]
fn variant_rules() {
    let hint = |variant| first_hint(&Sudoku::empty().with_variants([variant]).unwrap());
    let cage = hint(Variant::Cage { cells: vec![(0, 0), (0, 1)], sum: Some(4) });
    let why = "The digits of the 4 cage at r1c1 differ, and add up to 4.";
    removes(cage, Technique::VariantRule, block("1", "12", "2456789"), why);

    let thermometer = hint(Variant::Thermometer(vec![(0, 0), (0, 1), (0, 2)]));
    let removed = [block("1", "1", "89"), block("1", "2", "19"), block("1", "3", "12")].concat();
    let why = "The digits rise along the thermometer from r1c1 to r1c3.";
    removes(thermometer, Technique::VariantRule, removed, why);
}
