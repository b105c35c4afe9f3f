//! Scores, and puzzles made to a score.

use backtrail::Sudoku;
use backtrail::sudoku::{Difficulty, GenerateError, Generator, Shape, Symmetry, Technique};

fn generator() -> Generator {
    let mut generator = Generator::new(Shape::CLASSIC).unwrap();
    generator.seed(3);
    generator
}

fn score(sudoku: &Sudoku) -> f64 {
    sudoku.analyse().score().unwrap()
}

#[test]
fn a_score_is_the_price_of_the_dearest_step() {
    use Technique::*;
    let mut generator = generator();
    for (number, hardest, price) in [
        (0, HiddenSingle, 1.5),
        (16, Pointing, 2.6),
        (46, Claiming, 2.8),
        (482, NakedTriple, 3.6),
        (3, Skyscraper, 4.0),
        (13, XyWing, 4.2),
        (28, XyzWing, 4.4),
        (62, UniqueRectangle, 4.5),
        (40, WxyzWing, 5.5),
        (22, XyChain, 7.1),
        (23, Trial, 8.3),
    ] {
        let sudoku = generator.puzzle(number).unwrap();
        assert_eq!((sudoku.analyse().hardest_step(), score(&sudoku)), (Ok(Some(hardest)), price));
    }
}

#[test]
fn a_score_fits_its_grade() {
    let mut generator = generator();
    for number in 0..200 {
        let sudoku = generator.puzzle(number).unwrap();
        let scores = match sudoku.analyse().hardest_step().unwrap().unwrap() {
            Technique::Trial => 7.5..=10.0,
            step => match step.difficulty() {
                Difficulty::Easy => 1.2..=2.3,
                Difficulty::Medium => 1.7..=3.4,
                Difficulty::Hard => 2.5..=5.4,
                _ => 4.0..=9.0,
            },
        };
        assert!(scores.contains(&score(&sudoku)), "puzzle {number}");
    }
}

#[test]
fn a_puzzle_has_the_score_asked_for() {
    for scores in [1.2..=1.2, 2.6..=3.4, 4.2..=4.2, 7.0..=f64::INFINITY] {
        assert!(scores.contains(&score(&generator().scores(scores.clone()).puzzle(0).unwrap())));
    }
    let both = generator().scores(4.0..=4.2).difficulty(Difficulty::Hard).puzzle(0).unwrap();
    assert_eq!(both.analyse().hardest_step().unwrap().unwrap().difficulty(), Difficulty::Hard);
    assert!((4.0..=4.2).contains(&score(&both)));

    let mut small = Generator::new(Shape::of_size(4).unwrap()).unwrap();
    let refusal = small.symmetry(Symmetry::Rotate90).scores(9.0..=10.0).puzzle(0);
    assert_eq!(refusal, Err(GenerateError::ScoreTooRare));
}
