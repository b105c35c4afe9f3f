//! New puzzles, and their explanations.

use backtrail::explain::rating;
use backtrail::puzzle::{Generator, KINDS, Kind, Puzzle, Symmetry};

fn generator(name: &str, height: usize, width: usize) -> Generator {
    Generator::new(Kind::find(name, KINDS).unwrap(), height, width).unwrap()
}

fn rate(puzzle: &Puzzle) -> f64 {
    rating(puzzle.model().explain().map(|step| step.unwrap().cost))
}

#[test]
fn a_new_puzzle_has_one_answer_which_its_steps_reach() {
    let names = "slither masyu yajilin nurikabe akari tapa kurodoko nurimisaki fillomino shakashaka heyawake norinori \
        starbattle shikaku skyscrapers country lits cave yinyang";
    for name in names.split(' ') {
        let puzzle = generator(name, 5, 5).seed(1).puzzle(0).unwrap();
        assert_eq!(
            Puzzle::from_link(&puzzle.link().unwrap(), KINDS).as_ref(),
            Ok(&puzzle),
            "{name}"
        );
        let model = puzzle.model();
        let (answer, mut explanation) = (model.search().unique().unwrap(), model.explain());
        assert!(explanation.all(|step| !step.unwrap().is_conflict()), "{name}");
        assert!(
            model
                .shown_vars()
                .into_iter()
                .all(|var| explanation.value(var) == Some(answer.get(var))),
            "{name}"
        );
    }
}

#[test]
fn a_puzzle_depends_on_its_seed_and_its_number_alone() {
    let mut generator = generator("akari", 5, 6);
    let [first, second, again] = [0, 1, 0].map(|number| generator.puzzle(number).unwrap());
    assert!(first == again && first != second && first != generator.seed(1).puzzle(0).unwrap());
}

#[test]
fn a_symmetry_and_a_rating_are_met_together() {
    for (name, ratings) in [("slither", 0.0..=6.0), ("slither", 14.0..=30.0), ("tapa", 0.0..=8.0)] {
        let mut generator = generator(name, 4, 5);
        let puzzle = generator
            .symmetry(Symmetry::Rotate180)
            .unwrap()
            .ratings(ratings.clone())
            .puzzle(0)
            .unwrap();
        assert!(
            puzzle.clues.keys().all(|&(row, col)| puzzle.clues.contains_key(&(3 - row, 4 - col))),
            "{name}"
        );
        assert!(
            ratings.contains(&rate(&puzzle)) && puzzle.model().search().unique().is_ok(),
            "{name}"
        );
    }
}
