//! Each variant, and mixtures of them, against brute force.

use backtrail::sudoku::{Answer, Board, Shape, Variant};
use backtrail::{Strategy, Sudoku};
use fastrand::Rng;

use crate::brute_force::{must_differ, solutions, solves};
use crate::setter::{self, CLUES};

/// The variants that are the same for any solution.
const GLOBAL: [Variant; 5] = [
    Variant::FallingDiagonal,
    Variant::RisingDiagonal,
    Variant::AntiKnight,
    Variant::AntiKing,
    Variant::Windoku,
];

fn blank(size: usize, variants: impl IntoIterator<Item = Variant>) -> Sudoku {
    Sudoku::new(Board::empty(Shape::of_size(size).unwrap())).with_variants(variants).unwrap()
}

/// Gives the number of solutions.
#[track_caller]
fn agrees_with_brute_force(sudoku: &Sudoku) -> usize {
    let expected = solutions(sudoku, usize::MAX);
    let mut search = sudoku.search();
    let found = sudoku.load(&mut search).solutions().map(|found| sudoku.read(&found.unwrap()));
    let mut found: Vec<Vec<u8>> = found.map(|board| board.digits().to_vec()).collect();
    found.sort();
    assert!(found == expected, "{} solutions, not {}: {sudoku:?}", found.len(), expected.len());

    let answer = sudoku.solve();
    assert_eq!(answer.board().map(Board::digits), expected.first().map(Vec::as_slice));
    assert_eq!(matches!(answer, Answer::Unique(_)), expected.len() == 1, "{sudoku:?}");
    expected.len()
}

/// Few enough that several solutions are common, and enough to keep brute force quick.
fn with_some_givens(sudoku: Sudoku, solved: &Board, rng: &mut Rng) -> Sudoku {
    let chance = [0.03, 0.2, 0.35, 0.4, 0.5, 0.5][solved.size() - 4];
    sudoku.with_givens(&setter::givens(solved, chance, rng)).unwrap()
}

/// Makes a clue wrong, if it has a number or a direction.
fn spoil(variant: &mut Variant) {
    match variant {
        Variant::Cage { sum: Some(sum), .. }
        | Variant::RowSandwich { sum, .. }
        | Variant::ColumnSandwich { sum, .. } => *sum += 1,
        Variant::Thermometer(cells) => cells.reverse(),
        Variant::Arrow { circle, shaft } => std::mem::swap(circle, &mut shaft[0]),
        &mut Variant::WhiteDot(a, b) => *variant = Variant::BlackDot(a, b),
        _ => {}
    }
}

#[test]
fn blank_grids_have_their_known_counts() {
    let diagonals = [Variant::FallingDiagonal, Variant::RisingDiagonal];
    let latin_square = Sudoku::new(Board::empty(Shape::without_boxes(4).unwrap()));
    let puzzles = [blank(4, []), blank(4, diagonals), blank(4, [Variant::AntiKing]), latin_square];
    assert_eq!(puzzles.map(|sudoku| agrees_with_brute_force(&sudoku)), [288, 48, 0, 576]);
}

#[test]
fn each_global_variant_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for variant in GLOBAL {
        agrees_with_brute_force(&blank(4, [variant.clone()]));
        for size in [6, 9].into_iter().filter(|&size| size == 9 || variant != Variant::Windoku) {
            let sudoku = blank(size, [variant.clone()]);
            let solved = setter::fill(&sudoku, &mut rng).unwrap();
            let sudoku = sudoku.with_givens(&setter::givens(&solved, 0.35, &mut rng)).unwrap();
            assert!(agrees_with_brute_force(&sudoku) > 0);
        }
    }
}

#[test]
fn each_kind_of_clue_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(2);
    for clues in CLUES {
        for size in [4, 4, 4, 5, 5, 6, 6, 8, 9] {
            let solved = setter::fill(&blank(size, []), &mut rng).unwrap();
            let sudoku = blank(size, clues(&solved, &mut rng));
            assert!(agrees_with_brute_force(&with_some_givens(sudoku, &solved, &mut rng)) > 0);
        }
    }
}

#[test]
fn mixtures_agree_with_brute_force() {
    // How many had no solution, one, and several.
    let mut outcomes = [0; 3];
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let size = rng.usize(4..=6);
        let shape = Shape::of_size(size).unwrap();
        let mut variants = GLOBAL.to_vec();
        variants.push(setter::jigsaw(size, &mut rng));
        variants.retain(|variant| rng.u8(..5) == 0 && variant.check(shape).is_ok());
        let Some(solved) = setter::fill(&blank(size, variants.clone()), &mut rng) else { continue };
        for _ in 0..rng.u8(..4) {
            let mut clues = CLUES[rng.usize(..CLUES.len())](&solved, &mut rng);
            let chance = rng.f64() * 2.0;
            clues.retain(|_| rng.f64() < chance);
            variants.extend(clues);
        }
        rng.shuffle(&mut variants);
        variants.iter_mut().take(usize::from(rng.u8(..3) == 0)).for_each(spoil);

        let mut sudoku = with_some_givens(blank(size, variants), &solved, &mut rng);
        if rng.u8(..4) == 0 {
            sudoku = sudoku.with_pencilmarks(setter::pencilmarks(&solved, &mut rng)).unwrap();
        }
        outcomes[agrees_with_brute_force(&sudoku).min(2)] += 1;
        for cell in shape.cells() {
            let peers = shape.cells().filter(|&to| to != cell && must_differ(&sudoku, cell, to));
            assert_eq!(sudoku.peers(cell), peers.collect::<Vec<_>>());
        }
    }
    assert!(outcomes.iter().all(|&count| count >= 20), "{outcomes:?}");
}

#[test]
fn every_strategy_gives_the_same_answer() {
    let mut rng = Rng::with_seed(3);
    let solved = setter::fill(&blank(6, []), &mut rng).unwrap();
    for clues in CLUES {
        let sudoku = with_some_givens(blank(6, clues(&solved, &mut rng)), &solved, &mut rng);
        for strategy in [Strategy::Naive, Strategy::Forward] {
            assert_eq!(sudoku.solve_with(sudoku.search().strategy(strategy)), sudoku.solve());
        }
    }
}

#[test]
fn a_large_grid_with_few_solutions_gives_its_smallest() {
    let mut rng = Rng::with_seed(5);
    for size in [12, 16] {
        let solved = setter::fill(&blank(size, []), &mut rng).unwrap();
        let sudoku = blank(size, []).with_givens(&setter::givens(&solved, 0.5, &mut rng)).unwrap();
        let mut search = sudoku.search();
        let all = sudoku.load(&mut search).solutions().map(|found| sudoku.read(&found.unwrap()));
        let smallest = all.min_by(|a, b| a.digits().cmp(b.digits())).unwrap();
        assert_eq!(sudoku.solve(), Answer::Multiple(smallest));
    }
}

#[test]
fn large_grids_of_each_kind_are_solved_and_always_alike() {
    let mut rng = Rng::with_seed(4);
    for (size, global) in [(12, Variant::RisingDiagonal), (16, Variant::Windoku)] {
        let solved = setter::fill(&blank(size, [global.clone()]), &mut rng).unwrap();
        for clues in CLUES {
            let sudoku =
                blank(size, [global.clone()]).with_variants(clues(&solved, &mut rng)).unwrap();
            let sudoku = sudoku.with_givens(&setter::givens(&solved, 0.5, &mut rng)).unwrap();
            assert!(solves(&sudoku, sudoku.solve().board().unwrap().digits()));
        }
        let open = blank(size, []);
        assert!(matches!(open.solve(), Answer::Multiple(board) if solves(&open, board.digits())));
        assert_eq!(open.solve(), open.solve_with(&mut open.search()));
    }
}

#[test]
fn the_largest_grid_takes_cages_and_sandwiches() {
    let mut rng = Rng::with_seed(5);
    let shape = Shape::of_size(49).unwrap();
    let digits = shape.cells().map(|(row, col)| ((row * 7 + row / 7 + col) % 49 + 1) as u8);
    let solved = Board::new(shape, &digits.collect::<Vec<_>>()).unwrap();
    let clues = [setter::killer(&solved, &mut rng), setter::sandwiches(&solved, &mut rng)];
    let sudoku = blank(49, clues.concat()).with_givens(&setter::givens(&solved, 0.7, &mut rng));
    assert_eq!(sudoku.unwrap().solve(), Answer::Unique(solved));
}

#[test]
fn cages_with_the_wrong_total_are_refuted_without_a_guess() {
    let mut rng = Rng::with_seed(6);
    let mut cages = setter::killer(&setter::fill(&Sudoku::empty(), &mut rng).unwrap(), &mut rng);
    spoil(&mut cages[10]);
    let sudoku = blank(9, cages);
    assert_eq!(sudoku.solve_with(sudoku.search().node_limit(2)), Answer::None);
}

#[test]
fn leaving_a_dot_out_loses_no_solution() {
    let mut rng = Rng::with_seed(7);
    let solved = setter::fill(&blank(4, []), &mut rng).unwrap();
    let sudoku = blank(4, setter::all_dots(&solved, &mut rng));
    let fewer = sudoku.keeping_variants(|index| index % 2 == 0);
    assert!(fewer.variants().contains(&Variant::AllDotsGiven));
    assert_eq!(fewer.with_givens(solved.digits()).unwrap().solve(), Answer::Unique(solved));
    assert!(sudoku.keeping_variants(|_| false).shares_model_with(&blank(4, [])));
}
