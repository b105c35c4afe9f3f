//! Hints, candidates, mistakes, conflicts and spare clues, against brute force.

use std::collections::BTreeSet;
use std::time::Duration;

use backtrail::sudoku::{Board, Clue, Digits, Generator, Shape, Technique, Variant, Verdict};
use backtrail::{Limit, Sudoku};
use fastrand::Rng;

use crate::brute_force::solutions;
use crate::setter::{self, CLUES};

const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// A small puzzle of any variants, with one solution or several.
fn random_puzzle(rng: &mut Rng) -> Sudoku {
    loop {
        let size = rng.usize(4..=6);
        let mut variants =
            vec![Variant::FallingDiagonal, Variant::AntiKnight, setter::jigsaw(size, rng)];
        variants.retain(|_| rng.u8(..5) == 0);
        let blank = Sudoku::new(Board::empty(Shape::of_size(size).unwrap()));
        let blank = blank.with_variants(variants).unwrap();
        let Some(solved) = setter::fill(&blank, rng) else { continue };
        let clues = CLUES.get(rng.usize(..=CLUES.len())).map(|clues| clues(&solved, rng));
        let givens = setter::givens(&solved, [0.1, 0.25, 0.3][size - 4], rng);
        let sudoku = blank.with_variants(clues.into_iter().flatten()).unwrap();
        let sudoku = sudoku.with_givens(&givens).unwrap();
        return match rng.u8(..4) {
            0 => sudoku.with_pencilmarks(setter::pencilmarks(&solved, rng)).unwrap(),
            _ => sudoku,
        };
    }
}

fn true_candidates(sudoku: &Sudoku) -> Vec<Digits> {
    let all = solutions(sudoku, usize::MAX);
    let places = 0..sudoku.board().digits().len();
    places.map(|place| all.iter().map(|solution| solution[place]).collect()).collect()
}

/// Replays the hints, and gives the techniques used. Every step must be news and agree with `truth`,
/// and together they must leave nothing else.
#[track_caller]
fn replay(sudoku: &Sudoku, truth: &[Digits]) -> BTreeSet<Technique> {
    let (size, board) = (sudoku.shape().size(), sudoku.board());
    let unmarked = vec![Digits::up_to(size); truth.len()];
    let mut left = sudoku.pencilmarks().unwrap_or(&unmarked).to_vec();
    let place = |(row, col)| row * size + col;
    let write = |left: &mut [Digits], cell, digit| {
        let only = Digits::from_iter([digit]);
        assert_eq!(truth[place(cell)], only, "{cell:?} of {sudoku:?}");
        left[place(cell)] = only;
        sudoku.peers(cell).iter().for_each(|&peer| left[place(peer)] = left[place(peer)] - only);
    };
    let givens = sudoku.shape().cells().filter(|&cell| board[cell] != 0);
    givens.for_each(|cell| write(&mut left, cell, board[cell]));
    let mut used = BTreeSet::new();
    for hint in sudoku.analyse().hints().map(Result::unwrap) {
        assert!(hint.placed().len() + hint.removed().len() > 0);
        hint.placed().iter().for_each(|&(cell, digit)| write(&mut left, cell, digit));
        for &(cell, digit) in hint.removed() {
            assert!((left[place(cell)] - truth[place(cell)]).contains(digit), "{hint} {sudoku:?}");
            left[place(cell)] = left[place(cell)] - Digits::from_iter([digit]);
        }
        used.insert(hint.technique());
    }
    assert_eq!(left, truth, "{sudoku:?}");
    used
}

/// As [`replay`], for a puzzle with one solution. Its rating must be its hardest step.
#[track_caller]
fn replay_unique(sudoku: &Sudoku) -> BTreeSet<Technique> {
    let answer = sudoku.solve();
    let digits = answer.board().unwrap().digits().iter();
    let used = replay(sudoku, &digits.map(|&digit| Digits::from_iter([digit])).collect::<Vec<_>>());
    assert_eq!(sudoku.analyse().hardest_step().unwrap().as_ref(), used.last());
    used
}

/// The puzzle with only these of its clues.
fn with_only(sudoku: &Sudoku, keep: impl Fn(Clue) -> bool) -> Sudoku {
    let (shape, all) = (sudoku.shape(), Digits::up_to(sudoku.shape().size()));
    let given = |cell| if keep(Clue::Given(cell)) { sudoku.board()[cell] } else { 0 };
    let marks = shape.cells().enumerate().map(|(place, cell)| {
        sudoku
            .pencilmarks()
            .filter(|_| keep(Clue::Pencilmarks(cell)))
            .map_or(all, |marks| marks[place])
    });
    let part = sudoku.keeping_variants(|index| keep(Clue::Variant(index)));
    part.with_givens(&shape.cells().map(given).collect::<Vec<_>>())
        .unwrap()
        .with_pencilmarks(marks)
        .unwrap()
}

fn is_solvable(sudoku: &Sudoku) -> bool {
    sudoku.first_with(&mut sudoku.search()).board().is_some()
}

fn attempt(text: &str) -> Sudoku {
    text.parse().unwrap()
}

#[test]
fn every_step_of_a_plain_puzzle_is_sound() {
    let mut used = replay_unique(&INKALA.parse().unwrap());
    for (size, count) in [(4, 10), (6, 50), (8, 50), (9, 500), (12, 2)] {
        let mut generator = Generator::new(Shape::of_size(size).unwrap()).unwrap();
        (0..count)
            .for_each(|number| used.extend(replay_unique(&generator.puzzle(number).unwrap())));
    }
    assert!(used.len() >= 24, "only {used:?} were put to the test");
}

#[test]
fn uniqueness_is_used_only_where_it_holds() {
    use Technique::{Bug, BugPlusOne, UniqueLoop, UniqueRectangle};
    let needing = BTreeSet::from([UniqueRectangle, UniqueLoop, BugPlusOne, Bug]);
    let mut generator = Generator::new(Shape::CLASSIC).unwrap();
    generator.seed(3);
    for (number, technique) in [(62, UniqueRectangle), (2076, UniqueLoop), (27, BugPlusOne)] {
        let sudoku = generator.puzzle(number).unwrap();
        assert!(replay_unique(&sudoku).contains(&technique), "{technique}");
        for cell in sudoku.shape().cells().filter(|&cell| sudoku.board()[cell] != 0).take(4) {
            let open = with_only(&sudoku, |clue| clue != Clue::Given(cell));
            let truth = open.analyse().candidates().unwrap().unwrap().to_vec();
            assert!(replay(&open, &truth).is_disjoint(&needing), "{open:?}");
        }
    }
}

/// A swap of two digits may break a variant's rule, so the uniqueness steps would be wrong here.
#[test]
fn every_step_of_a_variant_with_one_solution_is_sound() {
    let mut used = BTreeSet::new();
    for seed in 0..42 {
        let mut rng = Rng::with_seed(seed);
        let blank = Sudoku::new(Board::empty(Shape::of_size(6 + seed as usize % 2 * 2).unwrap()));
        let solved = setter::fill(&blank, &mut rng).unwrap();
        let mut clues = CLUES[seed as usize % CLUES.len()](&solved, &mut rng);
        clues.retain(|clue| *clue != Variant::AllDotsGiven && rng.bool());
        let mut sudoku = blank.with_variants(clues).unwrap().with_givens(solved.digits()).unwrap();
        let (mut search, mut places) = (sudoku.search(), Vec::from_iter(0..solved.digits().len()));
        rng.shuffle(&mut places);
        for place in places {
            let mut givens = sudoku.board().digits().to_vec();
            givens[place] = 0;
            let fewer = sudoku.clone().with_givens(&givens).unwrap();
            if fewer.load(&mut search).unique().is_ok() {
                sudoku = fewer;
            }
        }
        let truth: Vec<_> =
            solved.digits().iter().map(|&digit| Digits::from_iter([digit])).collect();
        let steps = replay(&sudoku, &truth);
        // The houses make a hint stronger, but do not count towards the grade.
        let graded = sudoku.analyse().hardest_step().unwrap().unwrap().difficulty();
        assert!(steps.last().unwrap().difficulty() <= graded, "seed {seed}");
        assert!((1.2..=9.5).contains(&sudoku.analyse().score().unwrap()), "seed {seed}");
        used.extend(steps);
    }
    assert!(used.contains(&Technique::VariantCombinations), "{used:?}");
    assert!(used.contains(&Technique::AlternatingChain), "{used:?}");
}

#[test]
fn the_counts_of_candidates_agree_with_brute_force() {
    let mut deciding = 0;
    for seed in 0..200 {
        let sudoku = random_puzzle(&mut Rng::with_seed(seed));
        let (all, limit) = (solutions(&sudoku, usize::MAX), 2 + seed as usize % 5);
        let counts = sudoku.analyse().count_candidates(limit as u32).unwrap().unwrap();
        let mut expected = Vec::new();
        for (place, cell) in sudoku.shape().cells().enumerate() {
            for digit in 1..=sudoku.shape().size() as u8 {
                let count = all.iter().filter(|solution| solution[place] == digit).count();
                assert_eq!(counts.get(cell, digit) as usize, count.min(limit), "seed {seed}");
                expected.extend((count == 1 && all.len() > 1).then_some((cell, digit)));
            }
        }
        assert_eq!(counts.deciding_givens(), expected, "seed {seed}");
        deciding += expected.len();
    }
    assert!(deciding > 100);
}

#[test]
fn steps_and_candidates_agree_with_brute_force_on_variants() {
    let mut used = BTreeSet::new();
    for seed in 0..200 {
        let sudoku = random_puzzle(&mut Rng::with_seed(seed));
        let truth = true_candidates(&sudoku);
        assert_eq!(sudoku.analyse().candidates(), Ok(Some(&truth[..])), "seed {seed}");
        used.extend(replay(&sudoku, &truth));
    }
    assert!(used.contains(&Technique::VariantRule) && used.contains(&Technique::Trial));
}

#[test]
fn a_conflict_is_minimal() {
    let mut conflicts = 0;
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let sudoku = random_puzzle(&mut rng);
        let mut givens = sudoku.board().digits().to_vec();
        *rng.choice(&mut givens).unwrap() = rng.u8(1..=sudoku.shape().size() as u8);
        let sudoku = sudoku.with_givens(&givens).unwrap();
        let conflict = sudoku.analyse().conflict().unwrap();
        assert_eq!(conflict.is_some(), solutions(&sudoku, 1).is_empty(), "seed {seed}");
        let Some(clues) = conflict else { continue };
        assert_eq!(sudoku.analyse().hints().count(), 0);
        assert!(!is_solvable(&with_only(&sudoku, |clue| clues.contains(&clue))), "seed {seed}");
        for &spared in &clues {
            let rest = with_only(&sudoku, |clue| clue != spared && clues.contains(&clue));
            assert!(is_solvable(&rest), "seed {seed}: {spared:?}");
        }
        conflicts += 1;
    }
    assert!(conflicts > 30);
}

#[test]
fn a_clue_is_spare_if_it_adds_no_solution() {
    let mut spare_variants = 0;
    for seed in 0..60 {
        let sudoku = random_puzzle(&mut Rng::with_seed(seed));
        let (count, spare) =
            (solutions(&sudoku, usize::MAX).len(), sudoku.analyse().spare_clues().unwrap());
        let adds_none = |gone| {
            let rest = with_only(&sudoku, |clue| clue != gone);
            rest.load(&mut rest.search()).solution_limit(count as u64 + 1).count().is_ok()
        };
        assert!(spare.iter().all(|&clue| adds_none(clue)), "seed {seed}");
        let givens =
            sudoku.shape().cells().filter(|&cell| sudoku.board()[cell] != 0).map(Clue::Given);
        let lines = (0..sudoku.variants().len()).filter(|&index| {
            count == 1
                && matches!(
                    sudoku.variants()[index],
                    Variant::Cage { .. } | Variant::Thermometer(_)
                )
        });
        for clue in givens.chain(lines.map(Clue::Variant)) {
            assert_eq!(spare.contains(&clue), adds_none(clue), "seed {seed}: {clue:?}");
        }
        spare_variants += spare.iter().filter(|clue| matches!(clue, Clue::Variant(_))).count();
    }
    assert!(spare_variants > 0);
}

#[test]
fn the_wrong_entries_are_those_in_no_solution() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let sudoku = random_puzzle(&mut rng);
        let (truth, shape) = (true_candidates(&sudoku), sudoku.shape());
        let mut entries = Board::new(shape, &solutions(&sudoku, 1)[0]).unwrap();
        for _ in 0..rng.u8(..6) {
            let cell = (rng.usize(..shape.size()), rng.usize(..shape.size()));
            entries.set(cell, rng.u8(..=shape.size() as u8));
        }
        let cells = shape.cells().zip(&truth).filter(|&(cell, _)| entries[cell] != 0);
        let wrong: Vec<_> = cells
            .filter(|&(cell, truth)| !truth.contains(entries[cell]))
            .map(|(cell, _)| cell)
            .collect();
        match sudoku.analyse().check(&Sudoku::new(entries)).unwrap() {
            Verdict::Wrong(cells) => assert_eq!(cells, wrong, "seed {seed}"),
            Verdict::Right(position) => {
                assert_eq!((wrong.len(), solutions(&position, 1).len()), (0, 1))
            }
            Verdict::Incompatible(cells) => assert!(wrong.is_empty() && cells.len() > 1),
            other => panic!("seed {seed}: {other:?}"),
        }
    }
}

#[test]
fn entries_of_different_solutions_are_incompatible() {
    let verdict = attempt("1...............").analyse().check(&attempt("..2..3........2."));
    assert_eq!(verdict, Ok(Verdict::Incompatible(vec![(0, 2), (3, 2)])));
    let verdict = attempt("123........4....").analyse().check(&attempt("1..............."));
    assert_eq!(verdict, Ok(Verdict::Unsolvable));
}

#[test]
fn a_limit_is_the_last_hint() {
    let sudoku: Sudoku = INKALA.parse().unwrap();
    let mut analysis = sudoku.analyse();
    assert_eq!(analysis.time_limit(Duration::ZERO).hints().collect::<Vec<_>>(), [Err(Limit::Time)]);
    assert_eq!(analysis.score(), Err(Limit::Time));
    assert!(analysis.time_limit(None).hints().next().unwrap().is_ok());
}
