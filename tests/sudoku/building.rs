//! Shapes, boards and variants as they are built and listed back.

use backtrail::Sudoku;
use backtrail::sudoku::{Answer, Board, Cell, Digits, House, Shape, Variant};

#[test]
fn the_usual_boxes_are_as_square_as_can_be_and_wide() {
    let boxes = [4, 5, 6, 8, 12, 49].map(|size| Shape::of_size(size).unwrap().boxes());
    assert_eq!(boxes, [Some((2, 2)), None, Some((2, 3)), Some((2, 4)), Some((3, 4)), Some((7, 7))]);
}

#[test]
fn plain_puzzles_of_one_shape_share_a_model() {
    let boxed =
        |height, width| Sudoku::new(Board::empty(Shape::with_boxes(height, width).unwrap()));
    assert!(boxed(2, 3).shares_model_with(&boxed(2, 3)));
    assert!(!boxed(2, 3).shares_model_with(&boxed(3, 2)));

    let knights = boxed(2, 2).with_variants([Variant::AntiKnight]).unwrap();
    assert!(!knights.shares_model_with(&boxed(2, 2)));
    assert!(knights.shares_model_with(&knights.clone().with_givens(&[1; 16]).unwrap()));
}

#[test]
fn nonsense_is_refused_with_its_place() {
    let six = || Sudoku::new(Board::empty(Shape::of_size(6).unwrap()));
    let refusal = |variant| six().with_variants([variant]).unwrap_err();
    let rows = || Variant::jigsaw((0..36).map(|place| place / 6));
    let errors = [
        Shape::of_size(50).unwrap_err(),
        Shape::with_boxes(1, 9).unwrap_err(),
        Shape::with_boxes(8, 8).unwrap_err(),
        six().with_givens(&[0; 35]).unwrap_err(),
        six().with_givens(&[7; 36]).unwrap_err(),
        six().with_pencilmarks([Digits::up_to(7); 36]).unwrap_err(),
        six().with_variants([rows(), rows()]).unwrap_err(),
        refusal(Variant::Windoku),
        refusal(Variant::Cage { cells: vec![], sum: None }),
        refusal(Variant::Cage { cells: vec![(0, 0), (0, 6)], sum: Some(3) }),
        refusal(Variant::Thermometer(vec![(1, 1)])),
        refusal(Variant::Thermometer(six().shape().cells().take(7).collect())),
        refusal(Variant::Arrow { circle: (0, 0), shaft: vec![(0, 1), (0, 0)] }),
        refusal(Variant::BlackDot((0, 0), (1, 1))),
        refusal(Variant::ColumnSandwich { column: 6, sum: 0 }),
        refusal(Variant::jigsaw((0..36).map(|place| place / 9))),
        refusal(Variant::jigsaw((0..36).map(|place| place / 7))),
    ];
    let expected = [
        "the size is 50, but it may be from 4 to 49",
        "a box of 1×9 is too thin: it needs at least 2 rows and 2 columns",
        "the size is 64, but it may be from 4 to 49",
        "a 6×6 grid has 36 cells, not 35",
        "r1c1 has a digit that is not from 1 to 6",
        "r1c1 has a digit that is not from 1 to 6",
        "a puzzle has one set of jigsaw regions at most",
        "the windoku rule needs a size that is a square, such as 9 or 16",
        "the cage needs at least 1 cell",
        "r1c7 is outside the 6×6 grid",
        "the thermometer at r2c2 needs at least 2 cells",
        "the thermometer from r1c1 to r2c1 has 7 cells, but there are only 6 digits",
        "r1c1 comes twice in the arrow from r1c1 to r1c1",
        "the black dot between r1c1 and r2c2 needs two cells that share a side",
        "r1c7 is outside the 6×6 grid",
        "a 6×6 jigsaw has 6 regions, not 4",
        "a region has 6 cells, but the one at r1c1 has 7",
    ];
    assert_eq!(errors.map(|error| error.to_string()), expected);
}

#[test]
fn clashing_givens_are_named_with_their_rule() {
    let clash = |size, variants: &[Variant], cells: [Cell; 2]| {
        let mut board = Board::empty(Shape::of_size(size).unwrap());
        cells.into_iter().for_each(|cell| board.set(cell, size as u8));
        match Sudoku::new(board).with_variants(variants.to_vec()).unwrap().solve() {
            Answer::Invalid(clash) => clash.to_string(),
            answer => panic!("{answer:?}"),
        }
    };
    assert_eq!(clash(49, &[], [(42, 42), (48, 48)]), "r43c43 and r49c49 are both 49");
    let cells = [(2, 3), (3, 2)];
    let cage = Variant::Cage { cells: cells.to_vec(), sum: Some(17) };
    for (variant, cells, rule) in [
        (Variant::RisingDiagonal, [(0, 8), (8, 0)], "the rising diagonal"),
        (Variant::AntiKnight, [(2, 2), (3, 4)], "the anti-knight rule"),
        (Variant::AntiKing, cells, "the anti-king rule"),
        (Variant::Windoku, cells, "window 1"),
        (cage, cells, "the 17 cage at r3c4"),
    ] {
        let words = clash(9, &[variant], cells);
        assert!(words.ends_with(&format!(" are both 9, which {rule} forbids")), "{words}");
    }
}

#[test]
fn a_jigsaw_takes_the_place_of_the_boxes() {
    let variants = [Variant::jigsaw("AAABCABBCCDBCDDD".chars()), Variant::FallingDiagonal];
    let blank = Sudoku::new(Board::empty(Shape::of_size(4).unwrap()));
    let jigsaw = blank.with_variants(variants.clone()).unwrap();
    assert_eq!((jigsaw.shape().boxes(), jigsaw.variants()), (None, &variants[..]));

    let names: Vec<&str> = jigsaw.houses()[7..].iter().map(House::name).collect();
    assert_eq!(
        names.join(", "),
        "column 4, region 1, region 2, region 3, region 4, the falling diagonal"
    );
    assert_eq!(jigsaw.houses()[9].cells(), [(0, 3), (1, 2), (1, 3), (2, 3)]);
}
