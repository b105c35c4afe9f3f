//! The TOML puzzle file.
#![cfg(feature = "toml")]

use backtrail::sudoku::Variant;

use super::*;

#[test]
fn every_key_adds_its_rule() {
    let text = r#"
        # All at once.
        version = 1
        title = "Kitchen sink"
        givens = """
          1 . . .
          . . 2 .
          . . . .
          . . . .
        """
        regions = "AAAB CABB CCDB CDDD"
        diagonals = "rising"
        windoku = true
        anti-knight = true
        anti-king = false
        cages = [{ sum = 5, cells = "r1c1 r1c2" }, { cells = "R4C3, R4C4" }]
        thermometers = ["r2c1 r3c1"]
        arrows = ["r2c2 r3c3 r3c4"]
        sandwich = { rows = { 1 = 0 }, columns = { 4 = 5 } }

        [kropki]
        all-given = true
        white = ["r1c1 r2c1"]
        black = ["r4c1 r4c2"]
    "#;
    let rules = [
        Variant::jigsaw("AAABCABBCCDBCDDD".chars()),
        Variant::RisingDiagonal,
        Variant::Windoku,
        Variant::AntiKnight,
        Variant::AllDotsGiven,
        Variant::Cage { cells: vec![(0, 0), (0, 1)], sum: Some(5) },
        Variant::Cage { cells: vec![(3, 2), (3, 3)], sum: None },
        Variant::Thermometer(vec![(1, 0), (2, 0)]),
        Variant::Arrow { circle: (1, 1), shaft: vec![(2, 2), (2, 3)] },
        Variant::WhiteDot((0, 0), (1, 0)),
        Variant::BlackDot((3, 0), (3, 1)),
        Variant::RowSandwich { row: 0, sum: 0 },
        Variant::ColumnSandwich { column: 3, sum: 5 },
    ];
    assert_reads(text, &[&sudoku("1.....2.........").with_variants(rules).unwrap()]);
}

#[test]
fn cells_may_be_listed_and_the_file_fenced() {
    let file = |cells: &str| {
        format!(
            "cages = [{{ cells = {cells} }}]\nthermometers = [{cells}]\narrows = [{cells}]\n\
             kropki = {{ all-given = false, white = [{cells}] }}\n"
        )
    };
    let puzzle: Sudoku = file("'r1c1 r1c2'").parse().unwrap();
    assert_reads(&file("['r1c1', 'r1c2']"), &[&puzzle]);
    assert_reads(&format!("```toml\n{}```\n", file("'r1c1 r1c2'")), &[&puzzle]);
}

#[test]
fn givens_may_be_listed_by_cell() {
    let puzzle = sudoku("1.....2.........");
    for givens in [
        "givens = 'r1c1=1 r2c3=2'",
        "givens = '''\nR1C1 = 1,\nR2C3 = 2\n'''",
        "givens = ['r1c1=1', 'r2c3=2']",
        "givens = { r1c1 = 1, r2c3 = 2 }",
        "[givens]\nr1c1=1\nr2c3=2",
        "r1c1=1\ngivens = 'r2c3=2'",
        "symbols = 'A-D'\ngivens = 'r1c1=A r2c3=B'",
    ] {
        assert_reads(&format!("size = 4\n{givens}"), &[&puzzle]);
    }
    let large: Sudoku = "size = 16\ngivens = 'r1c1=16 r1c2-3=1/12'".parse().unwrap();
    let marks = Vec::from_iter(large.pencilmarks().unwrap()[2].iter());
    assert_eq!((large.board()[(0, 0)], marks), (16, vec![1, 12]));
}

#[test]
fn digits_from_zero_may_be_compared_but_not_added() {
    let file = |rule: &str| format!("symbols = '0-8'\n{rule}");
    for rule in ["thermometers = ['r1c1-3']", "cages = [{ cells = 'r1c1-3' }]"] {
        assert_reads(&file(rule), &[&rule.parse().unwrap()]);
    }
    for rule in ["cages = [{ cells = 'r1c1-3', sum = 6 }]", "arrows = ['r1c1-3']", "odd = 'r1c1'"] {
        assert_refused(&file(rule), "2: this rule needs digits that start at 1");
    }
}

#[test]
fn a_range_runs_either_way() {
    let read = |cells: &str| {
        format!("sums = [{{ cells = '{cells}', sum = 9 }}]").parse::<Sudoku>().unwrap()
    };
    assert_eq!(
        read("r1c1-2 r4-2c3 r8-9c9-8"),
        read("r1c1 r1c2 r4c3 r3c3 r2c3 r8c9 r8c8 r9c9 r9c8")
    );
}

#[test]
fn the_shape_comes_from_any_key_that_tells_it() {
    let shape = |text: &str| text.parse::<Sudoku>().unwrap().shape();
    assert_eq!(shape("anti-king = true"), Shape::CLASSIC);
    assert_eq!(shape("size = 6"), Shape::with_boxes(2, 3).unwrap());
    assert_eq!(shape("box = '3x2'"), Shape::with_boxes(3, 2).unwrap());
    let regions = "regions = 'AAAAA BBBBB CCCCC DDDDD EEEEE'";
    assert_eq!(shape(regions), Shape::without_boxes(5).unwrap());
    assert_eq!(
        shape(&format!("{regions}\ngivens = '''\n{}'''", "1 . . . .\n".repeat(5))).size(),
        5
    );
}

#[test]
fn a_fault_names_its_line() {
    let faults = [
        ("size = 4\n\ndiagonal = true", "3: unknown key `diagonal`"),
        ("size = 4\ncolour = 1", "2: unknown key `colour`"),
        ("[[cages]]\ncells = 'r1c1'\ntotal = 3", "3: unknown key `total`"),
        ("size = 4\n[kropki]\nwhite = []", "2: missing key `all-given`"),
        ("version = 4\nfog = true", "1: the file is of version 4"),
        ("size = 4\n[sandwich]\nrow = {}", "3: unknown key `sandwich.row`"),
        ("cages = ['r1c1', 'r1c2']", "1: expected a table"),
        (
            "counting-circles = ['r1c1', 'r2c2']",
            "1: the set of counting circles at r1c1 needs at least 2",
        ),
        ("size = 4\ndiagonals = 'both'", "2: invalid type"),
        (
            "size = 4\nequal-sums = ['r1c1', 'r2c2']",
            "2: the set of equal sums at r1c1 needs two or more",
        ),
        ("size = 4\ngivens = 'r1c1=5'", "2: \"r1c1=5\" does not give a digit"),
        ("size = 4\ngivens = 'r1c1=1 r1c1=2'", "2: r1c1 is given twice"),
        ("givens = '12..34....12..34'\nr4c1 = 1", "1: \"12..34....12..34\" does not give"),
        ("size = 4\ngivens = 'r5c1=1'", "2: r5c1 is outside"),
        ("size = 4\narrows = [\n'r1c1 r1c2',\n'r1c1 r5c1']", "4: r5c1 is outside the 4×4 grid"),
        ("thermometers = ['r1c1 a2']", "1: \"a2\" is not a cell"),
        ("size = 4\nthermometers = ['r1c1 r2c2 r2c4']", "2: r2c2 and r2c4 do not touch"),
        ("size = 4\narrows = [[1, 2]]", "2: expected cells"),
        ("```toml\nsize = 4\ncolour = 1\n```", "3: unknown key `colour`"),
        ("size = 6\ngivens = '12..34....12..34'", "1: the size is 6, but the grid is 4×4"),
        (
            "givens = '''\n1 . . .\n. . . .\n. . .\n. . . .'''",
            "4: in the givens, row 3 has 3 cells",
        ),
        ("renban = [\n'r1c1-2',\n'r1c1 r3c3']", "3: r1c1 and r3c3 do not touch"),
        ("size = 4\nsums = ['r1c1-2']", "2: the sum cage at r1c1 needs one number, its sum"),
        (
            "[[sums]]\ncells = 'r1c1'\ntotal = 3",
            "3: unknown key `total`, expected `cells` or `sum`",
        ),
        (
            "x-sums = [{ cells = 'r1c1-8', sum = 9 }]",
            "1: the X-sum from r1c1 to r1c8 needs a whole row",
        ),
        ("odd = 'r1c1-99'", "1: \"r1c1-99\" is not a cell"),
        ("size = 4\nodd = 'r1c2'\nsolution = '1234341221434321'", "3: the stated solution breaks"),
        (
            "givens = '2...............'\nsolution = '1234341221434321'",
            "2: the stated solution differs",
        ),
        ("windoku = true\nsize = 100", "2: the size is 100"),
        ("windoku = true\nsize = ", "2: "),
    ];
    for (text, start) in faults {
        assert_refused(text, start);
    }
}

#[test]
fn rules_in_other_text_are_not_passed_over() {
    assert_refused(&format!("{{\"grid\": \"{EASY}\", \"cages\": [[3, 0, 1]]}}"), "1: only a TOML");
    assert_reads(&format!("{{\"grid\": \"{EASY}\", \"diagonal\": false}}"), &[&sudoku(EASY)]);
}
