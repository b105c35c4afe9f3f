//! The `Sudoku` type.

use backtrail::sudoku::Answer;
use backtrail::{Strategy, Sudoku};
use fastrand::Rng;

/// Arto Inkala's puzzle of 2012, and its solution.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SOLVED: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

fn line(answer: &Answer) -> String {
    answer.board().unwrap().digits().iter().map(u8::to_string).collect()
}

fn solve(text: &str) -> Answer {
    text.parse::<Sudoku>().unwrap().solve()
}

#[test]
fn every_strategy_proves_the_same_solution() {
    let sudoku: Sudoku = INKALA.parse().unwrap();
    let nodes = [Strategy::Naive, Strategy::Forward, Strategy::Default].map(|strategy| {
        let mut search = sudoku.model().search();
        let answer = sudoku.first_with(search.strategy(strategy));
        assert!(matches!(answer, Answer::Solved(_)));
        assert_eq!(line(&answer), SOLVED);
        search.stats().nodes
    });
    assert!(nodes[0] > nodes[1] && nodes[1] > nodes[2], "{nodes:?}");
    assert!(matches!(sudoku.solve(), Answer::Unique(_)));
}

#[test]
fn full_and_empty_grids_are_ordinary() {
    assert!(matches!(solve(SOLVED), Answer::Unique(_)));
    let smallest =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    assert_eq!(line(&Sudoku::empty().solve()), smallest);
}

#[test]
fn clashing_givens_are_named() {
    let Answer::Invalid(clash) = solve(&format!("{}55", ".".repeat(79))) else { panic!() };
    assert_eq!(clash.to_string(), "r9c8 and r9c9 are both 5");
    assert_eq!(solve(&INKALA.replacen("8.", "82", 1)), Answer::None);
}

/// Whether no solution is smaller, asked of each cell in turn.
fn is_smallest(sudoku: &Sudoku, digits: &[u8]) -> bool {
    use backtrail::Atom;
    let (cells, mut search) = (sudoku.cells().cells(), sudoku.model().search());
    (0..81).all(|place| {
        let before = (0..place).map(|cell| Atom::equal(cells[cell], digits[cell].into()));
        let smaller = Atom::at_most(cells[place], i64::from(digits[place]) - 1);
        sudoku.load(&mut search).assume(before).assume([smaller]).first() == Ok(None)
    })
}

#[test]
fn sparse_grids_get_their_smallest_solution_in_few_nodes() {
    let mut rng = Rng::with_seed(7);
    let mut random = || {
        let keep = |digit| if rng.u8(0..81) < 17 { digit } else { '.' };
        SOLVED.chars().map(keep).collect::<String>()
    };
    let mut texts: Vec<String> = (0..60).map(|_| random()).collect();
    // Input order alone would take ages on this: the last cell forces a 1 that it has used up.
    texts.push(format!("{}23456789", ".".repeat(73)));
    texts.push(format!("{}...456789......3.....321...", ".".repeat(54)));
    let mut search = Sudoku::empty().model().search();
    for text in texts {
        let sudoku: Sudoku = text.parse().unwrap();
        let answer = sudoku.solve_with(search.node_limit(50_000));
        let Answer::Multiple(board) = &answer else { panic!("{text}: {answer:?}") };
        assert!(matches!(solve(&line(&answer)), Answer::Unique(_)));
        assert!(
            text.chars()
                .zip(line(&answer).chars())
                .all(|(given, digit)| given == '.' || given == digit)
        );
        assert!(is_smallest(&sudoku, board.digits()), "{text}");
    }
}

/// Peter Norvig's "impossible" and "hard1" take minutes with singles alone.
#[test]
fn grids_with_a_heavy_tail_take_few_nodes() {
    let answer = |text: &str| {
        let sudoku: Sudoku = text.parse().unwrap();
        sudoku.solve_with(sudoku.search().node_limit(20_000))
    };
    let impossible =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let hard = ".....6....59.....82....8....45........3........6..3.54...325..6..................";
    assert_eq!(answer(impossible), Answer::None);
    assert!(matches!(answer(hard), Answer::Multiple(_)));
}

#[test]
fn a_limit_after_the_second_solution_still_gives_one() {
    let sudoku: Sudoku = format!("{}23456789", ".".repeat(73)).parse().unwrap();
    let mut search = sudoku.search();
    assert!(sudoku.load(&mut search).unique().is_err());
    let nodes = search.stats().nodes + 5;
    let answer = sudoku.solve_with(search.node_limit(nodes));
    assert!(matches!(answer, Answer::Ambiguous(..)), "{answer:?}");
    assert!(matches!(solve(&line(&answer)), Answer::Unique(_)));
}

#[test]
fn a_board_is_read_back_as_it_is_written() {
    let sudoku: Sudoku = INKALA.parse().unwrap();
    let written = format!("\u{feff}\n{}\n\n", sudoku.board()).replace('\n', "\r\n");
    assert_eq!(written.parse::<Sudoku>().unwrap().board(), sudoku.board());
}

#[test]
fn a_malformed_puzzle_gets_its_line_and_cause() {
    let error = |text: String| {
        let error = text.parse::<Sudoku>().unwrap_err();
        format!("{}: {error}", error.line())
    };
    let rows = |count| "0 0 0 0 0 0 0 0 0\n".repeat(count);
    assert_eq!(error(String::new()), "1: there is no puzzle");
    assert_eq!(
        error(".".repeat(80)),
        "1: the line has 80 cells, but a 9×9 puzzle has 81 and its row has 9"
    );
    assert_eq!(error(rows(8)), "8: the grid ends after 8 of its 9 rows");
    assert_eq!(error(rows(18)), "10: a second puzzle follows the first");
    assert_eq!(
        error(format!("{}\u{1b}", ".".repeat(80))),
        "1: '\\u{1b}' is not a cell; a blank is 0 or ."
    );
}
