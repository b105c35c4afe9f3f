//! New puzzles.

use std::time::Duration;

use backtrail::sudoku::{Answer, Cell, Difficulty, GenerateError, Generator, Shape, Symmetry};
use backtrail::{Limit, Sudoku};

use crate::brute_force::solutions;

fn generator(size: usize) -> Generator {
    Generator::new(Shape::of_size(size).unwrap()).unwrap()
}

/// The cells that must be given if `cell` is.
fn images(symmetry: Symmetry, (row, col): Cell, last: usize) -> Vec<Cell> {
    match symmetry {
        Symmetry::Rotate180 => vec![(last - row, last - col)],
        Symmetry::Rotate90 => vec![(col, last - row), (last - row, last - col), (last - col, row)],
        Symmetry::Mirror => vec![(row, last - col)],
        Symmetry::Flip => vec![(last - row, col)],
        Symmetry::Diagonal => vec![(col, row)],
        _ => Vec::new(),
    }
}

/// By brute force where that is quick.
fn is_unique(sudoku: &Sudoku) -> bool {
    match sudoku.shape().size() {
        ..=6 => solutions(sudoku, 2).len() == 1,
        _ => matches!(sudoku.solve(), Answer::Unique(_)),
    }
}

#[test]
fn puzzles_are_unique_symmetric_and_minimal() {
    use Symmetry::*;
    for (height, width, count) in [(2, 2, 10), (2, 3, 5), (3, 2, 5), (3, 3, 5), (2, 5, 1)] {
        let shape = Shape::with_boxes(height, width).unwrap();
        let mut generator = Generator::new(shape).unwrap();
        for symmetry in [None, Rotate180, Rotate90, Mirror, Flip, Diagonal] {
            for number in 0..count {
                let sudoku = generator.symmetry(symmetry).puzzle(number).unwrap();
                assert!(sudoku.shape() == shape && is_unique(&sudoku), "{sudoku:?}");
                for cell in shape.cells().filter(|&cell| sudoku.board()[cell] != 0) {
                    let mut fewer = sudoku.board().clone();
                    for image in images(symmetry, cell, shape.size() - 1).into_iter().chain([cell])
                    {
                        assert_ne!(sudoku.board()[image], 0, "{symmetry:?} {sudoku:?}");
                        fewer.set(image, 0);
                    }
                    assert!(!is_unique(&Sudoku::new(fewer)), "{cell:?} of {sudoku:?}");
                }
            }
        }
    }
}

#[test]
fn a_puzzle_has_the_grade_asked_for() {
    for grade in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert] {
        let sudoku = generator(9).difficulty(grade).puzzle(0).unwrap();
        let steps = sudoku.analyse().hints().map(|hint| hint.unwrap().technique()).max();
        assert_eq!(steps.unwrap().difficulty(), grade);
    }
}

#[test]
fn a_puzzle_depends_on_its_seed_and_number_alone() {
    let mut used = generator(9);
    let series = [0, 1, 2].map(|number| used.seed(1).puzzle(number).unwrap());
    assert_eq!(generator(9).seed(1).puzzle(2).unwrap(), series[2]);
    assert!(!series.contains(&used.seed(2).puzzle(0).unwrap()) && series[0] != series[1]);
    // The same on every machine.
    assert_eq!(
        series[0],
        "8..........1.....99.6.84.1..4..2.3....5.16......8...2..83.....55.4.....6....61..."
            .parse()
            .unwrap()
    );
}

#[test]
fn what_cannot_be_made_is_refused() {
    let refusal = |size| Generator::new(Shape::of_size(size).unwrap()).unwrap_err();
    assert!(matches!(refusal(36), GenerateError::TooLarge(_)));
    assert!(matches!(refusal(7), GenerateError::NoBoxes(_)));
    let hard = generator(4).symmetry(Symmetry::Rotate90).difficulty(Difficulty::Hard).puzzle(0);
    assert_eq!(hard, Err(GenerateError::TooRare(Difficulty::Hard)));
    assert_eq!(generator(9).time_limit(Duration::ZERO).puzzle(0), Err(Limit::Time.into()));
}
