//! Makes up clues of each kind that are true of a solved grid.

use backtrail::sudoku::{Board, Cell, Digits, Shape, Variant};
use backtrail::{Branching, Order, Restarts, Sudoku, ValueOrder};
use fastrand::Rng;

use crate::brute_force::sandwich_sum;

/// The kinds of clue that depend on the solution.
pub const CLUES: [fn(&Board, &mut Rng) -> Vec<Variant>; 7] =
    [killer, stray_cages, thermometers, arrows, some_dots, all_dots, sandwiches];

/// A random solution, if there is one.
pub fn fill(sudoku: &Sudoku, rng: &mut Rng) -> Option<Board> {
    let random =
        Branching::on(sudoku.cells()).order(Order::ConflictWeighted).values(ValueOrder::Random);
    let mut search = sudoku.search();
    search.branch(random.seed(rng.u64(..))).restarts(Restarts::luby(50));
    sudoku.first_with(&mut search).board().cloned()
}

/// The digits of `solved`, each kept at this chance.
pub fn givens(solved: &Board, chance: f64, rng: &mut Rng) -> Vec<u8> {
    solved.digits().iter().map(|&digit| if rng.f64() < chance { digit } else { 0 }).collect()
}

pub fn pencilmarks(solved: &Board, rng: &mut Rng) -> Vec<Digits> {
    let all = Digits::up_to(solved.size());
    let marks =
        |&right: &u8| all.iter().filter(|&digit| digit == right || rng.u8(..4) > 0).collect();
    solved.digits().iter().map(marks).collect()
}

/// Rows that have traded a few cells. The regions need not be connected.
pub fn jigsaw(size: usize, rng: &mut Rng) -> Variant {
    let mut labels: Vec<usize> = (0..size * size).map(|place| place / size).collect();
    for _ in 0..size {
        let [a, b] = [(); 2].map(|()| rng.usize(..size));
        let row = rng.usize(1..size);
        labels.swap((row - 1) * size + a, row * size + b);
    }
    Variant::jigsaw(labels)
}

/// A walk by king's moves, which `may_add` steers.
fn walk(
    shape: Shape,
    start: Cell,
    length: usize,
    rng: &mut Rng,
    may_add: impl Fn(&[Cell], Cell) -> bool,
) -> Vec<Cell> {
    let mut cells = vec![start];
    while cells.len() < length {
        let (row, col) = cells[cells.len() - 1];
        let near = shape.cells().filter(|to| to.0.abs_diff(row).max(to.1.abs_diff(col)) == 1);
        let next: Vec<Cell> =
            near.filter(|to| !cells.contains(to) && may_add(&cells, *to)).collect();
        let Some(next) = rng.choice(next) else { break };
        cells.push(next);
    }
    cells
}

fn walks(solved: &Board, rng: &mut Rng, may_add: impl Fn(&[Cell], Cell) -> bool) -> Vec<Vec<Cell>> {
    let size = solved.size();
    let one = |_| {
        walk(
            solved.shape(),
            (rng.usize(..size), rng.usize(..size)),
            rng.usize(2..=4),
            rng,
            &may_add,
        )
    };
    (0..size).map(one).collect()
}

fn total(solved: &Board, cells: &[Cell]) -> u32 {
    cells.iter().map(|&cell| u32::from(solved[cell])).sum()
}

fn is_new(solved: &Board, cells: &[Cell], next: Cell) -> bool {
    cells.iter().all(|&cell| solved[cell] != solved[next])
}

/// Cages that cover the grid.
pub fn killer(solved: &Board, rng: &mut Rng) -> Vec<Variant> {
    let (mut cages, mut caged) = (Vec::new(), Vec::new());
    for start in solved.shape().cells() {
        if !caged.contains(&start) {
            let may_add =
                |cells: &[Cell], next| is_new(solved, cells, next) && !caged.contains(&next);
            let cells = walk(solved.shape(), start, rng.usize(2..=4), rng, may_add);
            caged.extend(&cells);
            cages.push(Variant::Cage { sum: Some(total(solved, &cells)), cells });
        }
    }
    cages
}

/// Cages that may overlap, and may lack a sum.
fn stray_cages(solved: &Board, rng: &mut Rng) -> Vec<Variant> {
    let cages = walks(solved, rng, |cells, next| is_new(solved, cells, next));
    let cage = |cells: Vec<Cell>| Variant::Cage {
        sum: (rng.u8(..4) > 0).then(|| total(solved, &cells)),
        cells,
    };
    cages.into_iter().map(cage).collect()
}

fn thermometers(solved: &Board, rng: &mut Rng) -> Vec<Variant> {
    let lines = walks(solved, rng, |cells, next| solved[next] > solved[cells[cells.len() - 1]]);
    lines.into_iter().filter(|cells| cells.len() > 1).map(Variant::Thermometer).collect()
}

fn arrows(solved: &Board, rng: &mut Rng) -> Vec<Variant> {
    let room = |cells: &[Cell]| u32::from(solved[cells[0]]) - total(solved, &cells[1..]);
    let lines =
        [(); 3].map(|()| walks(solved, rng, |cells, next| u32::from(solved[next]) <= room(cells)));
    let exact = lines.iter().flatten().filter(|cells| room(cells) == 0);
    exact.map(|cells| Variant::Arrow { circle: cells[0], shaft: cells[1..].to_vec() }).collect()
}

fn dots(solved: &Board, rng: &mut Rng) -> Vec<Variant> {
    let pairs = solved
        .shape()
        .cells()
        .flat_map(|(row, col)| [((row, col), (row, col + 1)), ((row + 1, col), (row, col))]);
    let dot = |(a, b): (Cell, Cell)| {
        let (low, high) = (solved[a].min(solved[b]), solved[a].max(solved[b]));
        let white = (high == low + 1).then_some(Variant::WhiteDot(a, b));
        let black = (high == low * 2).then_some(Variant::BlackDot(a, b));
        if rng.bool() { white.or(black) } else { black.or(white) }
    };
    pairs.filter(|(a, b)| a.0.max(b.1) < solved.size()).filter_map(dot).collect()
}

fn some_dots(solved: &Board, rng: &mut Rng) -> Vec<Variant> {
    dots(solved, rng).into_iter().filter(|_| rng.u8(..3) == 0).collect()
}

pub fn all_dots(solved: &Board, rng: &mut Rng) -> Vec<Variant> {
    [vec![Variant::AllDotsGiven], dots(solved, rng)].concat()
}

pub fn sandwiches(solved: &Board, rng: &mut Rng) -> Vec<Variant> {
    let clues = solved.rows().enumerate().flat_map(|(line, row)| {
        let column: Vec<u8> = solved.rows().map(|row| row[line]).collect();
        [
            Variant::RowSandwich { row: line, sum: sandwich_sum(row) },
            Variant::ColumnSandwich { column: line, sum: sandwich_sum(&column) },
        ]
    });
    clues.filter(|_| rng.bool()).collect()
}
