//! Boxes and cages are read off a model's rules.

use backtrail::trace::{Layout, Recorder};
use backtrail::{Model, Search, Sudoku, all_different, sum};

use crate::{queens, read, record};

fn layout(model: &Model) -> Option<Layout> {
    read(&record(&mut model.search(), Recorder::new(vec![]), Search::step))
        .unwrap()
        .header()
        .layout
        .clone()
}

#[test]
fn sudoku_has_boxes_and_queens_has_no_grid() {
    let sudoku = layout(Sudoku::empty().model()).unwrap();
    assert_eq!((sudoku.height, sudoku.boxes, sudoku.cages), (9, Some((3, 3)), vec![]));
    assert_eq!(layout(&queens(4)), None);
}

#[test]
fn disjoint_rules_are_cages_and_overlapping_ones_are_not() {
    let mut model = Model::new();
    let grid = model.grid(6, 6, 1..=6);
    grid.lines().chain(grid.boxes(2, 3)).for_each(|house| model.require(all_different(house)));
    model.require(sum(grid.region([(0, 0), (1, 0), (1, 1)])).eq(9));
    model.require(sum(grid.region([(0, 2), (0, 3)])).eq(5));
    let killer = layout(&model).unwrap();
    assert_eq!(killer.boxes, Some((2, 3)));
    assert_eq!(
        killer.cages.iter().map(|cage| &cage.cells[..]).collect::<Vec<_>>(),
        [&[0, 6, 7][..], &[2, 3]]
    );
    model.require(grid[(0, 1)].lt(grid[(0, 2)]));
    assert_eq!(layout(&model).unwrap().cages, []);
}
