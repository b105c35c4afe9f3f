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
fn jellyfish_and_finned_fish() {
    let hint = Marks::full().without("1247", "35689", "4").hint();
    let why = "Every place for 4 in rows 1, 2, 4 and 7 is in columns 1, 2, 4 and 7.";
    removes(hint, Technique::Jellyfish, block("35689", "1247", "4"), why);

    let hint = Marks::full().without("15", "134569", "4").without("1", "8", "4").hint();
    let why = "Every place for 4 in rows 1 and 5 is in columns 2 and 7, but for r5c8 in box 6.";
    removes(hint, Technique::FinnedXWing, block("46", "7", "4"), why);

    let hint = Marks::full().without("34678", "258", "4").without("2", "58", "4").hint();
    let why =
        "Every place for 4 in columns 2, 5 and 8 is in rows 1, 5 and 9, but for r2c2 in box 1.";
    removes(hint, Technique::FinnedSwordfish, block("1", "13", "4"), why);
}

#[test]
fn xyz_wing() {
    let marks = Marks::full().only("1", "1", "123").only("1", "5", "13").only("2", "2", "23");
    let why = "In row 1, r1c1 and r1c5 hold all but one of 1, 2 and 3. r2c2 is 2 or 3, and sees every 2 \
               among them. So 3 must be somewhere in these 3 cells.";
    removes(marks.hint(), Technique::XyzWing, block("1", "23", "3"), why);
}

#[test]
fn chains_on_one_digit() {
    let row = || Marks::full().without("1", "1345689", "4");
    let why = "The chain (4)r1c7 = (4)r1c2 - (4)r5c2 = (4)r5c8 shows that r1c7 is 4 or r5c8 is 4.";
    let removed = [block("23", "8", "4"), block("46", "7", "4")].concat();
    removes(row().without("5", "1345679", "4").hint(), Technique::Skyscraper, removed, why);

    let why = "The chain (4)r1c7 = (4)r1c2 - (4)r3c1 = (4)r8c1 shows that r1c7 is 4 or r8c1 is 4.";
    let hint = row().without("245679", "1", "4").hint();
    removes(hint, Technique::TwoStringKite, block("8", "7", "4"), why);

    // An empty rectangle: the places in box 4 lie in one row and one column.
    let hint = row().without("46", "13", "4").without("5", "2", "4").hint();
    let why = "The chain (4)r1c7 = (4)r1c2 - (4)r46c2 = (4)r5c13 shows that r1c7 is 4 or one of r5c1 and \
               r5c3 is 4.";
    removes(hint, Technique::XChain, block("5", "7", "4"), why);
}

#[test]
fn chains_through_cells() {
    let marks =
        Marks::full().only("1", "1", "12").only("5", "9", "12").without("8", "2345678", "2");
    let why =
        "The chain (1=2)r1c1 - (2)r8c1 = (2)r8c9 - (2=1)r5c9 shows that r1c1 is 1 or r5c9 is 1.";
    let removed = [block("1", "9", "1"), block("5", "1", "1")].concat();
    removes(marks.hint(), Technique::WWing, removed, why);

    let marks = Marks::full().only("1", "5", "13").only("5", "5", "34");
    let hint = marks.only("5", "2", "45").only("2", "2", "15").hint();
    let why = "The chain (1=3)r1c5 - (3=4)r5c5 - (4=5)r5c2 - (5=1)r2c2 shows that r1c5 is 1 or r2c2 is 1.";
    let removed = [block("1", "123", "1"), block("2", "456", "1")].concat();
    removes(hint, Technique::XyChain, removed, why);

    let marks = Marks::full().without("1", "1345689", "4").without("2346789", "7", "5");
    let hint = marks.without("5", "1345689", "6").hint();
    let why = "The chain (4)r1c2 = (4)r1c7 - (5)r1c7 = (5)r5c7 - (6)r5c7 = (6)r5c2 shows that r1c2 is 4 \
               or r5c2 is 6.";
    let removed = [block("1", "2", "6"), block("5", "2", "4")].concat();
    removes(hint, Technique::AlternatingChain, removed, why);
}

#[test]
fn a_trial_tells_its_way_to_the_contradiction() {
    // Each of the three digits of r1c1 puts a 9 where r5c5 sees it, which no single chain shows.
    let marks = Marks::full().only("1", "1", "123").only("1", "5", "19").only("5", "1", "29");
    let hint = marks.only("2", "2", "34").only("2", "6", "45").only("4", "6", "59").hint();
    let text = hint.to_string();
    assert_eq!((hint.technique(), hint.removed()), (Technique::Trial, &[((4, 4), 9)][..]));
    assert!(text.starts_with("Suppose that r5c5 is 9. Then "), "{text}");
    assert!(text.contains("r1c5 is 1") && text.contains("r4c6 is 5"), "{text}");
    assert!(text.ends_with("a contradiction. Remove 9 from r5c5."), "{text}");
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

#[test]
fn a_cage_lists_its_combinations() {
    let cage = Variant::Cage { cells: vec![(0, 0), (0, 1), (0, 2)], sum: Some(9) };
    let sudoku = Sudoku::empty().with_variants([cage]).unwrap();
    let text = first_hint(&sudoku).to_string();
    assert!(text.ends_with(" The cage holds 1+2+6, 1+3+5 or 2+3+4."), "{text}");
    let marked = sudoku.with_pencilmarks(Marks::full().without("1", "123", "5").0).unwrap();
    let text = first_hint(&marked).to_string();
    assert!(text.ends_with(" The cage holds 1+2+6 or 2+3+4."), "{text}");
}

#[test]
fn a_variant_step_uses_the_houses_that_it_lies_in() {
    let hint = |shaft: &[Cell]| {
        let arrow = Variant::Arrow { circle: (0, 0), shaft: shaft.to_vec() };
        first_hint(&Sudoku::empty().with_variants([arrow]).unwrap())
    };
    let why = "The digits on the arrow from r1c1 to r1c4 add up to the one in its circle. No digit \
               repeats in row 1.";
    let removed = [block("1", "1", "12345"), block("1", "234", "789")].concat();
    removes(hint(&[(0, 1), (0, 2), (0, 3)]), Technique::VariantRule, removed, why);

    // The last cell may repeat a digit, so the circle may be 1 + 2 + 1.
    let slanting = hint(&[(1, 1), (2, 2), (3, 3)]);
    assert!(
        slanting.removed().contains(&((0, 0), 3)) && !slanting.removed().contains(&((0, 0), 4))
    );
}
