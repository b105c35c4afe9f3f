//! Shapes, boards and variants as they are built and listed back.

use backtrail::Sudoku;
use backtrail::sudoku::{Board, Shape, Variant};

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
