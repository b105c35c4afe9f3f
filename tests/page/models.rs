//! Small models, one for each way of drawing a board.

use backtrail::sudoku::{Board, Shape, Variant};
use backtrail::{Atom, Model, Search, Strategy, Sudoku, all_different, sum, values};
use fastrand::Rng;

/// Would end the script, open a comment, break a line and colour a terminal, if it were not text.
const HOSTILE: &str = "</script><!--<img src=x onerror=alert(1)>\"'&amp;\n\u{1b}[31m\u{ffff}";

/// The example of Wikipedia's article.
pub const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// Arto Inkala, 2012.
pub const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

pub fn sudoku(line: &str, strategy: Strategy) -> Search {
    let sudoku: Sudoku = line.parse().unwrap();
    let mut search = sudoku.model().search();
    sudoku.load(search.strategy(strategy));
    search
}

pub fn queens(count: usize) -> Search {
    let mut model = Model::new();
    let queens = model.ints("queen", count, 0..count as i64);
    for (name, slope) in [("the rows", 0), ("the rising lines", 1), ("the falling lines", -1)] {
        model.rule(name, all_different(queens.iter().zip(0..).map(|(row, col)| row + slope * col)));
    }
    model.search()
}

/// Boolean cells, with one more variable beside the grid.
pub fn shading() -> Search {
    let mut model = Model::new();
    let grid = model.bool_grid(3, 3);
    let last = model.int("last", 1..=2);
    for (line, count) in grid.lines().zip([3, 1, 1, 1, 2, 2]) {
        model.rule(format!("{} shades {count}", line.name()), sum(&line).eq(count));
    }
    model.rule("the last row", sum(grid.rows().last().unwrap()).eq(last));
    model.search()
}

pub fn cages() -> Search {
    let mut model = Model::new();
    let grid = model.grid(4, 4, 1..=4);
    for house in grid.lines().chain(grid.boxes(2, 2)) {
        model.rule(house.name(), all_different(&house));
    }
    model.rule("sum 4", sum(grid.region([(0, 0), (1, 0)])).eq(4));
    model.rule("sum 9", sum(grid.region([(0, 1), (0, 2), (1, 2)])).eq(9));
    model.search()
}

/// A Sudoku with boxes of this side, and half of its cells given.
pub fn giant(side: usize) -> Search {
    let size = side * side;
    let mut model = Model::new();
    let grid = model.grid(size, size, 1..=size as i64);
    for house in grid.lines().chain(grid.boxes(side, side)) {
        model.rule(house.name(), all_different(&house));
    }
    let (mut search, mut rng) = (model.search(), Rng::with_seed(1));
    for (at, &cell) in grid.cells().iter().enumerate().filter(|_| rng.bool()) {
        let (row, column) = (at / size, at % size);
        search.assume([Atom::equal(cell, ((row * side + row / side + column) % size + 1) as i64)]);
    }
    search
}

/// As a compiler would write it: many variables, in rules that join those far apart.
pub fn sprawling(variables: usize) -> Search {
    let (mut model, mut rng) = (Model::new(), Rng::with_seed(1));
    let x = model.ints("x", variables, 1..=30);
    for &one in &x[1..] {
        model.rule("apart", one.ne(x[rng.usize(..one.index())]));
    }
    model.rule("the budget", sum(&x).le(20 * variables as i64));
    model.search()
}

values! {
    enum Pet { Dog, Fox, Zebra }
}

/// Named values, and helper variables for the two sides of the `|`.
pub fn pets() -> Search {
    let mut model = Model::new();
    let pets = model.array::<Pet>("pet", 2);
    let ages = model.ints("age", 2, 1..=3);
    model.rule("no dog first", pets[0].ne(Pet::Dog));
    model.rule("young, or alike", (ages[0] + ages[1]).le(1) | pets[0].eq(pets[1]));
    model.search()
}

pub fn huge() -> Search {
    let mut model = Model::new();
    let x = model.int("x", 0..=1 << 60);
    model.rule("not the top", x.lt(1_i64 << 60));
    model.rule("not just past 2^53", x.ne((1_i64 << 53) + 1));
    model.search()
}

pub fn hostile() -> Search {
    let mut model = Model::new();
    let pair = model.ints(HOSTILE, 2, 1..=2);
    model.rule(HOSTILE, all_different(&pair));
    model.search()
}

/// No rule prunes, so each variable takes a decision.
pub fn free(variables: usize) -> Search {
    let mut model = Model::new();
    model.bools("b", variables);
    model.search()
}

/// A jigsaw with one cage, which a thermometer crosses.
pub fn jigsaw() -> Search {
    let variants = [
        Variant::jigsaw("AAABCABBCCDBCDDD".chars()),
        Variant::Cage { cells: vec![(0, 0), (1, 0)], sum: Some(4) },
        Variant::Thermometer(vec![(0, 0), (0, 1)]),
    ];
    let blank = Sudoku::new(Board::empty(Shape::of_size(4).unwrap()));
    blank.with_variants(variants).unwrap().search()
}
